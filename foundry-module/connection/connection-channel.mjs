/** Messages between Foundry pages. Nothing else touches Foundry's socket. */

import { PACKAGE, underSystem } from "../base/foundry-package.mjs";

const channel = () => `${underSystem() ? "system" : "module"}.${PACKAGE}`;

/**
 * A player's tab sends `seek` to find the bridge, which answers `bridge` and says `gone` when it stops. `open`,
 * `up`, `down` and `close` carry one socket, named by `line`. Every GM's tab tells its `status`, and `probe` and
 * `echo` try the channel's privacy.
 * @typedef {{kind: "seek"}
 *   | {kind: "status", status: import("./connection.mjs").Status}
 *   | {kind: "bridge" | "gone", term: number}
 *   | {kind: "open" | "up" | "down", term: number, line: string, text: string}
 *   | {kind: "close", term: number, line: string, code?: number}
 *   | {kind: "probe" | "echo", meantFor: string}} Message
 */

/**
 * Foundry broadcasts a message that names no recipients, so an empty list is refused.
 * @param {string[]} recipients User ids.
 * @param {Message} message
 */
export function sendTo(recipients, message) {
  if (!recipients.length) throw new RangeError("A message needs at least one recipient.");
  game.socket.emit(channel(), message, { recipients });
}

/**
 * Send to the users who are online and pass `test`, if there are any.
 * @param {(user: User.Stored) => boolean} test
 * @param {Message} message
 */
export function sendToActive(test, message) {
  const recipients = game.users.filter((user) => user.active && test(user)).map((user) => user.id);
  if (recipients.length) sendTo(recipients, message);
}

/**
 * The sender is the one that Foundry's server stamps. The message is whatever that user's page chose to write.
 * @param {(message: Message, sender: User.Stored) => void} listener
 */
export function listen(listener) {
  game.socket.on(channel(), (/** @type {Message | null} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message?.kind) listener(message, sender);
  });
}
