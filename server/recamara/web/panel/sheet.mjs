/** The sheet, where a click on a trait rolls it. */

import { h, lazy } from "../kit/dom.mjs";
import { visibility } from "../kit/forms/acting.mjs";
import { language, t } from "../kit/i18n.mjs";
import { foldView } from "../kit/widgets.mjs";
import { byName, diceField, difficultyStrip, traitOptions } from "../screens/rolls/roll-fields.mjs";
import { woundChart, woundsView } from "../screens/sheet/corrections.mjs";
import { figuresView, sectionOf } from "../screens/sheet/dossier.mjs";
import { counterSetter, dossierView } from "../screens/sheet/dossier-foot.mjs";
import { mountImprove, rewardsNotice } from "../screens/sheet/improvement.mjs";
import { mayFillIn } from "../screens/sheet/sheet-of.mjs";
import { aboutNote, attributesView, talentsView, training, traitView } from "../screens/sheet/traits.mjs";
import { checkOptions, roll } from "./check.mjs";

/** @typedef {import("./context.mjs").PanelContext<import("./check.mjs").CheckFields & {about: boolean, minutes: number}>} PanelContext */

/** @param {PanelContext} context */
export function sheetTab(context) {
  const { character, rulebook, host, edit } = context;
  const rollable = traitOptions(character, rulebook).length > 0;
  return h(
    "div",
    { class: "rc-dossier rc-stack" },
    woundChart(context),
    !host.readOnly && rewardsNotice(character, () => context.openForm(mountImprove)),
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
    attributesView(character, rulebook, (row) => traitList(context, "rc-attributes", row, character.attributes)),
    figuresView(character, rulebook, counterSetter(context)),
    skillsAndTalents(context),
    context.gm && !host.readOnly && woundsView(context),
    dossierView(context),
  );
}

/** @param {PanelContext} context */
function skillsAndTalents(context) {
  const { character, rulebook, draft } = context;
  const { skills = {}, talents = [] } = character;
  const { trained, untrained } = training(skills, rulebook);
  const explained = draft.flag("about");
  /** @type {(ids: string[], values?: Record<string, number>) => HTMLElement} */
  const list = (ids, values) => {
    const sorted = byName(ids, rulebook).map(([id]) => id);
    return traitList(context, "rc-skills", sorted, values, explained);
  };
  const toggle = h(
    "button",
    {
      class: "rc-quiet rc-small",
      "data-sheet": "about",
      "aria-pressed": explained,
      onclick: () => draft.set("about", !explained),
    },
    t("dossier.about"),
  );
  const content = [
    explained && aboutNote(),
    trained.length > 0 && list(trained, skills),
    untrained.length > 0 && foldView("untrained", t("panel.untrained_skills"), list(untrained)),
  ];
  return [
    sectionOf("skills", t("field.skills"), content, toggle),
    sectionOf("talents", t("field.talents"), [talentsView(talents, rulebook, explained)]),
  ];
}

/**
 * The list takes the clicks, so that its buttons hold nothing of the table's state and need not be drawn again with it.
 * @param {PanelContext} context
 * @param {string} kind
 * @param {string[]} traits
 * @param {Record<string, number>} [values]
 */
function traitList(context, kind, traits, values, explained = false) {
  const { rulebook, host } = context;
  /** @param {{target: Element}} event */
  const onclick = ({ target }) => {
    const trait = target.closest("button")?.dataset.trait;
    if (trait !== undefined) roll(context, trait);
  };
  return lazy(
    h("div", { class: [kind, explained && "rc-explained"], onclick }),
    [JSON.stringify([traits, values]), rulebook, language(), host.readOnly, explained],
    () => traits.map((trait) => traitView(trait, values?.[trait], rulebook, { rolls: !host.readOnly, explained })),
  );
}
