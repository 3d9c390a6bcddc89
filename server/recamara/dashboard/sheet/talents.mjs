/** A list of talents, for a sheet or a clue. The game's are suggested, and any name will do. */

import { h } from "/module/ui/dom.mjs";
import { group, suggestingInput } from "../fields.mjs";
import { say } from "../words.mjs";
import { addButton, removeButton } from "./rows.mjs";

/**
 * @param {string} legend
 * @param {string[]} talents
 * @param {Wire.RulebookResult} rulebook
 */
export function talentsField(legend, talents, rulebook) {
  const chip = (/** @type {string} */ talent) =>
    h(
      "li",
      { "data-row": "talents" },
      h("input", { type: "hidden", name: "talent", value: talent }),
      talent,
      removeButton(say("sheet.remove_named", { name: talent })),
    );
  const chips = h("ul", { class: "chips" }, talents.map(chip));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  const label = say("sheet.talent");
  const adder = h(
    "div",
    { class: "rc-row" },
    suggestingInput("talents", "", rulebook.talents, { placeholder: label, "aria-label": label, onkeydown }),
    addButton(say("sheet.add"), "talents", add),
  );

  function add() {
    const box = /** @type {HTMLInputElement} */ (adder.firstElementChild);
    if (box.value.trim()) chips.append(chip(box.value.trim()));
    box.value = "";
    box.focus();
  }

  return group(legend, chips, adder);
}

/**
 * One that is typed and not yet added counts too.
 * @param {import("../forms.mjs").Values} values
 */
export function readTalents(values) {
  const talents = [...values.rows("talents").map((row) => row.raw("talent")), values.text("talents")];
  return [...new Set(talents.filter(Boolean))];
}
