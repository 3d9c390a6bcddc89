/** A table's own skill list, as text with a line for each attribute. */

import { labelled, t, traitName } from "../../kit/i18n.mjs";
import { skillList } from "../../screens/sheet/listed-traits.mjs";

/** @type {import("./settings.mjs").Control} */
export const skillListControl = {
  typed: true,
  draw(draft, name, connection) {
    const said = (/** @type {string} */ trait) => traitName(trait, connection.rulebook);
    const lines = Object.entries(skillList(connection)).map(([attribute, skills]) =>
      labelled(said(attribute), skills.map(said).join(", ")),
    );
    draft.initial = { [name]: lines.join("\n") };
    return draft.field(name, t(`setting.${name}`), { rows: 12, spellcheck: "false" });
  },
  /** Only the skills that were added or removed here change, so those of another tab stay. */
  read(draft, name) {
    const [base, typed, now] = [draft.base(name), draft.text(name), draft.initial[name]].map(parse);
    for (const attribute of new Set([...base.keys(), ...now.keys()])) {
      const [had, own, has] = [base, typed, now].map((list) => list.get(attribute) ?? []);
      const kept = own.filter((skill) => has.includes(skill) || !had.includes(skill));
      const added = has.filter((skill) => !had.includes(skill) && !own.includes(skill));
      if (typed.has(attribute) || added.length > 0) typed.set(attribute, [...kept, ...added]);
    }
    return Object.fromEntries(typed);
  },
};

/**
 * @param {string} text
 * @returns {Map<string, string[]>} The skills of each attribute.
 */
function parse(text) {
  const lines = text
    .split("\n")
    .map((line) => line.split(/[:,;\t]/).flatMap((each) => each.trim() || []))
    .filter((names) => names.length > 0);
  const byAttribute = Map.groupBy(lines, ([attribute]) => attribute);
  return new Map([...byAttribute].map(([attribute, own]) => [attribute, own.flatMap((names) => names.slice(1))]));
}
