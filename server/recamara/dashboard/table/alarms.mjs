/** What the GM must not miss. Each is read from the state as the server sends it. */

/** @param {Wire.WeaponView} weapon */
export const isDryUnnoticed = ({ ammo }) => ammo?.status === "ready" && !!ammo.counter?.dry;

/** @param {Wire.WeaponView} weapon */
export const isOnLastMagazine = ({ ammo }) =>
  ammo?.status !== "out" && !!(ammo?.announced || ammo?.counter?.last_magazine);

/** @type {Record<string, (character: Wire.CharacterView) => boolean>} */
export const ALARMS = {
  dry: ({ weapons = [] }) => weapons.some(isDryUnnoticed),
  last: ({ weapons = [] }) => weapons.some(isOnLastMagazine),
  peril: ({ condition, wounds }) => condition !== "dead" && !!(wounds?.needs_first_aid || wounds?.luck_check_at),
};
