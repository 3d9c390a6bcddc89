/** What has been typed and not yet saved, kept in its author's browser so that it outlasts the form and the page. */

import { h } from "../dom.mjs";
import { t } from "../i18n.mjs";
import { FormState } from "./form-state.mjs";

/** @import { Client } from "../client/client.mjs" */
/** @import { Snapshot } from "./form-state.mjs" */
/** @import { Box, Initial } from "./form-values.mjs" */

/** The most characters that one author's drafts take together. Foundry needs the same storage for its settings. */
const MOST_CHARACTERS = 1_000_000;

/**
 * What a draft is of. It has all that is needed to open its form again.
 * @typedef {{form: "sheet", character: string, only?: string[], case?: string}
 *   | {form: "case", id: string}
 *   | {form: "place", id: string, case: string}
 *   | {form: "clue", id: string, where?: {case: string, place: string}}
 *   | {form: "weapon", id: string}
 *   | {form: "card", board: number, pin?: string}
 *   | {form: "string", ends: string[]}
 *   | {form: "weapons" | "import"}
 *   | {form: "narrate", text?: string, evening?: number}
 *   | {form: "harm", initial: Partial<Wire.Harm>}
 *   | {form: "ask_roll", characters?: string[], initial?: Record<string, unknown>}
 *   | {form: "search" | "action", character: string}
 *   | {form: "note", character: string, about: {clue?: string, person?: string, note?: string}}
 *   | {form: "creation" | "verdict" | "answer" | "setting", id: string}} Subject
 *
 * @typedef {object} Kept
 * @property {() => void} release The form has gone, and its draft waits.
 * @property {() => void} discard The form has gone, saved or abandoned, and so does its draft.
 * @property {() => import("../dom.mjs").Child} notice A warning, while the browser will not store the draft.
 */

