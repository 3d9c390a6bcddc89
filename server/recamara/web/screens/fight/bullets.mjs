/** A burst in which each bullet has its own roll, and may have its own target. */

import { parseFaces } from "../../kit/forms/numbers.mjs";

/** @typedef {import("../../panel/panel.mjs").PanelContext} PanelContext */

/**
 * The bullets of such a burst, or 0 if this weapon cannot fire one at this table.
 * @param {Pick<PanelContext, "state" | "rulebook">} table
 * @param {Wire.WeaponView} weapon
 */
export function bulletsOf({ state, rulebook }, { rate_of_fire }) {
  const inPlay = rulebook.features.includes("rate_of_fire") && state.settings.extras?.includes("bursts");
  return inPlay && rate_of_fire && rate_of_fire > 1 ? rate_of_fire : 0;
}

/**
 * Whether such a burst is what the weapon is set to fire.
 * @param {PanelContext} context
 * @param {Wire.WeaponView | null} weapon
 */
export function firesBullets(context, weapon) {
  return weapon !== null && bulletsOf(context, weapon) > 0 && context.draft.text(`burst_${weapon.id}`) !== "";
}

/**
 * The physical dice of all the bullets, typed one after another in the one box.
 * @param {PanelContext} context
 */
export function readBulletRolls({ draft, rulebook: { dice }, mayTypeDice }) {
  const faces = mayTypeDice(false) && parseFaces(draft.text("roll"), null);
  if (!faces) return undefined;
  const rolls = Math.ceil(faces.length / dice.length);
  return Array.from({ length: rolls }, (_, roll) => faces.slice(roll * dice.length, (roll + 1) * dice.length));
}
