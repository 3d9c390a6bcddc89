/** What an entry calls for in Foundry, once, as it happens. */

import { publicName } from "/web/kit/text.mjs";
import { isBlank, sheetOf } from "/web/screens/sheet/sheet-of.mjs";
import { mirrored } from "../base/package.mjs";
import { connected } from "../connection/connection.mjs";
import { actorOf, characterOf, copiesOf, guiseOf, ownersOf, players } from "../connection/ties.mjs";
import { inTurn } from "./creation.mjs";
import { same } from "./ledger.mjs";
import { actorsForApproved } from "./placing.mjs";
import { clearStatuses } from "./statuses.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

/** @param {Wire.Entry} entry */
export const isUndo = ({ events }) => events.some(({ type }) => type === "undone");

/**
 * @param {Wire.Entry} entry As the GM is told it.
 * @param {Wire.StateView} before
 * @param {Wire.StateView} after
 */
export async function writeBack(entry, before, after) {
  const undo = isUndo(entry);
  await actorsForApproved(entry);
  for (const id of Object.keys({ ...entry.changes?.characters, ...entry.archive?.characters })) {
    const [was, now] = [before.characters[id], after.characters[id]];
    const actor = actorOf(was);
    if (!actor) continue;
    if (now?.actor_uuid !== actor.uuid) {
      await clearStatuses(actor);
      continue;
    }
    if (!same(was.owners, now.owners) && (undo || !now.hidden)) await giveTo(actor, now.owners);
    const name = publicName(now);
    if (!now.hidden && !actor.token && !guiseOf(actor) && actor.name === publicName(was) && actor.name !== name)
      await actor.update({ name }, mirrored());
    if (!undo && isBlank(was) && !isBlank(now)) await fillCopies(actor, sheetOf(was), sheetOf(now));
  }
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
