/** A located wound in words, which are the game's own. */

import { t, term } from "../i18n.mjs";

/** @type {Record<Wire.LocatedWoundView["severity"], import("../widgets.mjs").Tone | undefined>} */
export const SEVERITY_TONES = { trivial: undefined, light: "warn", serious: "bad" };

/**
 * What it does, and how it bleeds.
 * @param {Pick<Wire.LocatedWoundView, "effects" | "bleeds_every">} wound
 * @param {import("../i18n.mjs").Words | null} rulebook
 */
export function woundNotes({ effects = [], bleeds_every }, rulebook) {
  const notes = effects.map((effect) => term("wound_effect", effect, rulebook));
  return bleeds_every ? [...notes, t("body.bleeds", { rounds: bleeds_every })] : notes;
}
