/** The casebook's contents, sorted into folders: one for each case, and one for what is in none. */

import { language, t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";

/**
 * @typedef {object} Scene The clues of one place.
 * @property {string} title Empty for those that are nowhere in particular.
 * @property {Wire.ClueView[]} clues
 * @property {Wire.PlaceView} [place] Outside a case, a place is only a name.
 *
 * @typedef {object} Folder
 * @property {Wire.CaseView | null} case
 * @property {Wire.ClueView[]} clues
 * @property {Scene[]} scenes
 * @property {Wire.CharacterView[]} people
 */

/** @type {(one: string, other: string) => number} */
const alphabetically = (one, other) => one.localeCompare(other, language(), { numeric: true });

/** @type {<T extends {name: string}>(people: T[]) => T[]} */
export const byName = (people) => people.toSorted((one, other) => alphabetically(one.name, other.name));

/** @type {(state: Wire.StateView, filed: Wire.CaseView) => Folder} */
export function caseFolder(state, filed) {
  const clues = filed.clues.flatMap((id) => state.clues[id] ?? []);
  const byPlace = Map.groupBy(clues, ({ place_id }) => place_id ?? "");
  const places = filed.places.flatMap((id) => state.places?.[id] ?? []);
  const nowhere = byPlace.get("");
  return {
    case: filed,
    clues,
    scenes: [
      ...places.map((place) => ({ place, title: place.title, clues: byPlace.get(place.id) ?? [] })),
      ...(nowhere ? [{ title: "", clues: nowhere }] : []),
    ],
    people: filed.people.flatMap((id) => state.characters[id] ?? []),
  };
}

/** @type {(state: Wire.StateView, place: Wire.PlaceView) => Wire.ClueView[]} */
export function cluesAt(state, place) {
  const inOrder = (state.cases?.[place.case]?.clues ?? []).flatMap((id) => state.clues[id] ?? []);
  return inOrder.filter(({ place_id }) => place_id === place.id);
}

/** @type {(state: Wire.StateView, person: string) => Wire.ClueView[]} */
export function cluesKnownBy(state, person) {
  return Object.values(state.clues).filter(({ known_by }) => known_by?.includes(person));
}

/**
 * Those who found these clues or know them, and have yet to be fetched from the archive.
 * @type {(state: Wire.StateView, clues: Wire.ClueView[]) => string[]}
 */
export function absentFrom({ characters }, clues) {
  return clues.flatMap(({ found_by, known_by = [] }) => [...found_by, ...known_by]).filter((id) => !characters[id]);
}

/**
 * The case that something is of. A person's is the latest that is open, if any is.
 * @type {(state: Wire.StateView, thing: Wire.Found) => Wire.CaseView | undefined}
 */
export function caseOf({ cases = {}, places, clues }, { kind, id }) {
  if (kind !== "person") return cases[{ case: id, place: places?.[id]?.case, clue: clues[id]?.case }[kind] ?? ""];
  const theirs = Object.values(cases).filter(({ people }) => people.includes(id));
  return theirs.findLast(({ closed }) => !closed) ?? theirs.at(-1);
}

/**
 * What is in play, and in no open case.
 * @type {(state: Wire.StateView) => Folder}
 */
export function looseFolder(state) {
  const open = (/** @type {string | null | undefined} */ id) =>
    state.cases?.[id ?? ""] && !state.cases[id ?? ""].closed;
  const clues = Object.values(state.clues).filter((clue) => !clue.put_away && !open(clue.case));
  const people = unfiled(state).filter(
    ({ owners, condition, put_away }) => !put_away && (!owners.length || condition === "dead"),
  );
  return { case: null, clues, scenes: scenesOf(clues), people: byName(people) };
}

/**
 * By the names of their places, which is all that a player knows of those.
 * @param {Wire.ClueView[]} clues
 * @returns {Scene[]}
 */
export function scenesOf(clues) {
  const sorted = clues.toSorted((a, b) => alphabetically(a.title || a.text, b.title || b.text));
  return [...Map.groupBy(sorted, ({ place }) => fold(place)).values()]
    .map((together) => ({ title: together[0].place, clues: together }))
    .sort((a, b) => Number(!a.title) - Number(!b.title) || alphabetically(a.title, b.title));
}

/**
 * The investigators. Where the players have no screens nobody has an owner, so it is those in sight and in no case.
 * @param {Wire.StateView} state
 */
export function partyOf(state) {
  const active = (/** @type {Wire.CharacterView} */ { put_away, condition }) => !put_away && condition !== "dead";
  const played = Object.values(state.characters).filter(({ owners }) => owners.length > 0);
  return byName((played.length ? played : unfiled(state).filter(({ hidden }) => !hidden)).filter(active));
}

/**
 * The ids of the cases' hidden people who are not at the scene, if there is one.
 * @param {Wire.StateView} state
 */
export function hiddenElsewhere({ characters, cases = {}, places, scene }) {
  const here = places?.[scene ?? ""];
  const filed = here ? Object.values(cases).flatMap(({ people }) => people) : [];
  return new Set(filed.filter((id) => characters[id]?.hidden && !here?.people?.includes(id)));
}

/** @param {Wire.ClueView} clue */
export const isFound = ({ found_by, shared }) => shared || found_by.length > 0;

/**
 * Its title, or else how it begins.
 * @param {Wire.ClueView} clue
 */
export function clueName({ title, text }) {
  return title || text.replace(/^(.{60}).+/su, "$1…") || t("casebook.picture");
}

/** @param {Wire.StateView} state */
function unfiled(state) {
  const filed = new Set(Object.values(state.cases ?? {}).flatMap(({ closed, people }) => (closed ? [] : people)));
  return Object.values(state.characters).filter(({ id }) => !filed.has(id));
}
