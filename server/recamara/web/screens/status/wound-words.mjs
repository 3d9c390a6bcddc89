/** A located wound in words, which are the game's own. */

import { labelled, t, term } from "../../kit/i18n.mjs";

/** @typedef {import("../../kit/i18n.mjs").Words | null | undefined} Words */

/** @type {Record<Wire.LocatedWoundView["severity"], import("../../kit/widgets.mjs").Tone | undefined>} */
export const SEVERITY_TONES = { trivial: undefined, light: "warn", serious: "bad" };

/** @type {(wound: Wire.LocatedWoundView, rulebook: Words) => string} */
export function woundName({ location, severity }, rulebook) {
  return labelled(term("location", location), term("severity", severity, rulebook));
}

/**
 * What it does, and how it bleeds.
 * @param {Pick<Wire.LocatedWoundView, "effects" | "bleeds_every">} wound
 * @param {Words} rulebook
 */
export function woundNotes({ effects = [], bleeds_every }, rulebook) {
  const notes = effects.map((effect) => term("wound_effect", effect, rulebook));
  return bleeds_every ? [...notes, t("body.bleeds", { rounds: bleeds_every })] : notes;
}

/** @type {(wound: Wire.LocatedWoundView, rulebook: Words) => string} */
export function woundLine(wound, rulebook) {
  return [woundName(wound, rulebook), ...woundNotes(wound, rulebook)].join(" · ");
}
