/** What a state says of the corkboard: its boards, each one's cards and strings, the tray, and where there is room. */

import { randomId } from "../../kit/client/requests.mjs";
import { t } from "../../kit/i18n.mjs";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{subject: {clue: string} | {person: string}, name: string, picture?: string | null, unshared?: boolean}} Waiting
 */

/** A card's width, and the height of a tall one, as wall.css has them. */
export const CARD = { width: 170, height: 230 };
const GAP = 30;
/** How far a card is slid off one that it would hide. */
const FAN = { x: 40, y: 70 };
const EDGE = 10_000;
const NAME_LENGTH = 60;

/**
 * Oldest first, so the last is the current one.
 * @param {Wire.StateView} state
 */
export function boardNumbers({ boards = {} }) {
  const numbers = Object.values(boards).map(({ number }) => number);
  return numbers.length ? numbers.sort((one, other) => one - other) : [1];
}

/**
 * @param {Wire.StateView} state
 * @param {number} number
 */
export function readBoard({ pins = {}, strings = {} }, number) {
  const all = Object.values(pins).filter(({ board }) => board === number);
  const cards = new Map(all.filter(({ down }) => !down).map((card) => [card.id, card]));
  return {
    number,
    cards,
    strings: Object.values(strings).filter(({ ends }) => ends.every((end) => cards.has(end))),
    takenDown: all.filter(({ down }) => down),
  };
}

/** @typedef {ReturnType<typeof readBoard>} Board */

/**
 * The clues and the people that a player has, and that have no card on a board.
 * @type {(state: Wire.StateView, board: Board) => Waiting[]}
 */
export function trayOf({ clues, people = {} }, { cards, takenDown }) {
  const all = [...cards.values(), ...takenDown];
  const [pinnedClues, pinnedPeople] = [new Set(all.map(({ clue }) => clue)), new Set(all.map(({ person }) => person))];
  return [
    ...Object.values(clues)
      .filter(({ id, put_away }) => !put_away && !pinnedClues.has(id))
      .map((clue) => ({ subject: { clue: clue.id }, name: nameOf(clue), unshared: !clue.shared })),
    ...Object.values(people)
      .filter(({ id, put_away }) => !put_away && !pinnedPeople.has(id))
      .map(({ id, name, portrait }) => ({ subject: { person: id }, name, picture: portrait })),
  ];
}

/**
 * Everyone gives a subject's card the same id, so two who pin it at once put up one card.
 * @type {(state: Wire.StateView, board: number, subject: Waiting["subject"]) => string}
 */
export function cardId({ pins }, board, subject) {
  const id = [board, ...Object.entries(subject).flat()].join(":");
  return pins?.[id] ? randomId() : id;
}

/** @param {{title?: string, text?: string}} card */
export function nameOf({ title, text = "" }) {
  const letters = [...(title || text).replace(/\s+/g, " ")];
  return letters.slice(0, NAME_LENGTH).join("") + (letters.length > NAME_LENGTH ? "…" : "") || t("board.kind.clue");
}

/** @param {Wire.PinView} card */
export function kindOf({ kind, person }) {
  return kind ?? (person ? "person" : "clue");
}

/**
 * The characters through whom this user works on the board. The GM and an observer have none, and watch.
 * @param {import("../../kit/client/client.mjs").Client} client
 */
export function handsOf({ state, role, user }) {
  const own = Object.values(state?.characters ?? {}).filter(({ owners }) => owners.includes(user ?? ""));
  return role === "player" ? own.map(({ id }) => id) : [];
}

/** @type {(point: Point) => Point} */
export function onTheCork({ x, y }) {
  const kept = (/** @type {number} */ value) => Math.round(Math.min(EDGE, Math.max(-EDGE, value)));
  return { x: kept(x), y: kept(y) };
}

/**
 * Where each card is drawn: where it is pinned, unless it would hide another. Two people who cannot see each other's
 * work find the same free place.
 * @param {Board} board
 */
export function fannedOut({ cards }) {
  /** @type {Map<string, Point>} */
  const places = new Map();
  /** @type {Point[]} */
  const taken = [];
  const fromTheTop = [...cards.values()].sort((one, other) => one.y - other.y || (one.id < other.id ? -1 : 1));
  for (const { id, x, y } of fromTheTop) {
    const at = { x, y };
    while (taken.some((other) => Math.abs(other.x - at.x) < GAP && Math.abs(other.y - at.y) < GAP)) {
      at.x += FAN.x;
      at.y += FAN.y;
    }
    taken.push(at);
    places.set(id, at);
  }
  return places;
}

/**
 * The nearest place where a card would cover no other.
 * @type {(taken: Point[], near: Point) => Point}
 */
export function freeSpot(taken, near) {
  const isFree = (/** @type {Point} */ { x, y }) =>
    taken.every((card) => Math.abs(card.x - x) >= CARD.width + GAP || Math.abs(card.y - y) >= CARD.height);
  for (let radius = 0; radius < 2 * EDGE; radius += 2 * GAP) {
    const steps = Math.ceil(radius / 20) || 1;
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      // Screens are wider than they are tall.
      const spot = onTheCork({ x: near.x + 1.5 * radius * Math.cos(angle), y: near.y + radius * Math.sin(angle) });
      if (isFree(spot)) return spot;
    }
  }
  return onTheCork(near);
}
