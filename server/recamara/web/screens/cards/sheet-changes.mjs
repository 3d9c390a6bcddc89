/** In words: what has changed on a sheet, what an import left out, and what would not work in a fight. */

import { numberText } from "../../kit/forms/numbers.mjs";
import { counterName, formulaText, labelled, t, talentName, term, traitName } from "../../kit/i18n.mjs";

/** @typedef {import("../../kit/i18n.mjs").Words | null} Words */

/** Ids mean nothing to a reader, and notes may run to pages. */
const UNSHOWN = ["owners", "actor_uuid", "notes", "gm_notes", "description", "contacts", "biography", "portrait"];

/** @type {(change: Wire.FieldChange, rulebook: Words) => string} */
export function changeText(change, rulebook) {
  const { field, part, before, after } = change;
  const label = changeLabel(change, rulebook);
  if (field === "hidden") return labelled(label, t(after === "True" ? "common.yes" : "common.no"));
  if (UNSHOWN.includes(part ?? field)) return labelled(label, t("card.changed"));
  const values = [before, after].map((value) => (value ? valueText(part ?? field, value, rulebook) : "—"));
  return labelled(label, values.join(" → "));
}

/** @type {(change: Wire.FieldChange, rulebook: Words) => string} */
function changeLabel({ field, key, part, name }, rulebook) {
  if (name && part) return `${name} · ${term("field", part)}`;
  if (part) return key ? counterName(key, rulebook) : term("field", part);
  return key && field !== "weapons" ? traitName(key, rulebook) : term("field", field);
}

/** @type {(field: string, value: string, rulebook: Words) => string} */
function valueText(field, value, rulebook) {
  if (field === "defence") return term("defence", value);
  if (field === "defence_trait" || field === "trait") return traitName(value, rulebook);
  if (field === "deals") return term("deals", value, rulebook);
  if (field === "armour_covers") return value.replace(/\w+/g, (place) => term("location", place));
  if (field === "range_edges") return value.split(", ").map(Number).map(numberText).join(" / ");
  if (field === "damage") return formulaText(value, rulebook);
  if (field === "point_blank" || field === "range") return t("common.metres", { metres: Number(value) });
  if (field === "talents") return value.replace(/[^,\s][^,]*/g, (talent) => talentName(talent, rulebook));
  return value;
}

/** @type {(leftOut: Wire.LeftOut, rulebook: Words) => string} */
export function leftOutText({ name, reason, value }, rulebook) {
  // What has no place is one of Foundry's own fields or items. The rest is named as the sheet would name it.
  const label = reason === "no_place" ? foreignName(name, rulebook) : term("field", traitName(name, rulebook));
  return labelled(label, term("left_out", reason)) + (value ? ` (${value})` : "");
}

/**
 * A field of an item comes after the item's name, as in "Colt: reload".
 * @type {(name: string, rulebook: Words) => string}
 */
function foreignName(name, rulebook) {
  return name.replace(/[^\s:]+$/, (field) => term("left_out_field", field, rulebook));
}

/**
 * A warning as it reads beside its field.
 * @type {(warning: Wire.SheetWarning, rulebook: Words) => string}
 */
export function warningText({ reason, value }, rulebook) {
  return t(`warning.${reason}`, { value: (reason === "no_damage" ? formulaText : traitName)(value, rulebook) });
}

/** @type {(warning: Wire.SheetWarning, rulebook: Words) => string} */
export function warningLine(warning, rulebook) {
  return labelled(warning.name ?? term("field", warning.field), warningText(warning, rulebook));
}
