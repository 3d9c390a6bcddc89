/** The roll that finds a clue, asked of the party in one click. */

import { h } from "../../kit/dom.mjs";
import { t, traitName } from "../../kit/i18n.mjs";

/**
 * Nothing for a clue that has no roll, or that they all hold. The server passes over whoever cannot make it.
 * @param {{party: Wire.CharacterView[], rulebook: Wire.RulebookResult, sender: import("../../kit/forms/sender.mjs").Sender}} table
 * @param {Wire.ClueView} clue
 */
export function clueRollButton({ party, rulebook, sender }, { id: clue, skill, shared, found_by }) {
  const characters = party.map(({ id }) => id).filter((id) => !found_by.includes(id));
  if (!skill || shared || characters.length === 0) return null;
  const trait = traitName(skill, rulebook);
  const onclick = () =>
    sender.run(
      () => ({ type: "ask_roll", characters, trait: skill, clue, whoever_can: true }),
      () => sender.tell(t("ask_roll.asked", { trait })),
    );
  const attributes = { class: "rc-small", key: "ask_roll", "data-do": "ask_roll", onclick };
  return h("button", attributes, t("ask_roll.for_clue", { trait }));
}
