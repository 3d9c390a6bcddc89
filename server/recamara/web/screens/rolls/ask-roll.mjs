/** Asking several characters for the same roll. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { language, reasonText, t } from "../../kit/i18n.mjs";
import { OddsWatch } from "./odds.mjs";
import { byName, difficultyStrip, modifierField, readRoll, untrainedField, visibilityOptions } from "./roll-fields.mjs";

/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {import("./roll-fields.mjs").RollFields & Record<"trait" | "visibility" | "text", string> & {characters: string[]}} Fields
 * @typedef {FormState<Fields>} Draft
 */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {string[]} [options.characters] Who is ticked at first, if not all the players' characters.
 * @param {Record<string, unknown>} [options.initial] What other fields start with, such as `trait`.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountAskRoll(root, client, { characters, initial, onclose }) {
  const odds = new OddsWatch(client, () => form.redraw());

  /** @param {Draft} draft */
  function formOf(draft) {
    const { state, rulebook } = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
    return { draft, state, rulebook, gm: true, mayTypeDice: () => false };
  }

  /**
   * Why a character could not make the roll, if the server says so.
   * @type {(character: string, trait: string) => Refusal | null}
   */
  function obstacle(character, trait) {
    const outlook = trait ? odds.of(`${character} ${trait}`, () => ({ type: "check", character, trait })) : null;
    // An attribute for an untrained skill can be chosen when the roll is made.
    if (outlook instanceof Refusal) return outlook.code === "attribute_needed" ? null : outlook;
    return outlook?.refusal ? new Refusal(outlook.refusal) : null;
  }

  /** @param {Draft} draft */
  function choices(draft) {
    const { state, rulebook } = formOf(draft);
    const cast = activeCast(state)
      .filter(({ condition }) => condition !== "dead")
      .sort((a, b) => Number(!a.owners.length) - Number(!b.owners.length) || a.name.localeCompare(b.name, language()));
    const onSheets = cast.flatMap(({ attributes, skills }) => Object.keys({ ...attributes, ...skills }));
    /** @type {Option[]} */
    const traits = [["", t("common.choose")], ...byName([...new Set([...onSheets, ...rulebook.skills])], rulebook)];
    const wanted = characters ?? cast.filter(({ owners }) => owners.length > 0).map(({ id }) => id);
    return { cast, traits, trait: draft.choice("trait", traits), wanted };
  }

  /** @param {Draft} draft */
  function body(draft) {
    const context = formOf(draft);
    const { rulebook } = context;
    const { cast, traits, trait, wanted } = choices(draft);
    const concerned = new Set([...wanted, ...draft.ticked("characters")]);
    const box = (/** @type {Wire.CharacterView} */ { id, name }) => {
      const refusal = concerned.has(id) && obstacle(id, trait);
      const why = refusal && h("span", { class: "rc-hint" }, " · ", reasonText(refusal, { rulebook }));
      return draft.tickBox("characters", id, [name, why]);
    };
    return [
      h("div", { class: "rc-fields" }, draft.select("trait", t("field.trait"), traits), modifierField(context)),
      difficultyStrip(context),
      h(
        "div",
        { class: "rc-fields" },
        draft.select("visibility", t("field.visibility"), visibilityOptions()),
        untrainedField(context),
      ),
      draft.field("text", t("ask_roll.text"), textLimit(rulebook, "ask_roll.text")),
      draft.group("characters", t("ask_roll.who"), h("div", { class: "rc-boxes" }, cast.map(box))),
    ];
  }

  /** @type {import("../../kit/forms/form.mjs").Send<Fields>} */
  function send(draft, remedy) {
    const trait = draft.required("trait");
    const context = formOf(draft);
    const ticked = fewEnough(draft.ticked("characters"), context.rulebook, "ask_roll.characters");
    if (ticked.length === 0) draft.refuse("characters", "none_picked");
    const { modifier, untrained } = readRoll(context);
    const visibility = /** @type {Wire.AskRoll["visibility"]} */ (draft.choice("visibility", visibilityOptions()));
    const text = draft.text("text").trim();
    return client.send({
      type: "ask_roll",
      characters: ticked,
      trait,
      modifier,
      untrained,
      visibility,
      text,
      ...remedy,
    });
  }

  const form = mountForm(root, client, {
    subject: { form: "ask_roll", characters, initial },
    texts: ["text"],
    follow(draft) {
      const { trait, wanted } = choices(draft);
      draft.startFrom({ ...initial, characters: wanted.filter((id) => !obstacle(id, trait)) });
    },
    body,
    send,
    action: t("ask_roll.action"),
    onclose,
  });
  return form;
}
