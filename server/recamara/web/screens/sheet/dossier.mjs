/**
 * A sheet as it is read: sections under a ruled heading, with entries as on a typed form. An empty section draws
 * nothing.
 */

import { h } from "../../kit/dom.mjs";
import { numberText } from "../../kit/forms/numbers.mjs";
import {
  counterName,
  formulaText,
  listText,
  perLanguage,
  professionName,
  t,
  term,
  traitName,
  word,
} from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { attributesView, talentsView, training, traitView } from "./traits.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * A character as a view has it, or as a sheet that is not at the table yet.
 * @typedef {Omit<Partial<Wire.CharacterView>, "weapons" | "hp"> & {
 *   name: string,
 *   weapons?: (Wire.WeaponView | Wire.WeaponSheet)[],
 * }} Subject
 */

/**
 * Nothing at all if it has no content.
 * @param {string} name
 * @param {string} heading
 * @param {Child[]} content
 * @param {Child} [tool] A button at the end of the heading.
 */
export function sectionOf(name, heading, content, tool) {
  if (!content.some(Boolean)) return null;
  return h(
    "div",
    { class: "rc-part", key: name, "data-part": name, role: "group", "aria-label": heading },
    h("div", { class: "rc-rule" }, h("span", { class: "rc-heading" }, heading), tool),
    content,
  );
}

/**
 * Those that have a value, or nothing if none has.
 * @param {[label: string, value: Child][]} pairs
 * @param {string} [kind] A further class.
 */
export function entries(pairs, kind) {
  const filled = pairs.filter(([, value]) => value || value === 0);
  if (filled.length === 0) return null;
  return h(
    "dl",
    { class: ["rc-entries", kind] },
    filled.map(([label, value]) => h("div", { key: label }, h("dt", null, label), h("dd", null, value))),
  );
}

/** @param {string | undefined} text */
export function passage(text) {
  return text ? h("p", { class: "rc-passage" }, text) : null;
}

/** @typedef {(field: string) => Child} Tool Draws the button that edits a field of the sheet. */

const amounts = perLanguage(
  (locale) => new Intl.NumberFormat(locale, { minimumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" }),
);

/**
 * @param {Subject} subject
 * @param {Wire.RulebookResult} rulebook
 * @param {Tool} [tool]
 */
export function personSections({ dossier, belongings, notes }, rulebook, tool) {
  const { age, nationality, home_town, experience } = dossier ?? {};
  const { description, virtues, vices, contacts, biography } = dossier ?? {};
  const particulars = [
    entries(labelledParts({ age, nationality, home_town, experience })),
    passage(description),
    entries(labelledParts({ virtues, vices }), "rc-entries-long"),
  ];
  return [
    sectionOf("dossier", t("field.dossier"), particulars, tool?.("dossier")),
    sectionOf("belongings", t("field.belongings"), belongingsView(belongings ?? {}, rulebook), tool?.("belongings")),
    sectionOf("contacts", t("field.contacts"), [passage(contacts)], tool?.("dossier")),
    sectionOf("biography", t("field.biography"), [passage(biography)], tool?.("dossier")),
    sectionOf("notes", t("field.notes"), [passage(notes)], tool?.("notes")),
  ];
}

/**
 * What goes under the name.
 * @type {(subject: Subject, rulebook: Wire.RulebookResult) => Child}
 */
export function professionLine({ dossier }, rulebook) {
  const { profession, level } = dossier ?? {};
  const facts = [
    profession && professionName(profession, rulebook),
    typeof level === "number" && t("dossier.level", { level }),
  ];
  return facts.some(Boolean) && h("p", { class: "rc-calling" }, facts.filter(Boolean).join(" · "));
}

/** @type {(parts: Record<string, Child>) => [string, Child][]} */
const labelledParts = (parts) => Object.entries(parts).map(([part, value]) => [t(`field.${part}`), value]);

/** @type {(belongings: Wire.Belongings, rulebook: Wire.RulebookResult) => Child[]} */
function belongingsView({ savings, salary, goods, carried, at_home }, rulebook) {
  const money = (/** @type {number | null | undefined} */ amount) =>
    typeof amount === "number" && moneyText(amount, rulebook);
  const list = (/** @type {string[]} */ things = []) =>
    things.length > 0 &&
    h(
      "ul",
      null,
      things.map((thing) => h("li", null, thing)),
    );
  return [
    entries(labelledParts({ savings: money(savings), salary: money(salary), goods: money(goods) }), "rc-money"),
    entries(labelledParts({ carried: list(carried), at_home: list(at_home) }), "rc-entries-long"),
  ];
}

/**
 * In the game's currency, if it has one.
 * @type {(amount: number, rulebook: Wire.RulebookResult) => string}
 */
export function moneyText(amount, rulebook) {
  const figure = amounts().format(Math.abs(amount));
  return (amount < 0 ? "−" : "") + (word("money.amount", rulebook) || "{amount}").replace("{amount}", figure);
}

/**
 * @param {Subject} subject
 * @param {Wire.RulebookResult} rulebook
 * @param {(counter: string, score: number) => unknown} [setCounter] Given if this viewer may move them.
 */
export function figuresView({ punch, movement, armour, armour_covers = [], dossier }, rulebook, setCounter) {
  /** @type {(counter: string, score: number, by: number) => Child} */
  const step = (counter, score, by) => {
    const label = t(by < 0 ? "dossier.lower" : "dossier.raise", { counter: counterName(counter, rulebook) });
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
            counterName(counter, rulebook),
            [step(counter, score, -1), t("common.number", { value: score }), step(counter, score, 1)],
          ]),
      ),
    ],
    "rc-figures",
  );
}

/** @typedef {Wire.WeaponView | Wire.WeaponSheet} Weapon */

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

/**
 * @param {Subject} subject
 * @param {Wire.RulebookResult} rulebook
 */
export function wholeSheet(subject, rulebook) {
  const { name, portrait, max_hp, attributes = {}, skills = {}, talents = [], weapons = [] } = subject;
  /** @type {(kind: string, traits: string[], scores: Record<string, number>) => Child} */
  const list = (kind, traits, scores) =>
    traits.length > 0 &&
    h(
      "div",
      { class: kind },
      traits.map((trait) => traitView(trait, scores[trait], rulebook)),
    );
  const trained = byName(training(skills, rulebook).trained, rulebook).map(([id]) => id);
  return h(
    "div",
    { class: "rc-dossier rc-stack" },
    h(
      "div",
      { class: "rc-letterhead" },
      h("div", { class: "rc-clipped" }, portraitView(portrait, "large")),
      h("div", null, h("div", { class: "rc-name" }, name), professionLine(subject, rulebook)),
      h("div", { class: "rc-stamp" }, h("span", null, t("field.max_hp")), h("strong", null, max_hp)),
    ),
    attributesView(subject, rulebook, (row) => list("rc-attributes", row, attributes)),
    figuresView(subject, rulebook),
    sectionOf("skills", t("field.skills"), [list("rc-skills", trained, skills)]),
    sectionOf("talents", t("field.talents"), [talentsView(talents, rulebook)]),
    sectionOf("weapons", t("field.weapons"), [weaponsTable(weapons, rulebook)]),
    personSections(subject, rulebook),
  );
}
