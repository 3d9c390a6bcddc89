/** Damage dice thrown on the table, and typed in with the attack. */

import { hasDice, parseFaces } from "../../kit/forms/numbers.mjs";
import { formulaText, t } from "../../kit/i18n.mjs";

/** @typedef {import("./roll-fields.mjs").Form} Form */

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
