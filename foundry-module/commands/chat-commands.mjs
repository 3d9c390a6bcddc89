/** `/rec [who:] verb [what] [+modifier] [> target]`, with the verb in either language. */

import { Refusal } from "/web/kit/client/refusal.mjs";
import { h } from "/web/kit/dom.mjs";
import { bounds } from "/web/kit/forms/limits.mjs";
import { isFormula, parseNumber, plainDashes } from "/web/kit/forms/numbers.mjs";
import { traitName } from "/web/kit/i18n.mjs";
import { fold } from "/web/kit/text.mjs";
import { mountHarm } from "/web/screens/fight/harm.mjs";
import { hook } from "../base/guard.mjs";
import { typedText } from "../base/versions.mjs";
import { attempt, explain, Problem, say } from "../base/words.mjs";
import { openDashboard } from "../bridge/gm.mjs";
import { postHere } from "../chat/chat.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { undoOrAsk } from "../windows/dialogs.mjs";
import { defineDialog } from "../windows/window.mjs";
import { ACTIONS, shootAtSomeone } from "./actions.mjs";
import { api } from "./api.mjs";
import { cast, chosen, matching } from "./names.mjs";

/**
 * `what` is the field that the words after the verb fill, and `extras` says whether a modifier and a target may follow.
 * @typedef {object} Verb
 * @property {string[]} words The English one comes first, and names its line of help.
 * @property {(order: import("./actions.mjs").Order) => unknown} run
 * @property {"trait" | "weapon" | "text" | "amount" | "minutes"} [what]
 * @property {("modifier" | "target")[]} [extras]
 * @property {string} [feature] What a game needs to have, for the verb to mean anything.
 * @property {boolean} [gm]
 * @property {boolean} [optional] Whether `what` may be left out.
 * @property {boolean} [several] Whether it takes more than one name.
 */

/** @type {Verb[]} */
const VERBS = [
  { words: ["sheet", "ficha"], run: ({ character }) => api.open(character) },
  { words: ["check", "prueba", "roll", "tirar"], run: ACTIONS.check, what: "trait", extras: ["modifier"] },
  { words: ["shoot", "disparar"], run: shootAtSomeone, what: "weapon", extras: ["modifier", "target"] },
  {
    words: ["burst", "rafaga"],
    run: (order) => shootAtSomeone({ ...order, burst: "full" }),
    what: "weapon",
    extras: ["modifier", "target"],
    feature: "rate_of_fire",
  },
  { words: ["reload", "recargar"], run: ACTIONS.reload, what: "weapon" },
  { words: ["aim", "apuntar"], run: ACTIONS.aim, extras: ["target"], feature: "aim" },
  { words: ["strike", "golpear"], run: ACTIONS.strike, what: "weapon", extras: ["modifier", "target"] },
  { words: ["aid", "auxiliar"], run: ACTIONS.firstAid, extras: ["modifier", "target"], feature: "first_aid" },
  { words: ["search", "buscar"], run: ACTIONS.search, what: "text" },
  { words: ["next", "siguiente"], run: ACTIONS.nextTurn },
  { words: ["ask", "pedir"], run: askThoseAble, what: "trait", extras: ["modifier"], gm: true, several: true },
  {
    words: ["group", "grupo"],
    run: ACTIONS.groupCheck,
    what: "trait",
    extras: ["modifier"],
    feature: "group",
    gm: true,
    several: true,
  },
  { words: ["fight", "combate"], run: ACTIONS.fight, gm: true, several: true },
  { words: ["hp", "pv"], run: ACTIONS.adjustHp, what: "amount", gm: true },
  { words: ["harm", "dano"], run: harmOrAsk, what: "text", optional: true, gm: true, several: true },
  { words: ["treat", "tratar"], run: ACTIONS.treat, feature: "wound_clock", gm: true },
  { words: ["last", "ultimo"], run: ACTIONS.announceLastMagazine, what: "weapon", gm: true },
  { words: ["resupply", "reabastecer"], run: ACTIONS.resupply, what: "weapon", gm: true },
  { words: ["clock", "reloj"], run: ACTIONS.advanceClock, what: "minutes", gm: true },
  { words: ["undo", "deshacer"], run: undoOrAsk, gm: true },
  { words: ["dashboard", "panel"], run: () => openDashboard(), gm: true },
  { words: ["help", "ayuda"], run: () => postHere(helpCard) },
];

export function registerChatCommands() {
  hook("controls", "chatMessage", (_log, message) => {
    const command = typedText(message).match(/^\/rec(?:[aá]mara)?(?:\s+(.*))?$/is);
    if (command) attempt(() => obey(command[1] ?? "help"));
    return !command;
  });
}

/** @param {string} text */
function verbAt(text) {
  const [word] = text.trim().split(/[\s>]/);
  const verb = VERBS.find(({ words }) => words.includes(fold(word)));
  return verb && { verb, rest: text.trim().slice(word.length).trim() };
}

