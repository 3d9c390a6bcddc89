/** The controls of a form. Each is named as the command names it, so that a refusal can be shown beside it. */

import { randomId } from "../client/requests.mjs";
import { h, lazy } from "../dom.mjs";
import { t } from "../i18n.mjs";
import { asMenu } from "./choosing.mjs";
import { FormValues } from "./form-values.mjs";

/** @import { Attributes, Child } from "../dom.mjs" */
/** @import { Box, Entered, Initial, Named } from "./form-values.mjs" */

/**
 * @typedef {import("./form-values.mjs").Option} Option
 * @typedef {{field: string, text: string, warning?: boolean}} Remark What is wrong with a field, or looks wrong.
 * @typedef {{value?: string, hint?: Child, suggestions?: string[]} & Attributes<HTMLInputElement | HTMLTextAreaElement>} FieldLook
 * @typedef {Entered & {initial: object}} Row It goes with what it began with: one added here has nothing at the table to follow.
 * @typedef {Entered & {rows?: Record<string, Row>}} Snapshot
 */

/**
 * @template Fields
 * @extends {FormValues<Fields>}
 */
export class FormState extends FormValues {
  /** @type {Remark[]} */
  remarks = [];
  /** @type {Map<string, Row>} Those that were added or typed in. */
  #rows = new Map();
  #id = randomId();

  /**
   * The fields of one item in a list.
   * @template Item
   * @param {string} list
   * @param {string} key Tells the item from the others, wherever it moves.
   * @param {number} index Its place now, by which a refusal names it.
   * @param {Initial<Item>} [initial]
   * @returns {FormState<Item>}
   */
  row(list, key, index, initial) {
    const entered = this.#rows.get(`${list} ${key}`);
    /** @type {FormState<Item>} */
    const row = new FormState(this.changed, initial ?? entered?.initial);
    if (entered) row.restore(entered);
    row.#id = `${this.#id}-${list}-${index}`;
    row.edited = () => {
      this.#rows.set(`${list} ${key}`, { ...row.snapshot(), initial: row.initial });
      this.edited();
    };
    return Object.assign(row, { prefix: `${list}[${index}].`, remarks: this.remarks });
  }

