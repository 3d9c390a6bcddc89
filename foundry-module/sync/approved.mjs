/** A character that a player of this world has made gets an actor of theirs, once the GM approves it. */

import { mirrored } from "../base/foundry-package.mjs";
import { connected } from "../connection/connection.mjs";
import { createActor } from "./creation.mjs";

/** @type {Set<string>} The uuids of the actors made here. */
const made = new Set();

/** @param {Wire.Entry} entry */
export async function actorsForApproved({ events }) {
  for (const event of events) {
    const character = event.type === "creation_approved" ? connected().state.characters[event.character] : undefined;
    if (!character || character.actor_uuid || !character.owners.some((owner) => game.users.has(owner))) continue;
    const actor = await createActor(character);
    if (actor) made.add(actor.uuid);
  }
}

/**
 * The GM has undone an actor's tie to its character. One that was made for it goes too.
 * @param {Actor.Implementation} actor
 */
export async function takeBackActor(actor) {
  if (made.delete(actor.uuid)) await actor.delete(mirrored());
}
