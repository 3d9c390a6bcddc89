/** The shapes that the GM's other views share. */

import { h } from "/module/ui/dom.mjs";
import { say } from "../words.mjs";

/** @typedef {import("/module/ui/dom.mjs").Children} Children */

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
