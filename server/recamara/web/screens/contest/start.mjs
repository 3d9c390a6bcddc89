/** Starting a tail or a chase: who is after whom, with what, and how far there is to go. */

import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { characterOption } from "../../kit/forms/acting.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { language, t } from "../../kit/i18n.mjs";
import { hiddenElsewhere } from "../casebook/folders.mjs";
import { traitOptions } from "../rolls/roll-fields.mjs";
import { hiddenNotice } from "./track.mjs";

/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/** @typedef {FormState<Record<"character" | "trait" | "opponent" | "opponent_trait" | "length" | "gap", string>>} Draft */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {{character?: string, opponent?: string}} [options.initial] The pursuer and the quarry, if they are known.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountStartContest(root, client, { initial, onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);

  /** @param {Draft} draft */
  function body(draft) {
    const { state, rulebook } = table;
    const away = hiddenElsewhere(state);
    const lot = (/** @type {Wire.CharacterView} */ { id, owners }) => (owners.length ? 0 : away.has(id) ? 2 : 1);
    const cast = activeCast(state)
      .filter(({ condition }) => condition !== "dead")
      .sort((a, b) => lot(a) - lot(b) || a.name.localeCompare(b.name, language()));
    /** @type {Option} */
    const choose = ["", t("common.choose")];
    /** @type {(who: "character" | "opponent", trait: "trait" | "opponent_trait", blank: Option) => HTMLElement} */
    const side = (who, trait, blank) => {
      const character = state.characters[draft.text(who)];
      return h(
        "div",
        { class: "rc-fields", key: who },
        draft.select(who, t(`contest.${who}`), [choose, ...cast.map(characterOption)]),
        draft.select(trait, t("field.trait"), [blank, ...(character ? traitOptions(character, rulebook) : [])]),
      );
    };
    return [
      side("character", "trait", choose),
      side("opponent", "opponent_trait", ["", t("contest.same_trait")]),
      h(
        "div",
        { class: "rc-fields" },
        draft.numberField("length", t("contest.length")),
        draft.numberField("gap", t("contest.head_start"), { placeholder: t("contest.halfway") }),
      ),
      hiddenNotice(state, [draft.text("character"), draft.text("opponent")]),
    ];
  }

  /** @type {(draft: Draft, remedy: import("../../kit/forms/sender.mjs").Remedy) => Promise<unknown>} */
  function send(draft, remedy) {
    const length =
      draft.whole("length", bounds(table.rulebook, "start_contest.length")) ?? draft.refuse("length", "blank");
    return client.send({
      type: "start_contest",
      character: draft.required("character"),
      trait: draft.required("trait"),
      opponent: draft.required("opponent"),
      opponent_trait: draft.text("opponent_trait") || undefined,
      length,
      gap: draft.whole("gap", { min: 1, max: length - 1 }),
      ...remedy,
    });
  }

  return mountForm(root, client, {
    initial: { length: "4", ...initial },
    body,
    send,
    action: t("contest.start"),
    onclose,
  });
}
