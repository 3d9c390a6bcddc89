/** A table's own skill list, as text with a line for each attribute. */

import { labelled, t, traitName } from "/module/ui/i18n.mjs";
import { skillList } from "/module/ui/sheet/listed-traits.mjs";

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
  read(draft, name) {
    const lines = draft
      .text(name)
      .split("\n")
      .map((line) => line.split(/[:,;\t]/).flatMap((each) => each.trim() || []))
      .filter((names) => names.length > 0);
    const byAttribute = Map.groupBy(lines, ([attribute]) => attribute);
    return Object.fromEntries([...byAttribute].map(([attribute, own]) => [attribute, own.flatMap((n) => n.slice(1))]));
  },
};
