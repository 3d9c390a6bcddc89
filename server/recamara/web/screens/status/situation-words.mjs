/** How a situation reads. */

import { term, word } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";

/**
 * As it reads on a character: "Prone", where a shot's card says "Target prone".
 * @param {string} preset
 * @param {import("../../kit/i18n.mjs").Words | null} rulebook
 */
export function situationName(preset, rulebook) {
  return word(`situation.${preset}`, rulebook) || term("preset", preset, rulebook);
}

/**
 * @param {Wire.CharacterView} character
 * @param {Wire.RulebookResult} rulebook
 */
export function situationTags({ situation = [], condition }, rulebook) {
  return condition === "dead" ? [] : situation.map((preset) => tag(situationName(preset, rulebook), "situation"));
}
