/** The sections of a sheet that say who someone is and what they have. Each is nothing while it is empty. */

import { h } from "../../kit/dom.mjs";
import { perLanguage, professionName, t, word } from "../../kit/i18n.mjs";
import { entries, passage, sectionOf } from "./parts.mjs";

/**
 * @typedef {import("./parts.mjs").Subject} Subject
 * @typedef {import("../../kit/dom.mjs").Child} Child
 * @typedef {(field: string) => Child} Tool Draws the button that edits a field of the sheet.
 */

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
