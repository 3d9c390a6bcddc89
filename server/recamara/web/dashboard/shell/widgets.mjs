/** The shapes that the views share. */

import { h } from "../../kit/dom.mjs";
import { fold } from "../../kit/text.mjs";
import { say } from "./words.mjs";

/** @typedef {import("../../kit/dom.mjs").Children} Children */

/**
 * @param {string} view
 * @param {...Children[number]} controls
 */
export function viewHead(view, ...controls) {
  const words = h("div", { class: "grow" }, h("h2", null, say(`views.${view}`)), h("p", null, say(`${view}.lead`)));
  return h("div", { class: "view-head" }, words, controls);
}

/**
 * A titled sheet of paper.
 * @param {string} title
 * @param {...Children[number]} children
 */
export const folder = (title, ...children) =>
  h("section", { class: "folder", key: title }, h("h3", null, title), children);

/**
 * @param {string} label
 * @param {(text: string) => unknown} narrow Gets what is typed, folded for comparing.
 */
export function searchBox(label, narrow) {
  return h("input", {
    type: "search",
    name: "find",
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
    oninput: (event) => narrow(fold(event.currentTarget.value)),
  });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {import("../../kit/dom.mjs").Attributes} attributes
 */
export function switchView(name, label, attributes) {
  return h(
    "label",
    { class: "rc-check" },
    h("input", { type: "checkbox", role: "switch", name, ...attributes }),
    label,
  );
}
