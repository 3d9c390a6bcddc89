/** The small figures under the attributes: those that the game works out, armour, and the sheet's own counters. */

import { h } from "../../kit/dom.mjs";
import { listText, t, term } from "../../kit/i18n.mjs";
import { entries } from "./parts.mjs";

/** @typedef {import("../../kit/dom.mjs").Child} Child */

/**
 * @param {import("./parts.mjs").Subject} subject
 * @param {Wire.RulebookResult} rulebook
 * @param {(counter: string, score: number) => unknown} [setCounter] Given if this viewer may move them.
 */
export function figuresView({ punch, movement, armour, armour_covers = [], dossier }, rulebook, setCounter) {
  /** @type {(counter: string, score: number, by: number) => Child} */
  const step = (counter, score, by) => {
    const label = t(by < 0 ? "dossier.lower" : "dossier.raise", { counter });
    const attributes = { class: "rc-quiet rc-small", "data-step": by, "data-repeat": true, "aria-label": label };
    return (
      setCounter && h("button", { ...attributes, onclick: () => setCounter(counter, score + by) }, by < 0 ? "−" : "+")
    );
  };
  const covered = listText(armour_covers.map((location) => term("location", location)));
  return entries(
    [
      [term("reason", "punch", rulebook), punch],
      [t("field.movement"), movement],
      [t("field.armour"), armour ? [armour, covered && h("small", null, ` ${covered}`)] : null],
      ...Object.entries(dossier?.counters ?? {}).map(
        ([counter, score]) =>
          /** @type {[string, Child]} */ ([
            counter,
            [step(counter, score, -1), t("common.number", { value: score }), step(counter, score, 1)],
          ]),
      ),
    ],
    "rc-figures",
  );
}
