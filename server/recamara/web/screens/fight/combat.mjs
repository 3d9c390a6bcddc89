/** The combat tab: whom to attack and with what. The attack itself is in the bar at the foot of the panel. */

import { h } from "../../kit/dom.mjs";
import { publicWarning } from "../../kit/forms/acting.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { t, term, traitName } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";
import {
  activeRollFields,
  damageField,
  diceField,
  difficultyStrip,
  modifierField,
  physicalField,
  traitOptions,
  untrainedField,
} from "../rolls/roll-fields.mjs";
import { distanceFields, onceField, presetFields, rangeFields, readPresets } from "../rolls/shot-fields.mjs";
import { defenceView } from "../sheet/corrections.mjs";
import { aimOf, firesBullets, hasRanges, keepRange, measuredFields, wielded, wieldOptions } from "./targeting.mjs";
import { targetsOf, targetsView } from "./targets.mjs";
import { weaponCard, weaponsView } from "./weapons.mjs";

/** @import { Fighter } from "./targeting.mjs" */

/** @param {Fighter} context */
export function combatTab(context) {
  const { character, rulebook, draft } = context;
  const { weapons = [] } = character;
  if (context.host.readOnly) {
    const cards = weapons.map((weapon) => weaponCard(weapon, rulebook));
    return cards.length ? h("div", { class: "rc-weapons" }, cards) : h("p", { class: "rc-empty" }, t("card.unarmed"));
  }
  const aim = aimOf(context);
  const buttons = targetsView(context);
  return [
    publicWarning(context),
    buttons || aimFields(context, aim),
    // A game with no named modifiers leaves range and cover to the difficulty.
    rulebook.presets.length === 0 && difficultyStrip(context),
    weaponsView(context),
    buttons && foldView("aim", t("fight.aim"), aimFields(context, aim), { active: [rangeText(context, aim)] }),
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

/** @type {(context: Fighter, aim: ReturnType<typeof aimOf>) => import("../../kit/dom.mjs").Child} */
function aimFields(context, aim) {
  const { character, rulebook, draft } = context;
  const overridden = aim.map && measuredFields(aim.also).some((name) => draft.has(name));
  const backToMap = () => {
    draft.forget(...measuredFields(aim.also));
    context.redraw();
  };
  return [
    h(
      "div",
      { class: "rc-aim", onchange: () => keepRange(context) },
      draft.select("target", t("field.target"), aim.targets, aim.target),
      Boolean(character.weapons?.length) && rangeFields(draft, rulebook, aim.distance, wielded(context)),
    ),
    overridden &&
      h("button", { class: "rc-quiet rc-small", "data-do": "measure", onclick: backToMap }, t("panel.from_map")),
  ];
}

/** @type {(context: Fighter, aim: ReturnType<typeof aimOf>) => string | undefined} */
function rangeText({ draft, rulebook }, { distance }) {
  const band = draft.text("band");
  if (band) return term(rulebook.range_presets.includes(band) ? "preset" : "band", band, rulebook);
  const metres = draft.has("distance") ? draft.text("distance").trim() : distance;
  return metres === undefined || metres === "" ? undefined : t("common.metres", { metres });
}

/**
 * Each option is there only when it can matter.
 * @param {Fighter} context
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

/**
 * The order in which a round's actions are declared, beside the order in which they are taken.
 * @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table
 */
export function declaringView({ state: { encounter, characters }, rulebook }) {
  if (!encounter || !rulebook.features.includes("declaring")) return null;
  const acting = encounter.order.filter(
    (id) => !["down", "dead"].includes(characters[id].condition) && !encounter.surprised?.includes(id),
  );
  /** @type {(order: string, ids: string[]) => import("../../kit/dom.mjs").Child} */
  const line = (order, ids) => [
    h("dt", null, t(`fight.${order}`)),
    h("dd", { "data-order": order }, ids.map((id) => characters[id].name).join(" → ")),
  ];
  return (
    acting.length > 1 &&
    h("dl", { class: "rc-orders", key: "orders" }, line("declaring", acting.toReversed()), line("acting", acting))
  );
}

/**
 * What a host's cast and keys can do in the panel's combat tab.
 * @param {HTMLElement} panel
 * @param {() => Fighter | null} open Opens the tab, unless a form is in its place.
 */
export function combatControls(panel, open) {
  /** @param {string} target */
  function aimAt(target) {
    const context = open();
    if (!context) return;
    keepRange(context);
    context.draft.set("target", target);
    // The dice are typed next. On a phone that would bring up the keyboard before they have been thrown.
    if (matchMedia("(pointer: fine)").matches) find(".rc-attack [name=roll]")?.focus();
  }

  /** @type {(selector: string) => HTMLElement | null} */
  const find = (selector) => panel.querySelector(selector);

  return {
    aimAt,
    /** @param {1 | -1} step */
    nextTarget(step) {
      const context = open();
      const ids = context ? targetsOf(context).map(({ id }) => id) : [];
      if (context && ids.length > 0) aimAt(after(ids, aimOf(context).target, step));
    },
    nextWeapon() {
      const context = open();
      if (!context) return;
      const ids = wieldOptions(context).map(([id]) => id);
      context.draft.set("wield", after(ids, wielded(context)?.id ?? "", 1));
    },
    typeDistance() {
      const box = open() && find(".rc-aim [name=distance]");
      reveal(box);
      if (box instanceof HTMLInputElement) box.select();
    },
    /** @param {"attack" | "aim" | "reload"} button */
    press(button) {
      if (open()) find(`[data-press=${button}]`)?.click();
    },
  };
}

/** @type {(ids: string[], current: string, step: 1 | -1) => string} */
function after(ids, current, step) {
  const place = ids.indexOf(current);
  return ids[place < 0 && step < 0 ? ids.length - 1 : (place + step + ids.length) % ids.length];
}
