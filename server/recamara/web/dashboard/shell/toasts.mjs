/** Notices at the foot of the page. Good news fades; a refusal stays until it is dismissed or outdated. */

import { h } from "../../kit/dom.mjs";
import { refusalText, t } from "../../kit/i18n.mjs";
import { iconButton } from "./widgets.mjs";

const MOST = 4;
const FADE_MS = 5_000;
const tray = document.body.appendChild(h("div", { class: "toasts", popover: "manual", "aria-live": "polite" }));
tray.showPopover();

/** @param {string} text */
export function notify(text) {
  const toast = show({ class: "toast" }, text);
  setTimeout(() => toast.remove(), FADE_MS);
}

/**
 * @param {unknown} error
 * @param {import("../../kit/i18n.mjs").Table} [table] Gives the names of whom and what it is about.
 * @param {() => unknown} [force]
 */
export function notifyRefusal(error, table, force) {
  const insist = () => {
    toast.remove();
    force?.();
  };
  const button = force && h("button", { class: "rc-small", "data-do": "force", onclick: insist }, t("common.force"));
  const toast = show({ class: "toast refused", role: "alert" }, refusalText(error, table), button);
}

/** Once something else has been done, "Do it anyway" would act on a table that has moved on. */
export function dismissRefusals() {
  for (const toast of tray.querySelectorAll(".refused")) toast.remove();
}

/**
 * @param {import("../../kit/dom.mjs").Attributes} attributes
 * @param {string} text
 * @param {HTMLElement} [button]
 */
function show(attributes, text, button) {
  const close = iconButton("close", t("common.close"), () => toast.remove());
  // A dialog covers whatever was shown before it.
  if (document.querySelector("dialog[open]")) {
    tray.hidePopover();
    tray.showPopover();
  }
  const toast = tray.appendChild(h("div", attributes, h("p", null, text), button, close));
  if (tray.childElementCount > MOST) tray.firstElementChild?.remove();
  return toast;
}
