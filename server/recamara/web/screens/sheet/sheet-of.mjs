/** A character as it is typed, without what has happened to it. */

/**
 * @param {Wire.WeaponView} weapon
 * @returns {Wire.WeaponSheet}
 */
export function weaponSheetOf({ dropped: _dropped, ammo: _ammo, ranged: _ranged, damage, ...typed }) {
  return { ...typed, damage: damage ?? "" };
}

/**
 * The character's sheet, unhurt, as far as this viewer may edit it. The GM's is all that `put_character` takes.
 * @param {Wire.CharacterView} character
 * @returns {Wire.Sheet}
 */
export function sheetOf(character) {
  const typed = (character.rights?.edit ?? []).filter((field) => field !== "hp");
  return {
    ...Object.fromEntries(typed.map((field) => [field, Reflect.get(character, field)])),
    id: character.id,
    name: character.name,
    max_hp: /** @type {number} */ (character.max_hp),
    movement: character.typed_movement,
    weapons: character.weapons?.map(weaponSheetOf),
  };
}

/** @param {Wire.CharacterView} character */
export function isBlank({ attributes, skills, weapons = [] }) {
  return Object.keys({ ...attributes, ...skills }).length === 0 && weapons.length === 0;
}

/** For an actor of which nothing can be read, until its sheet is filled in. */
export const BLANK_MAX_HP = 10;

/**
 * Whether its maximum is only the figure that a new actor starts with, which nobody chose.
 * @param {Wire.CharacterView | null} character
 */
export function lacksHitPoints(character) {
  return Boolean(character?.actor_uuid && character.max_hp === BLANK_MAX_HP && isBlank(character));
}

/** @param {Wire.CharacterView} character */
export function mayFillIn(character) {
  return isBlank(character) && Boolean(character.rights?.edit.includes("skills"));
}

/**
 * A sheet that is not at the table yet, as a view of it would have it.
 * @param {string} id
 * @param {Wire.SheetChanges} sheet One that the server has read.
 */
export function viewOf(id, sheet) {
  return /** @type {Wire.CharacterView} */ ({ ...sheet, id, typed_movement: sheet.movement });
}
