/** The sheet editor in a dialog, for a character that the panel is not showing. */

import { mountEditor } from "../../screens/sheet/editor.mjs";
import { showView } from "../shell/dialogs.mjs";
import { say } from "../shell/words.mjs";

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

/**
 * @param {Connection} connection
 * @param {string} [character] Without one, a new character is made.
 */
export function editSheet(connection, character) {
  const title = character ? say("sheet.title", { name: connection.nameOf(character) }) : say("sheet.new");
  const users = () => userNames(connection);
  showView(title, (root, onclose) => mountEditor(root, connection.client, { character, users, onclose }), "wide");
}

/** @param {Connection} connection */
export function userNames(connection) {
  return Object.fromEntries(connection.users.map((user) => [user, connection.userName(user)]));
}
