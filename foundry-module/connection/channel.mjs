/** A player's frames are theirs alone only if Foundry honours `recipients`. This tries it, in this very Foundry. */

import { PACKAGE } from "../base/foundry-package.mjs";
import { notify, say } from "../base/words.mjs";
import { listen, sendTo } from "./connection-channel.mjs";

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
