/** Lists in a form that grow and shrink. */

import { h } from "/module/ui/dom.mjs";
import { icon, iconButton } from "../icons.mjs";

/**
 * @param {string} label
 * @param {string} name
 * @param {() => void} add
 */
export const addButton = (label, name, add) =>
  h("button", { class: "rc-small", "data-add": name, onclick: add }, icon("plus"), label);

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} row
 */
export function addRow(list, row) {
  list.append(row);
  row.querySelector("input")?.focus();
}

/**
 * Takes its row away, and leaves the focus nearby.
 * @param {string} label
 */
export const removeButton = (label) =>
  iconButton("close", label, ({ currentTarget }) => {
    const row = /** @type {Element} */ (currentTarget).closest("[data-row]");
    /** @type {HTMLElement | null | undefined} */ (row?.closest("fieldset")?.querySelector("[data-add]"))?.focus();
    row?.remove();
  });
