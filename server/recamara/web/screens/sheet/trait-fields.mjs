/**
 * A sheet's attributes and skills in the editor: a box for each that the game lists, and rows for the table's own. A
 * game may group its attributes, and make each skill of an attribute and a level.
 */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { bounds, textLimit } from "../../kit/forms/limits.mjs";
import { t, term, traitName, word } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { addButton, removeButton, rowsOf } from "./rows.mjs";
import { attributeGroups, groupsAttributes, keyOn, skillList } from "./traits.mjs";

/** @import { Editing, SheetField } from "./fields.mjs" */

/**
 * @typedef {"attributes" | "skills"} Kind
 *
 * @typedef {object} Boxes Those for the traits that are listed.
 * @property {(editing: Editing) => string[]} keys
 * @property {(editing: Editing) => import("../../kit/dom.mjs").Child} draw
 * @property {(editing: Editing, key: string) => number | null} read
 */

/** @type {(editing: Editing, kind: Kind) => Boxes} */
function boxesFor({ draft, rulebook }, kind) {
  if (groupsAttributes(rulebook)) return kind === "skills" ? levelledSkills : groupedAttributes;
  return {
    keys: () => rulebook[kind],
    read: (_, key) => draft.whole(`${kind}.${key}`, bounds(rulebook, `sheet.${kind}`)),
    draw() {
      const listed = kind === "skills" ? byName(rulebook.skills, rulebook).map(([id]) => id) : rulebook.attributes;
      const boxes = listed.map((id) => draft.numberField(`${kind}.${id}`, traitName(id, rulebook)));
      return boxes.length > 0 && h("div", { class: "rc-scores", "data-scores": kind }, boxes);
    },
  };
}

/**
 * @param {Kind} kind
 * @returns {SheetField}
 */
export function traitsField(kind) {
  return {
    initial: (character) =>
      Object.fromEntries(Object.entries(character[kind] ?? {}).map(([trait, score]) => [`${kind}.${trait}`, score])),
    draw: (editing) => draw(editing, kind),
    read: (editing) => read(editing, kind),
  };
}

/**
 * What the sheet can roll, as typed so far.
 * @param {Editing} editing
 */
export function typedTraits(editing) {
  const { draft, rulebook } = editing;
  return /** @type {Kind[]} */ (["skills", "attributes"]).flatMap((kind) => [
    ...boxesFor(editing, kind)
      .keys(editing)
      .filter((id) => draft.text(kind === "skills" && draft.has(`level.${id}`) ? `level.${id}` : `${kind}.${id}`))
      .map((id) => traitName(id, rulebook)),
    ...ownRows(editing, kind)
      .map(({ row }) => row.text("trait_name").trim())
      .filter(Boolean),
  ]);
}

/** @type {(editing: Editing, kind: Kind) => ReturnType<typeof rowsOf<{trait_name: string, score: number}>>} */
function ownRows(editing, kind) {
  const { draft, character } = editing;
  const listed = boxesFor(editing, kind).keys(editing);
  const own = Object.entries(character?.[kind] ?? {}).filter(([trait]) => !listed.includes(trait));
  return rowsOf(draft, kind, new Map(own.map(([trait, score]) => [trait, { trait_name: trait, score }])));
}

/** @type {(editing: Editing, kind: Kind) => HTMLElement} */
function draw(editing, kind) {
  const { draft, rulebook } = editing;
  const rows = ownRows(editing, kind).map(({ key, row }) =>
    h(
      "div",
      { class: "rc-own-trait", key, "data-row": kind },
      row.field("trait_name", t(`editor.${kind}.name`), {
        placeholder: t(`editor.${kind}.name`),
        ...textLimit(rulebook, `sheet.${kind}`),
      }),
      row.numberField("score", t("field.score"), { placeholder: t("field.score") }),
      removeButton(draft, kind, key, t("form.remove", { name: row.text("trait_name") })),
    ),
  );
  const open = kind === "skills" || rulebook.features.includes("open_attributes");
  return draft.group(
    kind,
    t(`field.${kind}`),
    boxesFor(editing, kind).draw(editing),
    rows.length > 0 && h("div", { class: "rc-own-traits" }, rows),
    open && addButton(draft, kind, t(`editor.${kind}.add`)),
  );
}

