/** The traits that a game groups and a table lists, found on a sheet however it spells them. */

import { traitName } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";

/** @param {Wire.RulebookResult} rulebook */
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