  /**
   * @override
   * @returns {boolean}
   */
  get touched() {
    return super.touched || [...this.#rows.values()].some(({ values }) => Object.keys(values).length > 0);
  }

  /**
   * @override
   * @returns {Snapshot}
   */
  snapshot() {
    return { ...super.snapshot(), rows: Object.fromEntries(this.#rows) };
  }

  /**
   * @override
   * @param {Snapshot} snapshot
   */
  restore({ rows = {}, ...entered }) {
    super.restore(entered);
    this.#rows = new Map(Object.entries(rows));
  }

  /**
   * @param {Box<Fields>} name
   * @param {string} label
   * @param {FieldLook} [look] With `rows`, a text area.
   */
  field(name, label, { value, hint, suggestions, ...attributes } = {}) {
    const list = suggestions && `${this.#id}-${name}`;
    const control = h(attributes.rows ? "textarea" : "input", {
      name,
      list,
      autocomplete: "off",
      ".value": this.text(name, value),
      ...attributes,
      oninput: (event) => this.put(name, event.currentTarget.value),
    });
    const options = suggestions?.map((each) => h("option", { value: each }));
    return this.#labelled(name, label, control, list && h("datalist", { id: list }, options), hintView(hint));
  }

  /**
   * A text box, since the browser's number box throws away what it cannot read, a decimal comma included.
   * @param {Box<Fields>} name
   * @param {string} label
   * @param {FieldLook} [look]
   */
  numberField(name, label, look) {
    return this.field(name, label, { class: "rc-number", inputmode: "decimal", ...look });
  }

  /**
   * @param {Box<Fields>} name
   * @param {string} label
   * @param {Option[]} options
   * @param {string} [fallback]
   */
  select(name, label, options, fallback) {
    const picked = this.choice(name, options, fallback);
    return this.#labelled(
      name,
      label,
      selectView({ name, ".value": picked, onchange: (event) => this.put(name, event.currentTarget.value) }, options),
    );
  }

  /**
   * @param {Named<Fields, boolean>} name
   * @param {Child} label
   * @param {boolean} [fallback]
   */
  checkbox(name, label, fallback) {
    const control = h("input", {
      type: "checkbox",
      name,
      ".checked": this.flag(name, fallback),
      onchange: (event) => this.put(name, event.currentTarget.checked),
    });
    return h("label", { class: "rc-check", key: name }, control, label);
  }

  /**
   * The box for one item of a set, which `ticked` reads.
   * @param {Named<Fields, string[]>} name
   * @param {string} value
   * @param {Child} label
   * @param {Attributes<HTMLInputElement>} [attributes]
   */
  tickBox(name, value, label, attributes) {
    const checked = this.ticked(name).includes(value);
    const control = h("input", {
      type: "checkbox",
      name,
      value,
      ".checked": checked,
      onchange: (event) => this.tick(name, value, event.currentTarget.checked),
      ...attributes,
    });
    return h("label", { class: "rc-check", key: `${name} ${value}` }, control, h("span", null, label));
  }

  /**
   * Pick a few out of what may be hundreds.
   * @param {Named<Fields, string[]>} name
   * @param {string} label
   * @param {Option[]} options
   * @param {string[]} [fallback]
   */
  picker(name, label, options, fallback) {
    const picked = this.list(name, options, fallback);
    const without = (/** @type {string} */ id) => picked.filter((each) => each !== id);
    const chips = options
      .filter(([id]) => picked.includes(id))
      .map(([id, text]) => chip(id, text, t("common.remove", { text }), () => this.put(name, without(id))));
    const rest = options.filter(([id]) => !picked.includes(id));
    const control = selectView({ name, ...asMenu((id) => this.put(name, [...picked, id])) }, [
      ["", t("common.add")],
      ...rest,
    ]);
    return h(
      "div",
      { class: "rc-picker", key: name },
      this.#labelled(name, label, control),
      chips.length > 0 && h("div", { class: "rc-row" }, chips),
    );
  }

  /**
   * A set of names that are typed one by one, such as talents. `names` reads it.
   * @param {Box<Fields>} name The text box's. The set is the field `NAME_list`.
   * @param {string} label
   * @param {{suggestions?: string[], word?: (item: string) => string}} [look] `word` says how an item reads.
   */
  namesField(name, label, { suggestions, word = (item) => item } = {}) {
    const set = /** @type {Named<Fields, string[]>} */ (`${name}_list`);
    const add = () => {
      const typed = this.text(name).trim();
      this.forget(name);
      if (typed) this.tick(set, typed, true);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !this.text(name).trim()) return;
      event.preventDefault();
      add();
    };
    const chips = this.ticked(set).map((item) =>
      chip(item, word(item), t("form.remove", { name: word(item) }), () => this.tick(set, item, false)),
    );
    return [
      chips.length > 0 && h("div", { class: "rc-row", key: set, "data-names": name }, chips),
      h(
        "div",
        { class: "rc-line", key: name },
        this.field(name, label, { suggestions, onkeydown }),
        h("button", { "data-add": name, onclick: add }, t("form.add")),
      ),
    ];
  }

  /**
   * One that is typed and not yet added counts too.
   * @param {Box<Fields>} name
   */
  names(name) {
    return [
      ...new Set([...this.ticked(/** @type {Named<Fields, string[]>} */ (`${name}_list`)), this.text(name).trim()]),
    ].filter(Boolean);
  }

  /**
   * Fields under a heading, with any refusal of `name` as a whole.
   * @param {string} name
   * @param {string} legend
   * @param {...Child} children
   */
  group(name, legend, ...children) {
    return h(
      "fieldset",
      { class: "rc-group", key: name, "data-group": name },
      h("legend", { class: "rc-heading" }, legend),
      children,
      this.remarksView(name),
    );
  }

  /** @param {string} name */
  remarksView(name) {
    return this.#remarksOn(name).map(({ text, warning }) =>
      h("span", { class: warning ? "rc-doubt" : "rc-problem", role: warning ? "status" : "alert" }, text),
    );
  }

  /** @param {string} name */
  #remarksOn(name) {
    // The server's path starts at the command, as in "changes.weapons[1].damage".
    const path = this.prefix + name;
    return this.remarks.filter(({ field }) => field === path || field.replace(/^\w+\./, "") === path);
  }

  /** @type {(name: string, label: string, control: HTMLElement, ...more: Child[]) => HTMLElement} */
  #labelled(name, label, control, ...more) {
    if (this.#remarksOn(name).some(({ warning }) => !warning)) control.setAttribute("aria-invalid", "true");
    return h("label", { class: "rc-field", key: name }, h("span", null, label), control, this.remarksView(name), more);
  }
}

/**
 * Its options are drawn only when they change, since they may be hundreds of characters.
 * @param {Attributes<HTMLSelectElement>} attributes
 * @param {Option[]} options
 */
export function selectView(attributes, options) {
  return lazy(h("select", attributes), [JSON.stringify(options)], () => options.map(option));
}

/** @param {Option} option */
export function option([value, label]) {
  return h("option", { value }, label);
}

/** @param {Child} hint */
export function hintView(hint) {
  return hint && h("span", { class: "rc-hint" }, hint);
}

/** @type {(key: string, text: string, label: string, remove: () => void) => HTMLElement} */
function chip(key, text, label, remove) {
  return h("button", { class: "rc-small rc-chip", key, "aria-label": label, onclick: remove }, text, " ×");
}
