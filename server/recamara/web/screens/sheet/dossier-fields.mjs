/** The sections of the editor that no roll reads: who a character is, and what they have. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { bounds, mostItems, textLimit } from "../../kit/forms/limits.mjs";
import { moneyInBox, parseMoney } from "../../kit/forms/money.mjs";
import { counterName, language, t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { moneyText } from "./dossier.mjs";
import { addButton, addRow, removeButton, rowsOf } from "./rows.mjs";
import { legible } from "./trait-fields.mjs";

/** @import { Child, EventAt } from "../../kit/dom.mjs" */
/** @import { Editing, SheetField } from "./fields.mjs" */

const PARTICULARS = /** @type {const} */ (["profession", "age", "nationality", "home_town"]);
const STANDING = /** @type {const} */ (["level", "experience"]);
/** With the rows of each one's box. */
const ROWS = { description: 2, virtues: 1, vices: 1, contacts: 3, biography: 6 };
const PASSAGES = /** @type {(keyof ROWS)[]} */ (Object.keys(ROWS));
const MONEY = /** @type {const} */ (["savings", "salary", "goods"]);
const THINGS = /** @type {const} */ (["carried", "at_home"]);

/** The boxes that hold several lines. */
export const DOSSIER_TEXTS = [
  ...PASSAGES.map((part) => /** @type {const} */ (`dossier.${part}`)),
  ...THINGS.map((part) => /** @type {const} */ (`belongings.${part}`)),
];

/** @type {SheetField} */
export const dossierField = {
  initial: ({ dossier }) => boxesOf("dossier", dossier),
  draw(editing) {
    const { draft, rulebook } = editing;
    /** @type {(part: (typeof PARTICULARS | typeof PASSAGES)[number], rows?: number) => HTMLElement} */
    const text = (part, rows) =>
      draft.field(`dossier.${part}`, t(`field.${part}`), { rows, ...textLimit(rulebook, `dossier.${part}`) });
    return sectionView(editing, "dossier", [
      h(
        "div",
        { class: "rc-fields" },
        PARTICULARS.map((part) => text(part)),
        STANDING.map((part) => draft.numberField(`dossier.${part}`, t(`field.${part}`))),
      ),
      PASSAGES.map((part) => text(part, ROWS[part])),
      countersView(editing),
    ]);
  },
  read(editing) {
    const { draft, rulebook } = editing;
    return Object.fromEntries([
      ...[...PARTICULARS, ...PASSAGES].map((part) => [part, draft.text(`dossier.${part}`)]),
      ...STANDING.map((part) => [part, draft.whole(`dossier.${part}`, bounds(rulebook, `dossier.${part}`))]),
      ["counters", readCounters(editing)],
    ]);
  },
};

/** @type {SheetField} */
export const belongingsField = {
  initial: ({ belongings }) => ({
    ...boxesOf("belongings", belongings),
    ...Object.fromEntries(MONEY.map((part) => [`belongings.${part}`, moneyInBox(belongings?.[part])])),
  }),
  draw(editing) {
    const { draft } = editing;
    const things = { rows: 5, placeholder: t("editor.one_a_line") };
    return sectionView(editing, "belongings", [
      THINGS.map((part) => draft.field(`belongings.${part}`, t(`field.${part}`), things)),
      h(
        "div",
        { class: "rc-fields" },
        MONEY.map((part) => moneyView(editing, part)),
      ),
      h("span", { class: "rc-hint" }, t("editor.money_hint")),
    ]);
  },
  read: (editing) =>
    Object.fromEntries([
      ...MONEY.map((part) => [part, readMoney(editing, part)]),
      ...THINGS.map((part) => [part, readThings(editing, `belongings.${part}`)]),
    ]),
};

/** @type {(field: string, section?: object | null) => Record<string, unknown>} */
function boxesOf(field, section) {
  const parts = Object.entries(section ?? {});
  return Object.fromEntries(
    parts.map(([part, value]) => [`${field}.${part}`, Array.isArray(value) ? value.join("\n") : value]),
  );
}

/**
 * Among the figures it is folded away, since most of the cast never need it.
 * @type {(editing: Editing, field: string, content: Child) => HTMLElement}
 */
function sectionView({ draft, names }, field, content) {
  if (!names.includes("skills")) return draft.group(field, t(`field.${field}`), content);
  return foldView(field, t(`editor.${field}`), [content, draft.remarksView(field)]);
}

