/** The boxes of a game that groups its attributes, and makes each skill of an attribute and a level. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { t, term, traitName, word } from "../../kit/i18n.mjs";
import { foldView } from "../rolls/roll-fields.mjs";
import { attributeGroups, keyOn, skillList } from "./listed-traits.mjs";

/**
 * @typedef {import("./fields.mjs").Editing} Editing
 * @typedef {import("./trait-fields.mjs").Boxes} Boxes
 */

/** @type {Boxes} */
export const groupedAttributes = {
  keys: (editing) => [...new Set([...groupsOf(editing).flatMap(([, keys]) => keys), ...editing.rulebook.attributes])],
  read: ({ draft, rulebook }, key) => draft.whole(`attributes.${key}`, bounds(rulebook, "sheet.attributes")),
  draw(editing) {
    const { draft, rulebook } = editing;
    const box = (/** @type {string} */ key) => draft.numberField(`attributes.${key}`, traitName(key, rulebook));
    const groups = groupsOf(editing);
    const loose = rulebook.attributes.filter((key) => !groups.some(([, keys]) => keys.includes(key)));
    /** @type {(group: string, title: string, keys: string[]) => HTMLElement} */
    const column = (group, title, keys) =>
      h(
        "div",
        { class: "rc-scores", key: group, "data-scores": "attributes", role: "group", "aria-label": title },
        h("span", { class: "rc-notes", "aria-hidden": "true" }, title),
        keys.map(box),
      );
    return h(
      "div",
      { class: "rc-attribute-groups" },
      groups.map(([group, keys]) => column(group, term("attribute_group", group, rulebook), keys)),
      loose.length > 0 && column("", t("editor.other_attributes"), loose),
    );
  },
};

/** @type {Boxes} */
export const levelledSkills = {
  keys: (editing) => offered(editing).flatMap(({ skills }) => skills),
  read(editing, key) {
    const { draft, rulebook } = editing;
    const limits = bounds(rulebook, "sheet.skills");
    if (!draft.has(`level.${key}`)) return draft.whole(`skills.${key}`, limits);
    const level = draft.whole(`level.${key}`, limits);
    const attribute = `attributes.${offered(editing).find(({ skills }) => skills.includes(key))?.attribute}`;
    return level === null ? null : level + (draft.whole(attribute) ?? draft.refuse(attribute, "blank"));
  },
  draw: (editing) => [
    hintView(`${t("editor.levels")} ${word("hint.skills", editing.rulebook)}`),
    h(
      "div",
      { class: "rc-skill-folds" },
      offered(editing).map(({ attribute, skills }) => skillsFold(editing, attribute, skills)),
    ),
  ],
};

/**
 * The hit points that the game's rule gives for what is typed so far, the usual figure first.
 * @param {Editing} editing
 */
export function suggestedHitPoints(editing) {
  const { draft, rulebook, character } = editing;
  if (!rulebook.hit_points) return [];
  const { attribute, times } = rulebook.hit_points;
  const key = keyOn(attribute, Object.keys(character?.attributes ?? {}), rulebook);
  const value = legible(() => draft.whole(`attributes.${key}`)) ?? 0;
  return value > 0 ? times.map((each) => each * value) : [];
}

/** @param {Editing} editing */
function groupsOf({ character, rulebook }) {
  return attributeGroups(Object.keys(character?.attributes ?? {}), rulebook);
}

/**
 * The table's skill list, in this sheet's own keys.
 * @param {Editing} editing
 */
function offered(editing) {
  const { character, rulebook } = editing;
  const [attributes, skills] = [character?.attributes, character?.skills].map((traits) => Object.keys(traits ?? {}));
  return Object.entries(skillList(editing))
    .filter(([, listed]) => listed.length > 0)
    .map(([attribute, listed]) => ({
      attribute: keyOn(attribute, attributes, rulebook),
      skills: listed.map((skill) => keyOn(skill, skills, rulebook)),
    }));
}

/** @type {(editing: Editing, attribute: string, skills: string[]) => HTMLElement} */
function skillsFold(editing, attribute, skills) {
  const { draft, rulebook } = editing;
  const base = legible(() => draft.whole(`attributes.${attribute}`));
  const totals = skills.map((skill) => (draft.has(`level.${skill}`) ? sum(base, draft, skill) : typed(draft, skill)));
  const rows = skills.map((skill, place) => levelRow(editing, skill, base, totals[place]));
  const active = skills.map(
    (skill, place) => totals[place] !== null && `${traitName(skill, rulebook)} ${totals[place]}`,
  );
  const title = [traitName(attribute, rulebook), base].filter((part) => part !== null).join(" ");
  return foldView(`skills of ${attribute}`, title, rows, { active });
}

/** @type {(draft: Editing["draft"], skill: string) => number | null} */
const typed = (draft, skill) => legible(() => draft.whole(`skills.${skill}`));

/** @type {(base: number | null, draft: Editing["draft"], skill: string) => number | null} */
function sum(base, draft, skill) {
  const level = legible(() => draft.whole(`level.${skill}`));
  return base === null || level === null ? null : base + level;
}

/**
 * Whichever of its two boxes was typed in last gives the other.
 * @type {(editing: Editing, skill: string, base: number | null, total: number | null) => HTMLElement}
 */
function levelRow({ draft, rulebook }, skill, base, total) {
  const [levelBox, totalBox, name] = [`level.${skill}`, `skills.${skill}`, traitName(skill, rulebook)];
  if (draft.has(levelBox)) draft.initial[totalBox] = total ?? "";
  else draft.initial[levelBox] = base === null || total === null ? "" : total - base;
  const oninput = (/** @type {any} */ { target }) => {
    draft.forget(target.name === levelBox ? totalBox : levelBox);
    draft.changed();
  };
  return h(
    "div",
    { class: "rc-level-row", key: skill, oninput },
    h("span", { "aria-hidden": "true" }, name),
    draft.numberField(levelBox, t("editor.level_of", { skill: name }), {
      placeholder: t("editor.level"),
      disabled: base === null,
    }),
    draft.numberField(totalBox, name, { placeholder: t("editor.total") }),
  );
}

/**
 * Null for a box that cannot be read yet. Saving says what is wrong with it.
 * @param {() => number | null} read
 */
function legible(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
