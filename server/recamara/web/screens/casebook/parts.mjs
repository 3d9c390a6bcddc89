/** Pieces that the casebook's pages share. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { proseView } from "./prose.mjs";

/**
 * @typedef {import("./casebook.mjs").Casebook} Casebook
 * @typedef {import("../../kit/dom.mjs").Child} Child
 * @typedef {import("../../kit/dom.mjs").Attributes} Attributes
 */

/**
 * A small button. `name` tells it from its neighbours.
 * @type {(name: string, label: Child, onclick: (event: Event) => unknown, attributes?: Attributes) => HTMLElement}
 */
export function tool(name, label, onclick, attributes) {
  return h("button", { class: "rc-small rc-quiet", key: name, "data-do": name, onclick, ...attributes }, label);
}

/** @type {(book: Casebook, label: Child, command: Wire.AnyCommand, attributes?: Attributes) => HTMLElement} */
export function commandTool({ sender }, label, command, attributes) {
  return tool(command.type, label, () => sender.run(() => command), attributes);
}

/** @param {Wire.Element[] | string | undefined} notes Those on a sheet are plain text. */
export function gmNotesView(notes) {
  const prose = typeof notes === "string" ? h("p", { class: "rc-typed" }, notes) : proseView(notes);
  return (
    prose && h("div", { class: "rc-margin-note" }, h("span", { class: "rc-heading" }, t("casebook.gm_only")), prose)
  );
}

/** @param {string} text */
export const emptyView = (text) => h("p", { class: "rc-blank-page" }, text);
