/** Tries, in this very Foundry, the things that our own tests can only assume. It cleans up after itself. */

import { h } from "/web/kit/dom.mjs";
import { listText } from "/web/kit/i18n.mjs";
import { guard, recentFailures, traceOf } from "../base/guard.mjs";
import { installed, mirrored, PACKAGE, underSystem } from "../base/package.mjs";
import { asTyped, typedText } from "../base/versions.mjs";
import { notify, say } from "../base/words.mjs";
import { advice, currentCandidate } from "../bridge/gm.mjs";
import { asHtml } from "../chat/card-post.mjs";
import { postHere } from "../chat/chat.mjs";
import { mainRoll, throwHere } from "../chat/dice.mjs";
import { probe } from "../connection/channel.mjs";
import { connection } from "../connection/connection.mjs";
import { actorOf, barOf, players, tokensOf } from "../connection/ties.mjs";
import { inTurn } from "../sync/creation.mjs";
import { activeScene } from "../sync/ledger.mjs";
import { metresPer } from "../sync/map.mjs";
import { panelOpens } from "./panel-window.mjs";
import { TRIALS, TRIALS_ON_A_SCENE } from "./trials.mjs";

const PATIENCE_MS = 5_000;
const LONGEST_CHECK_MS = 20_000;

/**
 * @typedef {{check: string, verdict: "passed" | "failed" | "untried", text: string, trace?: string}} Finding
 * @typedef {boolean | Omit<Finding, "check">} Outcome A bare failure gets the check's usual explanation.
 * @typedef {(later: import("./trials.mjs").Later) => Outcome | Promise<Outcome>} Check
 */

/** @returns {AsyncGenerator<Finding>} */
export async function* diagnose() {
  for (const [check, run] of Object.entries(CHECKS)) {
    try {
      // In turn, so that the mirror does not write while a check has documents of its own.
      const outcome = await inTurn(() => tidily(run));
      if (outcome === true) yield { check, verdict: "passed", text: "" };
      else yield { check, ...(outcome || { verdict: "failed", text: say(`diagnose.${check}.failed`) }) };
    } catch (error) {
      yield { check, verdict: "failed", text: `${say(`diagnose.${check}.failed`)} (${error})`, trace: traceOf(error) };
    }
  }
}

/** @param {Check} run */
async function tidily(run) {
  /** @type {(() => unknown)[]} */
  const cleanUps = [];
  /** @type {Promise<never>} */
  const overdue = new Promise((_, reject) => setTimeout(reject, LONGEST_CHECK_MS, new Error("No answer")));
  try {
    return await Promise.race([overdue, (async () => run((cleanUp) => void cleanUps.unshift(cleanUp)))()]);
  } finally {
    for (const cleanUp of cleanUps) await guard(undefined, cleanUp);
  }
}

/**
 * For a bug report, so in no language, and with none of the findings' own texts: they name people and addresses.
 * @param {Finding[]} findings
 */
export function reportOf(findings) {
  const modules = [...game.modules.values()].filter(({ active }) => active).length;
  return [
    `Recámara ${underSystem() ? "system" : "module"} ${installed().version}, server ${currentCandidate()?.version ?? "unknown"}`,
    `Foundry ${game.version}, system ${game.system.id} ${game.system.version}, language ${game.i18n.lang}`,
    `Modules: ${modules}, Dice So Nice: ${Boolean(game.dice3d)}, secure page: ${isSecureContext}, status: ${connection.status()}`,
    navigator.userAgent,
    "",
    ...findings.map(({ check, verdict, trace = "" }) => `${check}: ${verdict} ${trace}`.trim()),
    "",
    ...recentFailures().map(
      ({ feature = "other", trace, onPlayersPage }) =>
        `Error in ${feature}${onPlayersPage ? " (player)" : ""}: ${trace}`,
    ),
  ].join("\n");
}

/** Activating a scene moves every player, so it is watched for and never tried. */
const activation = { heard: false, first: /** @type {unknown} */ (undefined) };

export function watchActivation() {
  activation.first = activeScene();
  Hooks.on("updateScene", (_scene, { active }) => {
    activation.heard ||= Boolean(active);
  });
  // A world's first scene is active from its creation.
  Hooks.on("createScene", () => {
    activation.first ??= activeScene();
  });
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

const trialRoll = () => mainRoll([8, 9, 3], { dice: [10, 10, 10], dice_labels: [null, null, "dark"] });

/** @type {[string, Check][]} */
const onAScene = Object.entries(TRIALS_ON_A_SCENE).map(([check, run]) => [
  check,
  (later) => (canvas.scene ? run(later, canvas.scene) : found("untried", "no_scene")),
]);

/** @type {Record<string, Check>} */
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
    const roll = trialRoll();
    throwHere([roll]);
    const intact = roll.total === 20 && String(roll.dice.map((die) => die.results[0].result)) === "8,9,3";
    return intact && (!game.dice3d || found("passed", "dice.look"));
  },

  async cards(later) {
    const id = foundry.utils.randomID();
    const create = () =>
      ChatMessage.create({ _id: id, content: "Recámara", whisper: [game.user.id] }, { keepId: true });
    const before = game.messages.size;
    const card = await create();
    later(() => card?.delete(mirrored()));
    const second = await create().catch(() => null);
    if (second && second.id !== card?.id) later(() => second.delete(mirrored()));
    const once = card?.id === id && game.messages.size === before + 1;
    return once && found("passed", "cards.passed");
  },

  async private_cards(later) {
    const [id, content] = [foundry.utils.randomID(), h("span", null, "Recámara")];
    later(() => ui.chat.deleteMessage(id));
    await postHere(() => content, { id, notify: false });
    return content.isConnected && !game.messages.has(id);
  },

  async text() {
    const name = "O'Hara & <Co> [[1]]";
    const notice = say("diagnose.text.notice", { name });
    notify("info", notice);
    const card = await new ChatMessage({ content: asHtml(name), rolls: [trialRoll()] }).renderHTML();
    const shown = [
      notice,
      card.textContent?.replaceAll("\u2060", ""),
      document.querySelector("#notifications")?.textContent,
    ];
    return shown.every((text) => text?.includes(name));
  },

  async commands(later) {
    const command = "/recamara-diagnose";
    let arrived = false;
    const hook = Hooks.on("chatMessage", (_log, message) => {
      arrived = typedText(message) === command;
      return !arrived;
    });
    later(() => Hooks.off("chatMessage", hook));
    await ui.chat.processMessage(asTyped(command));
    return arrived;
  },

  controls: () => Boolean(ui.controls?.controls.tokens.tools[PACKAGE] && document.querySelector(".recamara-badge")),

  async tracker(later) {
    const combat = await Combat.create({ active: false }, mirrored());
    later(() => combat?.delete(mirrored()));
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
  },

  ...TRIALS,
  ...Object.fromEntries(onAScene),

  scenes: () => activation.heard || (activeScene() === activation.first && found("untried", "scenes.untried")),

  bars: () =>
    playersTokens("bars", (actor, token) => barOf(actor) && token.displayBars !== CONST.TOKEN_DISPLAY_MODES.NONE),

  sight: () => playersTokens("sight", (_actor, token) => token.sight.enabled || canvas.scene?.tokenVision === false),

  units() {
    if (!canvas.scene) return found("untried", "no_scene");
    return Boolean(metresPer(canvas.scene.grid.units));
  },

  panel: panelOpens,
};
