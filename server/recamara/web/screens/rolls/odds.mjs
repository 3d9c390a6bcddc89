/** The server's odds for a roll that is being prepared. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { percent, refusalText, t, term, traitName } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";
import { modifierText } from "../cards/narration.mjs";

/** Long enough to let a burst of keys or entries go by. */
const PAUSE_MS = 120;

/**
 * @typedef {Wire.Odds["command"]} RollCommand
 * @typedef {Wire.OddsResult | Refusal | null} Outlook
 * @typedef {Wire.Odds | Wire.TargetOdds} Question
 * @typedef {{answer: any, answered?: Question}} Reply The result of the question last `answered`, or its Refusal.
 * @typedef {{query: Question, basis: unknown[], reply: Reply}} Slot
 */

export class OddsWatch {
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** @type {Set<string>} */
  #due = new Set();
  #asking = false;
  #client;
  #redraw;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#redraw = redraw;
  }

  /**
   * The latest odds for one place in a form. They are asked for again when the command or its `basis` changes.
   * @param {string} place
   * @param {() => RollCommand} build
   * @param {unknown[]} [basis] The parts of the state that matter, if not all of it.
   * @returns {Outlook}
   */
  of(place, build, basis = [this.#client.state]) {
    return this.#latest(place, basis, () => ({ type: "odds", command: withoutDice(build()) })).answer;
  }

  /**
   * The latest chance of each of several attacks, by its target. They are asked for together.
   * @param {string} place
   * @param {() => Wire.TargetOdds["attacks"]} build
   * @returns {Map<unknown, Wire.Chance>}
   */
  atEach(place, build) {
    const query = () => /** @type {const} */ ({ type: "target_odds", attacks: build().map(withoutDice) });
    const { answer, answered } = this.#latest(place, [this.#client.state], query);
    if (!answer || answer instanceof Refusal || answered?.type !== "target_odds") return new Map();
    return new Map(answered.attacks.map(({ target }, index) => [target, answer.chances[index]]));
  }

  /**
   * @param {string} place
   * @param {unknown[]} basis
   * @param {() => Question} build
   * @returns {Reply}
   */
  #latest(place, basis, build) {
    if (this.#client.status !== "connected") return { answer: null };
    /** @type {Question} */
    let query;
    try {
      query = build();
    } catch (error) {
      if (error instanceof Refusal) return { answer: error };
      throw error;
    }
    const now = [JSON.stringify(query), ...basis];
    const { basis: before = [], reply = { answer: null } } = this.#slots.get(place) ?? {};
    if (now.some((part, index) => part !== before[index])) {
      this.#slots.set(place, { query, basis: now, reply });
      this.#due.add(place);
      void this.#askAll();
    }
    return reply;
  }

  /** One question at a time, which keeps a sheet with many weapons under the server's rate limit. */
  async #askAll() {
    if (this.#asking) return;
    this.#asking = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    for (const place of this.#due) {
      this.#due.delete(place);
      const slot = /** @type {Slot} */ (this.#slots.get(place));
      slot.reply = { answer: await this.#client.ask(slot.query).catch(worthShowing), answered: slot.query };
      this.#redraw();
    }
    this.#asking = false;
  }
}

/**
 * Typed dice make no difference to the odds.
 * @template {RollCommand} Command
 * @param {Command} command
 * @returns {Command}
 */
function withoutDice(command) {
  return { ...command, roll: undefined, rolls: undefined, damage_roll: undefined };
}

/** @param {Refusal} refusal */
function worthShowing(refusal) {
  return ["offline", "rate_limited"].includes(refusal.code) ? null : refusal;
}

/**
 * The chance alone, to go inside a button.
 * @param {Outlook} outlook
 */
export function chanceView(outlook) {
  if (!outlook || outlook instanceof Refusal) return null;
  return h("span", { class: "rc-chance" }, percent(outlook.success));
}

/**
 * @param {Outlook} outlook
 * @param {Wire.RulebookResult | null} rulebook
 */
export function oddsView(outlook, rulebook) {
  if (!outlook) return h("div", { class: "rc-odds" });
  if (outlook instanceof Refusal)
    return h("div", { class: "rc-odds" }, tag(refusalText(outlook, { rulebook }), "warn"));

  const {
    trait,
    target,
    modifiers,
    success,
    critical,
    untrained,
    refusal,
    win,
    lose,
    defences = {},
    runs_dry,
    click,
    reveals = [],
    bullets = [],
  } = outlook;
  const facts = [
    `${traitName(trait, rulebook)} ≤ ${target}`,
    t("odds.critical", { chance: percent(critical) }),
    bullets.length > 0 && t("odds.bullets", { chances: bullets.map((each) => percent(each.success)).join(" / ") }),
    typeof win === "number" && t("odds.win", { chance: percent(win) }),
    typeof lose === "number" && t("odds.lose", { chance: percent(lose) }),
  ];
  return h(
    "div",
    { class: "rc-odds" },
    h("strong", null, t(bullets.length > 0 ? "odds.any_hit" : "odds.success", { chance: percent(success) })),
    h("span", { class: "rc-notes" }, facts.filter(Boolean).join(" · ")),
    untrained && tag(t("card.untrained", { attribute: traitName(untrained, rulebook) })),
    modifiers.map((modifier) => tag(modifierText(modifier, rulebook))),
    Object.entries(defences).map(([defence, chance]) =>
      tag(`${term("event.struck.against", defence)} ${percent(chance)}`, "secret"),
    ),
    click
      ? tag(t("odds.click"), "secret")
      : Boolean(runs_dry) && tag(t("odds.runs_dry", { chance: percent(runs_dry ?? 0) }), "secret"),
    reveals.length > 0 &&
      h("p", { class: "rc-doubt", "data-reveals": true }, t("odds.reveals", { count: reveals.length })),
    refusal && tag(refusalText(new Refusal(refusal)), "warn"),
  );
}
