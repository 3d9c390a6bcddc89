/** The combat tab: whom to attack and with what. The attack itself is in the bar at the foot of the panel. */

import { h } from "../../kit/dom.mjs";
import { publicWarning } from "../../kit/forms/acting.mjs";
import { t, term, traitName } from "../../kit/i18n.mjs";
import { damageField } from "../rolls/damage-dice.mjs";
import {
  activeRollFields,
  diceField,
  difficultyStrip,
  foldView,
  modifierField,
  physicalField,
  traitOptions,
  untrainedField,
} from "../rolls/roll-fields.mjs";
import { distanceFields, onceField, presetFields, rangeFields, readPresets } from "../rolls/shot-fields.mjs";
import { defenceView } from "../sheet/corrections.mjs";
import { firesBullets } from "./bullets.mjs";
import { declaringView } from "./declaring.mjs";
import { aimOf, hasRanges, keepRange, measuredFields, wielded } from "./targeting.mjs";
import { targetsView } from "./targets.mjs";
import { weaponCard, weaponsView } from "./weapons.mjs";

/** @typedef {import("../../panel/panel.mjs").PanelContext} PanelContext */

/** @param {PanelContext} context */
export function combatTab(context) {
  const { character, rulebook, draft } = context;
  const { weapons = [] } = character;
  if (context.host.readOnly) {
    const cards = weapons.map((weapon) => weaponCard(weapon, rulebook));
    return cards.length ? h("div", { class: "rc-weapons" }, cards) : h("p", { class: "rc-empty" }, t("card.unarmed"));
  }
  const aim = aimOf(context);
  const overridden = aim.map && measuredFields(aim.also).some((name) => draft.has(name));
  const backToMap = () => {
    draft.forget(...measuredFields(aim.also));
    context.redraw();
  };
  return [
    publicWarning(context),
    targetsView(context),
    h(
      "div",
      { class: "rc-aim", onchange: () => keepRange(context) },
      draft.select("target", t("field.target"), aim.targets, aim.target),
      weapons.length > 0 && rangeFields(draft, rulebook, aim.distance, wielded(context)),
    ),
    overridden &&
      h("button", { class: "rc-quiet rc-small", "data-do": "measure", onclick: backToMap }, t("panel.from_map")),
    // A game with no named modifiers leaves range and cover to the difficulty.
    rulebook.presets.length === 0 && difficultyStrip(context),
    weaponsView(context),
    firesBullets(context, wielded(context)) &&
      aim.rest.length > 0 &&
      draft.picker("also", t("fight.also"), aim.rest, aim.also),
    aim.further.length > 0 &&
      hasRanges(rulebook, wielded(context)) &&
      h(
        "div",
        { class: "rc-pairs", key: "distances", onchange: () => keepRange(context) },
        distanceFields(draft, aim.further),
      ),
    optionsView(context, aim),
    defenceView(context),
    context.host.order !== false && declaringView(context),
    !publicWarning(context) && h("p", { class: "rc-notes", "data-public": true }, t("panel.public_note")),
  ];
}

/**
 * Each option is there only when it can matter.
 * @param {PanelContext} context
 * @param {ReturnType<typeof aimOf>} aim
 */
function optionsView(context, { rest, also, near, bystanders, blocked, inSight }) {
  const { character, state, rulebook, draft } = context;
  const names = (/** @type {string[]} */ ids) => ids.map((id) => state.characters[id].name).join(", ");
  // Any weapon can be thrown.
  const shooting = wielded(context) !== null;
  const strays = rulebook.features.includes("strays");
  const content = [
    shooting &&
      presetFields(draft, rulebook, [], ({ id, situation }) => !situation && !rulebook.range_presets.includes(id)),
    h(
      "div",
      { class: "rc-pairs" },
      modifierField(context),
      shooting && onceField(draft, rulebook),
      rest.length > 0 &&
        strays &&
        shooting && [
          draft.picker("also", t("field.also"), rest, also),
          draft.picker("bystanders", t("field.bystanders"), near, bystanders),
        ],
      draft.select("trait", t("field.trait"), [["", t("common.automatic")], ...traitOptions(character, rulebook)]),
      (draft.text("trait") || draft.text("untrained")) && untrainedField(context),
      physicalField(context, character),
      diceField(context, "folded"),
      damageField(context, wielded(context), "folded"),
    ),
    blocked && draft.checkbox("in_sight", t("field.in_sight"), inSight),
  ];
  const active = [
    ...readPresets(draft, rulebook).map((id) => term("preset", id, rulebook)),
    !inSight && t("panel.out_of_sight"),
    strays && also.length > 0 && t("common.labelled", { label: t("field.also"), text: names(also) }),
    bystanders.length > 0 && t("common.labelled", { label: t("field.bystanders"), text: names(bystanders) }),
    draft.text("trait") && traitName(draft.text("trait"), rulebook),
    ...activeRollFields(context),
  ];
  return foldView("attack", t("prompt.more"), content, { active });
}
