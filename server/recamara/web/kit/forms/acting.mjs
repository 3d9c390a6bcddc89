/** Pieces that several of the panel's tabs use. */

import { required } from "../client/refusal.mjs";
import { activeCast } from "../client/state.mjs";
import { h } from "../dom.mjs";
import { t, term } from "../i18n.mjs";
import { parseNumber } from "./numbers.mjs";

/**
 * @typedef {import("../../panel/panel.mjs").PanelContext} PanelContext
 * @typedef {import("./form-state.mjs").Option} Option
 * @typedef {import("../dom.mjs").Child} Child
 */

/**
 * A button that gives one command for the panel's character.
 * @template {Wire.AnyCommand["type"]} Type
 * @param {PanelContext} context
 * @param {Type} type
 * @param {Child} label
 * @param {() => Omit<Extract<Wire.AnyCommand, {type: Type}>, "type" | "character">} read Reads the other fields.
 * @param {{forget?: string[], [attribute: string]: unknown}} [more] `forget` names the fields that the command uses up.
 */
export function commandButton({ sender, draft, character }, type, label, read, { forget = [], ...attributes } = {}) {
  const build = () => /** @type {any} */ ({ type, character: character.id, ...read() });
  const onclick = () => sender.run(build, draft.holding(...forget));
  return h("button", { key: type, "data-do": type, ...attributes, onclick }, label);
}

/** @type {(text: string, field: string, limits: {min?: number, max?: number}) => number} */
export function wholeNumber(text, field, limits) {
  return /** @type {number} */ (parseNumber(required(text, field), { whole: true, ...limits, field }));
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

/**
 * Everyone else, those in the encounter first and the dead last.
 * @param {PanelContext} context
 * @returns {Option[]}
 */
export function others({ state, character }) {
  const fighting = new Set(state.encounter?.order);
  const rank = (/** @type {Wire.CharacterView} */ { id, condition }) =>
    condition === "dead" ? 2 : fighting.has(id) ? 0 : 1;
  return activeCast(state)
    .filter(({ id }) => id !== character.id)
    .sort((a, b) => rank(a) - rank(b))
    .map(characterOption);
}

/**
 * @param {Wire.CharacterView} character
 * @returns {Option}
 */
export function characterOption({ id, name, condition }) {
  return [id, condition === "fine" ? name : `${name} · ${term("condition", condition)}`];
}

/**
 * The one picked in the panel, until the host's roll mode changes: a "public" must not outlive a switch to private.
 * @param {PanelContext} context
 */
export function visibility({ rollMode, host }) {
  const mode = host.visibility?.() ?? "public";
  rollMode.follow("host", mode, ["visibility"]);
  return /** @type {typeof mode} */ (rollMode.text("visibility", mode));
}

/**
 * Says that what follows is public, to someone whose roll mode promises otherwise.
 * @param {PanelContext} context
 */
export function publicWarning(context) {
  const secretive = visibility(context) !== "public";
  return secretive && h("p", { class: "rc-notice rc-warn", "data-public": true }, t("panel.public_warning"));
}
