/** A sheet's weapons, typed in, or copied from the armoury or another sheet. */

import { h } from "../dom.mjs";
import { hintView, option } from "../forms/form-state.mjs";
import { bounds, textLimit } from "../forms/limits.mjs";
import { formulaText, language, t, term, traitName, word } from "../i18n.mjs";
import { fold } from "../text.mjs";
import { addButton, addRow, removeButton, rowsOf } from "./rows.mjs";
import { weaponSheetOf } from "./sheet-of.mjs";
import { typedTraits } from "./traits.mjs";

/**
 * @typedef {import("./fields.mjs").Editing} Editing
 * @typedef {import("../forms/form-state.mjs").FormState} FormState
 * @typedef {Pick<Editing, "state" | "rulebook">} Table
 */

const BURSTS = /** @type {const} */ (["short", "medium", "full"]);

/** @type {import("./fields.mjs").SheetField} */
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

/** @param {Editing} editing */
export function weaponRows({ draft, character, rulebook }) {
  const carried = character?.weapons ?? [];
  return rowsOf(
    draft,
    "weapons",
    new Map(carried.map((weapon) => [weapon.id, boxesOf(weaponSheetOf(weapon), rulebook)])),
  );
}

/** @type {(weapon: Wire.WeaponSheet, rulebook: Wire.RulebookResult) => Record<string, unknown>} */
export function boxesOf({ id: _, bursts, damage, trait, ...figures }, rulebook) {
  return { ...figures, ...bursts, damage: formulaText(damage, rulebook), trait: trait && traitName(trait, rulebook) };
}

/** @type {(editing: Editing, key: string, row: FormState) => HTMLElement} */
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
 * @type {(table: Table, row: FormState, suggestions: string[]) => HTMLElement}
 */
export function weaponBoxes({ rulebook, state }, row, suggestions) {
  const limit = (/** @type {string} */ name) => textLimit(rulebook, `weapon_sheet.${name}`);
  return h(
    "div",
    { class: "rc-weapon-fields" },
    row.field("name", t("field.weapon"), limit("name")),
    row.field("damage", t("field.damage"), limit("damage")),
    row.field("trait", t("field.skill"), { placeholder: t("editor.usual"), suggestions, ...limit("trait") }),
    row.numberField("capacity", t("field.capacity")),
    Object.keys(rulebook.bands).length > 0 && [
      row.numberField("point_blank", t("editor.point_blank"), { inputmode: null }),
      row.numberField("range", t("editor.range"), { inputmode: null }),
      state.settings.extras?.includes("bursts") &&
        BURSTS.map((burst) => row.numberField(burst, term("burst", burst, rulebook))),
    ],
  );
}

/** @type {(table: Table, id: string | null, row: FormState) => Wire.WeaponSheet} */
export function readWeapon({ rulebook }, id, row) {
  // A distance with a unit, such as "50 ft", is the server's to read.
  const distance = (/** @type {string} */ name) =>
    /[\p{L}'’]/u.test(row.text(name))
      ? row.text(name).trim()
      : row.number(name, bounds(rulebook, `weapon_sheet.${name}`));
  const bursts = BURSTS.map((burst) => [burst, row.whole(burst, bounds(rulebook, "weapon_sheet.bursts"))]);
  return {
    id,
    name: row.required("name"),
    damage: row.required("damage"),
    trait: row.text("trait").trim() || null,
    capacity: row.whole("capacity", bounds(rulebook, "weapon_sheet.capacity")),
    point_blank: distance("point_blank"),
    range: distance("range"),
    bursts: Object.fromEntries(bursts.filter(([, rounds]) => rounds !== null)),
  };
}

/** @param {Editing} editing */
function reuseView({ draft, state, rulebook }) {
  const stocked = Object.values(state.armoury ?? {}).map(({ weapon }) => weapon);
  const inStock = new Set(stocked.map(({ name }) => fold(name)));
  const carried = Object.values(state.characters)
    .flatMap(({ weapons = [] }) => weapons.filter(({ name, damage }) => damage && !inStock.has(fold(name))))
    .map(weaponSheetOf);
  /** @type {(label: string, weapons: Wire.WeaponSheet[]) => import("../dom.mjs").Child} */
  const group = (label, weapons) => {
    const distinct = new Map(weapons.map((weapon) => [JSON.stringify(boxesOf(weapon, rulebook)), weapon]));
    const options = [...distinct]
      .sort(([, one], [, other]) => one.name.localeCompare(other.name, language()))
      .map(([boxes, { name, damage }]) => option([boxes, `${name} (${formulaText(damage, rulebook)})`]));
    return options.length > 0 && h("optgroup", { label, key: label }, options);
  };
  const onchange = (/** @type {any} */ { currentTarget }) =>
    addRow(draft, "weapons", currentTarget, JSON.parse(currentTarget.value));
  const label = t("editor.reuse");
  return (
    stocked.length + carried.length > 0 &&
    h(
      "select",
      { class: "rc-small", name: "reuse", "aria-label": label, ".value": "", onchange },
      option(["", label]),
      group(t("armoury.title"), stocked),
      group(t("editor.other_sheets"), carried),
    )
  );
}
