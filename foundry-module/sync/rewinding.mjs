/** The map goes back with an undo, even one that was made while the world was closed. */

import { guard, hook } from "../base/guard.mjs";
import { mirrored, PACKAGE, worldIsLinked } from "../base/package.mjs";
import { actorOf, allTokens, characterOf, hiddenOnMap, inPlay, tokensOf } from "../connection/ties.mjs";
import { isTrial, same, survey } from "./ledger.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

const REMAINS_KEPT = 100;
/** In characters of JSON. A browser has some five million for all that a site keeps. */
const REMAINS_ROOM = 500_000;

/** Each GM's browser keeps the tokens and actors that were deleted last, since no player should go on reading them. */
export function keepRemains() {
  hook("map", "deleteActor", (actor) => keep(actor));
  // Foundry moves a token to another scene by making a new one there.
  hook("map", "deleteToken", (token, options) => keep(token, Reflect.get(options, "replacements")?.[token.id ?? ""]));
}

/** @type {(deleted: Actor.Implementation | TokenDocument.Implementation, successor?: string) => Promise<void>} */
async function keep(deleted, successor) {
  if (!game.user.isGM || !worldIsLinked() || isTrial(deleted instanceof Actor ? deleted.id : deleted.actorId)) return;
  const latest = { world: game.world.id, uuid: deleted.uuid, data: deleted.toObject(), successor };
  let room = REMAINS_ROOM;
  const remains = [latest, ...game.settings.get(PACKAGE, "remains")].slice(0, REMAINS_KEPT).filter((each) => {
    const { length } = JSON.stringify(each);
    if (length > room) return false;
    room -= length;
    return true;
  });
  await game.settings.set(PACKAGE, "remains", remains);
}

/** @param {string} uuid */
export const remainsOf = (uuid) =>
  game.settings.get(PACKAGE, "remains").find((each) => each.world === game.world.id && each.uuid === uuid);

/** @param {string} uuid */
export const tokenAt = (uuid) => allTokens().find((token) => token.uuid === uuid);

/** @type {(uuid: string) => TokenDocument.Implementation | undefined} The token that has taken a deleted one's place. */
export function successorOf(uuid) {
  const successor = remainsOf(uuid)?.successor;
  return successor ? (tokenAt(successor) ?? successorOf(successor)) : undefined;
}

/**
 * Undo goes from the latest entry backwards, so the first step that stands is the last to look at.
 * @param {import("./ledger.mjs").Ledger} ledger
 * @param {Welcomed} gm
 */
export async function rewind(ledger, gm) {
  for (const step of ledger.steps.toReversed()) {
    const page = await gm.ask({ type: "history", before: step.seq + 1, limit: 1 }).catch(() => null);
    if (!page?.entries.some(({ seq, undone }) => undone && seq === step.seq)) return;
    ledger.steps.pop();
    const before = survey();
    // What the GM has done in Foundry since then stands, and is still to be told.
    const isTold = (/** @type {string} */ uuid) => same(before.get(uuid), ledger.looks.get(uuid));
    await guard("map", async () => {
      for (const uuid of step.went ?? []) await putBack(uuid);
      for (const uuid of step.came ?? []) await takeAway(uuid);
      if (isTold(step.uuid)) await hideLikeItsCharacter(actorOf({ actor_uuid: step.uuid }));
    });
    const [after, actor] = [survey(), step.uuid.slice(step.uuid.lastIndexOf("Actor."))];
    for (const uuid of new Set([...before.keys(), ...after.keys()]))
      if (uuid.endsWith(actor) && isTold(uuid)) ledger.see(uuid, after.get(uuid));
  }
}

/** @param {string} uuid An actor's or a token's. */
async function putBack(uuid) {
  const [[type, id], data] = [uuid.split("."), remainsOf(uuid)?.data];
  const options = { ...mirrored(), keepId: true };
  if (!data || tokenAt(uuid)) return;
  if (type === "Scene") await game.scenes.get(id)?.createEmbeddedDocuments("Token", [data], options);
  else if (!game.actors.has(id)) await Actor.create(/** @type {Actor.CreateData} */ (data), options);
}

/** @param {string} uuid An actor's or a token's. */
async function takeAway(uuid) {
  const actor = actorOf({ actor_uuid: uuid });
  if (actor && !characterOf(actor)) await deleteWithTokens(actor);
  await tokenAt(uuid)?.delete(mirrored());
}

/** @param {Actor.Implementation} actor */
export async function deleteWithTokens(actor) {
  for (const token of tokensOf(actor)) await token.delete(mirrored());
  await actor.delete(mirrored());
}

/** @param {Actor.Implementation | null} actor */
async function hideLikeItsCharacter(actor) {
  const character = characterOf(actor);
  const hidden = Boolean(character?.hidden);
  if (actor && character && hiddenOnMap(actor) !== hidden)
    for (const token of tokensOf(actor).filter(inPlay)) await token.update({ hidden }, mirrored());
}
