/**
 * An actor that was made for a character wears only what the players know: a neutral name until they are in sight or
 * met, and no face until they are met.
 */

import { publicName } from "/web/kit/text.mjs";
import { guard } from "../base/guard.mjs";
import { mirrored, PACKAGE } from "../base/package.mjs";
import { allCombatants, characterOf, guiseOf, tokensOf } from "../connection/ties.mjs";
import { eraseFacesBut, faceFile, isFaceFile } from "./faces.mjs";

/**
 * @typedef {Actor.Implementation} FoundryActor
 * @typedef {import("../connection/connection.mjs").Welcomed} Welcomed
 */

/** @param {boolean} played Whether a player has the character. */
export function tokenLooks(played) {
  const [sides, modes] = [CONST.TOKEN_DISPOSITIONS, CONST.TOKEN_DISPLAY_MODES];
  return {
    disposition: played ? sides.FRIENDLY : sides.NEUTRAL,
    displayBars: played ? modes.ALWAYS : modes.NONE,
    sight: { enabled: played },
  };
}

/**
 * The party's own faces need no introduction.
 * @param {Wire.StateView} state
 * @param {string} id
 * @returns {{name: string, portrait?: string | null} | undefined}
 */
function knownAs(state, id) {
  const [met, character] = [state.people?.[id], state.characters[id]];
  if (met || !character || character.hidden) return met;
  return { name: publicName(character), portrait: character.owners.length ? character.portrait : null };
}

/**
 * @param {Welcomed} observer
 * @param {Wire.StateView} whole The GM's, to tell whom an actor stands for.
 */
export async function mirrorGuises(observer, whole) {
  const guised = game.actors.filter((actor) => Boolean(guiseOf(actor)));
  for (const actor of guised) await guard("faces", () => dress(actor, observer, whole));
  await eraseFacesBut(guised.flatMap(picturesOf));
}

/**
 * A player's character who is hidden for a while stays as they were.
 * @type {(actor: FoundryActor, observer: Welcomed, whole: Wire.StateView) => Promise<void>}
 */
async function dress(actor, observer, whole) {
  const character = characterOf(actor, whole);
  // Someone who was met outlasts their character, and can still be forgotten.
  const id = character?.id ?? guiseOf(actor)?.person;
  if (!id || (character?.hidden && character.owners.length)) return;
  // Whoever is put away is still known.
  if (whole.people?.[id]?.put_away) observer.archive.need(id);
  if (!character && !observer.archive.fetch({ ids: [id] }).done) return;
  const known = knownAs(observer.state, id);
  // Either socket may be behind the other, and will call for another look.
  if (known?.name !== knownAs(whole, id)?.name) return;
  await guard("names", () => showName(actor, known && { id, name: known.name }));
  await guard("map", () => showSide(actor, observer.state.characters[id]));
  await showFace(actor, () => known?.portrait && faceFile(observer, known.portrait));
}

/**
 * A token that the GM has named keeps that name.
 * @param {FoundryActor} actor
 * @param {{id: string, name: string} | undefined} known
 */
async function showName(actor, known) {
  const guise = guiseOf(actor);
  if (!guise) return;
  const [name, person] = [known?.name ?? guise.neutral, known?.id ?? ""];
  for (const each of [...tokensOf(actor), ...allCombatants().filter(({ actorId }) => actorId === actor.id)]) {
    if (each.name !== name && [guise.shown, guise.neutral].includes(each.name ?? ""))
      await each.update({ name }, mirrored());
  }
  if (actor.name === name && guise.shown === name && (guise.person ?? "") === person) return;
  const flags = { [PACKAGE]: { guise: { ...guise, shown: name, person } } };
  await actor.update({ name, prototypeToken: { name }, flags }, mirrored());
}

/**
 * Only as a character is given to a player or taken back, so that what the GM sets by hand stands.
 * @param {FoundryActor} actor
 * @param {Wire.CharacterView | undefined} inSight
 */
async function showSide(actor, inSight) {
  const [guise, played] = [guiseOf(actor), Boolean(inSight?.owners.length)];
  if (!guise || !inSight || guise.played === played) return;
  await showAsPlayed(actor, played);
  await actor.update({ flags: { [PACKAGE]: { guise: { ...guise, played } } } }, mirrored());
}

/** @type {(actor: FoundryActor, played: boolean) => Promise<void>} */
export async function showAsPlayed(actor, played) {
  for (const token of tokensOf(actor)) await token.update(tokenLooks(played), mirrored());
  if (!actor.token) await actor.update({ prototypeToken: tokenLooks(played) }, mirrored());
}

/** @param {FoundryActor} actor */
const picturesOf = (actor) => [
  actor.img,
  ...[actor.prototypeToken, ...tokensOf(actor)].map(({ texture }) => texture.src),
];

/** @param {string | null | undefined} src */
const isOursToChange = (src) => !src || src === CONST.DEFAULT_TOKEN || isFaceFile(src);

/**
 * A picture that the GM has picked in Foundry stays.
 * @param {FoundryActor} actor
 * @param {() => Promise<string | null> | string | null | undefined} face Its file, which is made when first asked for.
 */
async function showFace(actor, face) {
  if (!picturesOf(actor).some(isOursToChange)) return;
  const src = (await face()) || CONST.DEFAULT_TOKEN;
  const outdated = (/** @type {string | null | undefined} */ now) => now !== src && isOursToChange(now);
  for (const token of tokensOf(actor)) {
    if (outdated(token.texture.src)) await token.update({ texture: { src } }, mirrored());
  }
  if (outdated(actor.prototypeToken.texture.src))
    await actor.update({ prototypeToken: { texture: { src } } }, mirrored());
  if (outdated(actor.img)) await actor.update({ img: src }, mirrored());
}
