/** Says who an actor really is, under its token, in the directory and in the tracker. It is only drawn, and only in a GM's browser. */

import { guard, hook } from "../base/guard.mjs";
import { connection } from "../connection/connection.mjs";
import { allCombatants, characterOf, guiseOf } from "../connection/ties.mjs";

/** @type {Set<HTMLElement>} The sidebar's directory and tracker, and any that is popped out. */
const lists = new Set();

export function registerTrueNames() {
  hook("names", "refreshToken", labelToken);
  for (const name of /** @type {const} */ (["renderActorDirectory", "renderCombatTracker"])) {
    hook("names", name, (/** @type {unknown} */ _application, /** @type {HTMLElement} */ element) => {
      lists.add(element);
      labelList(element);
    });
  }
}

export function showTrueNames() {
  const labelAll = () => {
    for (const { object } of canvas.scene?.tokens ?? []) if (object) labelToken(object);
    for (const element of lists) labelList(element);
  };
  connection.watch(() => guard("names", labelAll));
}

/**
 * Nothing for an actor whose name is not ours to look after.
 * @param {Actor.Implementation | null | undefined} actor
 * @param {string} shown
 */
function label(actor, shown) {
  if (!game.user.isGM || !guiseOf(actor)) return null;
  const name = characterOf(actor)?.name ?? shown;
  return name === shown ? shown : `${name} (${shown})`;
}

/** @param {Token.Implementation} token */
function labelToken({ actor, document, nameplate }) {
  const text = label(actor, document.name);
  if (text && nameplate) nameplate.text = text;
}

/** @param {HTMLElement} list */
function labelList(list) {
  for (const item of list.querySelectorAll("[data-entry-id], [data-combatant-id]")) {
    const combatant = allCombatants().find(({ id }) => id === item.getAttribute("data-combatant-id"));
    const actor = combatant?.actor ?? game.actors.get(item.getAttribute("data-entry-id") ?? "");
    const [text, name] = [
      actor && label(actor, combatant?.name ?? actor.name),
      item.querySelector(".entry-name, .name"),
    ];
    if (text && name && name.textContent !== text) name.textContent = text;
  }
}
