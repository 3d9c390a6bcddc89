/** The large part of a player's copy, which is not in the state and has to be asked for: pictures and recaps. */

import { Refusal } from "/web/kit/client/refusal.mjs";
import { currentBoard, picturesOf } from "/web/kit/client/state.mjs";
import { fetchPicture } from "/web/kit/pictures/transfer.mjs";

/** @import { Client } from "/web/kit/client/client.mjs" */
/** @import { Shelf } from "/web/kit/client/shelf.mjs" */

/** @typedef {{listed: string, entries: Wire.Entry[], recaps: Record<number, Wire.ResultOf["recap"]>}} Evenings */

const MOST_PICTURES = 300;
const MOST_RECAPS = 50;
const EVENINGS = "evenings";

/** Makes a shelf hold what a copy calls for, and nothing else. */
export class Shelver {
  #shelf;
  /** @type {string[] | null} The pictures that belong there, or null if there is no copy. */
  #wanted = null;
  /** @type {Client | null} */
  #client = null;
  #recapsDue = false;
  #pending = false;
  #working = false;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * @param {Client} client
   * @param {Wire.StateView} state The copy's.
   * @param {boolean} recapsDue Whether the recaps may have changed.
   */
  async follow(client, state, recapsDue) {
    const wanted = picturesInUse(state).slice(0, MOST_PICTURES);
    if (!recapsDue && wanted.join() === this.#wanted?.join()) return;
    [this.#client, this.#wanted, this.#pending] = [client, wanted, true];
    this.#recapsDue ||= recapsDue;
    await this.#dropUnwanted();
    if (this.#working) return;
    this.#working = true;
    try {
      while (this.#pending) await this.#fill();
    } finally {
      this.#working = false;
    }
  }

  clear() {
    [this.#client, this.#wanted] = [null, null];
    return this.#shelf.clear();
  }

  async #dropUnwanted() {
    for (const key of await this.#shelf.keys())
      if (key !== EVENINGS && !this.#wanted?.includes(key)) await this.#shelf.remove(key);
  }

  async #fill() {
    this.#pending = false;
    if (this.#recapsDue) {
      this.#recapsDue = false;
      const kept = await this.#shelf.get(EVENINGS);
      const evenings = await this.#fetch((client) => fetchEvenings(client, kept));
      if (!evenings) this.#recapsDue = true;
      else if (this.#wanted && evenings !== kept) await this.#shelf.put(EVENINGS, evenings);
    }
    const held = await this.#shelf.keys();
    for (const id of this.#wanted?.filter((each) => !held.includes(each)) ?? []) {
      if (this.#pending) return;
      const picture = await this.#fetch((client) => fetchPicture(client, id));
      if (picture && this.#wanted?.includes(id) && !(await this.#shelf.put(id, picture))) return;
    }
  }

  /** @type {<T>(fetch: (client: Client) => Promise<T>) => Promise<T | null>} What fails is tried again another time. */
  async #fetch(fetch) {
    try {
      return this.#client?.status === "connected" ? await fetch(this.#client) : null;
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }
}

/**
 * Those of what is not put away, the latest handouts before the older ones.
 * @param {Wire.StateView} state
 */
function picturesInUse(state) {
  const { characters, people = {}, clues, pins = {} } = state;
  const atHand = (/** @type {{put_away?: boolean}} */ { put_away }) => !put_away;
  const board = currentBoard(state);
  const pictures = [
    ...[...Object.values(characters), ...Object.values(people)].filter(atHand).map(({ portrait }) => portrait),
    ...Object.values(pins).map((card) => card.board === board && !card.down && card.picture),
    ...Object.values(clues)
      .filter(atHand)
      .toReversed()
      .flatMap(({ id }) => picturesOf(state, id)),
  ];
  return [...new Set(pictures.flatMap((picture) => picture || []))];
}

/** @type {(client: Client, kept?: Evenings) => Promise<Evenings>} `kept` itself, if nothing has changed. */
async function fetchEvenings(client, kept) {
  const { entries: all } = await client.ask({ type: "history", topics: ["evenings"], text: "", limit: 500 });
  const listed = JSON.stringify([client.epoch, all.map(({ seq, undone }) => undone || seq)]);
  if (listed === kept?.listed) return kept;
  const entries = all.filter(({ undone, events }) => !undone && events[0].type === "evening_ended").slice(-MOST_RECAPS);
  /** @type {Evenings["recaps"]} */
  const recaps = {};
  for (const { seq } of entries) recaps[seq] = await client.ask({ type: "recap", seq });
  return { listed, entries, recaps };
}

/**
 * What the server last said to a query, if it is one of those that show the recaps.
 * @type {(shelf: Shelf, query: Wire.AnyQuery) => Promise<unknown>}
 */
export async function shelvedAnswer(shelf, query) {
  /** @type {Evenings | undefined} */
  const evenings = await shelf.get(EVENINGS);
  if (query.type === "recap") return evenings?.recaps[query.seq ?? 0];
  if (query.type === "history" && query.topics?.join() === "evenings") return evenings && { entries: evenings.entries };
  return undefined;
}
