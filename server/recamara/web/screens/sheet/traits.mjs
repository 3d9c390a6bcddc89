/** A sheet's attributes, skills and talents, each with our line on what it is for when that is asked for. */

import { h } from "../../kit/dom.mjs";
import { language, t, talentName, term, traitName, word } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { attributesOf } from "../rolls/roll-fields.mjs";

/** @import { Words } from "../../kit/i18n.mjs" */

/**
 * The traits that a game groups and a table lists, found on a sheet however it spells them.
 * @param {Wire.RulebookResult} rulebook
 */
export function groupsAttributes({ attribute_groups = {} }) {
  return Object.keys(attribute_groups).length > 0;
}

/**
 * The skills on offer under each attribute.
 * @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table
 */
export function skillList({ state, rulebook }) {
  const own = state.settings.skill_list ?? {};
  return Object.keys(own).length > 0 ? own : rulebook.skill_list;
}

/**
 * The key that a sheet has a listed trait under, or else the one that it would get: its name, as if it were typed.
 * @param {string} listed
 * @param {string[]} onSheet
 * @param {Wire.RulebookResult} rulebook
 */
export function keyOn(listed, onSheet, rulebook) {
  const { traits, attributes } = rulebook;
  const names = Object.hasOwn(traits, listed) ? Object.values(traits[listed]) : [];
  const spellings = [listed, ...names].map(fold);
  const fresh = attributes.includes(listed) ? listed : traitName(listed, rulebook);
  return onSheet.find((key) => spellings.includes(fold(key))) ?? fresh;
}

/**
 * Each of the game's groups, with the keys that a sheet has or would have its attributes under.
 * @param {string[]} onSheet
 * @param {Wire.RulebookResult} rulebook
 * @returns {[group: string, keys: string[]][]}
 */
export function attributeGroups(onSheet, rulebook) {
  return Object.entries(rulebook.attribute_groups).map(([group, listed]) => [
    group,
    listed.map((attribute) => keyOn(attribute, onSheet, rulebook)),
  ]);
}

/**
 * Our own words, which are not the book's: show `aboutNote` with them.
 * @type {(trait: string, rulebook: Words) => string}
 */
export function aboutTrait(trait, rulebook) {
  const spellings = Object.entries(rulebook.traits).map(([id, names]) => [id, ...Object.values(names)]);
  const [id] = spellings.find((each) => each.some((name) => fold(name) === fold(trait))) ?? [];
  return word(`about_trait.${id}`, rulebook);
}

/** @type {(talent: string, rulebook: Words) => string} */
export function aboutTalent(talent, rulebook) {
  const name = talentName(talent, rulebook);
  const words = Object.entries(rulebook.words?.[language()] ?? {});
  const [key] = words.find(([key, text]) => text === name && key.startsWith("talent.")) ?? [];
  return word(`about_${key}`, rulebook);
}

export function aboutNote() {
  return h("p", { class: "rc-hint", key: "about" }, t("dossier.about_note"));
}

/**
 * @param {string} trait
 * @param {number | undefined} score
 * @param {Words} rulebook
 * @param {{rolls?: boolean, explained?: boolean}} [look] One that `rolls` is a button, whose list takes the click.
 */
export function traitView(trait, score, rulebook, { rolls, explained } = {}) {
  const [name, about] = [traitName(trait, rulebook), explained && aboutTrait(trait, rulebook)];
  return h(
    rolls ? "button" : "div",
    {
      class: "rc-trait",
      key: trait,
      "data-trait": trait,
      title: rolls ? t("panel.roll_trait", { trait: name }) : null,
    },
    h("span", null, name),
    score !== undefined && h("strong", null, score),
    about && h("small", null, about),
  );
}

/**
 * A sheet's attributes: a row for each of the game's groups, unless they are few enough for one.
 * @param {Parameters<typeof attributesOf>[0]} subject
 * @param {Wire.RulebookResult} rulebook
 * @param {(attributes: string[]) => import("../../kit/dom.mjs").Child} row
 */
export function attributesView(subject, rulebook, row) {
  const all = attributesOf(subject, rulebook);
  const groups = attributeGroups(all, rulebook).map(([group, keys]) => ({
    title: term("attribute_group", group, rulebook),
    keys: keys.filter((key) => all.includes(key)),
  }));
  const grouped = groups.flatMap(({ keys }) => keys);
  if (grouped.length <= groups.length) return all.length > 0 && row(all);
  groups.push({ title: t("editor.other_attributes"), keys: all.filter((key) => !grouped.includes(key)) });
  return h(
    "div",
    { class: "rc-attribute-rows" },
    groups.map(({ title, keys }) => keys.length > 0 && h("div", { role: "group", "aria-label": title }, row(keys))),
  );
}

/** @type {(talents: string[], rulebook: Words, explained?: boolean) => import("../../kit/dom.mjs").Child} */
export function talentsView(talents, rulebook, explained = false) {
  const item = (/** @type {string} */ talent) => {
    const about = explained && aboutTalent(talent, rulebook);
    return h("li", null, h("span", null, talentName(talent, rulebook)), about && h("small", null, about));
  };
  return talents.length > 0 && h("ul", { class: ["rc-talents", explained && "rc-explained"] }, talents.map(item));
}

/**
 * The skills that a sheet has learned, and the rest of those that it could roll.
 * @param {Record<string, number>} skills
 * @param {Wire.RulebookResult} rulebook
 */
export function training(skills, rulebook) {
  if (!rulebook.features.includes("untrained")) return { trained: Object.keys(skills), untrained: [] };
  const all = [...new Set([...Object.keys(skills), ...rulebook.skills])];
  return { trained: all.filter((id) => skills[id]), untrained: all.filter((id) => !skills[id]) };
}
