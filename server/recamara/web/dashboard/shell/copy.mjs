/** An address, with a button that copies it. */

import { h } from "../../kit/dom.mjs";
import { say } from "./words.mjs";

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
