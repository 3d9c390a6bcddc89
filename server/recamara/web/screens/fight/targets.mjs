/** Everyone who can be attacked in a fight, each with the chance of hitting them. The panel and the cast draw these. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h, svg } from "../../kit/dom.mjs";
import { mostItems } from "../../kit/forms/limits.mjs";
import { percent, refusalText, t } from "../../kit/i18n.mjs";
import { situationName } from "../status/status.mjs";
import { aimOf, attackAt } from "./targeting.mjs";

/** @import { Fighter } from "./targeting.mjs" */

/**
 * @typedef {object} Target
 * @property {string} id
 * @property {string} name
 * @property {boolean} foe Still standing, and on the other side: just one of the two is in the players' party.
 * @property {boolean} picked
 * @property {Wire.Chance} [chance] Until the server has answered, there is none.
 */

/** These say that this target cannot be hit. The other refusals are about the attacker, and the same for all. */
const OUT_OF_REACH = ["out_of_range", "no_line_of_sight"];

/** @param {Wire.CharacterView} character */
const inParty = ({ owners, investigator = false }) => owners.length > 0 || investigator;

/**
 * The foes come first, each side in turn order.
 * @param {Fighter} context
 * @returns {Target[]}
 */
export function targetsOf(context) {
  const { character, state, rulebook, odds } = context;
  const foe = (/** @type {Wire.CharacterView} */ other) =>
    inParty(other) !== inParty(character) && other.condition !== "dying" && other.condition !== "down";
  const standing = (state.encounter?.order ?? [])
    .map((id) => state.characters[id])
    .filter(({ id, condition }) => id !== character.id && condition !== "dead")
    .sort((a, b) => Number(foe(b)) - Number(foe(a)));
  if (standing.length === 0) return [];
  const { target } = aimOf(context);
  const asked = standing.slice(0, mostItems(rulebook, "target_odds.attacks"));
  const chances = odds.atEach(`targets ${character.id}`, () => asked.map(({ id }) => attackAt(context, id)));
  return standing.map((each) => {
    const { id, name } = each;
    return { id, name, foe: foe(each), picked: id === target, chance: chances.get(id) };
  });
}

/**
 * @param {Target} target
 * @param {(id: string) => void} aimAt
 * @param {import("../../kit/dom.mjs").Child} [label] Goes before the chance. Without one, there is a gun's sights.
 */
export function targetButton({ id, name, foe, picked, chance }, aimAt, label) {
  const unreachable = OUT_OF_REACH.find((code) => code === chance?.refusal);
  const figure = unreachable ? "—" : chance ? percent(chance.hit, 0.01) : "";
  const said = unreachable ? refusalText(new Refusal(unreachable)) : figure;
  const title = t("fight.target", { name, chance: said });
  return h(
    "button",
    {
      class: ["rc-target", !foe && "rc-ally"],
      key: id,
      "data-target": id,
      "aria-pressed": picked,
      "aria-label": label ? null : title,
      title,
      onclick: () => aimAt(id),
    },
    label ?? sights(),
    h("strong", null, figure),
  );
}

/** @param {Fighter} context */
export function targetsView(context) {
  const { state, rulebook, aimAt } = context;
  const label = (/** @type {Target} */ { id, name }) => {
    const situation = state.characters[id].situation?.map((each) => situationName(each, rulebook)).join(" · ");
    return [h("span", null, name), situation && h("small", null, situation)];
  };
  const buttons = targetsOf(context).map((target) => targetButton(target, aimAt, label(target)));
  return (
    buttons.length > 0 && h("div", { class: "rc-targets", role: "group", "aria-label": t("field.targets") }, buttons)
  );
}

function sights() {
  return svg(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": true },
    svg("circle", { cx: 8, cy: 8, r: 5 }),
    svg("path", { d: "M8 0v5M8 11v5M0 8h5M11 8h5" }),
  );
}
