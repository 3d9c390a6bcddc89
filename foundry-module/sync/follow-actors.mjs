/**
 * Characters follow the making, renaming and deleting of actors. It goes by the list of actors as last seen, so what
 * was done while the server was down counts too, and a table that is moved to another world loses nobody.
 */

import { publicName } from "/web/kit/names.mjs";
import { mirrored, PACKAGE, underSystem } from "../base/foundry-package.mjs";
import { attempt, notify, say } from "../base/words.mjs";
import { characterOf, tokensOf } from "../connection/ties.mjs";
import { renaming } from "./aliases.mjs";
import { characterFor } from "./creation.mjs";
import { inTurn } from "./queue.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

/** @param {Welcomed} gm */
export function followActors(gm) {
  return inTurn(async () => {
    const stored = game.settings.get(PACKAGE, "actors");
    const seen = stored.epoch === gm.epoch ? stored.names : undefined;
    const names = Object.fromEntries(game.actors.map(({ id, name }) => [id, name]));
    // Foundry leaves out an actor whose data it cannot read just now, which is no deletion.
    for (const id of game.actors.invalidDocumentIds) if (seen?.[id] !== undefined) names[id] = seen[id];
    if (JSON.stringify(seen) === JSON.stringify(names)) return;

    for (const actor of game.actors.contents) {
      const before = seen?.[actor.id];
      if (before === undefined && underSystem()) await attempt(() => characterFor(actor));
      else if (before !== undefined && before !== actor.name) await attempt(() => rename(gm, actor, before));
    }
    for (const id of Object.keys(seen ?? {})) if (!(id in names)) await attempt(() => remove(gm, id));
    if (gm.status === "connected") await game.settings.set(PACKAGE, "actors", { epoch: gm.epoch ?? "", names });
  });
}

/**
 * @param {Welcomed} gm
 * @param {Actor.Implementation} actor
 * @param {string} before
 */
async function rename(gm, actor, before) {
  const { name } = actor;
  const character = characterOf(actor);
  if (!character) return;
  if (publicName(character) !== name)
    await gm.send({ type: "edit_character", character: character.id, changes: renaming(character, name) });
  if (actor.prototypeToken.name === before) await actor.update({ prototypeToken: { name } }, mirrored());
  for (const token of tokensOf(actor)) if (token.name === before) await token.update({ name }, mirrored());
}

/**
 * The actor's own character goes last, after those of its unlinked tokens, so that one undo brings it back.
 * @param {Welcomed} gm
 * @param {string} actorId
 */
async function remove(gm, actorId) {
  const cast = Object.values(gm.state.characters);
  for (const copy of cast.filter(({ actor_uuid }) => actor_uuid?.endsWith(`.Actor.${actorId}`)))
    await gm.send({ type: "delete_character", character: copy.id });
  const own = cast.find(({ actor_uuid }) => actor_uuid === `Actor.${actorId}`);
  if (!own) return;
  const knewMore = Object.values(gm.state.clues).some(({ shared, found_by }) => !shared && found_by.includes(own.id));
  await gm.send({ type: "delete_character", character: own.id });
  const said = say("characters.deleted", { name: own.name });
  if (knewMore) notify("warn", `${said} ${say("characters.deleted_clues")}`, { permanent: true });
  else notify("info", said);
}
