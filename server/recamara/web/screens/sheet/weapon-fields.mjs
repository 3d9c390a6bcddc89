/** A sheet's weapons, typed in, or copied from the armoury or another sheet. */

import { h } from "../../kit/dom.mjs";
import { asMenu } from "../../kit/forms/choosing.mjs";
import { hintView, option } from "../../kit/forms/form-state.mjs";
import { bounds, textLimit } from "../../kit/forms/limits.mjs";
import { numberText } from "../../kit/forms/numbers.mjs";
import { formulaText, language, t, term, traitName, word } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { addButton, addRow, removeButton, rowsOf } from "./rows.mjs";
import { weaponSheetOf } from "./sheet-of.mjs";
import { typedTraits } from "./trait-fields.mjs";

/** @import { Editing, SheetField } from "./fields.mjs" */

/**
 * @typedef {Record<Exclude<keyof Wire.WeaponSheet, "id" | "bursts"> | "formula" | (typeof BURSTS)[number], string | number>} WeaponFields
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<WeaponFields>} WeaponRow
 * @typedef {Pick<Editing, "state" | "rulebook">} Table
 */

const BURSTS = /** @type {const} */ (["short", "medium", "full"]);
const DEALS = /** @type {const} */ (["blows", "wounds"]);
/** Between one distance and the next: a comma with no space after it is a decimal one, and a word is a unit. */
const BETWEEN_EDGES = /\s*[/;-]\s*|,\s+|\s+(?=\d)/;

/** @type {SheetField} */
export const weaponsField = {
  draw(editing) {
    const { draft, rulebook } = editing;
    const rows = weaponRows(editing).map(({ key, row }) => rowView(editing, key, row));
    return draft.group(
      "weapons",
      t("field.weapons"),
      rows,
      rows.length > 0 && hintView(word("hint.damage", rulebook)),
      h("div", { class: "rc-row" }, addButton(draft, "weapons", t("editor.add_weapon")), reuseView(editing)),
    );
  },
  read: (editing) => weaponRows(editing).map(({ key, row }) => readWeapon(editing, key, row)),
};

/** @type {(editing: Editing) => {key: string, row: WeaponRow}[]} */
export function weaponRows({ draft, character, rulebook }) {
  const carried = character?.weapons ?? [];
  return rowsOf(
    draft,
    "weapons",
    new Map(carried.map((weapon) => [weapon.id, boxesOf(weaponSheetOf(weapon), rulebook)])),
  );
}

/** @type {(weapon: Wire.WeaponSheet, rulebook: Wire.RulebookResult) => WeaponRow["initial"]} */
export function boxesOf({ id: _, bursts, damage, trait, range_edges = [], ...figures }, rulebook) {
  return {
    ...figures,
    ...bursts,
    formula: damage,
    damage: formulaText(damage, rulebook),
    trait: trait && traitName(trait, rulebook),
    range_edges: range_edges.map((edge) => (typeof edge === "number" ? numberText(edge) : edge)).join(" / "),
  };
}

/** @type {(editing: Editing, key: string, row: WeaponRow) => HTMLElement} */
function rowView(editing, key, row) {
  return h(
    "div",
    { class: "rc-weapon-row", key, "data-row": "weapons" },
    weaponBoxes(editing, row, typedTraits(editing)),
    removeButton(editing.draft, "weapons", key, t("editor.remove_weapon")),
  );
}

/**
 * A box that this table has no use for is not drawn, but what it holds is kept.
 * @type {(table: Table, row: WeaponRow, suggestions: string[]) => HTMLElement}
 */
export function weaponBoxes({ rulebook, state }, row, suggestions) {
  const limit = (/** @type {"name" | "damage" | "trait"} */ name) => textLimit(rulebook, `weapon_sheet.${name}`);
  return h(
    "div",
    { class: "rc-weapon-fields" },
    row.field("name", t("field.weapon"), limit("name")),
    row.field("damage", t("field.damage"), { suggestions: namedDice(rulebook), ...limit("damage") }),
    row.field("trait", t("field.skill"), { placeholder: t("editor.usual"), suggestions, ...limit("trait") }),
    row.numberField("capacity", t("field.capacity")),
    Object.keys(rulebook.bands).length > 0 && [
      row.numberField("point_blank", t("editor.point_blank"), { inputmode: null }),
      row.numberField("range", t("editor.range"), { inputmode: null }),
      state.settings.extras?.includes("bursts") &&
        BURSTS.map((burst) => row.numberField(burst, term("burst", burst, rulebook))),
    ],
    rulebook.features.includes("rate_of_fire") &&
      state.settings.extras?.includes("bursts") &&
      row.numberField("rate_of_fire", t("field.rate_of_fire"), { placeholder: "1" }),
    state.settings.extras?.includes("located_wounds") &&
      row.select("deals", t("field.deals"), [
        ["", t("common.automatic")],
        ...DEALS.map((each) => /** @type {[string, string]} */ ([each, term("deals", each, rulebook)])),
      ]),
    Boolean(rulebook.range_presets.length) &&
      row.field("range_edges", t("field.range_edges"), { placeholder: word("hint.range_edges", rulebook) }),
  );
}

