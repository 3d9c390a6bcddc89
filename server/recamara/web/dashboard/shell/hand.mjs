/** Which character the panel shows: the one that was picked, or that this tab's last command has made the one to act on. */

import { tabStore } from "../../kit/storage.mjs";

/** @typedef {import("./connection.mjs").Connection} Connection */

const PASS_THE_TURN = new Set(["start_encounter", "next_turn", "previous_turn"]);

/**
 * Put back the character that was in hand before a reload, and follow this tab's commands from then on.
 * @param {Connection} connection
 * @param {(id: string) => void} select
 * @param {() => void} followTurn The panel does this unasked, unless something is half typed in it.
 */
export function keepInHand(connection, select, followTurn) {
  /** @param {string | null | undefined} id */
  function take(id) {
    const character = connection.state.characters[id ?? ""];
    if (character && connection.plays(character)) select(character.id);
  }

  const takeRemembered = () => take(tabStore.getItem(storageKey(connection)));
  takeRemembered();
  if (!connection.impersonating) addEventListener("hashchange", takeRemembered);
  connection.client.onDone(({ command, events }) => {
    const made = events.flatMap((event) => (event.type === "character_saved" && event.created ? event.character : []));
    if (PASS_THE_TURN.has(command.type)) followTurn();
    else if (command.type !== "copy_character") take(made[0]);
  });
}

/**
 * @param {Connection} connection
 * @param {string} id
 */
export function rememberHand(connection, id) {
  tabStore.setItem(storageKey(connection), id);
}

/**
 * From another view, to the table with this character in hand.
 * @param {Connection} connection
 * @param {string} id
 */
export function goToCharacter(connection, id) {
  rememberHand(connection, id);
  rememberDesk(connection, "cast");
  location.hash = "view=table";
}

/** @param {Connection} connection */
export function goToScene(connection) {
  rememberDesk(connection, "scene");
  location.hash = "view=table";
}

/**
 * What the GM has beside the log.
 * @type {(connection: Connection, desk: "scene" | "cast") => void}
 */
export function rememberDesk(connection, desk) {
  tabStore.setItem(`${storageKey(connection)}.desk`, desk);
}

/** @param {Connection} connection */
export const rememberedDesk = (connection) => tabStore.getItem(`${storageKey(connection)}.desk`);

/** @param {Connection} connection */
const storageKey = ({ client }) => `recamara.hand.${location.pathname}${client.user ?? ""}`;
