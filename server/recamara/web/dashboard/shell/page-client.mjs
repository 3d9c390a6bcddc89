/** The shared client, keeping track of the commands that this tab gives: even a reload does not lose their answers. */

import { Client } from "../../kit/client/client.mjs";
import { randomId } from "../../kit/client/ids.mjs";
import { Refusal } from "../../kit/client/refusal.mjs";
import { notifyRefusal } from "./toasts.mjs";

/**
 * @typedef {object} Done A command of this tab's that was carried out.
 * @property {Wire.AnyCommand} command
 * @property {number} seq
 * @property {Wire.AnyEvent[]} events What it did, if its entry came with the answer.
 * @property {boolean} late The answer came after a reconnection or a reload.
 */

export class PageClient extends Client {
  /** @type {Set<(done: Done) => unknown>} */
  #listeners = new Set();
  /** @type {Map<string, Wire.AnyCommand>} */
  #unanswered = new Map();
  /** @type {Wire.Entry | null} */
  #lastEntry = null;
  #welcomes = 0;
  #storageKey;

  /** @param {ConstructorParameters<typeof Client>[0]} options */
  constructor(options) {
    super(options);
    const { token, as_user, as_role } = options.hello;
    this.#storageKey = `recamara.unanswered.${JSON.stringify([token, as_user, as_role])}`;
    this.on("entry", (entry) => {
      this.#lastEntry = entry;
    });
    this.on("welcome", () => {
      this.#welcomes += 1;
    });
  }

  /** @param {(done: Done) => unknown} listener */
  onDone(listener) {
    this.#listeners.add(listener);
  }

  /**
   * @override
   * @param {Wire.AnyCommand} command
   */
  async send(command) {
    const [id, welcomes] = [command.id || randomId(), this.#welcomes];
    this.#unanswered.set(id, { ...command, id });
    this.#store();
    try {
      const ok = await super.send({ ...command, id });
      const events = this.#lastEntry?.seq === ok.seq ? this.#lastEntry.events : [];
      const late = !!command.confirm || welcomes !== this.#welcomes;
      for (const listener of this.#listeners) listener({ command, seq: ok.seq, events, late });
      return ok;
    } finally {
      this.#unanswered.delete(id);
      this.#store();
    }
  }

  #store() {
    if (this.#unanswered.size) sessionStorage.setItem(this.#storageKey, JSON.stringify([...this.#unanswered.values()]));
    else sessionStorage.removeItem(this.#storageKey);
  }

  /** Find out what became of the commands that a reload cut off. `confirm` never acts. */
  askAfterUnanswered() {
    for (const command of JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "[]")) {
      this.send({ ...command, confirm: true }).catch((error) =>
        notifyRefusal(error.code === "stale" ? new Refusal("expired") : error),
      );
    }
  }
}
