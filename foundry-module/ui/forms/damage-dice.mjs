/** Damage dice thrown on the table, and typed in with the attack. */

import { t } from "../i18n.mjs";
import { hasDice, parseFaces } from "./numbers.mjs";

/** @typedef {import("./roll-fields.mjs").Form} Form */

/**
 * Like the field for the attack's own dice: in sight at a table with physical dice, and otherwise folded away.
 * @param {Form} form
 * @param {Wire.WeaponView[]} weapons Those that the form may attack with.
 * @param {"open" | "folded"} where
 */
export function damageField({ draft, state, mayTypeDice }, weapons, where) {
  const formulas = [...new Set(weapons.map(({ damage }) => damage ?? "").filter(hasDice))];
  if (!mayTypeDice(false) || !formulas.length || Boolean(state.settings.player_dice) !== (where === "open"))
    return null;
  return draft.field("damage_roll", t("field.damage_roll"), { placeholder: formulas.join(", ") });
}

/**
 * The server says whether they are that weapon's dice.
 * @param {Pick<Form, "draft" | "mayTypeDice">} form
 * @param {string} [name] The box's.
 * @param {string} [field] The command's.
 */
export function readDamageRoll({ draft, mayTypeDice }, name = "damage_roll", field = name) {
  return (mayTypeDice(false) && parseFaces(draft.text(name), null, field)) || undefined;
}
