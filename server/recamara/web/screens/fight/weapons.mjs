/** A character's weapons: which is in hand, and all that can be done with each besides its usual attack. */

import { required } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { commandButton, others } from "../../kit/forms/acting.mjs";
import { formulaText, t, term } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { counterView } from "../sheet/corrections.mjs";
import { ammoTags } from "../status/status.mjs";
import { aimOf, attackCommand, burstOptions, neededTarget, ONE_ATTACK, wielded } from "./targeting.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Fighter } from "./targeting.mjs" */

/** @param {Fighter} context */
export function weaponsView(context) {
  const inHand = wielded(context);
  const cards = context.character.weapons?.map((weapon) => weaponView(context, weapon, weapon === inHand));
  return h("div", { class: "rc-weapons" }, cards, unarmedView(context, inHand === null));
}

/** @type {(context: Fighter, weapon: Wire.WeaponView, inHand: boolean) => HTMLElement} */
function weaponView(context, weapon, inHand) {
  const { id, name, ranged = false, dropped } = weapon;
  const pickUp = commandButton(context, "pick_up_weapon", t("panel.pick_up"), () => ({ weapon: id }));
  return weaponCard(
    weapon,
    context.rulebook,
    dropped ? undefined : wieldButton(context, id, name, inHand),
    dropped ? h("div", { class: "rc-line" }, pickUp) : inHand && ranged && gunView(context, weapon),
    foldView("weapon", t("panel.weapon_more"), moreView(context, weapon, ranged)),
  );
}

/**
 * @param {Wire.WeaponView} weapon
 * @param {Wire.RulebookResult} rulebook
 * @param {Child} [title] If not simply its name.
 * @param {...Child} controls
 */
export function weaponCard(weapon, rulebook, title, ...controls) {
  const { id, name, damage, rate_of_fire, range_edges } = weapon;
  const range = weapon.range ?? range_edges?.at(-1);
  const facts = [
    damage && formulaText(damage, rulebook),
    range && t("panel.range", { metres: range }),
    rate_of_fire && rate_of_fire > 1 && t("fight.rate_of_fire", { count: rate_of_fire }),
  ]
    .filter(Boolean)
    .join(" · ");
  return h(
    "div",
    { class: "rc-weapon", key: `weapon ${id}`, "data-weapon": id, role: "group", "aria-label": name },
    h(
      "div",
      { class: "rc-weapon-head rc-row" },
      title ?? h("strong", { class: "rc-weapon-name" }, name),
      h("span", { class: "rc-notes" }, facts),
      ammoTags(weapon),
    ),
    controls,
  );
}

/** @type {(context: Fighter, id: string, name: string, inHand: boolean) => HTMLElement} */
function wieldButton({ draft }, id, name, inHand) {
  const onclick = () => draft.set("wield", id);
  return h("button", { class: "rc-weapon-name", "data-wield": id, "aria-pressed": inHand, onclick }, name);
}

/** @type {(context: Fighter, inHand: boolean) => HTMLElement} */
function unarmedView(context, inHand) {
  const name = t("card.unarmed");
  const manoeuvres = context.rulebook.manoeuvres.map((each) => /** @type {Option} */ ([each, term("manoeuvre", each)]));
  const list = context.draft.select("manoeuvre", t("field.manoeuvre"), [["", t("panel.plain_blow")], ...manoeuvres]);
  return h(
    "div",
    { class: "rc-weapon", key: "unarmed", "data-unarmed": true, role: "group", "aria-label": name },
    h("div", { class: "rc-row" }, wieldButton(context, "", name, inHand)),
    inHand && h("div", { class: "rc-line" }, list),
  );
}

/** @type {(context: Fighter, weapon: Wire.WeaponView) => Child} */
function gunView(context, weapon) {
  const { rulebook, draft } = context;
  const bursts = burstOptions(context, weapon);
  return h(
    "div",
    { class: "rc-line" },
    rulebook.features.includes("aim") &&
      commandButton(context, "aim", t("panel.aim"), () => ({ target: neededTarget(context) }), {
        class: "rc-small",
        "data-press": "aim",
      }),
    // An empty gun has this button in the bar, where it cannot be out of sight.
    Boolean(weapon.capacity) && weapon.ammo?.status !== "empty" && reloadButton(context, weapon),
    bursts.length > 1 && draft.select(`burst_${weapon.id}`, t("field.burst"), bursts),
  );
}

/** @type {(context: Fighter, weapon: Wire.WeaponView) => HTMLElement} */
export function reloadButton(context, { id }) {
  const look = { class: "rc-small", "data-press": "reload" };
  return commandButton(context, "reload", t("panel.reload"), () => ({ weapon: id }), look);
}

/**
 * In a fight, a shot at nobody asks first.
 * @param {Fighter} context
 * @param {"shoot" | "strike"} type
 * @param {Wire.WeaponView | null} weapon
 * @param {Child} label
 * @param {import("../../kit/dom.mjs").Attributes<HTMLButtonElement>} look
 */
export function attackButton(context, type, weapon, label, look) {
  const { state, sender, draft, host } = context;
  const attack = () => sender.run(() => attackCommand(context, type, weapon), draft.holding(...ONE_ATTACK));
  // A target on the map that cannot be attacked has a refusal of its own.
  const atNobody = () => type === "shoot" && state.encounter && !aimOf(context).target && !host.obstacle?.();
  const onclick = () => (atNobody() ? sender.ask(t("fight.at_nobody"), t("fight.shoot_anyway"), attack) : attack());
  return h("button", { key: type, "data-do": type, ...look, onclick }, label);
}

/** @type {(context: Fighter, weapon: Wire.WeaponView, ranged: boolean) => Child} */
function moreView(context, weapon, ranged) {
  const { draft, gm } = context;
  const which = () => ({ weapon: weapon.id });
  const small = { class: "rc-small" };
  const field = /** @type {const} */ (`receiver_${weapon.id}`);
  /** @type {Option[]} */
  const receivers = [["", t("common.choose")], ...others(context)];
  const handOver = () => ({ ...which(), target: required(draft.choice(field, receivers), "receiver") });
  return [
    h(
      "div",
      { class: "rc-row" },
      !weapon.dropped && [
        ranged
          ? attackButton(context, "strike", weapon, t("panel.strike_with"), small)
          : attackButton(context, "shoot", weapon, t("panel.throw"), small),
        commandButton(context, "drop_weapon", t("panel.drop"), which, small),
      ],
      gm && weapon.ammo && commandButton(context, "resupply", t("panel.resupply"), which, small),
      gm &&
        weapon.ammo &&
        !weapon.ammo.announced &&
        commandButton(context, "announce_last_magazine", t("panel.announce"), which, small),
    ),
    gm && weapon.ammo && counterView(context, weapon),
    receivers.length > 1 &&
      h(
        "div",
        { class: "rc-line" },
        draft.select(field, t("field.receiver"), receivers),
        commandButton(context, "move_weapon", t("panel.hand_over"), handOver, { forget: [field] }),
      ),
  ];
}
