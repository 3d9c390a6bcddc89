/** What a dossier is made of: sections under a ruled heading, and entries as on a typed form. */

import { h } from "../../kit/dom.mjs";

/**
 * @typedef {import("../../kit/dom.mjs").Child} Child
 *
 * A character as a view has it, or as a sheet that is not at the table yet.
 * @typedef {Omit<Partial<Wire.CharacterView>, "weapons" | "hp"> & {
 *   name: string,
 *   weapons?: (Wire.WeaponView | Wire.WeaponSheet)[],
 * }} Subject
 */

/**
 * Nothing at all if it has no content.
 * @param {string} name
 * @param {string} heading
 * @param {Child[]} content
 * @param {Child} [tool] A button at the end of the heading.
 */
export function sectionOf(name, heading, content, tool) {
  if (!content.some(Boolean)) return null;
  return h(
    "div",
    { class: "rc-part", key: name, "data-part": name, role: "group", "aria-label": heading },
    h("div", { class: "rc-rule" }, h("span", { class: "rc-heading" }, heading), tool),
    content,
  );
}

/**
 * Those that have a value, or nothing if none has.
 * @param {[label: string, value: Child][]} pairs
 * @param {string} [kind] A further class.
 */
export function entries(pairs, kind) {
  const filled = pairs.filter(([, value]) => value || value === 0);
  if (filled.length === 0) return null;
  return h(
    "dl",
    { class: ["rc-entries", kind] },
    filled.map(([label, value]) => h("div", { key: label }, h("dt", null, label), h("dd", null, value))),
  );
}

/** @param {string | undefined} text */
export function passage(text) {
  return text ? h("p", { class: "rc-passage" }, text) : null;
}
