/** The drafts of boxes that are drawn as part of a page, and not in a form with a life of its own. */

import { keep } from "./drafts.mjs";
import { FormState } from "./form-state.mjs";

export class KeptForms {
  /** @type {Map<string, {draft: FormState, kept: import("./drafts.mjs").Kept}>} */
  #forms = new Map();
  #client;
  #changed;

  /**
   * @param {import("../client/client.mjs").Client} client
   * @param {() => void} changed Redraws the page.
   */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  /**
   * The same draft every time, with whatever was typed in it before a reload.
   * @param {import("./drafts.mjs").Subject} subject
   * @param {string[]} [texts] The boxes that make it worth keeping, if not any change at all.
   */
  of(subject, texts) {
    const key = JSON.stringify(subject);
    const draft = this.#forms.get(key)?.draft ?? new FormState(this.#changed);
    if (!this.#forms.has(key)) this.#forms.set(key, { draft, kept: keep(this.#client, subject, draft, texts) });
    return draft;
  }

  discard() {
    for (const { kept } of this.#forms.values()) kept.discard();
    this.#forms.clear();
  }

  release() {
    for (const { kept } of this.#forms.values()) kept.release();
  }
}