/** One author's, at one table. */
export class Drafts {
  #prefix;
  /** @type {Map<object, {key: string, text: string | null}>} The open forms, and what each last wrote or read. */
  #open = new Map();
  /** @type {Map<string, string>} Those that the browser would not store, which last only as long as the page. */
  #unstored = new Map();
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  /**
   * Put back in a form what was typed in it, and keep every change from now on.
   * @param {Subject} subject
   * @param {FormState<any>} draft
   * @param {() => boolean} worthKeeping
   * @returns {Kept}
   */
  keep(subject, draft, worthKeeping) {
    const key = this.#prefix + JSON.stringify(subject);
    const own = { key, text: this.#all().get(key) ?? null };
    const write = (/** @type {string | null} */ text) => {
      // A form with nothing to keep does not erase what another tab has typed in the same form.
      if (text !== null || own.text === this.#all().get(key)) this.#write(key, text);
      own.text = text;
    };
    const release = () => {
      this.#open.delete(draft);
      this.#notify();
    };
    if (own.text) draft.restore(JSON.parse(own.text));
    draft.edited = () => this.#open.has(draft) && write(worthKeeping() ? JSON.stringify(draft.snapshot()) : null);
    this.#open.set(draft, own);
    this.#notify();
    return {
      release,
      discard() {
        write(null);
        release();
      },
      notice: () => this.#unstored.has(key) && unstoredView(),
    };
  }

  /**
   * Those whose form is not open on this page.
   * @param {(subject: Subject) => boolean} [stranded] Whether a form can no longer be drawn, open or not.
   * @returns {{subject: Subject, snapshot: Snapshot}[]}
   */
  waiting(stranded = () => false) {
    const open = new Set([...this.#open.values()].map(({ key }) => key));
    return [...this.#all()]
      .map(([key, text]) => ({ key, text, subject: JSON.parse(key.slice(this.#prefix.length)) }))
      .filter(({ key, subject }) => !open.has(key) || stranded(subject))
      .map(({ subject, text }) => ({ subject, snapshot: JSON.parse(text) }));
  }

  get count() {
    return this.#all().size;
  }

  get unstored() {
    return this.#unstored.size > 0;
  }

  /** Whether leaving the page would lose something: the browser would not store it, or has another tab's instead. */
  get atRisk() {
    const all = this.#all();
    return this.unstored || [...this.#open.values()].some(({ key, text }) => text && text !== (all.get(key) ?? text));
  }

  /** @param {Subject} subject */
  discard(subject) {
    this.#write(this.#prefix + JSON.stringify(subject), null);
  }

  /** Erase them all, and stop keeping the forms that are open. */
  erase() {
    this.#open.clear();
    for (const key of this.#all().keys()) this.#write(key, null);
  }

  /**
   * @param {() => void} watcher
   * @returns {() => void} Stops watching.
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  #notify() {
    for (const watcher of this.#watchers) queueMicrotask(watcher);
  }

  /** @returns {Map<string, string>} */
  #all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return new Map([...keys.sort().map((key) => /** @type {const} */ ([key, localStorage[key]])), ...this.#unstored]);
    } catch {
      return new Map(this.#unstored);
    }
  }

  /**
   * @param {string} key
   * @param {string | null} text
   */
  #write(key, text) {
    const size = [
      ...this.#all()
        .set(key, text ?? "")
        .values(),
    ].reduce((sum, { length }) => sum + length, 0);
    this.#unstored.delete(key);
    try {
      if (text === null) localStorage.removeItem(key);
      else if (size > MOST_CHARACTERS) this.#unstored.set(key, text);
      else localStorage.setItem(key, text);
    } catch {
      if (text !== null) this.#unstored.set(key, text);
    }
    this.#notify();
  }
}

/** @type {Map<string, Drafts>} */
const byAuthor = new Map();
/** @type {WeakMap<Client, Drafts>} */
const byClient = new WeakMap();

/** @param {{table: string, role: string | null, user: string | null}} author The table is its id. */
export function draftsBy({ table, role, user }) {
  const prefix = `recamara.draft.${JSON.stringify([table, role, user])}`;
  const known = byAuthor.get(prefix);
  if (known) return known;
  const drafts = new Drafts(prefix);
  byAuthor.set(prefix, drafts);
  addEventListener("beforeunload", (event) => drafts.atRisk && event.preventDefault());
  return drafts;
}

/**
 * Say whose drafts a client's forms are. Any other client, such as that of View as, reads and writes none.
 * @type {(client: Client, drafts: Drafts) => void}
 */
export function keepDrafts(client, drafts) {
  byClient.set(client, drafts);
}

/** @param {Client} client */
export function draftsOf(client) {
  return byClient.get(client);
}

/** @type {Kept} */
export const NOT_KEPT = { release() {}, discard() {}, notice: () => null };

/**
 * @template Fields
 * @param {Client} client
 * @param {Subject} subject
 * @param {FormState<Fields>} draft
 * @param {Box<Fields>[]} [texts] The boxes that make it worth keeping, if not any change at all.
 */
export function keep(client, subject, draft, texts) {
  const written = (/** @type {Box<Fields>} */ name) => draft.has(name) && draft.text(name) !== draft.base(name);
  return draftsOf(client)?.keep(subject, draft, () => texts?.some(written) ?? draft.touched) ?? NOT_KEPT;
}

export function unstoredView() {
  return h("p", { class: "rc-notice rc-warn", key: "unstored", role: "status" }, t("drafts.unstored"));
}

/** The drafts of boxes that are drawn as part of a page, and not in a form with a life of its own. */
export class KeptForms {
  /** @type {Map<string, {draft: FormState<any>, kept: Kept}>} */
  #forms = new Map();
  #client;
  #changed;

  /**
   * @param {Client} client
   * @param {() => void} changed Redraws the page.
   */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  /**
   * The same draft every time, with whatever was typed in it before a reload.
   * @template Fields
   * @param {Subject} subject
   * @param {NoInfer<Box<Fields>>[]} [texts] The boxes that make it worth keeping, if not any change at all.
   * @param {() => NoInfer<Initial<Fields>>} [initial]
   * @returns {FormState<Fields>}
   */
  of(subject, texts, initial) {
    const key = JSON.stringify(subject);
    const draft = this.#forms.get(key)?.draft ?? new FormState(this.#changed, initial);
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
