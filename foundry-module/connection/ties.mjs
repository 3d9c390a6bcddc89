/** Which character is which actor. The tie is the sheet's `actor_uuid`, so each unlinked token has its own. */

import { PACKAGE } from "../base/package.mjs";
import { connection } from "./connection.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

const OF_A_TOKEN = /^Scene\.(\w+)\.Token\.(\w+)\./;

/**
 * @param {FoundryActor | null | undefined} actor
 * @param {Wire.StateView | undefined} [state]
 */
export function characterOf(actor, state = connection.client?.state) {
  if (!actor || !state) return undefined;
  return Object.values(state.characters).find((character) => character.actor_uuid === actor.uuid);
}

/**
 * Foundry's own look-up is not used, because it throws once a token has been linked to its actor.
 * @param {Pick<Wire.CharacterView, "actor_uuid"> | null | undefined} character
 */
export function actorOf(character) {
  const uuid = character?.actor_uuid ?? "";
  const [, scene, token] = uuid.match(OF_A_TOKEN) ?? [];
  const actor = scene ? game.scenes.get(scene)?.tokens.get(token)?.actor : game.actors.get(uuid.replace("Actor.", ""));
  return actor?.uuid === uuid ? actor : null;
}

/**
 * What is kept on an actor that was made for a character. A duplicate has the flag too, but is an ordinary actor.
 * @param {FoundryActor | null | undefined} actor
 */
export function guiseOf(actor) {
  const guise = actor && !actor.token ? actor.getFlag(PACKAGE, "guise") : undefined;
  return guise?.actor === actor?.id ? guise : undefined;
}

/**
 * Whether its token has been deleted from a scene of this world.
 * @param {Wire.CharacterView} character
 */
export function lostItsToken({ actor_uuid }) {
  const [, scene = "", token] = actor_uuid?.match(OF_A_TOKEN) ?? [];
  return game.scenes.get(scene)?.tokens.has(token) === false;
}

/** @param {Wire.StateView | undefined} [state] */
export function withoutActors(state = connection.client?.state) {
  return Object.values(state?.characters ?? {}).filter((character) => !actorOf(character));
}

/** @returns {TokenDocument.Implementation[]} */
export const allTokens = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** The world's, and those of its tokens. */
export const allActors = () => [...game.actors, ...allTokens().flatMap((token) => token.actor ?? [])];

export const allCombatants = () => game.combats.contents.flatMap((combat) => combat.combatants.contents);

/** @param {FoundryActor} actor */
export function tokensOf(actor) {
  return actor.token ? [actor.token] : allTokens().filter((token) => token.actorLink && token.actorId === actor.id);
}

/**
 * The unlinked tokens that were made from an actor, whose own character is then only their template.
 * @param {FoundryActor} actor
 */
export function copiesOf(actor) {
  return actor.token ? [] : allTokens().filter((token) => !token.actorLink && token.actorId === actor.id);
}

/** @param {FoundryActor} actor */
export const nameOf = (actor) => actor.token?.name || actor.name;

/**
 * The first bar of the actor's token, whatever attribute the game system or the GM has put there.
 * @param {FoundryActor} actor
 */
export function barOf(actor) {
  const bar = (tokensOf(actor)[0] ?? actor.prototypeToken).getBarAttribute("bar1");
  if (!bar?.editable) return null;
  const path = `system.${bar.attribute}`;
  if (bar.type === "value") return { attribute: bar.attribute, path, value: bar.value, maxPath: null, max: null };
  return { attribute: bar.attribute, path: `${path}.value`, value: bar.value, maxPath: `${path}.max`, max: bar.max };
}

export const players = () => game.users.filter((user) => !user.isGM);

/** The players' names, by id. */
export const playerNames = () => Object.fromEntries(players().map(({ id, name }) => [id, name]));

/**
 * Those who own the actor in Foundry, and any owners of its character who play from a link of their own.
 * @param {FoundryActor} actor
 * @param {Wire.CharacterView} [character]
 */
export function ownersOf(actor, character) {
  const inFoundry = players().filter((user) => actor.testUserPermission(user, "OWNER"));
  return [...inFoundry.map(({ id }) => id), ...(character?.owners.filter((owner) => !game.users.has(owner)) ?? [])];
}

/** @param {TokenDocument.Implementation} token */
export function inPlay(token) {
  const fighting = game.combats.some(
    (combat) => combat.started && combat.combatants.some((each) => each.token === token),
  );
  return fighting || token.parent?.active || !game.scenes.some((scene) => scene.active);
}

/**
 * Whether the map keeps an actor from the players: its tokens are hidden, or wait on a scene that is only being
 * prepared. With no token the map has no say.
 * @param {FoundryActor} actor
 */
export function hiddenOnMap(actor) {
  const tokens = tokensOf(actor);
  const present = tokens.filter(inPlay);
  if (present.length) return present.every((token) => token.hidden);
  return tokens.length ? !ownersOf(actor).length : undefined;
}

/**
 * The part of a sheet that Foundry decides.
 * @param {FoundryActor} actor
 * @param {Wire.CharacterView} [character]
 */
export function tie(actor, character) {
  const owners = ownersOf(actor, character);
  return { actor_uuid: actor.uuid, owners, hidden: hiddenOnMap(actor) ?? !owners.length };
}
