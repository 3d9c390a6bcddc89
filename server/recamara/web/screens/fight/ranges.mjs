/** How far apart each pair of fighters was last said to be. It is read from the fight's shots, so every page agrees. */

import { inStorage } from "./kept-aim.mjs";

/**
 * @typedef {Pick<Wire.Shoot, "distance" | "band">} Range With neither, the pair is forgotten.
 * @typedef {{seq: number, shooter: string, target: string, range: Range}} Typed After the entry `seq`.
 */

/** Some ten rounds of a large fight. */
const ENTRIES_RECALLED = 300;

/** @type {(from: string, to: string) => string} */
const pair = (from, to) => JSON.stringify([from, to]);

export class Ranges {
  /** Changes whenever a fight begins or ends. */
  fight = 0;
  /** @type {Map<string, number>} */
  #distances = new Map();
  /** @type {Map<string, string>} A band goes by the shooter's weapon, so it holds in one direction only. */
  #bands = new Map();
  #client;
  #changed;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} changed
   */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  /** @returns {() => void} Stops listening. */
  listen() {
    const stops = [
      this.#client.on("entry", ({ events }) => this.#hear(events)),
      this.#client.on("welcome", () => this.#recall()),
    ];
    void this.#recall();
    return () => {
      for (const stop of stops) stop();
    };
  }

  /**
   * @param {string} shooter
   * @param {string} target
   * @returns {{distance?: number, band?: string}}
   */
  between(shooter, target) {
    const key = pair(shooter, target);
    return this.#client.state?.encounter ? { distance: this.#distances.get(key), band: this.#bands.get(key) } : {};
  }

  /**
   * A range that has been typed is in no shot yet, so the browser's tab keeps it.
   * @param {string} shooter
   * @param {string} target
   * @param {Range} range
   */
  note(shooter, target, range) {
    this.#learn(shooter, target, range);
    const others = this.#typed().filter((each) => each.shooter !== shooter || each.target !== target);
    const typed = [...others, { seq: this.#client.seq ?? 0, shooter, target, range }];
    inStorage((storage) => storage.setItem(this.#key(), JSON.stringify(typed.slice(-ENTRIES_RECALLED))));
  }

  #key() {
    const { epoch, role, user } = this.#client;
    return `recamara.ranges.${JSON.stringify([epoch, role, user])}`;
  }

  /** @returns {Typed[]} */
  #typed() {
    return JSON.parse(inStorage((storage) => storage.getItem(this.#key())) ?? "[]");
  }

  /**
   * @param {string} shooter
   * @param {string} target
   * @param {Range} range
   */
  #learn(shooter, target, { distance, band }) {
    if (band) {
      this.#bands.set(pair(shooter, target), band);
      return;
    }
    for (const key of [pair(shooter, target), pair(target, shooter)]) {
      this.#bands.delete(key);
      if (typeof distance === "number") this.#distances.set(key, distance);
      else this.#distances.delete(key);
    }
  }

  /** A page that opens in mid-fight has missed its shots. Without them, distances are simply typed again. */
  async #recall() {
    if (this.#client.status !== "connected" || !this.#client.state?.encounter) return;
    const log = await this.#client
      .ask({ type: "history", topics: ["combat"], limit: ENTRIES_RECALLED })
      .catch(() => null);
    const entries = log?.entries.filter(({ undone }) => !undone) ?? [];
    const start = entries.findLastIndex(({ events }) => events.some(({ type }) => type === "encounter_started"));
    const since = entries[Math.max(start, 0)]?.seq ?? Infinity;
    const typed = this.#typed().filter(({ seq }) => seq >= since);
    for (const each of [...entries.slice(start + 1), ...typed].sort((one, other) => one.seq - other.seq)) {
      if ("events" in each) this.#hear(each.events);
      else this.#learn(each.shooter, each.target, each.range);
    }
    if (typed.length > 0) this.#changed();
  }

  /** @param {Wire.AnyEvent[]} events */
  #hear(events) {
    let learnt = false;
    for (const event of events) {
      if (event.type === "encounter_started" || event.type === "encounter_ended") {
        this.fight += 1;
        this.#distances.clear();
        this.#bands.clear();
      } else if (event.type === "shot") {
        if (event.target && (event.band || typeof event.distance === "number")) {
          this.#learn(event.character, event.target, event);
          learnt = true;
        }
        for (const [target, distance] of Object.entries(event.distances ?? {})) {
          this.#learn(event.character, target, { distance });
          learnt = true;
        }
      }
    }
    if (learnt) this.#changed();
  }
}
