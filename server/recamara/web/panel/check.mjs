/** A check being prepared: plain, opposed, with helpers, or put to the character's player. */

import { h } from "../kit/dom.mjs";
import { others, publicWarning, visibility } from "../kit/forms/acting.mjs";
import { bounds, fewEnough } from "../kit/forms/limits.mjs";
import { listText, t, term, traitName, word } from "../kit/i18n.mjs";
import { foldView } from "../kit/widgets.mjs";
import { oddsView } from "../screens/rolls/odds.mjs";
import {
  activeRollFields,
  diceField,
  modifierField,
  ONE_ROLL,
  physicalField,
  readPhysical,
  readRoll,
  traitOptions,
  untrainedField,
  visibilityOptions,
} from "../screens/rolls/roll-fields.mjs";

/** @import { Option } from "../kit/forms/form-state.mjs" */

/**
 * @typedef {import("../screens/rolls/roll-fields.mjs").RollFields & {helpers: string[], ask: boolean, open: boolean}
 *   & Record<"trait" | "opponent" | `opponent_${"trait" | "modifier" | "roll"}` | `roll_${string}`, string>} CheckFields
 * @typedef {import("./context.mjs").PanelContext<CheckFields>} PanelContext
 */

/** @type {(keyof CheckFields)[]} */
const ONE_CHECK = [...ONE_ROLL, "opponent", "opponent_trait", "opponent_modifier", "opponent_roll", "helpers"];

/**
 * Who else takes part. `asked` says that their players roll for them.
 * @param {PanelContext} context
 */
function company(context) {
  const { character, state, rulebook, draft, gm } = context;
  /** @type {Option[]} */
  const opponents = [["", t("panel.nobody")], ...others(context)];
  /** @type {Wire.CharacterView | undefined} */
  const opponent = state.characters[draft.choice("opponent", opponents)];
  const candidates = gm && !opponent && rulebook.features.includes("group") ? others(context) : [];
  const helpers = draft.list("helpers", candidates).map((id) => state.characters[id]);
  const group = helpers.length > 0 ? [character, ...helpers] : [];
  const askable = gm && (opponent ? [opponent] : group).some(({ owners }) => owners.length > 0);
  return { opponents, opponent, candidates, helpers, askable, asked: askable && draft.flag("ask", true) };
}

/** @param {PanelContext} context */
export function checkOptions(context) {
  const { character, rulebook, draft, odds, gm } = context;
  const traits = traitOptions(character, rulebook);
  const trait = draft.choice("trait", traits);
  const { opponents, opponent, candidates, helpers, askable, asked } = company(context);
  const [mode, grouped] = [visibility(context), helpers.length > 0];
  const alone = !opponent && !grouped;
  const content = [
    h(
      "div",
      { class: "rc-pairs" },
      draft.select("trait", t("field.trait"), traits),
      modifierField(context),
      context.rollMode.select("visibility", t("field.visibility"), visibilityOptions(), mode),
      untrainedField(context),
      alone && physicalField(context, character),
      diceField(context, "folded"),
    ),
    h(
      "div",
      { class: "rc-pairs", key: "company" },
      !grouped && draft.select("opponent", t("field.opponent"), opponents),
      opponent && opponentFields(context, opponent, asked),
      candidates.length > 0 && draft.picker("helpers", t("field.helpers"), candidates),
      helpers.map(({ id, name }) =>
        draft.field(`roll_${id}`, t("panel.dice_of", { name }), { placeholder: word("hint.faces", rulebook) }),
      ),
    ),
    askable && draft.checkbox("ask", t(grouped ? "panel.ask_helpers" : "panel.ask_opponent"), true),
    oddsView(draft.flag("open") ? odds.of(`check ${character.id}`, () => check(context, trait)) : null, rulebook),
    h(
      "div",
      { class: "rc-row rc-choices" },
      h(
        "button",
        { class: "rc-primary", "data-do": "check", onclick: () => roll(context, trait) },
        t("panel.roll_trait", { trait: traitName(trait, rulebook) }),
      ),
      gm && alone && h("button", { "data-do": "ask_roll", onclick: () => ask(context, trait) }, t("panel.ask_roll")),
    ),
  ];
  return [
    grouped && publicWarning(context),
    foldView("roll", t("panel.roll_options"), content, {
      active: [
        mode !== "public" && !grouped && term("visibility", mode),
        opponent && t("common.labelled", { label: t("field.opponent"), text: opponent.name }),
        grouped && t("common.labelled", { label: t("field.helpers"), text: listText(helpers.map(({ name }) => name)) }),
        ...activeRollFields(context),
      ],
      open: draft.flag("open"),
      // Every redraw makes a spare fold, which reports a toggle if it is made open.
      ontoggle: ({ currentTarget: { open, isConnected } }) => isConnected && draft.set("open", open),
    }),
  ];
}

/** @type {(context: PanelContext, trait: string) => unknown} */
export function roll(context, trait) {
  const { sender, draft, gm } = context;
  const useUp = draft.holding(
    ...ONE_CHECK,
    ...company(context).helpers.map(({ id }) => /** @type {const} */ (`roll_${id}`)),
  );
  return sender.run(
    () => check(context, trait),
    (command) => {
      useUp();
      if (gm) return;
      if (command.type === "opposed_check") sender.tell(t("panel.opponent_asked"));
      if (command.type === "check" && command.visibility === "blind") sender.tell(t("panel.blind_done"));
    },
  );
}

/** @type {(context: PanelContext, trait: string) => void} */
function ask(context, trait) {
  const { draft } = context;
  const prepared = {
    difficulty: draft.text("difficulty"),
    modifier: draft.text("modifier"),
    untrained: draft.text("untrained"),
  };
  draft.forget(...ONE_ROLL);
  context.askRoll({ ...prepared, trait, visibility: visibility(context) });
}

/** @type {(context: PanelContext, opponent: Wire.CharacterView, asked: boolean) => import("../kit/dom.mjs").Child} */
function opponentFields({ draft, rulebook, gm }, opponent, asked) {
  return [
    draft.select("opponent_trait", t("field.opponent_trait"), [
      ["", t("panel.same_trait")],
      ...traitOptions(opponent, rulebook),
    ]),
    gm && draft.field("opponent_modifier", t("field.opponent_modifier"), { placeholder: "±0" }),
    gm && !asked && draft.field("opponent_roll", t("field.opponent_roll")),
  ];
}

/** @type {(context: PanelContext, trait: string) => Wire.Check | Wire.OpposedCheck | Wire.GroupCheck} */
function check(context, trait) {
  const { character, rulebook, draft } = context;
  const { opponent, helpers, asked } = company(context);
  const mode = visibility(context);
  const common = { character: character.id, trait, ...readRoll(context, mode === "blind") };
  if (helpers.length > 0) {
    const helping = fewEnough(helpers, rulebook, "group_check.helpers").map(({ id }) => ({
      character: id,
      roll: draft.faces(`roll_${id}`, rulebook),
    }));
    return { type: "group_check", ...common, helpers: helping, ask: asked };
  }
  if (!opponent) return { type: "check", ...common, visibility: mode, physical: readPhysical(context) };
  return {
    type: "opposed_check",
    ...common,
    visibility: mode,
    opponent: opponent.id,
    opponent_trait: draft.text("opponent_trait") || undefined,
    opponent_modifier:
      draft.whole("opponent_modifier", bounds(rulebook, "opposed_check.opponent_modifier")) ?? undefined,
    opponent_roll: (!asked && draft.faces("opponent_roll", rulebook)) || undefined,
    ask: asked,
  };
}
