/** The foot of the sheet: who the character is, what they have, the notes on them, and ways to take them along. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { personSections } from "./dossier.mjs";
import { exportCharacter } from "./file.mjs";
import { mountGrant } from "./improvement.mjs";
import { passage, sectionOf } from "./parts.mjs";
import { printSheet } from "./print.mjs";

/** @typedef {import("../../panel/panel.mjs").PanelContext} PanelContext */

/** The fields of a sheet that can be opened by themselves. */
const PARTS = /** @type {const} */ (["dossier", "belongings", "notes", "gm_notes"]);

/** @param {PanelContext} context */
export function dossierView(context) {
  const { character, rulebook, edit } = context;
  const editable = PARTS.filter((field) => edit && character.rights?.edit.includes(field));
  /** @type {(field: string, text: string, label?: string) => HTMLElement} */
  const opener = (field, text, label) =>
    h(
      "button",
      { class: "rc-quiet rc-small", "data-edit": field, "aria-label": label, onclick: () => edit?.([field]) },
      text,
    );
  /** @type {import("./dossier.mjs").Tool} */
  const tool = (field) =>
    editable.some((each) => each === field) &&
    opener(field, t("common.edit"), t("dossier.edit", { part: t(`field.${field}`) }));
  return [
    personSections(character, rulebook, tool),
    sectionOf("gm_notes", t("field.gm_notes"), [passage(character.gm_notes)], tool("gm_notes")),
    h(
      "div",
      { class: "rc-dossier-foot rc-row" },
      editable.filter((field) => !character[field]).map((field) => opener(field, `+ ${t(`field.${field}`)}`)),
      grantButton(context),
      takeAlong(context),
    ),
  ];
}

/** @param {PanelContext} context */
function grantButton({ gm, host, rulebook, openForm }) {
  const attributes = {
    class: "rc-quiet rc-small",
    "data-do": "grant_improvement",
    onclick: () => openForm(mountGrant),
  };
  return (
    gm && !host.readOnly && Boolean(rulebook.professions.length) && h("button", attributes, t("improvement.grant"))
  );
}

/** @param {PanelContext} context */
function takeAlong(context) {
  const { character, client, sender, host } = context;
  /** @type {(name: string, act: () => unknown) => HTMLElement} */
  const button = (name, act) =>
    h(
      "button",
      { class: "rc-quiet rc-small", "data-sheet": name, onclick: () => sender.attempt(act) },
      t(`dossier.${name}`),
    );
  return h(
    "span",
    { class: "rc-row" },
    button("print", () => printSheet(character, context)),
    !host.readOnly && button("export", () => exportCharacter(client, character)),
  );
}

/**
 * Nothing for someone who may not change the dossier.
 * @param {PanelContext} context
 * @returns {((counter: string, score: number) => unknown) | undefined}
 */
export function counterSetter({ character, sender, edit }) {
  if (!edit || !character.rights?.edit.includes("dossier")) return undefined;
  const counters = character.dossier?.counters ?? {};
  return (counter, score) =>
    sender.run(() => ({
      type: "edit_character",
      character: character.id,
      changes: { dossier: { counters: { ...counters, [counter]: score } } },
      base: { dossier: { counters } },
    }));
}
