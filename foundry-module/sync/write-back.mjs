/** What an entry calls for in Foundry, once, as it happens: above all, the map goes back with an undo. */

import { publicName } from "/web/kit/text.mjs";
import { isBlank, sheetOf } from "/web/screens/sheet/sheet-of.mjs";
import { mirrored } from "../base/package.mjs";
import { connected } from "../connection/connection.mjs";
import { actorOf, characterOf, copiesOf, guiseOf, inPlay, ownersOf, players, tokensOf } from "../connection/ties.mjs";
import { inTurn } from "./creation.mjs";
import { actorsForApproved, takeBackActor } from "./placing.mjs";
import { clearStatuses } from "./statuses.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

/** @param {Wire.Entry} entry */
export const isUndo = ({ events }) => events.some(({ type }) => type === "undone");

/**
 * @param {Wire.Entry} entry As the GM is told it.
 * @param {Wire.StateView} before
 * @param {import("./follow.mjs").Follower} follower
 */
export async function writeBack(entry, before, follower) {
  const undo = isUndo(entry);
  const { characters = {}, encounter } = entry.changes ?? {};
  await actorsForApproved(entry);
  for (const [id, now] of Object.entries(characters)) {
    const was = before.characters[id];
    const actor = actorOf(was);
    if (!was && undo) await restoreToken(follower.removed.get(now?.actor_uuid ?? "")?.token);
    if (!was && !undo) follower.copyTargeted();
    if (!actor) continue;

    if (!now && undo && follower.placed.has(actor.uuid)) await actor.token?.delete(mirrored());
    // Nobody can take a condition off a token by hand.
    else if (now?.actor_uuid !== actor.uuid) {
      await clearStatuses(actor);
      if (undo) await takeBackActor(actor);
    } else {
      // A fight that reveals someone has not touched their token, so neither does its undo.
      if (undo && was.hidden !== now.hidden && encounter === undefined) await hideTokens(actor, Boolean(now.hidden));
      if (String(was.owners) !== String(now.owners) && (undo || !now.hidden)) await giveTo(actor, now.owners);
      const name = publicName(now);
      if (!now.hidden && !actor.token && !guiseOf(actor) && actor.name === publicName(was) && actor.name !== name)
        await actor.update({ name }, mirrored());
      if (!undo && isBlank(was) && !isBlank(now)) await fillCopies(actor, sheetOf(was), sheetOf(now));
    }
  }
}

/** @param {TokenDocument.Implementation | undefined} token */
async function restoreToken(token) {
  const scene = game.scenes.get(token?.parent?.id ?? "");
  if (!token || !scene || scene.tokens.has(token.id ?? "")) return;
  await scene.createEmbeddedDocuments("Token", [token.toObject()], { ...mirrored(), keepId: true });
}

/**
 * @param {FoundryActor} actor
 * @param {boolean} hidden
 */
async function hideTokens(actor, hidden) {
  for (const token of tokensOf(actor).filter(inPlay)) await token.update({ hidden }, mirrored());
}

/**
 * @param {FoundryActor} actor
 * @param {string[]} owners
 */
async function giveTo(actor, owners) {
  const { NONE, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const wrong = players().filter(({ id }) => owners.includes(id) !== ownersOf(actor).includes(id));
  const ownership = Object.fromEntries(wrong.map(({ id }) => [id, owners.includes(id) ? OWNER : NONE]));
  if (wrong.length && !actor.token) await actor.update({ ownership }, mirrored());
}

/**
 * Tokens that were placed before their actor's sheet was filled in get it now, but for what has been typed on their own.
 * @param {FoundryActor} template
 * @param {Wire.Sheet} blank
 * @param {Wire.Sheet} filled
 */
function fillCopies(template, blank, filled) {
  const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
    JSON.stringify(one) === JSON.stringify(other);
  const { id, name, alias, owners, hidden, actor_uuid, ...shared } = filled;
  const typed = Object.entries(shared).filter(([field, value]) => !same(value, Reflect.get(blank, field)));
  return inTurn(async () => {
    for (const copy of copiesOf(template).flatMap(({ actor }) => characterOf(actor) ?? [])) {
      const own = sheetOf(copy);
      const untouched = typed.filter(([field]) => same(Reflect.get(own, field), Reflect.get(blank, field)));
      if (untouched.length && copy.owners.every((owner) => owners?.includes(owner)))
        await connected().send({ type: "edit_character", character: copy.id, changes: Object.fromEntries(untouched) });
    }
  });
}