/** @param {string} text */
function obey(text) {
  const colon = verbAt(text) ? -1 : text.indexOf(":");
  const said = verbAt(text.slice(colon + 1));
  if (!said) throw new Problem("commands.unknown", { typed: text });
  const { verb, rest } = said;
  if (verb.gm && !game.user.isGM) throw new Problem("commands.gm_only");
  if (!inThisGame(verb)) throw new Problem("commands.not_in_this_game");

  const names =
    colon < 0
      ? []
      : text
          .slice(0, colon)
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean);
  if (names.length > 1 && !verb.several) throw new Problem("commands.only_one");
  const who = names.length > 1 ? { characters: names } : { character: names[0] };
  return runOrAsk(verb, { ...who, ...readFields(verb, rest) });
}

const openQuestion = defineDialog("untrained");

/**
 * An untrained skill goes by an attribute, which is asked for.
 * @type {(verb: Verb, order: import("./actions.mjs").Order) => Promise<void>}
 */
async function runOrAsk(verb, order) {
  try {
    await verb.run(order);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "attribute_needed") throw error;
    const { rulebook } = connected();
    await openQuestion((root, close) => {
      const choices = rulebook.attributes.map((untrained) => {
        const onclick = () => Promise.all([close(), attempt(() => verb.run({ ...order, untrained }))]);
        return h("button", { onclick }, traitName(untrained, rulebook));
      });
      root.append(h("p", null, explain(error)), h("div", { class: "rc-row" }, choices));
      return { destroy() {} };
    });
  }
}

/**
 * One who is out cold, or has no such skill, does not keep the rest from being asked.
 * @param {import("./actions.mjs").Order} order
 */
function askThoseAble(order) {
  return ACTIONS.askRoll(order).catch((error) => {
    if (!error.character || error.code === "attribute_needed") throw error;
    return ACTIONS.askRoll({ ...order, whoever_can: true }).catch(() => Promise.reject(error));
  });
}

/**
 * @param {Verb} verb
 * @param {string} text
 */
function readFields({ words, what, optional, extras = [] }, text) {
  /** @type {Record<string, unknown>} */
  const fields = {};
  let rest = text;
  const target = extras.includes("target") && rest.match(/^(.*?)>(.*)$/s);
  if (target) [rest, fields.target] = [target[1].trim(), target[2].trim()];
  const modifier = extras.includes("modifier") && !namesAWeapon(rest) && rest.match(/^(.*)([+\p{Dash}]\s*[\d.,]+)$/su);
  if (modifier) [rest, fields.modifier] = [modifier[1].trim(), readNumber("modifier", modifier[2])];

  const missing = !rest && what && what !== "weapon" && !optional;
  if (missing || (rest && !what)) throw new Problem("commands.usage", { usage: say(`commands.${words[0]}.form`) });
  const formula = what === "amount" && signedFormula(rest);
  if (formula) return formula;
  if (what && rest) fields[what] = what === "amount" || what === "minutes" ? readNumber(what, rest) : rest;
  return fields;
}

/**
 * The end of "Colt-45" is no modifier.
 * @param {string} text
 */
function namesAWeapon(text) {
  return /\S-\d+$/.test(text) && cast().some(({ weapons = [] }) => matching(weapons, text).length);
}

/** @type {(field: "amount" | "minutes" | "modifier", text: string) => number | null} */
function readNumber(field, text) {
  const places = /** @type {const} */ ({
    amount: "adjust_hp.amount",
    minutes: "advance_clock.minutes",
    modifier: "check.modifier",
  });
  return parseNumber(text, { whole: true, field, ...bounds(connected().rulebook, places[field]) });
}

/** @param {Verb} verb */
function inThisGame({ feature }) {
  return !feature || (connection.client?.rulebook.features.some((each) => each === feature) ?? true);
}

function helpCard() {
  const lines = VERBS.filter((verb) => inThisGame(verb) && (!verb.gm || game.user.isGM)).map(({ words: [name] }) => [
    h("dt", null, say(`commands.${name}.form`)),
    h("dd", null, say(`commands.${name}.does`)),
  ]);
  return h("div", { class: "recamara rc-card recamara-help" }, h("dl", null, lines), h("p", null, say("commands.who")));
}

// `/rec harm 3d10 Luck 1d10`, and `/rec hp` with a formula.

const openDialog = defineDialog("harm");

/** The damage, then any trait, which is words with no digits, then the damage for those who pass. */
const HARM = /^(.*?)(?:\s+(\p{L}{2,}(?:\s+\p{L}{2,})*)(?:\s+(.*))?)?$/su;

/**
 * With no formula, or nobody named or selected, the form opens with what there is.
 * @param {import("./actions.mjs").Order} order
 */
async function harmOrAsk({ character, characters = character, text = "" }) {
  const [, damage, resist, resisted_damage] = String(text).normalize().match(HARM) ?? [];
  const victims = await chosen(characters);
  if (damage && victims.length) return ACTIONS.harm({ characters: victims, damage, resist, resisted_damage });
  const initial = { characters: victims, damage, resist, resisted_damage };
  return openDialog((root, onclose) => mountHarm(root, connected(), { initial, onclose }));
}

/**
 * The sign in front says whether the whole formula wounds or heals.
 * @param {string} typed
 * @returns {{damage: string} | {healing: string} | null} Null for a plain number.
 */
function signedFormula(typed) {
  const [, sign, formula = ""] = plainDashes(typed).match(/^([+-]?)\s*(.*)$/s) ?? [];
  if (!isFormula(formula)) return null;
  return sign && sign !== "+" ? { damage: formula } : { healing: formula };
}
