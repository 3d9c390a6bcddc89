/**
 * Messages between Foundry pages. Nothing else touches Foundry's socket. A player's frames are theirs alone only if
 * Foundry honours `recipients`, so a probe tries that.
 */

import { FEATURES, onFailure, record } from "../base/guard.mjs";
import { PACKAGE, underSystem } from "../base/package.mjs";
import { notify, say } from "../base/words.mjs";

const channel = () => `${underSystem() ? "system" : "module"}.${PACKAGE}`;

/**
 * A player's tab sends `seek` to find the bridge, which answers `bridge` and says `gone` when it stops. `open`,
 * `up`, `down` and `close` carry one socket, named by `line`. Every GM's tab tells its `status`, and `probe` and
 * `echo` try the channel's privacy. A player's tab tells the GMs of what has `failed` in it.
 * @typedef {{kind: "seek"}
 *   | {kind: "status", status: import("./connection.mjs").Status}
 *   | {kind: "bridge" | "gone", term: number}
 *   | {kind: "open" | "up" | "down", term: number, line: string, text: string}
 *   | {kind: "close", term: number, line: string, code?: number}
 *   | {kind: "probe" | "echo", meantFor: string}
 *   | {kind: "failed", feature?: import("../base/guard.mjs").Feature, trace: string}} Message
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

const LONGEST_TRACE = 1_000;

/** A GM is told once of each feature that fails, on their own page or on a player's. */
export function announceFailures() {
  if (!game.user.isGM) return onFailure((failure) => sendToActive(({ isGM }) => isGM, { kind: "failed", ...failure }));
  const told = new Set();
  onFailure(({ feature, onPlayersPage }) => {
    if (!feature || told.has(feature)) return;
    told.add(feature);
    const what = { what: say(`failure.of.${feature}`) };
    notify("error", say(onPlayersPage ? "failure.at_a_player" : "failure.here", what), { permanent: true });
  });
  listen((message) => {
    if (message.kind !== "failed") return;
    const feature = FEATURES.find((each) => each === message.feature);
    record({ feature, trace: String(message.trace).slice(0, LONGEST_TRACE), onPlayersPage: true });
  });
}

const PATIENCE_MS = 5_000;
const EVERYONE = "everyone";

/** @type {Set<(sender: string, meantFor: string) => void>} */
const onEcho = new Set();
let triedOnThisPage = false;

/** Every page tells a GM of each probe that it hears, even one meant for somebody else. */
export function answerProbes() {
  listen((message, sender) => {
    if (message.kind === "probe" && sender.isGM) sendTo([sender.id], { kind: "echo", meantFor: message.meantFor });
    if (message.kind === "echo") for (const hear of onEcho) hear(sender.id, message.meantFor);
  });
}

/**
 * @param {string[]} players At least two, who are online.
 * @returns {Promise<{leaked: boolean, silent: string[]}>}
 */
export function probe(players) {
  const silent = new Set(players);
  let leaked = false;
  return new Promise((resolve) => {
    const finish = () => {
      onEcho.delete(hear);
      resolve({ leaked, silent: [...silent] });
    };
    /**
     * Messages keep their order, so whoever has echoed the last probe has echoed any that leaked.
     * @type {(sender: string, meantFor: string) => void}
     */
    const hear = (sender, meantFor) => {
      if (meantFor === EVERYONE) silent.delete(sender);
      else leaked ||= meantFor !== sender;
      if (!silent.size) finish();
    };
    onEcho.add(hear);
    setTimeout(finish, PATIENCE_MS);
    for (const player of players) sendTo([player], { kind: "probe", meantFor: player });
    sendTo(players, { kind: "probe", meantFor: EVERYONE });
  });
}

/**
 * Try it unasked, until it has passed on this version of Foundry.
 * @param {string[]} players Those who are connected.
 */
export async function probeOnce(players) {
  if (players.length < 2 || triedOnThisPage || game.settings.get(PACKAGE, "privacyPassed") === game.version) return;
  triedOnThisPage = true;
  const { leaked, silent } = await probe(players);
  if (leaked) notify("error", say("diagnose.privacy.failed"), { permanent: true });
  else if (silent.length) triedOnThisPage = false;
  else await game.settings.set(PACKAGE, "privacyPassed", game.version);
}
