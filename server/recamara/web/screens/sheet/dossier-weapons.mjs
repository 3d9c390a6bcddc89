/** Weapons as a table of figures, for a printed sheet and for the armoury. */

import { h } from "../../kit/dom.mjs";
import { numberText } from "../../kit/forms/numbers.mjs";
import { formulaText, t, term, traitName } from "../../kit/i18n.mjs";

/**
 * @typedef {Wire.WeaponView | Wire.WeaponSheet} Weapon
 * @typedef {import("../../kit/dom.mjs").Child} Child
 */

/** @type {(figures: (number | string | null | undefined)[]) => string} */
const series = (figures) =>
  figures.some(Boolean) ? figures.map((each) => (typeof each === "number" ? numberText(each) : "–")).join("/") : "";

/** @type {Record<string, (weapon: Weapon, rulebook: Wire.RulebookResult) => Child>} By the key of each heading. */
const COLUMNS = {
  "field.damage": ({ damage, deals }, rulebook) =>
    [formulaText(damage ?? "", rulebook), deals && `(${term("deals", deals, rulebook)})`].filter(Boolean).join(" "),
  "field.skill": ({ trait }, rulebook) => trait && traitName(trait, rulebook),
  "field.capacity": ({ capacity }) => capacity,
  "editor.range": ({ range_edges, point_blank, range }) =>
    series(range_edges?.length ? range_edges : point_blank ? [point_blank, range] : [range]),
  "dossier.fire_rate": ({ rate_of_fire, bursts }) =>
    rate_of_fire ?? series([bursts?.short, bursts?.medium, bursts?.full]),
};

/**
 * A column that no weapon fills is left out.
 * @param {Weapon[]} weapons
 * @param {Wire.RulebookResult} rulebook
 * @param {(index: number) => Child} [name] Draws a weapon's name, if that is more than its text.
 */
export function weaponsTable(weapons, rulebook, name = (index) => weapons[index].name) {
  if (weapons.length === 0) return null;
  const columns = Object.entries(COLUMNS).filter(([, cell]) => weapons.some((weapon) => cell(weapon, rulebook)));
  const headings = ["field.weapon", ...columns.map(([key]) => key)].map((key) => h("th", { scope: "col" }, t(key)));
  const rows = weapons.map((weapon, index) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name(index)),
      columns.map(([key, cell]) => h("td", { "data-heading": t(key) }, cell(weapon, rulebook))),
    ),
  );
  const table = h("table", { class: "rc-ledger" }, h("thead", null, h("tr", null, headings)), h("tbody", null, rows));
  return h("div", { class: "rc-ledger-room" }, table);
}
