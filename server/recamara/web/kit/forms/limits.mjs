/** The protocol's limits, as the server states them. A place is a message's field, such as "sheet.notes". */

import { Refusal } from "../client/refusal.mjs";

/**
 * For reading a number.
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.PlaceWith["max"]} place
 */
export function bounds(rulebook, place) {
  const { min, max } = rulebook.limits[place] ?? {};
  return { min: min ?? undefined, max: max ?? undefined };
}

/**
 * For drawing a text box.
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.PlaceWith["max_length"]} place
 */
export function textLimit(rulebook, place) {
  return { maxlength: rulebook.limits[place]?.max_length };
}

/**
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.PlaceWith["max_items"]} place
 */
export function mostItems(rulebook, place) {
  return rulebook.limits[place]?.max_items ?? undefined;
}

/**
 * Refuse more picked items than the server takes.
 * @template T
 * @param {T[]} picked
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.PlaceWith["max_items"]} place
 */
export function fewEnough(picked, rulebook, place) {
  const most = mostItems(rulebook, place) ?? Infinity;
  if (picked.length > most) throw new Refusal("too_many_picked", { field: place.split(".")[1], value: String(most) });
  return picked;
}
