/** Small pieces that many screens draw: tags, dots, sections and folds. */

import { isWaiting } from "./client/overlay.mjs";
import { h } from "./dom.mjs";
import { t } from "./i18n.mjs";

/** @import { Attributes, Child } from "./dom.mjs" */
/** @typedef {"good" | "bad" | "warn" | "secret" | "situation"} Tone */

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function tag(text, tone) {
  return h("span", { class: ["rc-tag", tone && `rc-${tone}`] }, text);
}

/** @param {object} view A note, a clue, a card or a string, which is marked if it has not been sent yet. */
export function waitingTag(view) {
  return isWaiting(view) && h("span", { class: "rc-tag rc-warn rc-unsent" }, t("outbox.waiting"));
}

/**
 * @param {number} full
 * @param {number} total
 */
export function dots(full, total) {
  const dot = (/** @type {number} */ index) => h("span", { class: ["rc-pip", index < full && "rc-pip-full"] });
  return Array.from({ length: total }, (_, index) => dot(index));
}

/**
 * A folded part of a form. `active` says what is set inside, so that nothing applies unseen.
 * @param {string} key
 * @param {string} summary
 * @param {Child} content
 * @param {{active?: (string | false | undefined)[]} & Attributes<HTMLDetailsElement>} [more]
 */
export function foldView(key, summary, content, { active = [], ...attributes } = {}) {
  return h(
    "details",
    { class: "rc-fold", key, "data-fold": key, ...attributes },
    h(
      "summary",
      null,
      summary,
      active.map((text) => text && h("span", { class: "rc-tag rc-warn" }, text)),
    ),
    h("div", { class: "rc-stack" }, content),
  );
}

/**
 * Fields whose Enter key presses the submit button among them.
 * @param {...Child} children
 */
export function formLine(...children) {
  return h("form", { class: "rc-line", onsubmit: (event) => event.preventDefault() }, children);
}

/**
 * @param {string} heading
 * @param {...Child} children
 */
export function section(heading, ...children) {
  return h("div", { class: "rc-section", key: heading }, h("div", { class: "rc-heading" }, heading), children);
}
