/** Making a character for an actor, or tying it to one that the table has. */

import { Refusal } from "/web/kit/client/refusal.mjs";
import { randomId } from "/web/kit/client/requests.mjs";
import { publicName } from "/web/kit/text.mjs";
import { BLANK_MAX_HP, sheetOf } from "/web/screens/sheet/sheet-of.mjs";
import { mirrored, underSystem } from "../base/package.mjs";
import { notify, say } from "../base/words.mjs";
import { connected } from "../connection/connection.mjs";
import { barOf, characterOf, nameOf, ownersOf, tie } from "../connection/ties.mjs";
import { copyNames } from "./aliases.mjs";

// Commands that follow Foundry go one at a time, so that two clicks do not make two characters.

/** @type {Promise<unknown>} */
let lastStep = Promise.resolve();

/**
 * Each step sees the state that the one before has left.
 * @template T
 * @param {() => Promise<T>} step
 */
export function inTurn(step) {
  const result = lastStep.then(step);
  lastStep = result.catch(() => {});
  return result;
}

/** Settles once the server has heard of all that has been done in Foundry, even during the wait. */
export async function followed() {
  const awaited = lastStep;
  await awaited;
  if (awaited !== lastStep) await followed();
}

/** @typedef {Actor.Implementation} FoundryActor */

/**
 * The id of an actor's character, which is made if need be.
 * @param {FoundryActor} actor
 */
export const ensureCharacter = (actor) => inTurn(() => characterFor(actor));

/**
 * The same, for a caller whose turn it already is.
 * @param {FoundryActor} actor
 */
export async function characterFor(actor) {
  return (characterOf(actor) ?? (await makeCharacter(actor))).id;
}

/**
 * Gives the character's id, and the number of the entry that made it.
 * @param {FoundryActor} actor One that has none.
 */
export async function makeCharacter(actor) {
  const source = sourceOf(actor);
  const id = randomId();
  const name = freeName(actor, source ? 1 : 2);
  const copy = source && copySheet(source, { id, ...copyNames(source, name), ...tie(actor) });
  const { seq } = await (copy ?? readActor(actor, id, name));
  if (actor.token && actor.token.name !== name) await actor.token.update({ name }, mirrored());

  const splits = actor.token ? source : !actor.prototypeToken.actorLink;
  if (splits && ownersOf(actor).length) notify("warn", say("characters.unlinked_token", { name: actor.name }));
  return { id, seq };
}

/**
 * The character to copy: an unlinked token's template or, under our system, the one whose actor was duplicated. A
 * player's page can name any actor as either, so nobody comes by a sheet that way which they could not read before.
 * @param {FoundryActor} actor
 */
function sourceOf(actor) {
  const duplicated = underSystem() ? game.actors.find(({ uuid }) => uuid === actor._stats.duplicateSource) : undefined;
  const source = characterOf(actor.token?.baseActor ?? duplicated);
  return ownersOf(actor).every((owner) => source?.owners.includes(owner)) ? source : undefined;
}

/**
 * @param {FoundryActor} actor
 * @param {string} id
 * @param {string} name
 */
async function readActor(actor, id, name) {
  const blank = { id, name, max_hp: barOf(actor)?.max || BLANK_MAX_HP, ...tie(actor) };
  if (underSystem()) return putUnmet(blank);
  try {
    const data = { ...actor.toObject(), name };
    return await connected().send({ type: "import_actor", character: id, actor: data, ...tie(actor), meet: false });
  } catch (error) {
    if (!(error instanceof Refusal) || !["not_an_actor", "wrong_game"].includes(String(error.cause))) throw error;
    notify("info", say("characters.blank", { name }));
    return putUnmet(blank);
  }
}

/** @param {Wire.Sheet} character Having a token does not make them someone whom the players have met. */
function putUnmet(character) {
  return connected().send({ type: "put_character", character, meet: false });
}

/**
 * Not by `copy_character`, which takes no name, owners or actor for the copy.
 * @param {Wire.CharacterView} source
 * @param {Pick<Wire.Sheet, "id" | "name" | "alias" | "owners" | "hidden" | "actor_uuid">} own What the copy does not take from it.
 */
function copySheet(source, own) {
  return putUnmet({ ...sheetOf(source), ...own });
}

/**
 * Tokens of one actor are numbered, so that they can be told apart.
 * @param {FoundryActor} actor
 * @param {number} first
 */
function freeName(actor, first) {
  if (!actor.token) return actor.name;
  const taken = new Set(Object.values(connected().state.characters).map(publicName));
  let name = nameOf(actor);
  const stem = name.replace(/ \d+$/, "");
  for (let number = first; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

/**
 * @param {string} character
 * @param {FoundryActor} actor
 */
export function linkCharacter(character, actor) {
  const gm = connected();
  return gm.send({
    type: "edit_character",
    character,
    changes: tie(actor, gm.state.characters[character]),
    meet: false,
  });
}

/** @param {string} character */
export function unlinkCharacter(character) {
  return connected().send({ type: "edit_character", character, changes: { actor_uuid: null } });
}
