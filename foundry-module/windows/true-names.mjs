/** Says who an actor really is, under its token and in the directory. It is only drawn, and only in a GM's browser. */

import { guard, hook } from "../base/guard.mjs";
import { connection } from "../connection/connection.mjs";
import { characterOf, guiseOf } from "../connection/ties.mjs";

/** @type {Set<HTMLElement>} The sidebar's, and any that is popped out. */
const directories = new Set();

export function registerTrueNames() {
  hook("names", "refreshToken", labelToken);
  hook("names", "renderActorDirectory", (_directory, element) => {
    directories.add(element);
    labelDirectory(element);
  });
}

export function showTrueNames() {
  const labelAll = () => {
    for (const { object } of canvas.scene?.tokens ?? []) if (object) labelToken(object);
    for (const element of directories) labelDirectory(element);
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

/** @param {HTMLElement} directory */
function labelDirectory(directory) {
  for (const item of directory.querySelectorAll("[data-entry-id]")) {
    const [actor, name] = [
      game.actors.get(item.getAttribute("data-entry-id") ?? ""),
      item.querySelector(".entry-name"),
    ];
    const text = actor && label(actor, actor.name);
    if (text && name && name.textContent !== text) name.textContent = text;
  }
}
