/** The dice of a creation, as they fell. */

import { h } from "../../kit/dom.mjs";
import { rollName } from "../cards/creation-narration.mjs";
import { moneyText } from "../sheet/dossier.mjs";

const MONEY = ["savings", "goods", "salary"];

/**
 * A line for each: what it was for, the faces, what the game did to them, and the figure.
 * @param {Wire.CreationRoll[]} rolls
 * @param {Wire.RulebookResult} rulebook
 */
export function throwsView(rolls, rulebook) {
  /** @type {(roll: Wire.CreationRoll, index: number) => HTMLElement} */
  const line = ({ of, faces, then, value }, index) =>
    h(
      "li",
      { key: `${of} ${faces}`, "data-of": of, vars: { "--rc-order": index } },
      h("span", { class: "rc-thrown-for" }, rollName(of, rulebook)),
      h(
        "span",
        { class: "rc-thrown-dice" },
        faces.map((face) => [h("span", { class: "rc-die" }, face), " "]),
        h("span", { class: "rc-muted" }, then),
      ),
      " ",
      h("strong", null, MONEY.includes(of) ? moneyText(value, rulebook) : value),
    );
  return h("ul", { class: "rc-throws" }, rolls.map(line));
}
