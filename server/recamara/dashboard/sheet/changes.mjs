/** Play goes on while a form is open, so saving sends only what the person changed. */

import { sheetOf } from "./weapons.mjs";

/**
 * @param {unknown} one
 * @param {unknown} other
 */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @template {object} T
 * @param {T} opened A form as it was drawn.
 * @param {T} typed The form now.
 */
export function changedFields(opened, typed) {
  const changed = Object.entries(typed).filter(([key, value]) => !same(value, Reflect.get(opened, key)));
  return /** @type {Partial<T>} */ (Object.fromEntries(changed));
}

/**
 * @param {Wire.SheetChanges} opened
 * @param {Wire.SheetChanges} typed
 * @param {Wire.CharacterView} live The character now.
 * @returns {Wire.SheetChanges}
 */
export function changesBetween(opened, typed, live) {
  const changes = changedFields(opened, typed);
  // The server replaces these fields whole, so the person's edits are laid over what they hold now.
  for (const key of /** @type {const} */ (["attributes", "skills"])) {
    const entries = (/** @type {{[K in typeof key]?: Record<string, number>}} */ sheet) =>
      Object.entries(sheet[key] ?? {});
    if (changes[key]) changes[key] = Object.fromEntries(overlay(entries(opened), entries(typed), entries(live)));
  }
  if (changes.weapons) {
    const byId = (/** @type {Wire.WeaponSheet[]} */ weapons = []) =>
      weapons.map((weapon) => /** @type {[string, Wire.WeaponSheet]} */ ([weapon.id, weapon]));
    changes.weapons = [
      ...overlay(byId(opened.weapons), byId(typed.weapons), byId(live.weapons?.map(sheetOf))).values(),
    ];
  }
  return changes;
}

/**
 * @template T
 * @param {[string, T][]} opened
 * @param {[string, T][]} typed
 * @param {[string, T][]} live
 */
function overlay(opened, typed, live) {
  const [before, after, result] = [new Map(opened), new Map(typed), new Map(live)];
  for (const key of before.keys()) if (!after.has(key)) result.delete(key);
  for (const [key, value] of after) if (!same(value, before.get(key))) result.set(key, value);
  return result;
}
