/** The GM's Wound and Heal, by a number or a formula, and the way to the form for harm. */

import { h } from "../kit/dom.mjs";
import { commandButton, wholeNumber } from "../kit/forms/acting.mjs";
import { bounds } from "../kit/forms/limits.mjs";
import { isFormula } from "../kit/forms/numbers.mjs";
import { t, word } from "../kit/i18n.mjs";

/** @typedef {import("./panel.mjs").PanelContext} PanelContext */

/** @param {PanelContext} context */
export function adjustView(context) {
  const { draft, rulebook } = context;
  /** @type {(sign: number) => Omit<Wire.AdjustHp, "type" | "character">} */
  const read = (sign) => {
    const typed = draft.text("amount");
    const roll = (sign < 0 && draft.faces("luck_roll", rulebook)) || undefined;
    const how = { roll, unnoticed: draft.flag("unnoticed") || undefined };
    if (isFormula(typed)) return { [sign < 0 ? "damage" : "healing"]: typed, ...how };
    return { amount: sign * wholeNumber(typed, "amount", { ...bounds(rulebook, "adjust_hp.amount"), min: 1 }), ...how };
  };
  /** @type {(sign: number, label: string, key: string) => HTMLElement} */
  const button = (sign, label, key) =>
    commandButton(context, "adjust_hp", label, () => read(sign), {
      class: "rc-small",
      key,
      "data-adjust": key,
      forget: ["amount", "luck_roll", "unnoticed"],
    });
  return h(
    "div",
    { class: "rc-adjust", role: "group", "aria-label": t("panel.adjust_hp") },
    draft.field("amount", t("field.amount"), { placeholder: "2d6", autocapitalize: "off", spellcheck: "false" }),
    button(-1, t("panel.wound"), "wound"),
    button(1, t("panel.heal"), "heal"),
    context.host.harm !== false &&
      h("button", { class: "rc-quiet rc-small", "data-do": "harm", onclick: context.harm }, t("harm.open")),
  );
}

/**
 * What goes with a wound, shown only while one is being typed.
 * @param {PanelContext} context
 */
export function adjustOptions({ character, draft, state, rulebook }) {
  if (!draft.text("amount").trim()) return null;
  const mayFall = rulebook.features.includes("wound_clock") && (character.hp ?? 0) > 0;
  return [
    state.settings.player_dice &&
      mayFall &&
      draft.field("luck_roll", t("field.luck_roll"), { placeholder: word("hint.faces", rulebook) }),
    rulebook.features.includes("unnoticed") && draft.checkbox("unnoticed", t("field.unnoticed")),
  ];
}
