/** The sheet, where a click on a trait rolls it. */

import { woundChart } from "../body/chart.mjs";
import { h, lazy } from "../dom.mjs";
import { attributesOf, byName, diceField, difficultyStrip, foldView, traitOptions } from "../forms/roll-fields.mjs";
import { language, t, talentName, traitName } from "../i18n.mjs";
import { mayFillIn } from "../sheet/sheet-of.mjs";
import { tag } from "../widgets.mjs";
import { checkOptions, roll } from "./check.mjs";
import { woundsView } from "./corrections.mjs";
import { section, visibility } from "./parts.mjs";

/** @typedef {import("./panel.mjs").PanelContext} PanelContext */

/** @param {PanelContext} context */
export function sheetTab(context) {
  const { character, rulebook, host, edit } = context;
  const { attributes = {}, skills = {}, talents = [], movement, notes } = character;
  const canLack = rulebook.features.includes("untrained");
  const trained = Object.keys(skills).filter((id) => !canLack || skills[id] !== 0);
  const untrained = [...new Set([...Object.keys(skills), ...rulebook.skills])].filter((id) => !trained.includes(id));
  const attributeIds = attributesOf(character, rulebook);
  /** @type {(ids: string[], values?: Record<string, number>) => HTMLElement} */
  const skillList = (ids, values) => {
    const sorted = byName(ids, rulebook).map(([id]) => id);
    return traitList(context, "rc-skills", sorted, values);
  };
  const rollable = traitOptions(character, rulebook).length > 0;
  return [
    woundChart(context),
    !rollable && h("p", { class: "rc-empty" }, t("panel.no_traits")),
    edit &&
      mayFillIn(character) &&
      h("button", { class: "rc-primary", "data-do": "fill_in", onclick: () => edit() }, t("panel.fill_in")),
    rollable &&
      !host.readOnly && [
        difficultyStrip(context),
        diceField(context, "open", visibility(context) === "blind"),
        checkOptions(context),
      ],
    attributeIds.length > 0 && traitList(context, "rc-attributes", attributeIds, attributes),
    typeof movement === "number" &&
      h("p", { class: "rc-notes" }, t("common.labelled", { label: t("field.movement"), text: movement })),
    trained.length > 0 && section(t("field.skills"), skillList(trained, skills)),
    canLack && untrained.length > 0 && foldView("untrained", t("panel.untrained_skills"), skillList(untrained)),
    talents.length > 0 &&
      section(
        t("field.talents"),
        h(
          "div",
          { class: "rc-labels" },
          talents.map((talent) => tag(talentName(talent, rulebook))),
        ),
      ),
    notes && section(t("field.notes"), h("p", { class: "rc-typed" }, notes)),
    context.gm && !host.readOnly && woundsView(context),
  ];
}

/**
 * The list takes the clicks, so that its buttons hold nothing of the table's state and need not be drawn again with it.
 * @param {PanelContext} context
 * @param {string} kind
 * @param {string[]} traits
 * @param {Record<string, number>} [values]
 */
function traitList(context, kind, traits, values) {
  const { rulebook, host } = context;
  /** @param {{target: Element}} event */
  const onclick = ({ target }) => {
    const trait = target.closest("button")?.dataset.trait;
    if (trait !== undefined) roll(context, trait);
  };
  return lazy(
    h("div", { class: kind, onclick }),
    [JSON.stringify([traits, values]), rulebook, language(), host.readOnly],
    () => traits.map((trait) => traitButton(context, trait, values?.[trait])),
  );
}

/** @type {(context: PanelContext, trait: string, value?: number) => HTMLElement} */
function traitButton({ rulebook, host }, trait, value) {
  const name = traitName(trait, rulebook);
  const content = [h("span", null, name), value !== undefined && h("strong", null, value)];
  const attributes = { class: "rc-trait", key: trait, "data-trait": trait };
  if (host.readOnly) return h("div", attributes, content);
  return h("button", { ...attributes, title: t("panel.roll_trait", { trait: name }) }, content);
}
