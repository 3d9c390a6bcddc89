/** `/rec harm 3d10 Luck 1d10`, and `/rec hp` with a formula. */

import { isFormula, plainDashes } from "/web/kit/forms/numbers.mjs";
import { mountHarm } from "/web/screens/fight/harm.mjs";
import { connected } from "../connection/connection.mjs";
import { defineDialog } from "../windows/window.mjs";
import { ACTIONS } from "./actions.mjs";
import { chosen } from "./names.mjs";

const openDialog = defineDialog("harm");

/** The damage, then any trait, which is words with no digits, then the damage for those who pass. */
const HARM = /^(.*?)(?:\s+(\p{L}{2,}(?:\s+\p{L}{2,})*)(?:\s+(.*))?)?$/su;

/**
 * With no formula, or nobody named or selected, the form opens with what there is.
 * @param {import("./actions.mjs").Order} order
 */
export async function harmOrAsk({ character, characters = character, text = "" }) {
  const [, damage, resist, resisted_damage] = String(text).normalize().match(HARM) ?? [];
  const victims = await chosen(characters);
  if (damage && victims.length) return ACTIONS.harm({ characters: victims, damage, resist, resisted_damage });
  const initial = { characters: victims, damage, resist, resisted_damage };
  return openDialog((root, onclose) => mountHarm(root, connected(), { initial, onclose }));
}

/**
 * The sign in front says whether the whole formula wounds or heals.
 * @param {string} typed
 * @returns {{damage: string} | {healing: string} | null} Null for a plain number.
 */
export function signedFormula(typed) {
  const [, sign, formula = ""] = plainDashes(typed).match(/^([+-]?)\s*(.*)$/s) ?? [];
  if (!isFormula(formula)) return null;
  return sign && sign !== "+" ? { damage: formula } : { healing: formula };
}
