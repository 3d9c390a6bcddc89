/** What the map can say about a shot. All of it is a hint that the panel lets people override, and none is needed. */

import { fold } from "/web/kit/text.mjs";
import { guard } from "../base/guard.mjs";
import { sightIsBlocked } from "../base/versions.mjs";
import { Problem } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { actorOf, characterOf, tokensOf } from "../connection/ties.mjs";

/** @type {[RegExp, number][]} A scene's unit is free text. */
const METRES_PER = [
  [/^(m|mts?|metros?|met(er|re)s?)$/, 1],
  [/^(ft|f(ee|oo)t|pies?|['′])$/, 0.3048],
  [/^(yds?|yarda?s?)$/, 0.9144],
  [/^(kms?|kilomet(er|re|ro)s?)$/, 1000],
  [/^(mi|miles?|millas?)$/, 1609.344],
];

/** @param {string} units */
export function metresPer(units) {
  return METRES_PER.find(([names]) => names.test(fold(units).replace(/\.$/, "")))?.[1];
}

/** @param {Iterable<Token.Implementation>} tokens */
const charactersOf = (tokens) => [...new Set([...tokens].flatMap((token) => characterOf(token.actor)?.id ?? []))];

export const controlled = () => charactersOf(canvas.tokens?.controlled ?? []);

/** @param {string} shooter */
export const targets = (shooter) => charactersOf(game.user.targets).filter((id) => id !== shooter);

/** A targeted token that has no character would have the shot go at nobody. */
export function targetProblem() {
  return [...game.user.targets].some((token) => !characterOf(token.actor)) ? new Problem("actions.stranger") : null;
}

/**
 * Where a token comes to rest: while it moves, its own fields follow the animation.
 * @param {TokenDocument.Implementation} token
 */
function centreOf(token) {
  const { x, y, elevation } = token._source;
  return token.getCenterPoint({ x, y, elevation });
}

/** @param {string} id */
function tokenOf(id) {
  const actor = actorOf(connection.client?.state.characters[id]);
  const here = actor ? tokensOf(actor).filter((token) => token.parent === canvas.scene) : [];
  const known = here.filter((token) => game.user.isGM || !token.hidden || actor?.isOwner);
  const picked = [...game.user.targets, ...(canvas.tokens?.controlled ?? [])].map((token) => token.document);
  return known.find((token) => picked.includes(token)) ?? known[0];
}

export const measure = (/** @type {string} */ shooter, /** @type {string} */ target) =>
  guard("distances", () => survey(shooter, target)) ?? null;

/**
 * @param {string} shooter
 * @param {string} target
 */
function survey(shooter, target) {
  const { scene, grid } = canvas;
  const [from, to] = [tokenOf(shooter), tokenOf(target)];
  if (!canvas.ready || !scene || !grid || !from || !to) return null;
  const ends = [centreOf(from), centreOf(to)];
  const metres = metresPer(scene.grid.units);
  const beside = scene.tokens.filter((token) => (game.user.isGM || !token.hidden) && adjacent(token, to, scene.grid));
  const bystanders = new Set(beside.flatMap((token) => characterOf(token.actor)?.id ?? []));
  return {
    distance: metres && Math.round(grid.measurePath(ends, {}).distance * metres * 10) / 10,
    inSight: !sightIsBlocked(scene, [from, to], ends),
    bystanders: [...bystanders].filter((id) => id !== shooter && id !== target),
  };
}

/**
 * Whether two tokens touch, corners included, allowing half a space for those that are off the grid.
 * @param {TokenDocument.Implementation} one
 * @param {TokenDocument.Implementation} other
 * @param {{size: number, distance: number}} grid
 */
function adjacent(one, other, { size, distance }) {
  const [a, b] = [centreOf(one), centreOf(other)];
  const gapX = Math.abs(a.x - b.x) / size - (one.width + other.width) / 2;
  const gapY = Math.abs(a.y - b.y) / size - (one.height + other.height) / 2;
  return Math.max(gapX, gapY) < 0.5 && Math.abs(a.elevation - b.elevation) <= distance;
}