/**
 * The dice of an attack that damage may be read from, as the game calls them.
 * @param {Wire.RulebookResult} rulebook
 */
function namedDice(rulebook) {
  const keys = Object.keys(rulebook.words.en ?? {}).filter((key) => key.startsWith("formula."));
  return keys.length > 0 ? [...new Set(keys.map((key) => word(key, rulebook)))] : undefined;
}

/** @type {(table: Table, id: string | null, row: WeaponRow) => Wire.WeaponSheet} */
export function readWeapon({ rulebook }, id, row) {
  // A distance with a unit, such as "50 ft", is the server's to read.
  const distance = (/** @type {"point_blank" | "range"} */ name) =>
    /[\p{L}'’]/u.test(row.text(name))
      ? row.text(name).trim()
      : row.number(name, bounds(rulebook, `weapon_sheet.${name}`));
  const bursts = BURSTS.map((burst) => [burst, row.whole(burst, bounds(rulebook, "weapon_sheet.bursts"))]);
  return {
    id,
    name: row.required("name"),
    // One that is left alone keeps its own spelling, and not the reader's.
    damage: (!row.has("damage") && row.text("formula")) || row.required("damage"),
    trait: row.text("trait").trim() || null,
    capacity: row.whole("capacity", bounds(rulebook, "weapon_sheet.capacity")),
    point_blank: distance("point_blank"),
    range: distance("range"),
    bursts: Object.fromEntries(bursts.filter(([, rounds]) => rounds !== null)),
    rate_of_fire: row.whole("rate_of_fire", bounds(rulebook, "weapon_sheet.rate_of_fire")),
    range_edges: readEdges(row, rulebook),
    deals: DEALS.find((each) => each === row.text("deals")) ?? null,
  };
}

/** @type {(row: WeaponRow, rulebook: Wire.RulebookResult) => string[]} */
function readEdges(row, { range_presets = [] }) {
  const edges = row.text("range_edges").trim().split(BETWEEN_EDGES).filter(Boolean);
  return edges.length === 0 || edges.length === range_presets.length ? edges : row.refuse("range_edges", "conflict");
}

/** @param {Editing} editing */
function reuseView({ draft, state, rulebook }) {
  const stock = Object.values(state.armoury ?? {});
  const stocked = (/** @type {boolean} */ madeUp) =>
    stock.filter(({ made_up = false }) => made_up === madeUp).map(({ weapon }) => weapon);
  const inStock = new Set(stock.map(({ weapon }) => fold(weapon.name)));
  const carried = Object.values(state.characters)
    .flatMap(({ weapons = [] }) => weapons.filter(({ name, damage }) => damage && !inStock.has(fold(name))))
    .map(weaponSheetOf);
  /** @type {(label: string, weapons: Wire.WeaponSheet[]) => import("../../kit/dom.mjs").Child} */
  const group = (label, weapons) => {
    const distinct = new Map(weapons.map((weapon) => [JSON.stringify(boxesOf(weapon, rulebook)), weapon]));
    const options = [...distinct]
      .sort(([, one], [, other]) => one.name.localeCompare(other.name, language()))
      .map(([boxes, { name, damage }]) => option([boxes, `${name} (${formulaText(damage, rulebook)})`]));
    return options.length > 0 && h("optgroup", { label, key: label }, options);
  };
  const adding = asMenu((boxes, list) => addRow(draft, "weapons", list, JSON.parse(boxes)));
  const label = t("editor.reuse");
  return (
    stock.length + carried.length > 0 &&
    h(
      "select",
      { class: "rc-small", name: "reuse", "aria-label": label, ...adding },
      option(["", label]),
      group(t("armoury.title"), stocked(false)),
      group(t("editor.made_up_weapons"), stocked(true)),
      group(t("editor.other_sheets"), carried),
    )
  );
}
