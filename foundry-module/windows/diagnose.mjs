/** Tries, in this very Foundry, the things that our own tests can only assume. It cleans up after itself. */

import { h } from "/web/kit/dom.mjs";
import { listText } from "/web/kit/i18n.mjs";
import { mirrored } from "../base/package.mjs";
import { asTyped, typedText } from "../base/versions.mjs";
import { say } from "../base/words.mjs";
import { advice, currentCandidate } from "../bridge/gm.mjs";
import { postHere } from "../chat/chat.mjs";
import { mainRoll, throwHere } from "../chat/dice.mjs";
import { probe } from "../connection/channel.mjs";
import { connection } from "../connection/connection.mjs";
import { actorOf, barOf, players, tokensOf } from "../connection/ties.mjs";
import { metresPer } from "../sync/map.mjs";
import { STATUSES } from "../sync/statuses.mjs";
import { panelOpens } from "./panel-window.mjs";

const PATIENCE_MS = 5_000;

/**
 * @typedef {{check: string, verdict: "passed" | "failed" | "untried", text: string}} Finding
 * @typedef {boolean | Omit<Finding, "check">} Outcome A bare failure gets the check's usual explanation.
 */

/** @returns {AsyncGenerator<Finding>} */
export async function* diagnose() {
  for (const [check, run] of Object.entries(CHECKS)) {
    try {
      const outcome = await run();
      if (outcome === true) yield { check, verdict: "passed", text: "" };
      else yield { check, ...(outcome || { verdict: "failed", text: say(`diagnose.${check}.failed`) }) };
    } catch (error) {
      yield { check, verdict: "failed", text: `${say(`diagnose.${check}.failed`)} (${error})` };
    }
  }
}

/**
 * @param {Finding["verdict"]} verdict
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
const found = (verdict, key, values) => ({ verdict, text: say(`diagnose.${key}`, values) });

/**
 * Names the players' characters whose token, or prototype token if they have none, fails a test.
 * @param {string} check
 * @param {(actor: Actor.Implementation, token: TokenDocument.Implementation | foundry.data.PrototypeToken) => unknown} passes
 */
function playersTokens(check, passes) {
  if (!connection.client) return found("untried", "connect_first");
  const owned = Object.values(connection.client.state.characters).filter((character) => character.owners.length);
  const failing = owned
    .flatMap((character) => actorOf(character) ?? [])
    .filter((actor) => !passes(actor, tokensOf(actor)[0] ?? actor.prototypeToken));
  return !failing.length || found("failed", `${check}.missing`, { names: listText(failing.map(({ name }) => name)) });
}

/** @type {Record<string, () => Outcome | Promise<Outcome>>} */
const CHECKS = {
  async server() {
    const facts = { version: game.version, system: game.system.id, page: location.origin };
    if (connection.status() === "connected") return found("passed", "server.passed", facts);
    const lines = advice();
    const candidate = currentCandidate();
    if (candidate && connection.status() === "server_down") {
      const health = fetch(`${candidate.link.origin}/health`, { signal: AbortSignal.timeout(PATIENCE_MS) });
      if ((await health.catch(() => null))?.ok) lines[0] = say("diagnose.server.no_socket");
    }
    return { verdict: "failed", text: lines.join(" ") };
  },

  async privacy() {
    const online = players().flatMap(({ active, id }) => (active ? id : []));
    if (online.length < 2) return found("untried", "privacy.untried");
    const { leaked, silent } = await probe(online);
    const names = listText(silent.map((id) => game.users.get(id)?.name ?? id));
    return !leaked && (!silent.length || found("failed", "privacy.silent", { names }));
  },

  dice() {
    const roll = mainRoll([8, 9, 3], { dice: [10, 10, 10], dice_labels: [null, null, "dark"] });
    throwHere([roll]);
    const intact = roll.total === 20 && String(roll.dice.map((die) => die.results[0].result)) === "8,9,3";
    return intact && (!game.dice3d || found("passed", "dice.look"));
  },

  async cards() {
    const id = foundry.utils.randomID();
    const create = () =>
      ChatMessage.create({ _id: id, content: "Recámara", whisper: [game.user.id] }, { keepId: true });
    const before = game.messages.size;
    const card = await create();
    await create().catch(() => null);
    const once = card?.id === id && game.messages.size === before + 1;
    await game.messages.get(card?.id ?? "")?.delete(mirrored());
    return once && found("passed", "cards.passed");
  },

  async private_cards() {
    const content = h("span", null, "Recámara");
    const id = await postHere(() => content, { notify: false });
    const shown = content.isConnected && !game.messages.has(id);
    await ui.chat.deleteMessage(id);
    return shown;
  },

  async commands() {
    const command = "/recamara-diagnose";
    let arrived = false;
    const hook = Hooks.on("chatMessage", (_log, message) => {
      arrived = typedText(message) === command;
      return !arrived;
    });
    await ui.chat.processMessage(asTyped(command)).finally(() => Hooks.off("chatMessage", hook));
    return arrived;
  },

  async tracker() {
    const combat = await Combat.create({ active: false }, mirrored());
    try {
      const ranked = ["b", "c", "a"].map((name) => ({ name, hidden: true }));
      const made = (await combat?.createEmbeddedDocuments("Combatant", ranked, mirrored())) ?? [];
      const ranks = made
        .filter(({ name }) => name !== "c")
        .map(({ id, name }) => ({ _id: id, initiative: name === "a" ? 20 : 10 }));
      await combat?.updateEmbeddedDocuments("Combatant", ranks, mirrored());
      await combat?.update({ turn: 1 }, mirrored());
      const inOrder = String(combat?.turns.map(({ name }) => name)) === "a,b,c" && combat?.combatant?.name === "b";
      await combat?.update({ turn: null }, mirrored());
      return inOrder && !combat?.combatant;
    } finally {
      await combat?.delete(mirrored());
    }
  },

  statuses() {
    const known = Object.values(CONFIG.statusEffects).map((status) => status.id);
    return STATUSES.every((id) => known.includes(id));
  },

  bars: () =>
    playersTokens("bars", (actor, token) => barOf(actor) && token.displayBars !== CONST.TOKEN_DISPLAY_MODES.NONE),

  sight: () => playersTokens("sight", (_actor, token) => token.sight.enabled || canvas.scene?.tokenVision === false),

  units() {
    if (!canvas.scene) return found("untried", "units.untried");
    return Boolean(metresPer(canvas.scene.grid.units));
  },

  panel: panelOpens,
};
