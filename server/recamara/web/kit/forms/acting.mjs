/** What a screen needs in order to act for one character, and the controls that all such screens use. */

import { activeCast } from "../client/state.mjs";
import { h } from "../dom.mjs";
import { t, term } from "../i18n.mjs";

/** @import { Client } from "../client/client.mjs" */
/** @import { Attributes, Child } from "../dom.mjs" */
/** @import { FormState, Option } from "./form-state.mjs" */

/**
 * @template [Fields={}]
 * @typedef {object} Form
 * @property {FormState<Fields>} draft
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 * @property {boolean} gm
 * @property {(blind: boolean) => boolean} mayTypeDice
 */

/**
 * What only the page around a screen knows.
 * @typedef {object} Surroundings
 * @property {boolean} [readOnly] The client is a stored copy, which takes no commands or queries.
 * @property {() => string | null} [obstacle] Why the map's target cannot be attacked.
 * @property {(character: string) => string[]} [targets] The targeted characters, the main one first.
 * @property {(character: string, target: string) => Measure | null} [measure]
 * @property {() => "public" | "gm" | "blind"} [visibility] The roll mode.
 * @property {boolean} [order] False leaves out the order of declaring.
 *
 * @typedef {{distance?: number | null, inSight?: boolean, bystanders?: string[]}} Measure
 *
 * @typedef {{destroy: () => void}} Inset
 * @typedef {(root: Element, client: Client, options: {character: string, onclose: () => void}) => Inset} MountFor
 */

/**
 * Its `draft` is one screen's, for that character; `rollMode` is shared by all. `edit` is null for someone who may not.
 * @template [Fields={}]
 * @typedef {Form<Fields> & {
 *   character: Wire.CharacterView,
 *   client: Client,
 *   host: Surroundings,
 *   sender: import("./sender.mjs").Sender,
 *   rollMode: FormState<{visibility: string}>,
 *   kept: import("./drafts.mjs").KeptForms,
 *   redraw: () => void,
 *   edit: ((only?: string[]) => void) | null,
 *   openForm: (mount: MountFor) => void,
 * }} Acting
 */

/**
 * A button that gives one command for the character.
 * @template {Wire.AnyCommand["type"]} Type
 * @template {Omit<Extract<Wire.AnyCommand, {type: Type}>, "type" | "character">} Read
 * @template Fields
 * @param {Acting<Fields>} context
 * @param {Type} type
 * @param {Child} label
 * @param {() => import("./sender.mjs").Only<Read, Type>} read Reads the other fields.
 * @param {{forget?: readonly import("./form-values.mjs").Named<NoInfer<Fields>>[]} & Attributes} [more]
 *   `forget` names the fields that the command uses up.
 */
export function commandButton({ sender, draft, character }, type, label, read, { forget = [], ...attributes } = {}) {
  const build = () =>
    /** @type {Wire.AnyCommand} */ ({ type, character: character.id, .../** @type {object} */ (read()) });
  const onclick = () => sender.run(build, draft.holding(...forget));
  return h("button", { key: type, "data-do": type, ...attributes, onclick }, label);
}

/**
 * Everyone else, those in the encounter first and the dead last.
 * @param {Acting} context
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
 * The one picked in the panel, or else the host's roll mode.
 * @param {Acting} context
 */
export function visibility({ rollMode, host }) {
  const mode = host.visibility?.() ?? "public";
  return /** @type {typeof mode} */ (rollMode.text("visibility", mode));
}

/**
 * Says that what follows is public, to someone whose roll mode promises otherwise.
 * @param {Acting} context
 */
export function publicWarning(context) {
  const secretive = visibility(context) !== "public";
  return secretive && h("p", { class: "rc-notice rc-warn", "data-public": true }, t("panel.public_warning"));
}
