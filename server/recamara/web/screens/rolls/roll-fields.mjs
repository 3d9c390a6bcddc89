/** The fields that every kind of roll has. */

import { h } from "../../kit/dom.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { hasDice, parseFaces } from "../../kit/forms/numbers.mjs";
import { formulaText, language, signed, t, term, traitName, word } from "../../kit/i18n.mjs";

/** @import { Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {Record<(typeof ONE_ROLL)[number] | "damage_roll", string>} RollFields
 * @typedef {import("../../kit/forms/acting.mjs").Form<RollFields>} Form
 */

/** What a roll uses up: a modifier that lingered would spoil the next one unnoticed. */
export const ONE_ROLL = /** @type {const} */ (["difficulty", "modifier", "untrained", "physical", "roll"]);

/**
 * @param {string[]} traits
 * @param {Wire.RulebookResult} rulebook
 * @returns {Option[]}
 */
export function byName(traits, rulebook) {
  const options = traits.map((id) => /** @type {Option} */ ([id, traitName(id, rulebook)]));
  return options.sort(([, a], [, b]) => a.localeCompare(b, language()));
}

/**
 * A character's attributes in the book's order, then their own.
 * @param {Pick<Wire.CharacterView, "attributes">} character
 * @param {Wire.RulebookResult} rulebook
 */
export function attributesOf({ attributes = {} }, rulebook) {
  const own = Object.keys(attributes);
  return [...new Set([...rulebook.attributes.filter((id) => own.includes(id)), ...own])];
}

/**
 * Everything that a character can roll. Of a sheet that the viewer cannot see, that is the book's list.
 * @param {Wire.CharacterView} character
 * @param {Wire.RulebookResult} rulebook
 * @returns {Option[]}
 */
export function traitOptions(character, rulebook) {
  const attributes = character.attributes ? attributesOf(character, rulebook) : rulebook.attributes;
  const skills = new Set([...Object.keys(character.skills ?? {}), ...rulebook.skills]);
  return [
    ...attributes.map((id) => /** @type {Option} */ ([id, traitName(id, rulebook)])),
    ...byName(
      [...skills].filter((id) => !attributes.includes(id)),
      rulebook,
    ),
  ];
}

/**
 * The game's traits and any others on the table's sheets, as people read them, to suggest in a text box.
 * @param {{rulebook: Wire.RulebookResult, state: Wire.StateView}} table
 */
export function traitNames({ rulebook, state }) {
  const onSheets = Object.values(state.characters).flatMap((each) =>
    Object.keys({ ...each.attributes, ...each.skills }),
  );
  const names = byName([...rulebook.attributes, ...rulebook.skills, ...onSheets], rulebook).map(([, name]) => name);
  return [...new Set(names)];
}

/** @param {Form} form */
export function difficultyStrip({ draft, rulebook }) {
  const picked = Number(draft.text("difficulty"));
  const step = (/** @type {number} */ value) =>
    h(
      "button",
      {
        "data-difficulty": value,
        "aria-pressed": value === picked,
        onclick: () => draft.set("difficulty", String(value)),
      },
      value ? signed(value) : "0",
    );
  return h(
    "div",
    { class: "rc-difficulty", role: "group", "aria-label": t("field.difficulty") },
    h(
      "div",
      { class: "rc-scale" },
      h("span", null, t("panel.easier")),
      h("span", { class: "rc-heading" }, t("field.difficulty")),
      h("span", null, t("panel.harder")),
    ),
    h("div", { class: "rc-steps" }, rulebook.difficulties.map(step)),
  );
}

/** @returns {Option[]} */
export function visibilityOptions() {
  return ["public", "gm", "blind"].map((each) => [each, term("visibility", each)]);
}

/** @param {Form} form */
export function modifierField({ draft }) {
  return draft.field("modifier", t("field.modifier"), { placeholder: "±0" });
}

/** @param {Form} form */
export function untrainedField({ draft, rulebook }) {
  if (!rulebook.features.includes("untrained")) return null;
  const attributes = rulebook.attributes.map((id) => /** @type {Option} */ ([id, traitName(id, rulebook)]));
  return draft.select("untrained", t("field.untrained"), [["", t("common.automatic")], ...attributes]);
}

/**
 * Whether a serious wound hinders the roll, asked only of someone who has one.
 * @param {Form} form
 * @param {Wire.CharacterView} character
 */
export function physicalField({ draft }, character) {
  if (!character.wounds?.penalised) return null;
  return draft.select("physical", t("field.physical"), [
    ["", t("common.automatic")],
    ["yes", t("common.yes")],
    ["no", t("common.no")],
  ]);
}

/**
 * The field for physical dice, if this viewer may use it. It stays in sight at a table that plays with them, and is
 * otherwise folded away for the GM.
 * @param {Form} form
 * @param {"open" | "folded"} where
 */
export function diceField({ draft, state, rulebook, mayTypeDice }, where, blind = false) {
  if (!mayTypeDice(blind) || Boolean(state.settings.player_dice) !== (where === "open")) return null;
  return draft.field("roll", t("field.roll"), { placeholder: word("hint.faces", rulebook) });
}

/** @param {Form} form */
export function readRoll({ draft, rulebook, mayTypeDice }, blind = false) {
  const difficulty = Number(draft.text("difficulty"));
  const { min = -Infinity, max = Infinity } = bounds(rulebook, "check.modifier");
  // The server limits the two together.
  const modifier = difficulty + (draft.whole("modifier", { min: min - difficulty, max: max - difficulty }) ?? 0);
  return {
    modifier: modifier || undefined,
    untrained: draft.text("untrained") || undefined,
    roll: (mayTypeDice(blind) && draft.faces("roll", rulebook)) || undefined,
  };
}

/** @param {Form} form */
export function readPhysical({ draft }) {
  return draft.text("physical") ? draft.text("physical") === "yes" : undefined;
}

/** @param {Form} form */
export function activeRollFields({ draft, state }) {
  const typed = (/** @type {keyof RollFields} */ name) =>
    draft.text(name).trim() && `${t(`field.${name}`)} ${draft.text(name)}`;
  return [
    typed("modifier"),
    ...(state.settings.player_dice ? [] : [typed("roll"), typed("damage_roll")]),
    draft.text("untrained") && t("field.untrained"),
    draft.text("physical") && t("field.physical"),
  ];
}

// Damage dice thrown on the table, and typed in with the attack.

/** @type {(form: Form, weapon: Wire.WeaponView | null) => boolean} */
const mayType = ({ mayTypeDice }, weapon) => mayTypeDice(false) && hasDice(weapon?.damage ?? "");

/**
 * Like the field for the attack's own dice: in sight at a table with physical dice, and otherwise folded away.
 * @param {Form} form
 * @param {Wire.WeaponView | null} weapon
 * @param {"open" | "folded"} where
 */
export function damageField(form, weapon, where) {
  const { draft, state, rulebook } = form;
  if (!mayType(form, weapon) || Boolean(state.settings.player_dice) !== (where === "open")) return null;
  return draft.field("damage_roll", t("field.damage_roll"), {
    placeholder: formulaText(weapon?.damage ?? "", rulebook),
  });
}

/**
 * The server says whether they are that weapon's dice.
 * @param {Form} form
 * @param {Wire.WeaponView | null} weapon
 */
export function readDamageRoll(form, weapon) {
  return (mayType(form, weapon) && parseFaces(form.draft.text("damage_roll"), null, "damage_roll")) || undefined;
}
