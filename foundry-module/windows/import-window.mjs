/** Reading an actor's sheet into its character, with what will change shown first. */

import { randomId } from "/web/kit/client/ids.mjs";
import { mountImport } from "/web/screens/sheet/files.mjs";
import { connected } from "../connection/connection.mjs";
import { characterOf, tie } from "../connection/ties.mjs";
import { defineDialog } from "./window.mjs";

const openDialog = defineDialog("import");

/**
 * @param {Actor.Implementation} actor
 * @param {string} [exported] The text of a file to read in place of the actor, perhaps from another game system.
 */
export function openImport(actor, exported) {
  const gm = connected();
  const known = characterOf(actor);
  const whose = known ? { character: known.id } : { character: randomId(), fields: tie(actor) };
  const source = exported ?? { ...actor.toObject(), name: actor.token && known ? known.name : actor.name };
  return openDialog((root, onclose) => mountImport(root, gm, { actor: source, ...whose, onclose }));
}
