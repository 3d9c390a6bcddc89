/** What the GM must not miss. Each is read from the state as the server sends it. */

/** @param {Wire.WeaponView} weapon */
export const isDryUnnoticed = ({ ammo }) => ammo?.status === "ready" && !!ammo.counter?.dry;

/** @param {Wire.WeaponView} weapon */
export const isOnLastMagazine = ({ ammo }) =>
  ammo?.status !== "out" && !!(ammo?.announced || ammo?.counter?.last_magazine);

/** @param {Wire.WoundsView} wounds */
const isInPeril = ({ needs_first_aid, luck_check_at, located = [] }) =>
  !!(needs_first_aid || luck_check_at) || located.some(({ bleeds_every }) => bleeds_every);

/** @type {Record<string, (character: Wire.CharacterView) => boolean>} */
export const ALARMS = {
  dry: ({ weapons = [] }) => weapons.some(isDryUnnoticed),
  last: ({ weapons = [] }) => weapons.some(isOnLastMagazine),
  peril: ({ condition, wounds }) => condition !== "dead" && !!wounds && isInPeril(wounds),
  unnoticed: ({ condition, wounds }) => condition !== "dead" && typeof wounds?.true_hp === "number",
};
