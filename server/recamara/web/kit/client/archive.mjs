/** What is put away is in no welcome. A page asks for what it is about to draw, and then finds it in its state. */

import { merge } from "./state.mjs";

/**
 * @typedef {Omit<Wire.Archive, "type">} Wanted
 * @typedef {{done: boolean, error?: unknown}} Fetching
 */

const MOST_IDS = 500;

/**
 * Where both have an id, `over` wins, even with a null.
 * @type {(under: Wire.ArchiveView, over: Wire.ArchiveView) => Wire.ArchiveView}
 */
export function layered(under, over) {
  const parts = /** @type {(keyof Wire.ArchiveView)[]} */ (Object.keys({ ...under, ...over }));
  return Object.fromEntries(parts.map((part) => [part, { ...under[part], ...over[part] }]));
}

/** @type {(archive: Wire.ArchiveView) => Omit<Wire.Changes, "clues"> & {clues?: Record<string, Wire.ClueView>}} */
export function withoutNulls(archive) {
  const present = (/** @type {object} */ objects) => Object.fromEntries(Object.entries(objects).filter(([, it]) => it));
  return Object.fromEntries(Object.entries(archive).map(([part, objects]) => [part, present(objects)]));
}

export class Archive {
  /** Goes up whenever a search might find something else. */
  version = 0;
  /** @type {Wire.ArchiveView} Entries keep it current, so a null in it outranks an answer that was slower than they. */
  #held = {};
  /** @type {ReturnType<typeof withoutNulls>} */
  #present = {};
  /** @type {Map<string, Fetching>} */
  #fetching = new Map();
  /** @type {Set<string>} */
  #needed = new Set();
  /** @type {string[]} */
  #batch = [];
  #ask;
  #changed;

  /**
   * @param {(query: Wire.Archive) => Promise<Wire.ArchiveResult>} ask
   * @param {() => void} changed
   */
  constructor(ask, changed) {
    this.#ask = ask;
    this.#changed = changed;
  }

  /** @param {Wire.StateView} state */
  addTo(state) {
    const present = this.#present;
    if (Object.keys(present).length === 0) return state;
    return merge(state, { ...present, clues: { ...present.clues, ...state.clues } });
  }

  /** @param {Wire.ArchiveView} held At a welcome, since entries may have been missed. */
  restart(held) {
    this.#hold(held);
    this.#fetching.clear();
    this.#needed.clear();
    this.version += 1;
  }

  /** @param {Wire.ArchiveView} changes An entry's. */
  follow(changes) {
    this.#hold(layered(this.#held, changes));
    if (Object.keys(changes).some((part) => part !== "pins" && part !== "strings")) this.version += 1;
  }

  /** @param {Wanted} wanted */
  async page(wanted) {
    const answer = await this.#ask({ type: "archive", ...wanted });
    this.#hold(layered(answer.archive, this.#held));
    return answer;
  }

  /**
   * Brings every page of it, once. It may be called while drawing: the client says when there is more to draw.
   * @param {Wanted} wanted
   * @returns {Fetching}
   */
  fetch(wanted) {
    const key = JSON.stringify(wanted);
    const known = this.#fetching.get(key);
    if (known) return known;
    /** @type {Fetching} */
    const fetching = { done: false };
    this.#fetching.set(key, fetching);
    this.pages(wanted)
      .then(
        () => Object.assign(fetching, { done: true }),
        (error) => Object.assign(fetching, { error }),
      )
      .then(this.#changed);
    return fetching;
  }

  /**
   * The same, for cases, places, clues and people that the state lacks, and that may be put away or may be gone.
   * @param {...(string | null | undefined)} ids
   */
  need(...ids) {
    for (const id of ids) {
      if (!id || this.#needed.has(id)) continue;
      this.#needed.add(id);
      if (this.#batch.push(id) === 1) queueMicrotask(() => this.#fetchBatch());
    }
  }

  #fetchBatch() {
    while (this.#batch.length > 0) this.fetch({ ids: this.#batch.splice(0, MOST_IDS) });
  }

  /** @param {Wanted} wanted */
  async pages(wanted) {
    let answer = await this.page(wanted);
    while (answer.after) answer = await this.page({ ...wanted, after: answer.after });
  }

  /** @param {Wire.ArchiveView} held */
  #hold(held) {
    [this.#held, this.#present] = [held, withoutNulls(held)];
  }

  /** Has the page drawn again, with what `page` has brought. */
  announce() {
    this.#changed();
  }
}

/** What a search box has found, a page at a time. It keeps the last findings until the next have come. */
export class ArchiveSearch {
  /** @type {Wire.Found[] | null} */
  found = null;
  /** @type {Record<string, string>} */
  closed = {};
  /** @type {unknown} */
  error = null;
  /** @type {string | null} */
  after = null;
  /** @type {Wanted} */
  #wanted = {};
  #asked = "";
  #busy = false;
  #archive;

  /** @param {Archive} archive */
  constructor(archive) {
    this.#archive = archive;
  }

  /** @param {Wanted} wanted It may be called at each drawing, and has one request out at a time. */
  follow(wanted) {
    const question = JSON.stringify([this.#archive.version, wanted]);
    if (question !== this.#asked && !this.#busy) {
      const reached = JSON.stringify(wanted) === JSON.stringify(this.#wanted) ? (this.found?.length ?? 0) : 0;
      [this.#asked, this.#wanted] = [question, wanted];
      void this.#read([], "", reached);
    }
    return this;
  }

  /** The next page or, after an error, the same one again. */
  more() {
    if (this.#busy) return;
    void (this.after && this.found ? this.#read(this.found, this.after, 0) : this.#read([], "", 0));
  }

  /** @type {(found: Wire.Found[], after: string, least: number) => Promise<void>} A reader keeps their place. */
  async #read(found, after, least) {
    this.#busy = true;
    try {
      let answer = await this.#archive.page({ ...this.#wanted, after });
      const all = [...found, ...answer.found];
      while (answer.after && all.length < least) {
        answer = await this.#archive.page({ ...this.#wanted, after: answer.after });
        all.push(...answer.found);
      }
      Object.assign(this, { found: all, after: answer.after, closed: answer.closed ?? {}, error: null });
    } catch (error) {
      Object.assign(this, { error, found: found.length ? found : null, after: after || null });
    }
    this.#busy = false;
    this.#archive.announce();
  }
}
