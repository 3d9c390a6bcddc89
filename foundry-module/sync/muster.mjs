/** Bringing characters into a fight, from the tracker or the chat. */

import { connected } from "../connection/connection.mjs";
import { actorOf } from "../connection/ties.mjs";
import { isSurprised } from "./statuses.mjs";

/**
 * Begin or join the encounter in one entry, with all that it hides and reveals, and with Foundry's Surprised marks.
 * @param {Map<string, boolean>} hiding Whether each character is to be hidden.
 * @param {object} [more] Further fields of the command.
 */
export function muster(hiding, more) {
  const gm = connected();
  const characters = [...hiding.keys()];
  const becomes = (/** @type {boolean} */ hidden) =>
    characters.filter((id) => hiding.get(id) === hidden && gm.state.characters[id].hidden === !hidden);
  return gm.send({
    surprised: characters.filter((id) => isSurprised(actorOf(gm.state.characters[id]))),
    reveal: becomes(false),
    hide: becomes(true),
    ...more,
    type: gm.state.encounter ? "join_encounter" : "start_encounter",
    characters,
  });
}
