/** Users' Markdown, which the server sends as a tree. Only the elements named here are ever made of it. */

import { h, lazy } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { pictureView } from "../../kit/pictures/views.mjs";

/** @typedef {import("../../kit/dom.mjs").Child} Child */

/** @type {Map<Wire.Element["kind"], keyof HTMLElementTagNameMap>} */
const TAGS = new Map([
  ["paragraph", "p"],
  ["quote", "blockquote"],
  ["bullets", "ul"],
  ["item", "li"],
  ["rule", "hr"],
  ["typed", "pre"],
  ["strong", "strong"],
  ["emphasis", "em"],
  ["struck", "s"],
  ["code", "code"],
  ["break", "br"],
]);

/**
 * @param {Wire.Element[] | undefined} elements
 * @param {string} [look] A class.
 */
export function proseView(elements, look) {
  if (!elements?.length) return null;
  return lazy(h("div", { class: [look, "rc-prose"] }), [elements], () => elements.map(elementView));
}

/**
 * What players read of a clue. One that is only plain text has no page.
 * @type {(state: Wire.StateView, clue: Wire.ClueView) => Child}
 */
export function clueText(state, { id, text }) {
  const body = state.clue_pages?.[id]?.body;
  return body ? proseView(body, "rc-typescript") : text && h("div", { class: "rc-typescript rc-typed" }, text);
}

/** @type {(element: Wire.Element) => Child} */
function elementView({ kind, text = "", children = [], picture, start = 1 }) {
  const inside = [text, children.map(elementView)];
  if (kind === "picture") return picture && pictureView(picture, text || t("casebook.picture"));
  if (kind === "numbers") return h("ol", { start }, inside);
  // A heading in a clue is no heading of the page around it.
  if (kind === "heading") return h("p", { class: "rc-prose-heading" }, inside);
  const tag = TAGS.get(kind);
  return tag ? h(tag, null, inside) : inside;
}
