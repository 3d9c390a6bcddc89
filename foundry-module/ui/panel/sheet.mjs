/** The sheet, where a click on a trait rolls it. */

import { h } from "../dom.mjs";
import { t, term, traitName } from "../i18n.mjs";
import { oddsView } from "../odds.mjs";
import {
  activeRollFields,
  attributesOf,
  byName,
  diceField,
  difficultyStrip,
  foldView,
  modifierField,
  ONE_ROLL,
  physicalField,
  readPhysical,
  readRoll,
  traitOptions,
  untrainedField,
} from "../roll-fields.mjs";
import { tag } from "../widgets.mjs";
import { others, section, visibility } from "./parts.mjs";

/**
 * @typedef {import("../panel.mjs").Desk} Desk
 * @typedef {import("../draft.mjs").Option} Option
 */

const VISIBILITIES = /** @type {const} */ (["public", "gm", "blind"]);

/** @param {Desk} desk */
export function sheetTab(desk) {
  const { character, rulebook } = desk;
  const { attributes = {}, skills = {}, talents = [], movement, notes } = character;
  const canLack = rulebook.features.includes("untrained");
  const trained = Object.keys(skills).filter((id) => !canLack || skills[id] !== 0);
  const untrained = [...new Set([...Object.keys(skills), ...rulebook.skills])].filter((id) => !trained.includes(id));
  const attributeButtons = attributesOf(character, rulebook).map((id) => traitButton(desk, id, attributes[id]));
  /** @type {(ids: string[], values?: Record<string, number>) => HTMLElement} */
  const skillList = (ids, values) =>
    h(
      "div",
      { class: "rc-skills" },
      byName(ids, rulebook).map(([id]) => traitButton(desk, id, values?.[id])),
    );
  const rollable = traitOptions(character, rulebook).length > 0;
  return [
    rollable
      ? [difficultyStrip(desk), diceField(desk, "open", visibility(desk) === "blind"), optionsView(desk)]
      : h("p", { class: "rc-empty" }, t("panel.no_traits")),
    attributeButtons.length > 0 && h("div", { class: "rc-attributes" }, attributeButtons),
    trained.length > 0 && section(t("field.skills"), skillList(trained, skills)),
    canLack && untrained.length > 0 && foldView("untrained", t("panel.untrained_skills"), skillList(untrained)),
    talents.length > 0 &&
      section(
        t("field.talents"),
        h(
          "div",
          { class: "rc-labels" },
          talents.map((talent) => tag(talent)),
        ),
      ),
    typeof movement === "number" &&
      h("p", { class: "rc-notes" }, t("common.labelled", { label: t("field.movement"), text: movement })),
    notes && section(t("field.notes"), h("p", { class: "rc-typed" }, notes)),
  ];
}

/** @type {(desk: Desk, trait: string, value?: number) => HTMLElement} */
function traitButton(desk, trait, value) {
  const name = traitName(trait, desk.rulebook);
  return h(
    "button",
    {
      class: "rc-trait",
      key: trait,
      "data-trait": trait,
      title: t("panel.roll_trait", { trait: name }),
      onclick: () => roll(desk, trait),
    },
    h("span", null, name),
    value !== undefined && h("strong", null, value),
  );
}

/** @param {Desk} desk */
function optionsView(desk) {
  const { character, state, rulebook, draft, odds } = desk;
  const traits = traitOptions(character, rulebook);
  const trait = draft.choice("trait", traits);
  const opponent = state.characters[opponentOf(desk)];
  const mode = visibility(desk);
  const content = [
    h(
      "div",
      { class: "rc-pairs" },
      draft.select("trait", t("field.trait"), traits),
      modifierField(desk),
      desk.rollMode.select(
        "visibility",
        t("field.visibility"),
        VISIBILITIES.map((each) => [each, term("visibility", each)]),
        mode,
      ),
      untrainedField(desk),
      draft.select("opponent", t("field.opponent"), opponents(desk)),
      opponent && opponentFields(desk, opponent),
      !opponent && physicalField(desk, character),
      diceField(desk, "folded"),
    ),
    opponent && desk.gm && opponent.owners.length > 0 && draft.checkbox("ask", t("panel.ask_opponent"), true),
    oddsView(draft.flag("open") ? odds.of(`check ${character.id}`, () => check(desk, trait)) : null, rulebook),
    h(
      "button",
      { class: "rc-primary", "data-do": "check", onclick: () => roll(desk, trait) },
      t("panel.roll_trait", { trait: traitName(trait, rulebook) }),
    ),
  ];
  return foldView("roll", t("panel.roll_options"), content, {
    active: [
      mode !== "public" && term("visibility", mode),
      opponent && `${t("field.opponent")} ${opponent.name}`,
      ...activeRollFields(desk),
    ],
    open: draft.flag("open"),
    ontoggle: (event) => draft.set("open", event.currentTarget.open),
  });
}

/**
 * @param {Desk} desk
 * @param {Wire.CharacterView} opponent
 */
function opponentFields({ draft, rulebook, gm }, opponent) {
  return [
    draft.select("opponent_trait", t("field.opponent_trait"), [
      ["", t("panel.same_trait")],
      ...traitOptions(opponent, rulebook),
    ]),
    gm && draft.field("opponent_modifier", t("field.opponent_modifier"), { placeholder: "±0" }),
  ];
}

/** @type {(desk: Desk) => Option[]} */
const opponents = (desk) => [["", t("panel.nobody")], ...others(desk)];

/** @param {Desk} desk */
const opponentOf = (desk) => desk.draft.choice("opponent", opponents(desk));

/** @type {(desk: Desk, trait: string) => Wire.Check | Wire.OpposedCheck} */
function check(desk, trait) {
  const { character, state, draft, gm } = desk;
  const mode = visibility(desk);
  const common = { character: character.id, trait, visibility: mode, ...readRoll(desk, mode === "blind") };
  const opponent = state.characters[opponentOf(desk)];
  if (!opponent) return { type: "check", ...common, physical: readPhysical(desk) };
  return {
    type: "opposed_check",
    ...common,
    opponent: opponent.id,
    opponent_trait: draft.text("opponent_trait") || undefined,
    opponent_modifier: draft.number("opponent_modifier", { whole: true, min: -900, max: 900 }) ?? undefined,
    ask: (gm && opponent.owners.length > 0 && draft.flag("ask", true)) || undefined,
  };
}

/** @type {(desk: Desk, trait: string) => unknown} */
function roll(desk, trait) {
  const { sender, draft, gm } = desk;
  const useUp = draft.holding(...ONE_ROLL, "opponent", "opponent_trait", "opponent_modifier");
  return sender.run(
    () => check(desk, trait),
    (command) => {
      useUp();
      if (!gm && "visibility" in command && command.visibility === "blind") sender.tell(t("panel.blind_done"));
    },
  );
}
