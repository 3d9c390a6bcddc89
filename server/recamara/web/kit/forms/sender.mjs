/** Gives a form's commands, and tells the user what became of them. */

import { Refusal } from "../client/refusal.mjs";
import { h } from "../dom.mjs";
import { reasonText, refusalText, t, traitName } from "../i18n.mjs";

/** @import { Client } from "../client/client.mjs" */

/**
 * @typedef {(command: Wire.AnyCommand) => void} Done
 * @typedef {{force?: true}} Remedy What the user has agreed to add to a refused command, such as `force`.
 * @typedef {(remedy: Remedy) => unknown} Act
 */

/**
 * Fields with none that their type of command lacks. tsc does not ask that of what a function returns.
 * @template Fields
 * @template Type
 * @typedef {Fields & NoInfer<Record<Exclude<keyof Fields, FieldOf<Extract<Wire.AnyCommand, {type: Type}>>>, never>>} Only
 */

/**
 * @template Command
 * @typedef {Command extends unknown ? keyof Command : never} FieldOf
 */

export class Sender {
  /** @type {Set<string>} */
  #inFlight = new Set();
  /** @type {Set<Promise<unknown>>} */
  #attempts = new Set();
  /** @type {Map<string, {value: unknown}>} By setting, the last choice, until it is answered. */
  #choices = new Map();
  /** @type {{error: unknown, act: Act, remedy: Remedy} | null} */
  #failure = null;
  /** @type {{text: string, label: string, act: () => unknown} | null} */
  #question = null;
  /** Said under a refusal or a question that has held something back. */
  #caution = "";
  #news = "";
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

  get busy() {
    return this.#attempts.size > 0;
  }

  /**
   * Give one command, unless the same one is still on its way.
   * @template {Wire.AnyCommand} const Command
   * @param {() => Only<Command, Command["type"]>} build May throw a Refusal of what was typed.
   * @param {Done} [done] Called if the command is accepted.
   */
  run(build, done) {
    /** @type {Wire.AnyCommand | undefined} */
    let built;
    return this.attempt(async (remedy) => {
      built ??= build();
      const command = { .../** @type {Wire.AnyCommand} */ (built), ...remedy };
      const key = JSON.stringify(command);
      if (this.#inFlight.has(key)) return;
      this.#inFlight.add(key);
      await this.#client.send(command).finally(() => this.#inFlight.delete(key));
      done?.(command);
    });
  }

  /**
   * For a list or a box that saves at once: what it is to show, and the way to save. Every choice is sent, and the last
   * one stays shown while it is on its way, so that it can be taken back.
   * @template Value
   * @param {string} name Tells it from this sender's other settings.
   * @param {Value} held What the server has.
   * @param {(value: Value, remedy: Remedy) => Promise<unknown>} save
   * @returns {[Value, (value: Value) => Promise<boolean>]}
   */
  setting(name, held, save) {
    const choose = (/** @type {Value} */ value) =>
      this.attempt(async (remedy) => {
        const choice = { value };
        this.#choices.set(name, choice);
        await save(value, remedy).finally(() => this.#choices.get(name) === choice && this.#choices.delete(name));
      });
    const { value } = this.#choices.get(name) ?? { value: held };
    return [/** @type {Value} */ (value), choose];
  }

  /**
   * Do anything that may be refused.
   * @param {Act} act
   * @param {Remedy} [remedy]
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  async attempt(act, remedy = {}) {
    this.clear();
    const outcome = (async () => act(remedy))();
    this.#attempts.add(outcome);
    try {
      this.#redraw();
      await outcome;
      return true;
    } catch (error) {
      this.#failure = { error, act, remedy };
      return false;
    } finally {
      this.#attempts.delete(outcome);
      this.#redraw();
    }
  }

  /**
   * The refusal, if it is about a field and comes with no buttons.
   * @returns {import("./form-state.mjs").Remark | null}
   */
  remark() {
    const { error } = this.#failure ?? {};
    if (!(error instanceof Refusal) || !error.field || this.#remedies().length > 0) return null;
    return { field: error.field, text: reasonText(error, this.#client) };
  }

  /** @param {string} news What the user would not otherwise see. */
  tell(news) {
    this.#news = news;
    this.#redraw();
  }

  /**
   * Ask before doing what is probably a slip.
   * @param {string} text
   * @param {string} label Of the button that goes ahead.
   * @param {() => unknown} act
   */
  ask(text, label, act) {
    this.clear();
    this.#question = { text, label, act };
    this.#redraw();
  }

  /**
   * Whether to go on with what would wipe the notice, once all that is on its way has been answered. A refusal or a
   * question says no just once.
   * @param {string} caution Added to its notice when it does.
   */
  async allClear(caution) {
    await Promise.allSettled(this.#attempts);
    if (this.#caution || !(this.#failure || this.#question)) return true;
    this.#caution = caution;
    this.#redraw();
    return false;
  }

  /**
   * The table has moved on. News is then old, and so is a refusal if its `subject` has changed, unless it is of a typo.
   * @param {{subject: boolean}} changed
   */
  outdate({ subject }) {
    const error = this.#failure?.error;
    const refused = subject && error instanceof Refusal && error.code !== "invalid";
    if (!refused && !this.#news) return;
    this.clear();
    this.#redraw();
  }

  clear() {
    this.#failure = this.#question = null;
    this.#news = this.#caution = "";
  }

  notice() {
    if (this.#question) {
      const { text, label, act } = this.#question;
      const button = h("button", { class: "rc-small", "data-do": "confirm", onclick: act }, label);
      return this.#box("alert", "rc-warn", text, [button]);
    }
    if (this.#failure)
      return this.#box("alert", "rc-bad", refusalText(this.#failure.error, this.#client), this.#remedies());
    if (this.#news) return this.#box("status", "rc-secret", this.#news, []);
    return this.busy && h("div", { class: "rc-notice rc-sending", key: "sending" }, t("common.sending"));
  }

  /**
   * @param {"alert" | "status"} role
   * @param {string} tone
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  #box(role, tone, text, buttons) {
    const onclick = () => {
      this.clear();
      this.#redraw();
    };
    return h(
      "div",
      { class: ["rc-notice", "rc-closable", tone], key: role, role },
      h("p", null, text, this.#caution && [" ", h("strong", null, this.#caution)]),
      h("button", { class: "rc-quiet rc-small", "aria-label": t("common.close"), onclick }, "×"),
      buttons.length > 0 && h("div", { class: "rc-row" }, buttons),
    );
  }

  /** Ways to give the refused command again, with what it lacked. */
  #remedies() {
    if (!this.#failure) return [];
    const { error, act, remedy } = this.#failure;
    const { rulebook } = this.#client;
    if (!(error instanceof Refusal)) return [];
    /** @type {(label: string, more: object, attributes: object) => HTMLElement} */
    const again = (label, more, attributes) => {
      const onclick = () => this.attempt(act, { ...remedy, ...more });
      return h("button", { class: "rc-small", ...attributes, onclick }, label);
    };
    if (error.code === "attribute_needed") {
      const field = error.field?.startsWith("opponent") ? "opponent_untrained" : "untrained";
      return (rulebook?.attributes ?? []).map((id) =>
        again(traitName(id, rulebook), { [field]: id }, { "data-untrained": id }),
      );
    }
    const forceable = error.forceable && !remedy.force;
    return forceable ? [again(t("common.force"), { force: true }, { "data-do": "force" })] : [];
  }
}