/** @type {(editing: Editing, kind: Kind) => Record<string, number>} */
function read(editing, kind) {
  const { character, rulebook } = editing;
  const limits = bounds(rulebook, `sheet.${kind}`);
  /** @type {Map<string, number>} */
  const scores = new Map();
  const boxes = boxesFor(editing, kind);
  for (const trait of boxes.keys(editing)) {
    const score = boxes.read(editing, trait);
    if (score !== null) scores.set(trait, score);
  }
  for (const { row } of ownRows(editing, kind)) {
    if (!row.text("trait_name").trim() && !row.text("score").trim()) continue;
    const trait = row.required("trait_name");
    // Two translations of one name that are both on the sheet already are two traits, and stay so.
    const stored = Object.hasOwn(character?.[kind] ?? {}, trait);
    const same = (/** @type {string} */ other) =>
      fold(other) === fold(trait) || (!stored && keyOn(other, [trait], rulebook) === trait);
    if ([...scores.keys()].some(same)) row.refuse("trait_name", "duplicate");
    scores.set(trait, row.whole("score", limits) ?? row.refuse("score", "blank"));
  }
  return Object.fromEntries(scores);
}

/** @type {Boxes} */
const groupedAttributes = {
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
const levelledSkills = {
  keys: (editing) => offered(editing).flatMap(({ skills }) => skills),
  read(editing, key) {
    const { draft, rulebook } = editing;
    const limits = bounds(rulebook, "sheet.skills");
    if (!draft.has(`level.${key}`) && draft.whole(`skills.${key}`, limits) === null) return null;
    const attribute = offered(editing).find(({ skills }) => skills.includes(key))?.attribute ?? "";
    if (draft.has(`level.${key}`) && draft.whole(`level.${key}`, limits) !== null) {
      draft.whole(`attributes.${attribute}`) ?? draft.refuse(`attributes.${attribute}`, "blank");
    }
    return totalOf(editing, attribute, key);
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
  const totals = skills.map((skill) => totalOf(editing, attribute, skill));
  const rows = skills.map((skill, place) => levelRow(editing, skill, base, totals[place]));
  const active = skills.map(
    (skill, place) => totals[place] !== null && `${traitName(skill, rulebook)} ${totals[place]}`,
  );
  const title = [traitName(attribute, rulebook), base].filter((part) => part !== null).join(" ");
  return foldView(`skills of ${attribute}`, title, rows, { active });
}

/**
 * The total that was typed, or else the attribute as typed plus the level: the one typed, or the one that it had.
 * @type {(editing: Editing, attribute: string, skill: string) => number | null}
 */
function totalOf({ draft, character }, attribute, skill) {
  const base = legible(() => draft.whole(`attributes.${attribute}`));
  if (draft.has(`level.${skill}`)) {
    const level = legible(() => draft.whole(`level.${skill}`));
    return base === null || level === null ? null : base + level;
  }
  const [total, formerBase] = [legible(() => draft.whole(`skills.${skill}`)), character?.attributes?.[attribute]];
  if (draft.has(`skills.${skill}`) || total === null || base === null || formerBase === undefined) return total;
  return base + total - formerBase;
}

/**
 * Whichever of its two boxes was typed in last gives the other.
 * @type {(editing: Editing, skill: string, base: number | null, total: number | null) => HTMLElement}
 */
function levelRow({ draft, rulebook }, skill, base, total) {
  const [levelBox, totalBox] = /** @type {const} */ ([`level.${skill}`, `skills.${skill}`]);
  const name = traitName(skill, rulebook);
  const given = !draft.has(totalBox) && { ".value": String(total ?? "") };
  const oninput = (/** @type {import("../../kit/dom.mjs").EventAt<HTMLElement>} */ { target }) => {
    draft.forget(target.getAttribute("name") === levelBox ? totalBox : levelBox);
    draft.changed();
  };
  return h(
    "div",
    { class: "rc-level-row", key: skill, oninput },
    h("span", { "aria-hidden": "true" }, name),
    draft.numberField(levelBox, t("editor.level_of", { skill: name }), {
      placeholder: t("editor.level"),
      value: base === null || total === null ? "" : String(total - base),
      disabled: base === null,
    }),
    draft.numberField(totalBox, name, { placeholder: t("editor.total"), ...given }),
  );
}

/**
 * Null for a box that cannot be read yet. Saving says what is wrong with it.
 * @param {() => number | null} read
 */
export function legible(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
