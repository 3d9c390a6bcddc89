/** An edit of a token's hit points is cancelled where it begins, and goes through the server's wound rules instead. */

import { hook } from "../base/guard.mjs";
import { isMirrored, worldIsLinked } from "../base/package.mjs";
import { attempt, notify, Problem, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { barOf, characterOf } from "../connection/ties.mjs";
import { showsHitPoints } from "./token-mirror.mjs";

/** Whether the GM has been told why a bar stays as it was. */
let explained = false;

export function registerBars() {
  hook("hud", "modifyTokenAttribute", onHudEdit);
  hook("bars", "preUpdateActor", (actor, changed, options) => {
    const bar = !isMirrored(options) && isOurs(actor) && barOf(actor);
    if (!bar) return true;
    const to = withhold(changed, bar.path, bar.value);
    const max = bar.maxPath ? withhold(changed, bar.maxPath, bar.max) : undefined;
    // Nothing would write this one back, and importing again reads the maximum from the actor.
    if (max && bar.maxPath && isUnmirrored(actor)) foundry.utils.setProperty(changed, bar.maxPath, max);
    if (to !== undefined || max !== undefined) attempt(() => edit(actor, { to, max }));
    return true;
  });
}

/**
 * The HUD says whether "-5" or "20" was typed, before Foundry clamps it to a bar that may not be mirrored.
 * @param {Actor.ModifyTokenAttributeData} typed
 * @param {object} _updates
 * @param {Actor.Implementation} [actor]
 */
function onHudEdit({ attribute, value, isDelta }, _updates, actor) {
  if (!actor || !isOurs(actor) || barOf(actor)?.attribute !== attribute) return true;
  attempt(() => edit(actor, isDelta ? { by: value } : { to: value }));
  return false;
}

/**
 * A page that has never reached the server cannot tell which actors have a character.
 * @param {Actor.Implementation} actor
 */
function isOurs(actor) {
  return worldIsLinked() && (!connection.client || Boolean(characterOf(actor)));
}

/** @param {Actor.Implementation} actor */
function isUnmirrored(actor) {
  const character = game.user.isGM && connection.status() === "connected" && characterOf(actor);
  return character && !showsHitPoints(character);
}

/**
 * Take one number out of an update, and let the rest go on: a sheet submits all of its fields at once.
 * @param {object} changed
 * @param {string} path
 * @param {number | null} shown
 */
function withhold(changed, path, shown) {
  const typed = foundry.utils.getProperty(changed, path);
  if (typed === undefined || Number(typed) === shown) return undefined;
  foundry.utils.setProperty(changed, path, shown);
  return typed === null || typed === "" ? undefined : Number(typed);
}

/**
 * @param {Actor.Implementation} actor
 * @param {{by?: number, to?: number, max?: number}} change
 */
async function edit(actor, { by, to, max }) {
  const gm = connected();
  if (gm.role !== "gm") throw new Problem("token.gm_only");
  const character = characterOf(actor)?.id;
  if (!character) return;
  const amount = to === undefined ? by : to - (gm.state.characters[character].hp ?? to);
  if (max !== undefined) await gm.send({ type: "edit_character", character, changes: { max_hp: max, hp: to } });
  else if (amount) await gm.send({ type: "adjust_hp", character, amount });
  if (!amount) return;
  if (explained || !isUnmirrored(actor)) return;
  explained = true;
  notify("info", say("token.not_mirrored"));
}
