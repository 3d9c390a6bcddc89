/** Takes a player's notes and board work to the server: at once if it can, and otherwise by way of their outbox. */

import { Refusal } from "./refusal.mjs";
import { randomId } from "./requests.mjs";

/** @import { Outbox, Work } from "./outbox.mjs" */

/**
 * @typedef {object} Link
 * @property {() => boolean} isUp
 * @property {(command: Work & {id: string}) => Promise<Wire.Ok>} send Rejects as soon as the link drops.
 */

/** These say nothing against the command itself. */
const PASSING = ["offline", "rate_limited", "storage_failed", "unauthorized", "unsupported_protocol"];

export class Courier {
  #outbox;
  #link;
  #delivering = false;

  /**
   * @param {Outbox} outbox
   * @param {Link} link
   */
  constructor(outbox, link) {
    this.#outbox = outbox;
    this.#link = link;
  }

  /**
   * @param {Work} work
   * @returns {Promise<Wire.Ok>} Its `seq` is 0 if the command waits.
   */
  async send(work) {
    const command = { ...work, id: work.id || randomId() };
    try {
      // It may build on what waits, so it never goes ahead of that.
      if (this.#link.isUp() && this.#outbox.due.length === 0) return await this.#link.send(command);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
    }
    this.#outbox.add(command);
    return { type: "ok", id: command.id, seq: 0 };
  }

  /** Send what is due, one at a time, for as long as the link lasts. Nothing leaves the outbox before its `ok`. */
  async deliver() {
    if (this.#delivering) return;
    this.#delivering = true;
    try {
      while (this.#link.isUp() && (await this.#deliverNext()));
    } finally {
      this.#delivering = false;
    }
  }

  /** @returns {Promise<boolean>} Whether to go on. */
  async #deliverNext() {
    const [command] = this.#outbox.due;
    if (!command) return false;
    try {
      await this.#link.send(command);
      this.#outbox.remove(command.id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (PASSING.includes(error.code)) return false;
      this.#outbox.mark(command.id, error);
    }
    return true;
  }
}
