/** What a character can do with a turn besides attacking. */

import { required } from "../kit/client/refusal.mjs";
import { activeCast } from "../kit/client/state.mjs";
import { h } from "../kit/dom.mjs";
import { characterOption, commandButton, others, publicWarning } from "../kit/forms/acting.mjs";
import { textLimit } from "../kit/forms/limits.mjs";
import { t, term } from "../kit/i18n.mjs";
import { foldView, formLine, section } from "../kit/widgets.mjs";
import { oddsView } from "../screens/rolls/odds.mjs";
import {
  activeRollFields,
  diceField,
  modifierField,
  ONE_ROLL,
  readRoll,
  untrainedField,
} from "../screens/rolls/roll-fields.mjs";

/** @import { Option } from "../kit/forms/form-state.mjs" */

/**
 * @typedef {import("../screens/rolls/roll-fields.mjs").RollFields & {text: string, action: string, patient: string, kit: boolean}} Fields
 * @typedef {import("./context.mjs").PanelContext<Fields>} PanelContext
 */

const COSTS = /** @type {const} */ (["simple", "complex"]);

/**
 * All that an action changes is the count of those left, so its cost comes first and its name is optional.
 * @param {PanelContext} context
 */
export function actionsTab(context) {
  const { rulebook, draft } = context;
  const aid = rulebook.features.includes("first_aid") && section(t("panel.aid"), aidView(context));
  if (!rulebook.features.includes("budget")) return [freeActionView(context), aid];
  /** @type {(action: string, look?: string) => HTMLElement} */
  const button = (action, look) => {
    const read = () => ({ action, text: draft.text("text").trim() });
    const more = { class: look, key: action, "data-act": action };
    return commandButton(context, "act", term("action", action, rulebook), read, { ...more, forget: ["text"] });
  };
  const plain = COSTS.map((cost) => `${cost}_action`);
  const named = COSTS.map((cost) => {
    const listed = Object.keys(rulebook.actions).filter((id) => rulebook.actions[id] === cost && !plain.includes(id));
    const buttons = listed.map((action) => button(action, "rc-small"));
    return listed.length > 0 && section(t(`panel.actions.${cost}`), h("div", { class: "rc-row" }, buttons));
  });
  return [
    draft.field("text", t("panel.action_text"), textLimit(rulebook, "act.text")),
    h(
      "div",
      { class: "rc-pairs" },
      plain.filter((action) => action in rulebook.actions).map((action) => button(action)),
    ),
    foldView("named", t("panel.named_actions"), named),
    aid,
  ];
}

/**
 * With no budget there is no list: whatever is declared goes on the record.
 * @param {PanelContext} context
 */
function freeActionView(context) {
  const read = () => ({ action: required(context.draft.text("action"), "action") });
  return formLine(
    context.draft.field("action", t("panel.free_action"), textLimit(context.rulebook, "act.action")),
    commandButton(context, "act", t("panel.act"), read, { class: "rc-primary", type: "submit", forget: ["action"] }),
  );
}

/** @param {PanelContext} context */
function aidView(context) {
  const { character, state, rulebook, draft, host, odds } = context;
  /** @type {Option[]} */
  const patients = [["", t("common.choose")], ...others(context), characterOption(character)];
  const dying = activeCast(state).filter(({ id, condition }) => condition === "dying" && id !== character.id);
  const likely = dying.length === 1 ? dying[0].id : host.targets?.(character.id)[0];
  const patient = draft.choice("patient", patients, likely);
  const read = () => ({ target: required(patient, "patient"), ...readRoll(context) });
  const readMedicine = () => ({ ...read(), kit: draft.flag("kit", true) });
  const healing = state.settings.extras?.includes("healing");
  /** @type {(type: "first_aid" | "medicine") => import("../kit/dom.mjs").Child} */
  const oddsOf = (type) =>
    patient &&
    oddsView(
      odds.of(`${type} ${character.id}`, () => ({ type, character: character.id, ...read() })),
      rulebook,
    );
  return [
    publicWarning(context),
    diceField(context, "open"),
    h(
      "div",
      { class: "rc-line" },
      draft.select("patient", t("field.patient"), patients, patient),
      commandButton(context, "first_aid", t("aid.first_aid"), read, { class: "rc-primary", forget: ONE_ROLL }),
    ),
    oddsOf("first_aid"),
    healing &&
      foldView("medicine", t("aid.medicine"), [
        oddsOf("medicine"),
        h(
          "div",
          { class: "rc-row" },
          commandButton(context, "medicine", t("aid.medicine"), readMedicine, { forget: ONE_ROLL }),
          draft.checkbox("kit", t("field.kit"), true),
        ),
      ]),
    foldView(
      "aid",
      t("prompt.more"),
      h("div", { class: "rc-pairs" }, modifierField(context), untrainedField(context), diceField(context, "folded")),
      { active: activeRollFields(context) },
    ),
  ];
}
