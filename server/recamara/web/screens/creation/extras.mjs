/** The extra points, and the talents. */

import { t, traitName } from "../../kit/i18n.mjs";
import { pickedOf, poolView, sharesOf, strideView, talentsChooser, total } from "../sheet/choosers.mjs";
import { answered } from "./screen.mjs";

/**
 * @typedef {import("./screen.mjs").Making} Making
 * @typedef {import("./screen.mjs").Screen} Screen
 */

/** @type {(making: Making) => Screen} */
export function pointsScreen({ creation, offer: { pools = [] }, draft, rulebook }) {
  const { id: user, placed = {}, spent = {} } = creation;
  const points = Object.fromEntries(pools.map(({ id, skills }) => [id, sharesOf(draft, id, skills)]));
  const score = (/** @type {string} */ skill) =>
    pools.reduce((sum, { id }) => sum + (points[id][skill] ?? 0), placed[skill] ?? 0);
  const unspent = pools.reduce((sum, pool) => sum + pool.points - total(points[pool.id]), 0);

  /** @param {Wire.PointPool} pool */
  function view(pool) {
    const title = t("creation.pool", { count: pool.points, attribute: traitName(pool.id, rulebook) });
    const listsAll = pool.skills.length < rulebook.skills.length;
    const known = (/** @type {string} */ skill) => listsAll || skill in placed;
    return poolView(draft, { ...pool, title, traits: pool.skills, score, known }, rulebook);
  }

  const same = pools.every(({ id }) => answered(creation, "points", spent[id] ?? {}, points[id]));
  return {
    body: [strideView(draft), pools.map(view)],
    action: unspent > 0 ? t("creation.give_up", { count: unspent }) : undefined,
    chosen: { points },
    command: same ? undefined : () => ({ type: "spend_points", user, points }),
  };
}

/** @type {(making: Making) => Screen} */
export function talentsScreen({ creation, offer, draft, rulebook }) {
  const on = /** @type {Wire.TalentOffer} */ (offer.talents);
  const talents = pickedOf(draft, on);
  return {
    body: talentsChooser(draft, on, rulebook),
    chosen: { talents },
    unfinished: talents.length !== on.picks,
    command: answered(creation, "talents", creation.picked ?? [], talents)
      ? undefined
      : () => ({ type: "pick_talents", user: creation.id, talents }),
  };
}
