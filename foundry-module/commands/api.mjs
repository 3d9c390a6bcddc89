/**
 * `game.system.api`, or under another system `game.modules.get("recamara").api`, for macros. A refusal is shown to the
 * user, and the result is then null.
 */

import { attempt } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { openPanel } from "../windows/panel-window.mjs";
import { ACTIONS } from "./actions.mjs";
import { characterNamed } from "./names.mjs";

const actions = Object.entries(ACTIONS).map(([name, action]) => [
  name,
  (/** @type {import("./actions.mjs").Order} */ order) => attempt(() => action(order)),
]);

export const api = {
  ...Object.fromEntries(actions),
  /** @param {string} [character] */
  open: (character) => attempt(async () => openPanel(character && (await characterNamed(character)).id)),
  /** @param {Wire.AnyCommand} command */
  send: (command) => attempt(() => connected().send(command)),
  /** @param {Wire.AnyQuery} query */
  ask: (query) => attempt(() => connected().ask(query)),
  /** The table as this user may see it. */
  get state() {
    return connection.client?.state ?? null;
  },
};
