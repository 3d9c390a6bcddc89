/** Placing the rolled values: one is in hand, the highest unless another is picked, and a tap gives it to a skill. */

import { h } from "../../kit/dom.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { partView, sharesOf } from "../sheet/choosers.mjs";
import { aboutTrait } from "../sheet/traits.mjs";
import { answered } from "./screen.mjs";

/** @typedef {import("./screen.mjs").Making} Making */

/** @type {(making: Making) => import("./screen.mjs").Screen} */
export function placingScreen(making) {
  const { creation, offer, draft } = making;
  const groups = offer.groups ?? [];
  const skills = sharesOf(draft, "placed", groups.flatMap(everySkill));
  return {
    body: groups.map((group) => groupView(making, group)),
    chosen: { skills },
    unfinished: groups.some((group) => unplaced(making, group).length > 0),
    command: answered(creation, "skills", creation.placed ?? {}, skills)
      ? undefined
      : () => ({ type: "place_skills", user: creation.id, skills }),
  };
}

/** @param {Wire.SkillGroup} group */
const everySkill = ({ skills, elective = [] }) => [...skills, ...elective];

/**
 * Highest first.
 * @type {(making: Making, group: Wire.SkillGroup) => Wire.CreationRoll[]}
 */
function rollsFor({ creation }, group) {
  return (creation.rolls ?? []).filter(({ of }) => of === group.id).sort((a, b) => b.value - a.value);
}

/** @type {(making: Making, group: Wire.SkillGroup) => Wire.CreationRoll[]} */
function unplaced(making, group) {
  const rolls = rollsFor(making, group);
  for (const placed of Object.values(sharesOf(making.draft, "placed", everySkill(group)))) {
    const index = rolls.findIndex(({ value }) => value === placed);
    if (index >= 0) rolls.splice(index, 1);
  }
  return rolls;
}

/** @type {(making: Making, group: Wire.SkillGroup) => HTMLElement} */
function groupView(making, group) {
  const { draft, rulebook } = making;
  const { id, skills, size, elective = [] } = group;
  const left = unplaced(making, group);
  const inHand = left.find(({ value }) => String(value) === draft.text(`hand.${id}`)) ?? left[0];
  const electivesLeft = size - skills.length - Object.keys(sharesOf(draft, "placed", elective)).length;

  /**
   * One that has been placed keeps its room, so that the skills do not move under the finger.
   * @param {Wire.CreationRoll} roll
   */
  function chip(roll) {
    const onclick = () => draft.set(`hand.${id}`, String(roll.value));
    return h(
      "button",
      {
        class: "rc-rolled",
        "data-value": roll.value,
        "aria-pressed": roll === inHand,
        disabled: !left.includes(roll),
        onclick,
      },
      h("strong", null, roll.value),
      " ",
      h("small", null, roll.faces.join("+"), roll.then),
    );
  }

  /** @param {import("../../kit/forms/form-state.mjs").Option} option */
  function slot([skill, name]) {
    const value = draft.text(`placed.${skill}`);
    const onclick = () => {
      draft.forget(`hand.${id}`);
      draft.set(`placed.${skill}`, value ? "" : String(inHand.value));
    };
    const disabled = !value && (!inHand || (elective.includes(skill) && electivesLeft === 0));
    const title = aboutTrait(skill, rulebook) || null;
    return h(
      "button",
      { class: ["rc-placing", value && "rc-chosen"], key: skill, "data-trait": skill, title, disabled, onclick },
      h("span", null, name),
      " ",
      h("strong", null, value),
    );
  }

  const slots = (/** @type {string[]} */ some) =>
    some.length > 0 && h("div", { class: "rc-trait-choices" }, byName(some, rulebook).map(slot));
  const hand = h("div", { class: "rc-hand" }, rollsFor(making, group).map(chip));
  return partView(id, term("skill_group", id, rulebook), hand, [
    slots(skills),
    elective.length > 0 && h("p", { class: "rc-hint" }, t("creation.electives_here", { count: size - skills.length })),
    slots(elective),
  ]);
}
