/** The wizard's screens, in order: attributes, profession, skills, extra points, talents and the last details. */

import { h, lazy } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { labelled, language, t, term, traitName } from "../../kit/i18n.mjs";
import { portraitField, portraitUploaded } from "../../kit/pictures/picker.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { rollName } from "../cards/narration.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { partView, pickedOf, poolView, sharesOf, strideView, talentsChooser, total } from "../sheet/choosers.mjs";
import { moneyText, wholeSheet } from "../sheet/dossier.mjs";
import { aboutTrait } from "../sheet/traits.mjs";
import { pickedWeapons, weaponsChooser } from "./first-weapons.mjs";

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<import("../sheet/choosers.mjs").ChoiceFields & Record<"profession" | "name" | "portrait", string> & {weapons: string[]}>} Draft
 *
 * @typedef {object} Making
 * @property {Wire.CreationView} creation
 * @property {Wire.CreationOffer} offer
 * @property {Draft} draft What has been chosen on the screens, sent or not.
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 *
 * @typedef {object} Screen
 * @property {import("../../kit/dom.mjs").Child} body
 * @property {string} [action] The main button's label, if not simply to go on.
 * @property {Pick<Wire.CompleteCreation, "profession" | "skills" | "points" | "talents">} [chosen] So far, finished or not.
 * @property {boolean} [unfinished] Something is still to be chosen.
 * @property {() => Promise<Wire.AnyCommand> | Wire.AnyCommand} [command] Without one, there is nothing new to send.
 */

/**
 * Whether a step has been taken already with this same answer, so that looking back at it undoes nothing.
 * @type {(creation: Wire.CreationView, step: Wire.CreationView["step"], sent: object, chosen: object) => boolean}
 */
export function answered(creation, step, sent, chosen) {
  const text = (/** @type {object} */ answer) => JSON.stringify(Object.entries(answer).sort());
  return creation.step !== step && text(sent) === text(chosen);
}

const MONEY = ["savings", "goods", "salary"];

/**
 * A line for each: what it was for, the faces, what the game did to them, and the figure.
 * @param {Wire.CreationRoll[]} rolls
 * @param {Wire.RulebookResult} rulebook
 */
function throwsView(rolls, rulebook) {
  /** @type {(roll: Wire.CreationRoll, index: number) => HTMLElement} */
  const line = ({ of, faces, then, value }, index) =>
    h(
      "li",
      { key: `${of} ${faces}`, "data-of": of, vars: { "--rc-order": index } },
      h("span", { class: "rc-thrown-for" }, rollName(of, rulebook)),
      h(
        "span",
        { class: "rc-thrown-dice" },
        faces.map((face) => [h("span", { class: "rc-die" }, face), " "]),
        h("span", { class: "rc-muted" }, then),
      ),
      " ",
      h("strong", null, MONEY.includes(of) ? moneyText(value, rulebook) : value),
    );
  return h("ul", { class: "rc-throws" }, rolls.map(line));
}

/** @type {(making: Making) => Screen} */
export function attributesScreen({ creation, rulebook }) {
  const rolls = (creation.rolls ?? []).filter(({ of }) => rulebook.attributes.includes(of));
  return { body: throwsView(rolls, rulebook) };
}

/** @type {(making: Making) => Screen} */
export function professionScreen({ creation, offer: { professions = [] }, draft, rulebook }) {
  const name = (/** @type {string} */ id) => term("profession", id, rulebook);
  const profession = draft.text("profession");
  const barred = rulebook.professions.length - professions.length;

  /** @param {Wire.ProfessionView} each */
  function card({ id, groups: [main, ...others], talents, salary }) {
    const chosen = id === profession;
    const pay = Number(salary) ? moneyText(Number(salary), rulebook) : salary;
    return h(
      "button",
      {
        class: "rc-profession",
        key: id,
        "data-profession": id,
        "aria-pressed": chosen,
        onclick: () => draft.set("profession", id),
      },
      h("strong", null, name(id)),
      h("span", null, skillsText(main, rulebook)),
      chosen && [
        others.map((group) =>
          h("small", null, labelled(term("skill_group", group.id, rulebook), skillsText(group, rulebook))),
        ),
        h("small", null, labelled(t("field.talents"), String(talents)), " · ", labelled(t("field.salary"), pay)),
      ],
    );
  }

  const sorted = professions.toSorted((one, other) => name(one.id).localeCompare(name(other.id), language()));
  return {
    body: [
      h("div", { class: "rc-professions" }, sorted.map(card)),
      barred > 0 && h("p", { class: "rc-hint" }, t("creation.barred", { count: barred })),
    ],
    action: profession ? t("creation.become", { profession: name(profession) }) : undefined,
    chosen: profession ? { profession } : {},
    unfinished: !profession,
    command: () => ({ type: "choose_profession", user: creation.id, profession }),
  };
}

