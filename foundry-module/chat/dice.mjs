/** The server's dice as Foundry rolls, already evaluated, for the chat log and for Dice So Nice. */

import { guard, hook } from "../base/guard.mjs";
import { PACKAGE } from "../base/package.mjs";

/** The longest that anything waits for 3D dice. */
export const PATIENCE_MS = 8_000;

/** @typedef {Pick<import("../connection/connection.mjs").Welcomed, "state" | "rulebook">} Table */

/** For a die that the game singles out by name. */
const DARK = {
  colorset: "custom",
  foreground: "#f2ead8",
  background: "#16131c",
  outline: "#000000",
  edge: "#6b5b95",
};

/**
 * @param {{sides: number, faces: number[], options?: object}[]} groups
 */
function toRoll(groups) {
  const plus = { class: "OperatorTerm", options: {}, evaluated: true, operator: "+" };
  const dice = groups.map(({ sides, faces, options = {} }) => ({
    class: "Die",
    options,
    evaluated: true,
    number: faces.length,
    faces: sides,
    modifiers: [],
    results: faces.map((result) => ({ result, active: true })),
  }));
  const data = {
    class: "Roll",
    options: {},
    dice: [],
    formula: dice.map((die) => `${die.number}d${die.faces}`).join(" + "),
    terms: dice.flatMap((die) => [plus, die]).slice(1),
    total: groups.flatMap(({ faces }) => faces).reduce((sum, face) => sum + face, 0),
    evaluated: true,
  };
  return /** @type {Roll} */ (Roll.fromData(/** @type {any} */ (data)));
}

/** @param {Roll} roll */
const throwerOf = ({ dice: [die] }) => die && game.users.get(Reflect.get(die.options, PACKAGE));

/** Dice wear the colours of the message's author, who is always a GM, unless they are given another's. */
export function registerDice() {
  hook("dice", "diceSoNiceRollStart", (_message, context) => {
    context.user = throwerOf(context.roll) ?? context.user;
  });
  // For a player who watches only their own dice, Dice So Nice has dropped a GM's message before that hook.
  hook("dice", "createChatMessage", ({ author, rolls }) => {
    const settings = /** @type {any} */ (game.user.flags)["dice-so-nice"]?.settings;
    const onlyOwn = settings?.visibility ? settings.visibility === "mine" : settings?.onlyShowOwnDice;
    if (onlyOwn && author?.isGM && author !== game.user)
      throwHere(rolls.filter((roll) => throwerOf(roll) === game.user));
  });
}

/**
 * A main roll. Each die is a term of its own, because Dice So Nice colours a whole term.
 * @param {number[]} faces
 * @param {Pick<Wire.RulebookResult, "dice" | "dice_labels">} rulebook
 * @param {object} [options]
 */
export function mainRoll(faces, { dice, dice_labels = [] }, options = {}) {
  const look = (/** @type {number} */ index) => dice_labels[index] && { appearance: { ...DARK } };
  return toRoll(
    faces.map((face, index) => ({ sides: dice[index], faces: [face], options: { ...options, ...look(index) } })),
  );
}

/**
 * The dice to throw for an entry: not those of a replay, nor those that were thrown by hand.
 * @param {Wire.Entry} entry
 * @param {Table} table
 */
export function diceOf(entry, { state, rulebook }) {
  if (entry.replay) return [];
  const thrownBy = (/** @type {string | null | undefined} */ character) => ({
    [PACKAGE]: state.characters[character ?? ""]?.owners.find((owner) => game.users.get(owner)?.active),
  });
  const rollsOf = (/** @type {Wire.AnyEvent} */ event) => {
    if (event.type === "rolled")
      return event.supplied ? [] : mainRoll(event.faces, rulebook, thrownBy(event.character));
    if (!("dice" in event) || !event.dice?.length || ("supplied" in event && event.supplied)) return [];
    const options = thrownBy(event.type === "wounded" ? event.source : event.character);
    return toRoll(event.dice.map((group) => ({ ...group, options })));
  };
  return guard("dice", () => entry.events.flatMap(rollsOf)) ?? [];
}

/**
 * Throw 3D dice on this page alone. Settles when they have stopped, or are not worth waiting for.
 * @param {Roll[]} rolls
 */
export async function throwHere(rolls) {
  const { dice3d } = game;
  if (!dice3d || !rolls.length) return;
  const stopped = guard("dice", () => Promise.all(rolls.map((roll) => dice3d.showForRoll(roll, game.user, false))));
  if (!document.hidden) await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/**
 * Settles when a new card's 3D dice have stopped, which may be never.
 * @param {ChatMessage.Stored | undefined} card
 */
export async function landed(card) {
  if (card?.rolls.length) await game.dice3d?.waitFor3DAnimationByMessageID(card.id);
}
