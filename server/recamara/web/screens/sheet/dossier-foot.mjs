/** The foot of the sheet: who the character is, what they have, the notes on them, and ways to take them along. */

import { h } from "../../kit/dom.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { passage, personSections, sectionOf, wholeSheet } from "./dossier.mjs";
import { exportCharacter } from "./files.mjs";
import { mountGrant } from "./improvement.mjs";

/** @import { Acting } from "../../kit/forms/acting.mjs" */

/** The fields of a sheet that can be opened by themselves. */
const PARTS = /** @type {const} */ (["dossier", "belongings", "notes", "gm_notes"]);

/** @param {Acting} context */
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

/** @param {Acting} context */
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

/** @param {Acting} context */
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
 * @param {Acting} context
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

/**
 * Printing one sheet, in place of whatever page it is shown on.
 * @param {Wire.CharacterView} character
 * @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table
 */
async function printSheet(character, { state, rulebook }) {
  document.querySelector(".rc-print")?.remove();
  const page = h(
    "div",
    { class: "recamara rc-print", "data-theme": "light" },
    h("div", { class: "rc-rule" }, h("span", { class: "rc-heading" }, term("game", state.game, rulebook))),
    wholeSheet(character, rulebook),
  );
  document.body.append(page);
  addEventListener("afterprint", () => page.remove(), { once: true });
  // The panel has fetched the portrait already, so it is in place by the next frame.
  await new Promise(requestAnimationFrame);
  await page.querySelector("rc-picture")?.shadowRoot?.querySelector("img")?.decode();
  print();
}
