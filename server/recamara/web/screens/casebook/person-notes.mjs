/** The GM's notes on people. A sheet has them as plain text, and the server formats those that need it. */

/** @import { Client } from "../../kit/client/client.mjs" */

const AT_A_TIME = 10;
const HAS_MARKUP = /[[*_|>`~#]|^\s*(?:[-+]|\d+[.)]) /m;

export class PersonNotes {
  /** @type {Map<string, {text: string, elements?: Wire.Element[]}>} By character. */
  #known = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #asking = false;
  #client;
  #redraw;

  /**
   * @param {Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#redraw = redraw;
  }

  /**
   * The plain text, until the formatted one has come.
   * @param {Wire.CharacterView} person
   */
  of({ id, gm_notes: text = "" }) {
    if (!HAS_MARKUP.test(text)) return text;
    if (this.#known.get(id)?.text !== text) {
      this.#known.set(id, { text });
      this.#wanted.add(id);
      queueMicrotask(() => this.#ask());
    }
    return this.#known.get(id)?.elements ?? text;
  }

  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    while (this.#wanted.size > 0) {
      const characters = [...this.#wanted].slice(0, AT_A_TIME);
      const asked = characters.map((id) => this.#known.get(id));
      for (const id of characters) this.#wanted.delete(id);
      const answer = await this.#client.ask({ type: "person_notes", characters }).catch(() => null);
      characters.forEach((id, index) => {
        // With no answer, the next drawing asks again.
        if (answer) Object.assign(asked[index] ?? {}, { elements: answer.notes[id] });
        else this.#known.delete(id);
      });
      if (answer) this.#redraw();
    }
    this.#asking = false;
  }
}
