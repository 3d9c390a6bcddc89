/** Writes names, bars, conditions and situations on tokens. Every page can read those, so hidden characters are left alone. */

import { publicName } from "/web/kit/text.mjs";
import { guard } from "../base/guard.mjs";
import { mirrored, PACKAGE, underSystem } from "../base/package.mjs";
import { actorOf, allActors, barOf, characterOf, guiseOf, nameOf } from "../connection/ties.mjs";
import { clearConditions, showCondition, showSituation } from "./statuses.mjs";

/** @param {Wire.CharacterView} character As the GM sees it. */
export function showsHitPoints({ hidden, owners }) {
  return !hidden && (owners.length > 0 || game.settings.get(PACKAGE, "mirrorAll"));
}

/**
 * @param {Wire.StateView} shared An observer's.
 * @param {Wire.StateView} whole The GM's, for the one exception: hit points.
 */
export async function mirrorTokens(shared, whole) {
  for (const character of Object.values(shared.characters)) {
    const actor = actorOf(character);
    const truth = whole.characters[character.id];
    if (!actor || !truth || truth.hidden || actor.token?.hidden) continue;

    // Just after a rename in Foundry the observer's socket may be behind the GM's.
    if (character.name === publicName(truth)) await guard("names", () => mirrorName(actor, character.name));
    if (showsHitPoints(truth)) await guard("bars", () => mirrorBar(actor, truth));
    await guard("statuses", async () => {
      // Likewise after the tracker's Defeated, whose mark would be taken off for good.
      if (character.condition === truth.condition) await showCondition(actor, character.condition);
      await showSituation(actor, character.condition === "dead" ? [] : (character.situation ?? []));
    });
  }
}

/** For those whose characters went while the world was closed. */
export async function clearUntied() {
  for (const actor of allActors()) if (actor.statuses.size && !characterOf(actor)) await clearConditions(actor);
}

/**
 * Another system's actor may have been linked to a character of another name, and keeps its own.
 * @param {Actor.Implementation} actor
 * @param {string} name
 */
async function mirrorName(actor, name) {
  if (nameOf(actor) === name || guiseOf(actor)) return;
  if (actor.token) await actor.token.update({ name }, mirrored());
  else if (underSystem()) await actor.update({ name }, mirrored());
}

/**
 * @param {Actor.Implementation} actor
 * @param {Wire.CharacterView} character
 */
async function mirrorBar(actor, { hp = 0, max_hp }) {
  const bar = barOf(actor);
  const value = Math.max(hp, 0);
  if (bar && (bar.value !== value || (bar.maxPath && bar.max !== max_hp)))
    await actor.update({ [bar.path]: value, ...(bar.maxPath && { [bar.maxPath]: max_hp }) }, mirrored());
}
