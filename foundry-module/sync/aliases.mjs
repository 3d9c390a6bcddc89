/** Every browser gets every document, so the name of an actor, a token or a combatant is a character's public one. */

import { publicName } from "/web/kit/text.mjs";
import { mirrored } from "../base/package.mjs";
import { actorOf, allCombatants, characterOf, copiesOf, guiseOf, tokensOf } from "../connection/ties.mjs";

/**
 * What it is to a character that their actor has been given this name. Giving it the real one drops the alias.
 * @param {Wire.CharacterView} character
 * @param {string} name
 * @returns {Wire.SheetChanges}
 */
export function renaming(character, name) {
  if (!character.alias) return { name };
  return { alias: name === character.name ? null : name };
}

/**
 * The names of a copy whose actor is called `shown`. The real name takes the same number.
 * @param {Wire.CharacterView} source
 * @param {string} shown
 */
export function copyNames(source, shown) {
  if (!source.alias) return { name: shown };
  const [number = ""] = shown.match(/ \d{1,9}$/) ?? [];
  return { name: source.name.replace(/ \d+$/, "").slice(0, 190) + number, alias: shown };
}

/**
 * Put the alias wherever the real name is still written: on hidden characters too, and under any game system.
 * An actor with a guise is left to it, since a new alias may itself be a secret.
 * @param {Wire.StateView} whole The GM's.
 */
export async function coverRealNames(whole) {
  for (const character of Object.values(whole.characters)) {
    const name = publicName(character);
    const actor = name !== character.name && actorOf(character);
    if (!actor || guiseOf(actor)) continue;
    // A copy that is in sight has a name of its own, which the mirror would only write back.
    const copies = copiesOf(actor).filter((token) => characterOf(token.actor, whole)?.hidden ?? true);
    const tokens = [...tokensOf(actor), ...copies];
    const named = [
      ...(actor.token ? [] : [actor]),
      ...tokens,
      ...allCombatants().filter((each) => each.actor?.uuid === actor.uuid),
    ];
    for (const each of named) if (each.name === character.name) await each.update({ name }, mirrored());
    if (!actor.token && actor.prototypeToken.name === character.name)
      await actor.update({ prototypeToken: { name } }, mirrored());
  }
}
