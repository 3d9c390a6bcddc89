/** The icons, shapes and small controls that the views share. */

import { h, svg } from "../../kit/dom.mjs";
import { fold } from "../../kit/text.mjs";
import { say } from "./words.mjs";

/** @import { Attributes, Children } from "../../kit/dom.mjs" */

const PATHS = {
  chart: "M2 13.5h12M4.5 13.5V8M8 13.5V3M11.5 13.5V6",
  clock: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 4.5V8l2.5 1.5",
  close: "M3.5 3.5l9 9m0-9l-9 9",
  die: "M2.5 2.5h11v11h-11zM5.3 5.4h.2m2.4 2.6h.2m2.4 2.6h.2",
  down: "M3.5 6l4.5 4.5L12.5 6",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  keys: "M1.5 4h13v8h-13zM4 6.8h1m2.5 0h1m2.5 0h1M5 9.5h6",
  left: "M10 3.5L5.5 8l4.5 4.5",
  plus: "M8 3v10M3 8h10",
  right: "M6 3.5L10.5 8 6 12.5",
  sound: "M2 6h2.5L8 3v10l-3.5-3H2zM10.5 5.5a3.5 3.5 0 0 1 0 5M12.5 3.5a6.4 6.4 0 0 1 0 9",
  silence: "M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6l4 4m0-4l-4 4",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7",
  undo: "M5.5 2.5L2.5 5.5l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6",
  up: "M3.5 10L8 5.5l4.5 4.5",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg("svg", { class: "glyph", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes) {
  return h("button", { class: "rc-quiet icon", "aria-label": label, title: label, onclick, ...attributes }, icon(name));
}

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
 * @param {Attributes<HTMLInputElement>} attributes
 */
export function switchView(name, label, attributes) {
  return h(
    "label",
    { class: "rc-check" },
    h("input", { type: "checkbox", role: "switch", name, ...attributes }),
    label,
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} text
 */
export function copyField(name, label, text) {
  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget: button }) {
    button.parentElement?.querySelector("input")?.select();
    // `navigator.clipboard` is missing on plain-http pages, which is how a home network reaches the server.
    if (document.execCommand("copy")) button.textContent = say("links.copied");
  }
  return h(
    "div",
    { class: "copy", key: text, own: true },
    h("label", { class: "rc-field" }, h("span", null, label), h("input", { name, value: text, readonly: true })),
    h("button", { "data-copy": name, "aria-live": "polite", onclick: copy }, say("links.copy")),
  );
}
