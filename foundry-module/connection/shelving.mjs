/** The large part of a player's copy, which is not in the state and has to be asked for: pictures, recaps and the archive. */

import { layered } from "/web/kit/client/archive.mjs";
import { Refusal } from "/web/kit/client/refusal.mjs";
import { picturesOf } from "/web/kit/client/state.mjs";
import { fetchPicture } from "/web/kit/pictures/transfer.mjs";
import { fetchArchive, searchCopy, toKeep } from "./archive-copy.mjs";

/** @import { Client } from "/web/kit/client/client.mjs" */
/** @import { Shelf } from "/web/kit/client/shelf.mjs" */

/** @typedef {{listed: string, entries: Wire.Entry[], recaps: Record<number, Wire.ResultOf["recap"]>}} Evenings */

const MOST_PICTURES = 300;
const MOST_RECAPS = 50;
const EVENINGS = "evenings";
const ARCHIVE = "archive";

/** Makes a shelf hold what a copy calls for, and nothing else. */
export class Shelver {
  #shelf;
  /** @type {string[] | null} The pictures that belong there, or null if there is no copy. */
  #wanted = null;
  /** @type {Client | null} */
  #client = null;
  #recapsDue = false;
  #archiveDue = false;
  /** @type {Wire.ArchiveView[]} What entries have changed in the archive, and the shelf does not have yet. */
  #archiveChanges = [];
  #pending = false;
  #working = false;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /** @param {Wire.ArchiveView} [changes] For the next `follow`. With none, the archive is fetched afresh. */
  archiveChanged(changes) {
    if (changes) this.#archiveChanges.push(changes);
    else [this.#archiveDue, this.#archiveChanges] = [true, []];
  }

  /**
   * @param {Client} client
   * @param {Wire.StateView} state The copy's.
   * @param {boolean} recapsDue Whether the recaps may have changed.
   */
  async follow(client, state, recapsDue) {
    const wanted = picturesInUse(state).slice(0, MOST_PICTURES);
    if (!recapsDue && this.#archiveChanges.length === 0 && wanted.join() === this.#wanted?.join()) return;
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
      if (key !== EVENINGS && key !== ARCHIVE && !this.#wanted?.includes(key)) await this.#shelf.remove(key);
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
    await this.#fillArchive();
    const held = await this.#shelf.keys();
    for (const id of this.#wanted?.filter((each) => !held.includes(each)) ?? []) {
      if (this.#pending) return;
      const picture = await this.#fetch((client) => fetchPicture(client, id));
      if (picture && this.#wanted?.includes(id) && !(await this.#shelf.put(id, picture))) return;
    }
  }

  async #fillArchive() {
    const afresh = this.#archiveDue;
    if (!afresh && this.#archiveChanges.length === 0) return;
    this.#archiveDue = false;
    const archive = afresh ? await this.#fetch(fetchArchive) : await this.#shelf.get(ARCHIVE);
    if (!archive) this.#archiveDue = true;
    else if (this.#client) {
      const current = this.#archiveChanges.splice(0).reduce(layered, archive);
      await this.#shelf.put(ARCHIVE, toKeep(current, this.#client));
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
 * The latest handouts before the older ones.
 * @param {Wire.StateView} state
 */
function picturesInUse(state) {
  const { characters, people = {}, clues, pins = {} } = state;
  const pictures = [
    ...[...Object.values(characters), ...Object.values(people)].map(({ portrait }) => portrait),
    ...Object.values(pins).map((card) => !card.down && card.picture),
    ...Object.values(clues)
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
 * What the server last said to a query, if it is one of those that show the recaps or the archive.
 * @type {(shelf: Shelf, query: Wire.AnyQuery) => Promise<unknown>}
 */
export async function shelvedAnswer(shelf, query) {
  if (query.type === "archive") {
    const archive = await shelf.get(ARCHIVE);
    return archive && searchCopy(archive, query);
  }
  /** @type {Evenings | undefined} */
  const evenings = await shelf.get(EVENINGS);
  if (query.type === "recap") return evenings?.recaps[query.seq ?? 0];
  if (query.type === "history" && query.topics?.join() === "evenings") return evenings && { entries: evenings.entries };
  return undefined;
}
