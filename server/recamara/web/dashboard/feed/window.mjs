/** The stretch of the journal that the feed shows. It slides, and never holds more than `MOST` entries. */

import { isStory } from "../../screens/cards/cards.mjs";
import { readBack } from "./history.mjs";

const STEP = 40;
const MOST = 3 * STEP;

export class FeedWindow {
  /** @type {Wire.Entry[]} Newest first. */
  entries = [];
  /** With no `topic` or `text`, only the story is shown. The topic `all` has its preparation too. */
  filter = { topic: "", character: "", text: "" };
  hasOlder = false;
  /** Whether the reader is waiting for something that they asked for. */
  loading = false;
  /** @type {unknown} Why the last read failed. */
  error = null;
  /** @type {Set<number>} Undone entries that are known to have been done again. */
  repeated = new Set();
  /** @type {{before: number | null, limit: number}} */
  #span = { before: null, limit: STEP };
  #reading = false;
  #outdated = false;
  #connection;
  #changed;

  /**
   * @param {import("../shell/connection.mjs").Connection} connection
   * @param {() => void} changed
   */
  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
    connection.client.on("entry", (entry) => this.#hear(entry));
    connection.client.on("welcome", ({ restarted }) => {
      if (restarted) this.repeated.clear();
      if (restarted || this.error) this.restart();
    });
    connection.client.on("frame", (frame) => frame.type === "caught_up" && !frame.complete && this.restart());
  }

  /** Whether it reaches the present. Paging far back lets the newest entries go. */
  get live() {
    return this.#span.before === null;
  }

  get filtered() {
    const { topic, character, text } = this.filter;
    return Boolean(character || text || (topic && topic !== "all"));
  }

  /**
   * Go back to the present.
   * @param {Partial<FeedWindow["filter"]>} [filter]
   */
  restart(filter) {
    Object.assign(this.filter, filter);
    this.#move({ before: null, limit: STEP });
  }

  loadOlder() {
    const limit = this.entries.length + STEP;
    const lastDropped = this.entries[limit - MOST - 1];
    this.#move({ before: lastDropped?.seq ?? this.#span.before, limit: Math.min(limit, MOST) });
  }

  /** @param {{before: number | null, limit: number}} span */
  #move(span) {
    this.#span = span;
    this.loading = true;
    this.#changed();
    this.#read();
  }

  /**
   * Only the server knows what fits a filter, and what is left of an undone entry: a clue given by mistake goes.
   * @param {Wire.Entry} entry
   */
  #hear({ changes: _, archive: __, ...entry }) {
    const undoes = entry.events.some(({ type }) => type === "undone");
    const shown = this.live && this.#wanted(entry);
    if (shown) this.#span.limit = Math.min(this.#span.limit + 1, MOST);
    if (undoes || this.#reading || (this.live && this.filtered)) this.#read();
    else if (shown && entry.seq > (this.entries[0]?.seq ?? 0)) {
      this.#show([entry, ...this.entries].slice(0, MOST), this.hasOlder || this.entries.length === MOST);
    }
    this.#noteRepeats([entry]);
  }

  /** @param {Wire.Entry} entry */
  #wanted = ({ events }) =>
    events.some((event) => this.filter.topic || this.filter.text || isStory(event, this.#connection.rulebook));

  /** One read is on its way at a time, so typing a search costs the server no more than it can answer. */
  async #read() {
    this.#outdated = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#outdated) {
      this.#outdated = false;
      const span = this.#span;
      try {
        const { entries, hasOlder } = await readBack(this.#connection, { ...span, ...this.#narrowing() }, this.#wanted);
        if (span !== this.#span) continue;
        this.#noteRepeats(entries);
        this.error = null;
        this.#show(entries, hasOlder);
      } catch (error) {
        this.error = error;
      }
      this.loading &&= span !== this.#span;
      this.#changed();
    }
    this.#reading = false;
  }

  /** A query with a `text`, even an empty one, covers the whole log at once. */
  #narrowing() {
    const { topic, character, text } = this.filter;
    const topics =
      topic && topic !== "all" ? [/** @type {NonNullable<Wire.History["topics"]>[number]} */ (topic)] : null;
    return this.filtered ? { topics, character: character || null, text } : {};
  }

  /**
   * @param {Wire.Entry[]} entries
   * @param {boolean} hasOlder
   */
  #show(entries, hasOlder) {
    this.entries = entries;
    this.hasOlder = hasOlder;
    this.#changed();
  }

  /** @param {Wire.Entry[]} entries */
  #noteRepeats(entries) {
    for (const event of entries.flatMap(({ events }) => events)) {
      if (event.type === "repeated") this.repeated.add(event.seq);
    }
  }
}