/** @type {(group: Wire.SkillGroup, rulebook: Wire.RulebookResult) => string} */
function skillsText({ skills, size }, rulebook) {
  const electives = size > skills.length ? [t("creation.electives", { count: size - skills.length })] : [];
  return [...skills.map((skill) => traitName(skill, rulebook)), ...electives].join(", ");
}

/** @type {(making: Making) => Screen} */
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

/** @type {(making: Making) => Screen} */
export function pointsScreen({ creation, offer: { pools = [] }, draft, rulebook }) {
  const { id: user, placed = {}, spent = {} } = creation;
  const points = Object.fromEntries(pools.map(({ id, skills }) => [id, sharesOf(draft, id, skills)]));
  const score = (/** @type {string} */ skill) =>
    pools.reduce((sum, { id }) => sum + (points[id][skill] ?? 0), placed[skill] ?? 0);
  const unspent = pools.reduce((sum, pool) => sum + pool.points - total(points[pool.id]), 0);

  /** @param {Wire.PointPool} pool */
  function view(pool) {
    const title = t("creation.pool", { count: pool.points, attribute: traitName(pool.id, rulebook) });
    const listsAll = pool.skills.length < rulebook.skills.length;
    const known = (/** @type {string} */ skill) => listsAll || skill in placed;
    return poolView(draft, { ...pool, title, traits: pool.skills, score, known }, rulebook);
  }

  const same = pools.every(({ id }) => answered(creation, "points", spent[id] ?? {}, points[id]));
  return {
    body: [strideView(draft), pools.map(view)],
    action: unspent > 0 ? t("creation.give_up", { count: unspent }) : undefined,
    chosen: { points },
    command: same ? undefined : () => ({ type: "spend_points", user, points }),
  };
}

/** @type {(making: Making) => Screen} */
export function talentsScreen({ creation, offer, draft, rulebook }) {
  const on = /** @type {Wire.TalentOffer} */ (offer.talents);
  const talents = pickedOf(draft, on);
  return {
    body: talentsChooser(draft, on, rulebook),
    chosen: { talents },
    unfinished: talents.length !== on.picks,
    command: answered(creation, "talents", creation.picked ?? [], talents)
      ? undefined
      : () => ({ type: "pick_talents", user: creation.id, talents }),
  };
}

const LINES = /** @type {const} */ (["age", "nationality", "home_town"]);
const PASSAGES = /** @type {const} */ (["description", "virtues", "vices", "contacts", "biography"]);

/**
 * What its boxes hold until they are changed.
 * @param {Wire.SheetChanges} sheet
 */
export function detailsOf({ name, portrait, dossier, weapons = [] }) {
  const parts = Object.entries(dossier ?? {}).map(([part, value]) => [`dossier.${part}`, value]);
  return { name, portrait, weapons: weapons.map((weapon) => weapon.name), ...Object.fromEntries(parts) };
}

/** @type {(making: Making) => Screen} */
export function detailsScreen(making) {
  const { creation, offer, draft, rulebook } = making;
  const earlier = [...rulebook.attributes, ...(offer.groups ?? []).map(({ id }) => id)];
  const lastDice = (creation.rolls ?? []).filter(({ of }) => !earlier.includes(of));
  /** @type {(part: (typeof LINES | typeof PASSAGES)[number], rows?: number) => HTMLElement} */
  const box = (part, rows) =>
    draft.field(`dossier.${part}`, t(`field.${part}`), { rows, ...textLimit(rulebook, `dossier.${part}`) });
  return {
    body: [
      h(
        "div",
        { class: "rc-naming" },
        portraitField(draft),
        draft.field("name", t("field.name"), { autocapitalize: "words", ...textLimit(rulebook, "sheet.name") }),
      ),
      weaponsChooser(making),
      foldView("particulars", t("creation.particulars"), [
        h(
          "div",
          { class: "rc-fields" },
          LINES.map((part) => box(part)),
        ),
        PASSAGES.map((part) => box(part, 2)),
      ]),
      throwsView(lastDice, rulebook),
      proofView(creation, rulebook, pickedWeapons(making)),
    ],
    action: t("creation.submit"),
    async command() {
      await portraitUploaded(draft);
      const dossier = Object.fromEntries([...LINES, ...PASSAGES].map((part) => [part, draft.text(`dossier.${part}`)]));
      const sheet = { name: draft.required("name"), portrait: draft.text("portrait") || null, dossier };
      return { type: "submit_creation", user: creation.id, sheet: { ...sheet, weapons: pickedWeapons(making) } };
    },
  };
}

/**
 * The sheet as it stands.
 * @type {(creation: Wire.CreationView, rulebook: Wire.RulebookResult, weapons?: Wire.WeaponSheet[]) => HTMLElement}
 */
export function proofView({ sheet }, rulebook, weapons = sheet.weapons ?? []) {
  return lazy(h("div", { class: "rc-proof" }), [sheet, rulebook, language(), ...weapons], () =>
    wholeSheet({ name: "", ...sheet, weapons }, rulebook),
  );
}
