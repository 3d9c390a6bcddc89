/** What the events of creation and improvement say. */

import { labelled, signed, term, traitName, word } from "../../kit/i18n.mjs";
import { userName } from "../../kit/users.mjs";
import { changeText } from "./sheet-changes.mjs";

/** @typedef {import("../../kit/i18n.mjs").Words | null} Words */

/**
 * What a roll was for: an attribute, a group of skills, or a field of the sheet.
 * @type {(of: string, rulebook: Words) => string}
 */
export function rollName(of, rulebook) {
  return word(`skill_group.${of}`, rulebook) || term("field", traitName(of, rulebook));
}

/** @param {Wire.CreationRoll} roll */
function sumText({ faces, then, value }) {
  const thrown = faces.length > 1 ? `(${faces.join("+")})` : String(faces[0]);
  return then ? `${thrown}${then}\u00a0=\u00a0${value}` : String(value);
}

/**
 * One line for each thing that was rolled for.
 * @type {(rolls: Wire.CreationRoll[], rulebook: Words) => string[]}
 */
export function rollLines(rolls, rulebook) {
  const sums = (/** @type {string} */ of) => rolls.filter((roll) => roll.of === of).map(sumText);
  return [...new Set(rolls.map(({ of }) => of))].map((of) => labelled(rollName(of, rulebook), sums(of).join("; ")));
}

/** @type {Pick<import("./narration.mjs").Narrators, "creation_changed" | "creation_approved" | "improvement_granted" | "improved">} */
export const CREATION_NARRATORS = {
  creation_changed: ({ user, how, rolls = [], profession, text }, { rulebook }) => ({
    key: `event.creation_changed.${how}`,
    params: { player: userName(user) },
    notes: [profession && term("profession", profession, rulebook)],
    items: rollLines(rolls, rulebook),
    quote: text,
    tone: how === "restarted" ? "warn" : undefined,
  }),
  creation_approved: () => ({ weight: "lead" }),
  improvement_granted: ({ level, experience, skill_points, attribute_points, talents }) => ({
    notes: [
      typeof level === "number" && labelled(term("field", "level"), String(level)),
      ...Object.entries({ experience, skill_points, attribute_points, talents }).map(([field, amount]) =>
        amount ? labelled(term("field", field), signed(amount)) : null,
      ),
    ],
    tone: "good",
  }),
  improved: ({ changes = [] }, { rulebook }) => ({
    items: changes.map((change) => changeText(change, rulebook)),
    tone: "good",
  }),
};
