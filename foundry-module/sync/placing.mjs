/** Making an actor for a character, and its token when they are dropped on the map. */

import { DRAGGED_PERSON } from "/web/kit/dragging.mjs";
import { publicName } from "/web/kit/text.mjs";
import { hook } from "../base/guard.mjs";
import { PACKAGE } from "../base/package.mjs";
import { attempt, Problem, say } from "../base/words.mjs";
import { connected } from "../connection/connection.mjs";
import { actorOf, guiseOf, hiddenOnMap, tokensOf } from "../connection/ties.mjs";
import { inTurn } from "./creation.mjs";
import { tokenLooks } from "./guises.mjs";
import { deleteWithTokens } from "./rewinding.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

export function registerDrops() {
  hook("drops", "dropCanvasData", (_canvas, data, event) => {
    if (String(data.type) !== DRAGGED_PERSON) return true;
    const id = String(Reflect.get(data, "character"));
    attempt(() => inTurn(() => drop(id, (actor) => dropActor(actor, event, data))), "drops");
    return false;
  });
}

/**
 * Foundry's own drop, so that Alt hides, Shift leaves the grid and the token is on the level in view.
 * @type {(actor: FoundryActor, event: DragEvent, at: {x: number, y: number}) => Promise<unknown>}
 */
export const dropActor = ({ uuid }, event, { x, y }) =>
  /** @type {any} */ (canvas.tokens)._onDropActorData(event, { type: "Actor", uuid, x, y });

/**
 * @param {string} id
 * @param {(actor: FoundryActor) => Promise<unknown>} place
 */
async function drop(id, place) {
  const { role, state } = connected();
  if (role !== "gm") throw new Problem("map.gm_only");
  const character = state.characters[id];
  if (!character) throw new Problem("map.stranger");
  const actor = actorOf(character);
  if (!actor) return makeActor(character, place);
  const there = actor.token ?? tokensOf(actor).find(({ parent }) => parent === canvas.scene);
  if (there) throw new Problem("map.already_there", { name: character.name, scene: there.parent?.name ?? "" });
  return place(actor);
}

/** @param {string} id A character's. Nothing is done if they have an actor. */
export function createActor(id) {
  return inTurn(async () => {
    const character = connected().state.characters[id];
    if (character && !actorOf(character)) await makeActor(character);
  });
}

/**
 * The tie comes last and says what the map hides, so a drop that fails tells nothing, and one undo takes it all back.
 * @param {Wire.CharacterView} character
 * @param {(actor: FoundryActor) => Promise<unknown>} [place]
 */
async function makeActor(character, place) {
  const gm = connected();
  const actor = await Actor.create(await actorData(character), { keepId: true });
  if (!actor) return;
  try {
    await place?.(actor);
    const hidden = hiddenOnMap(actor);
    // Foundry makes no token off the edge of the map, and another GM may have been quicker.
    if ((place && hidden === undefined) || actorOf(gm.state.characters[character.id]))
      return await deleteWithTokens(actor);
    const changes = { actor_uuid: actor.uuid, hidden };
    await gm.send({ type: "edit_character", character: character.id, changes, meet: false });
  } catch (error) {
    await deleteWithTokens(actor);
    throw error;
  }
}

/**
 * Its tokens are linked, NPC or not, since the character is one person with wounds of their own.
 * @param {Wire.CharacterView} character
 */
async function actorData(character) {
  const { owners, hidden, investigator } = character;
  const [_id, neutral, img] = [foundry.utils.randomID(), neutralName(), CONST.DEFAULT_TOKEN];
  const played = owners.length > 0 && !hidden;
  const name = played ? publicName(character) : neutral;
  const inFoundry = owners.filter((owner) => game.users.has(owner));
  return {
    ...{ _id, name, img },
    type: actorType(owners.length || investigator ? "character" : "npc"),
    folder: (await actorFolder())?.id,
    ownership: Object.fromEntries(inFoundry.map((owner) => [owner, CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER])),
    prototypeToken: {
      ...{ name, actorLink: true, texture: { src: img } },
      displayName: CONST.TOKEN_DISPLAY_MODES.OWNER,
      ...tokenLooks(played),
    },
    flags: { [PACKAGE]: { guise: { actor: _id, neutral, shown: name, played } } },
  };
}

function neutralName() {
  const taken = new Set(game.actors.map((actor) => guiseOf(actor)?.neutral));
  for (let number = 1; ; number++) {
    const name = say("map.someone", { number: String(number) });
    if (!taken.has(name)) return name;
  }
}

/** One for every case, since players get folders too. The GM may rename or move it. */
async function actorFolder() {
  const flags = { [PACKAGE]: { people: true } };
  const ours = game.folders.find((folder) => Boolean(folder.getFlag(PACKAGE, "people")));
  return ours ?? Folder.create({ name: "Recámara", type: "Actor", flags });
}

/**
 * Another game system may have no type of that name.
 * @param {string} wanted
 */
function actorType(wanted) {
  const types = Actor.TYPES.filter((type) => type !== "base");
  return types.find((type) => type === wanted) ?? types[0];
}

/**
 * A character that a player of this world has made gets an actor of theirs, once the GM approves it.
 * @param {Wire.Entry} entry
 */
export async function actorsForApproved({ events }) {
  for (const event of events) {
    const character = event.type === "creation_approved" ? connected().state.characters[event.character] : undefined;
    if (!character || character.actor_uuid || !character.owners.some((owner) => game.users.has(owner))) continue;
    await createActor(character.id);
  }
}
