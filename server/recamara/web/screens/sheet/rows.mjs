/** Lists in the editor that grow and shrink. The draft keeps each list's keys as a set named `LIST_rows`. */

import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";

/** @import { FormState } from "../../kit/forms/form-state.mjs" */
/** @typedef {"attributes" | "skills" | "weapons" | "counters"} List */
/** @typedef {FormState<Record<`${List}_rows`, string[]>>} Draft */

/**
 * @template Item
 * @param {Draft} draft
 * @param {List} list
 * @param {Map<string, import("../../kit/forms/form-values.mjs").Initial<Item>>} stored What the sheet's rows hold, by key.
 * @returns {{key: string, row: FormState<Item>}[]}
 */
export function rowsOf(draft, list, stored) {
  const keys = draft.ticked(`${list}_rows`, [...stored.keys()]);
  return keys.map((key, index) => ({ key, row: draft.row(list, key, index, stored.get(key)) }));
}

/**
 * @param {Draft} draft
 * @param {List} list
 * @param {Element} pressed The control that asked for it, in the same group as the list.
 * @param {Record<string, unknown>} [initial]
 */
export function addRow(draft, list, pressed, initial = {}) {
  const key = randomId();
  draft.row(list, key, 0, initial).edited();
  draft.tick(`${list}_rows`, key, true);
  reveal(pressed.closest("fieldset")?.querySelector(`[data-key="${key}"] input`));
}

/** @type {(draft: Draft, list: List, label: string) => HTMLElement} */
export function addButton(draft, list, label) {
  const onclick = (/** @type {import("../../kit/dom.mjs").EventAt<HTMLElement>} */ event) =>
    addRow(draft, list, event.currentTarget);
  return h("button", { class: "rc-small", key: "add", "data-add": list, onclick }, "+ ", label);
}

/**
 * Takes its row away, and leaves the focus nearby.
 * @type {(draft: Draft, list: List, key: string, label: string) => HTMLElement}
 */
export function removeButton(draft, list, key, label) {
  const onclick = (/** @type {import("../../kit/dom.mjs").EventAt<HTMLElement>} */ event) => {
    const add = event.currentTarget.closest("fieldset")?.querySelector("[data-add]");
    if (add instanceof HTMLElement) add.focus({ preventScroll: true });
    draft.tick(`${list}_rows`, key, false);
  };
  return h(
    "button",
    { class: "rc-remove rc-quiet", "data-remove": list, "aria-label": label, title: label, onclick },
    "×",
  );
}
