/**
 * A player's notes and board work that wait in their browser for a link. Each command is stored under a key of its own,
 * so that tabs cannot write over each other, and keeps its id, so that it is done once whichever of them send it.
 */

import { Refusal } from "./refusal.mjs";

const MOST_WAITING = 500;
/** Foundry, the drafts and the copy share the same storage. */
const MOST_CHARACTERS = 500_000;
const PREFIX = "recamara.outbox.";

/** What means the same days later. A clue is shared on its way to the board. */
const MAY_WAIT = /** @type {const} */ ([
  "write_note",
  "share_clue",
  "pin",
  "edit_pin",
  "unpin",
  "tie",
  "untie",
  "start_board",
]);

/**
 * @typedef {Extract<Wire.AnyCommand, {type: (typeof MAY_WAIT)[number]}>} Work
 * @typedef {Pick<Refusal, "code" | "message" | "field" | "cause" | "value" | "character">} Reason
 * @typedef {{command: Work & {id: string}, turn: number, refused?: Reason}} Item
 */

/**
 * @param {Wire.AnyCommand} command
 * @returns {command is Work}
 */
export function mayWait(command) {
  return !command.confirm && MAY_WAIT.some((type) => type === command.type);
}

/** One user's, at one table. */
export class Outbox {
  #prefix;
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /** @param {{table: string, user: string}} owner The table is its id. */
  constructor({ table, user }) {
    this.table = table;
    this.#prefix = PREFIX + JSON.stringify([table, user]);
  }

  /** @returns {Item[]} Oldest first. */
  get items() {
    const own = storedKeys().filter((key) => key.startsWith(this.#prefix));
    const items = own.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
    return items.sort((one, other) => one.turn - other.turn);
  }

  /** The commands that are still to be sent, in order. */
  get due() {
    return this.items.filter(({ refused }) => !refused).map(({ command }) => command);
  }

  /**
   * @param {Item["command"]} command
   * @throws {Refusal} If it has not been kept.
   */
  add(command) {
    const { items } = this;
    const last = items.at(-1);
    const moved = cardMoved(command);
    // The first that is due may have been done already, with its answer lost.
    const unsent = items.filter(({ refused }) => !refused).slice(1);
    const outdated = moved ? unsent.find((item) => cardMoved(item.command) === moved) : undefined;
    const base = outdated && "base" in outdated.command && { base: outdated.command.base };
    const kept = items.filter((item) => item !== outdated);
    if (kept.length >= MOST_WAITING || JSON.stringify([kept, command]).length > MOST_CHARACTERS)
      throw new Refusal("outbox_full");
    try {
      this.#write({ command: Object.assign({}, command, base), turn: (last?.turn ?? 0) + 1 });
    } catch {
      throw new Refusal("outbox_unstored");
    }
    if (outdated) localStorage.removeItem(this.#prefix + outdated.command.id);
    this.notify();
  }

  /**
   * Hold a command back for its author to read or, with no refusal, make it due again.
   * @param {string} id
   * @param {Refusal} [refusal]
   */
  mark(id, refusal) {
    // Another tab may have had it accepted meanwhile.
    const item = this.items.find(({ command }) => command.id === id);
    if (item) this.#write({ ...item, refused: refusal && { ...refusal, message: refusal.message } });
    this.notify();
  }

  /** @param {...string} ids */
  remove(...ids) {
    for (const id of ids) localStorage.removeItem(this.#prefix + id);
    this.notify();
  }

  erase() {
    this.remove(...this.items.map(({ command }) => command.id));
  }

  /**
   * @param {() => void} watcher
   * @returns {() => void} Stops watching.
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  notify() {
    for (const watcher of this.#watchers) watcher();
  }

  /** @param {Item} item */
  #write(item) {
    localStorage.setItem(this.#prefix + item.command.id, JSON.stringify(item));
  }
}

/**
 * The card that a command moves, if it does nothing else. Only the last such move of a card need wait.
 * @param {Work} command
 */
export function cardMoved(command) {
  return command.type === "pin" && !(command.clue || command.person || command.text) ? command.pin : null;
}

/** None in a browser that blocks site data. */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @type {Map<string, Outbox>} */
const byOwner = new Map();

/**
 * The page's one outbox for that owner, which also follows what other tabs do to it.
 * @param {{table: string, user: string}} owner
 */
export function outboxOf({ table, user }) {
  const owner = JSON.stringify([table, user]);
  const known = byOwner.get(owner);
  if (known) return known;
  const outbox = new Outbox({ table, user });
  byOwner.set(owner, outbox);
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX + owner)) && outbox.notify());
  return outbox;
}

/**
 * The tables for which this browser holds something of a user's.
 * @param {string} user
 */
export function tablesWaitedFor(user) {
  const owners = storedKeys().filter((key) => key.startsWith(PREFIX));
  /** @type {string[][]} */
  const pairs = owners.map((key) => JSON.parse(key.slice(PREFIX.length, key.lastIndexOf("]") + 1)));
  return [...new Set(pairs.filter(([, each]) => each === user).map(([table]) => table))];
}