/** @param {Editing} editing */
function counterRows({ draft, character, rulebook }) {
  const kept = Object.entries(character?.dossier?.counters ?? {});
  const boxes = kept.map(
    ([name, score]) => /** @type {const} */ ([name, { counter: counterName(name, rulebook), score }]),
  );
  return rowsOf(draft, "counters", new Map(boxes));
}

/** @param {Editing} editing */
function countersView(editing) {
  const { draft, rulebook } = editing;
  const rows = counterRows(editing);
  const taken = rows.map(({ row }) => fold(row.text("counter")));
  const catalogues = Object.values(rulebook.words);
  const offered = Object.entries(rulebook.words[language()] ?? {})
    .filter(([key]) => key.startsWith("counter.") && !catalogues.some((words) => taken.includes(fold(words[key]))))
    .map(([key, counter]) => {
      const onclick = (/** @type {EventAt<HTMLElement>} */ event) =>
        addRow(draft, "counters", event.currentTarget, { counter, score: 0 });
      return h("button", { class: "rc-small", key, "data-counter": key, onclick }, "+ ", counter);
    });
  const drawn = rows.map(({ key, row }) =>
    h(
      "div",
      { class: "rc-own-trait", key, "data-row": "counters" },
      row.field("counter", t("field.name"), {
        placeholder: t("field.name"),
        ...textLimit(rulebook, "dossier.counters"),
      }),
      row.numberField("score", t("field.score"), { placeholder: t("field.score"), inputmode: null }),
      removeButton(draft, "counters", key, t("form.remove", { name: row.text("counter") })),
    ),
  );
  return draft.group(
    "dossier.counters",
    t("field.counters"),
    drawn.length > 0 && h("div", { class: "rc-own-traits" }, drawn),
    h("div", { class: "rc-row" }, offered, addButton(draft, "counters", t("editor.add_counter"))),
  );
}

/** @param {Editing} editing */
function readCounters(editing) {
  /** @type {Map<string, number>} */
  const counters = new Map();
  for (const { key, row } of counterRows(editing)) {
    if (!row.text("counter").trim() && !row.text("score").trim()) continue;
    // One that is left alone keeps its own name, and not the reader's.
    const stored = !row.has("counter") && editing.character?.dossier?.counters?.[key] !== undefined;
    const counter = stored ? key : row.required("counter");
    if ([...counters.keys()].some((other) => fold(other) === fold(counter))) row.refuse("counter", "duplicate");
    counters.set(counter, row.whole("score", bounds(editing.rulebook, "dossier.counters")) ?? 0);
  }
  requireRoom(editing, "dossier.counters", counters.size);
  return Object.fromEntries(counters);
}

/**
 * What a sum comes to shows under its box, so that a sign is not taken to mean what it does not.
 * @type {(editing: Editing, part: (typeof MONEY)[number]) => HTMLElement}
 */
function moneyView(editing, part) {
  const { draft, rulebook } = editing;
  const sum = draft.has(`belongings.${part}`) ? legible(() => readMoney(editing, part)) : null;
  const hint = sum === null ? null : `= ${moneyText(sum, rulebook)}`;
  return draft.numberField(`belongings.${part}`, t(`field.${part}`), { inputmode: null, hint });
}

/** @type {(editing: Editing, part: (typeof MONEY)[number]) => number | null} */
function readMoney({ draft, rulebook, character }, part) {
  const field = /** @type {const} */ (`belongings.${part}`);
  return parseMoney(draft.text(field), character?.belongings?.[part] ?? 0, { ...bounds(rulebook, field), field });
}

/** @type {(editing: Editing, field: `belongings.${(typeof THINGS)[number]}`) => string[]} */
function readThings(editing, field) {
  const lines = editing.draft.text(field).split("\n");
  const things = lines.map((line) => line.replace(/^\s*[-*•]\s/, "").trim()).filter(Boolean);
  const { maxlength = Infinity } = textLimit(editing.rulebook, field);
  if (things.some(({ length }) => length > maxlength)) {
    throw new Refusal("line_too_long", { field, value: String(maxlength) });
  }
  requireRoom(editing, field, things.length);
  return things;
}

/** @type {(editing: Editing, field: Wire.PlaceWith["max_items"], count: number) => void} */
function requireRoom({ rulebook }, field, count) {
  const most = mostItems(rulebook, field) ?? Infinity;
  if (count > most) throw new Refusal("too_many_lines", { field, value: String(most) });
}
