/** A sheet's attributes and skills: a box for each that the game lists, and rows for the table's own. */

import { h } from "../../kit/dom.mjs";
import { bounds, textLimit } from "../../kit/forms/limits.mjs";
import { t, traitName } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { groupedAttributes, levelledSkills } from "./grouped-traits.mjs";
import { groupsAttributes, keyOn } from "./listed-traits.mjs";
import { addButton, removeButton, rowsOf } from "./rows.mjs";

/**
 * @typedef {import("./fields.mjs").Editing} Editing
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
 * @returns {import("./fields.mjs").SheetField}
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
      .filter((id) => draft.text(`${kind}.${id}`))
      .map((id) => traitName(id, rulebook)),
    ...ownRows(editing, kind)
      .map(({ row }) => row.text("trait_name").trim())
      .filter(Boolean),
  ]);
}

/** @type {(editing: Editing, kind: Kind) => ReturnType<typeof rowsOf>} */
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
