/** Who and what is meant by the names in a macro or a chat command, or by their absence. */

import { listText } from "/web/kit/i18n.mjs";
import { fold, publicName } from "/web/kit/text.mjs";
import { Problem } from "../base/words.mjs";
import { connected } from "../connection/connection.mjs";
import { actorOf, characterOf, copiesOf, inPlay, nameOf } from "../connection/ties.mjs";
import { ensureCharacter } from "../sync/creation.mjs";
import { controlled, targetProblem, targets } from "../sync/map.mjs";
import { shownCharacter } from "../windows/panel-host.mjs";

export const cast = () => Object.values(connected().state.characters);

/**
 * Those with that id, or else that name, or else a word of their name that begins so.
 * @template {{id: string, name: string}} Named
 * @param {Named[]} options
 * @param {string} typed
 */
export function matching(options, typed) {
  const wanted = fold(typed);
  const ways = [
    options.filter(({ id }) => id === typed),
    options.filter(({ name }) => fold(name) === wanted),
    options.filter(({ name }) => ` ${fold(name)}`.includes(` ${wanted}`)),
  ];
  return ways.find((found) => found.length) ?? [];
}

/**
 * @template {{name: string}} Named
 * @param {Named[]} matches
 * @param {string} typed
 */
function onlyOne(matches, typed) {
  if (!matches.length) throw new Problem("actions.no_match", { typed });
  if (matches.length > 1)
    throw new Problem("actions.ambiguous", { typed, names: listText(matches.map(({ name }) => name)) });
  return matches[0];
}

/** @type {(character: Wire.CharacterView, typed: string) => Wire.WeaponView} */
export const weaponNamed = ({ weapons = [] }, typed) => onlyOne(matching(weapons, typed), typed);

/**
 * Those in play, or else those on the scene in view, or else all.
 * @param {TokenDocument.Implementation[]} tokens
 */
function nearest(tokens) {
  const ways = [tokens.filter(inPlay), tokens.filter(({ parent }) => parent === canvas.scene)];
  return ways.find((found) => found.length) ?? tokens;
}

/**
 * By the name that the user knows or, failing that, by an alias.
 * @param {string} typed
 */
function called(typed) {
  const named = matching(cast(), typed);
  const aliases = cast().map((character) => ({ id: character.id, name: publicName(character), character }));
  return named.length ? named : matching(aliases, typed).map(({ character }) => character);
}

/**
 * The name of an actor with unlinked tokens means those tokens, and not their template.
 * @param {string} typed
 * @returns {Promise<Wire.CharacterView>}
 */
export async function characterNamed(typed) {
  const candidates = called(typed).flatMap((character) => {
    const actor = actorOf(character);
    const copies = actor && game.user.isGM && character.id !== typed ? nearest(copiesOf(actor)) : [];
    return copies.length ? copies.flatMap((token) => characterOf(token.actor) ?? token.actor ?? []) : [character];
  });
  const named = [...new Set(candidates)].map((each) => ({
    each,
    name: each instanceof Actor ? nameOf(each) : each.name,
  }));
  const { each: meant } = onlyOne(named, typed);
  const id = meant instanceof Actor ? await ensureCharacter(meant) : meant.id;
  return connected().state.characters[id];
}

/**
 * The one named, or else the selected token, the open sheet, or the user's own character.
 * @param {string} [typed]
 */
export async function subject(typed) {
  if (typed) return characterNamed(typed);
  const { state, user } = connected();
  const own = cast().filter(({ owners }) => user && owners.includes(user));
  const id = controlled()[0] ?? shownCharacter() ?? characterOf(game.user.character)?.id;
  const character = id ? state.characters[id] : own.length === 1 && own[0];
  if (!character) throw new Problem("actions.who");
  return character;
}

/**
 * Those named, or else the selected tokens.
 * @param {string | string[]} [typed]
 */
export async function chosen(typed = []) {
  const named = await Promise.all([typed].flat().map(characterNamed));
  return named.length ? named.map(({ id }) => id) : controlled();
}

/**
 * The same, or else every player's character.
 * @param {string | string[]} [typed]
 */
export async function group(typed) {
  const ids = await chosen(typed);
  const party = cast().filter(({ owners, condition }) => owners.length && condition !== "dead");
  return ids.length ? ids : party.map(({ id }) => id);
}

/**
 * The one named, or else the targeted token.
 * @param {string} character
 * @param {string} [typed]
 * @returns {Promise<string | undefined>}
 */
export async function aimedAt(character, typed) {
  if (typed) return (await characterNamed(typed)).id;
  const problem = targetProblem();
  if (problem) throw problem;
  return targets(character)[0];
}
