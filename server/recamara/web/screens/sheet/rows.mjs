/** Lists in the editor that grow and shrink. The draft keeps each list's keys as a set named `LIST_rows`. */

import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";

/** @typedef {import("../../kit/forms/form-state.mjs").FormState} FormState */

/**
 * @param {FormState} draft
 * @param {string} list
 * @param {Map<string, Record<string, unknown>>} stored What the rows that are already on the sheet hold, by key.
 */
export function rowsOf(draft, list, stored) {
  draft.initial[`${list}_rows`] = [...stored.keys()];
  return draft.ticked(`${list}_rows`).map((key, index) => ({ key, row: draft.row(list, key, index, stored.get(key)) }));
}

/**
 * @param {FormState} draft
 * @param {string} list
 * @param {Element} pressed The control that asked for it, in the same group as the list.
 * @param {Record<string, unknown>} [initial]
 */
export function addRow(draft, list, pressed, initial = {}) {
  const key = randomId();
  draft.row(list, key, 0, initial);
  draft.tick(`${list}_rows`, key, true);
  reveal(pressed.closest("fieldset")?.querySelector(`[data-key="${key}"] input`));
}

/** @type {(draft: FormState, list: string, label: string) => HTMLElement} */
export function addButton(draft, list, label) {
  const onclick = (/** @type {any} */ event) => addRow(draft, list, event.currentTarget);
  return h("button", { class: "rc-small", key: "add", "data-add": list, onclick }, "+ ", label);
}

/**
 * Takes its row away, and leaves the focus nearby.
 * @type {(draft: FormState, list: string, key: string, label: string) => HTMLElement}
 */
export function removeButton(draft, list, key, label) {
  const onclick = (/** @type {any} */ event) => {
    event.currentTarget.closest("fieldset").querySelector("[data-add]").focus({ preventScroll: true });
    draft.tick(`${list}_rows`, key, false);
  };
  return h(
    "button",
    { class: "rc-remove rc-quiet", "data-remove": list, "aria-label": label, title: label, onclick },
    "×",
  );
}
