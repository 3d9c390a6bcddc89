/** Keeping a copy of the table's state. */

const BOARD = /** @type {const} */ (["boards", "pins", "strings"]);

/** The collections whose changes come by id. One that is empty may be absent. */
const BY_ID = /** @type {const} */ ([
  "characters",
  "prompts",
  "creations",
  "armoury",
  "cases",
  "places",
  "clue_pages",
  "notes",
  "people",
  ...BOARD,
  "contests",
]);

/**
 * Objects by id have no prototype, so that an id such as "__proto__" or "constructor" is one like any other.
 * @template T
 * @param {Record<string, T>} [objects]
 * @param {Record<string, T | null>} [changed]
 * @returns {Record<string, T>}
 */
function byId(objects, changed = {}) {
  const merged = Object.assign(Object.create(null), objects, changed);
  for (const [id, object] of Object.entries(changed)) if (object === null) delete merged[id];
  return merged;
}

/**
 * @param {Wire.StateView} state
 * @param {Wire.Changes} [changes]
 * @returns {Wire.StateView}
 */
export function merge(state, changes = {}) {
  const collections = BY_ID.map((name) => [
    name,
    byId(/** @type {Record<string, unknown>} */ (state[name]), changes[name]),
  ]);
  return { ...state, ...changes, ...Object.fromEntries(collections), clues: byId(changes.clues ?? state.clues) };
}

/**
 * Whether something has changed on the corkboard, and nothing anywhere else.
 * @param {object} changes
 */
export function isAllBoard(changes) {
  const parts = Object.keys(changes);
  return parts.length > 0 && parts.every((part) => BOARD.some((name) => name === part));
}

/**
 * The characters that lists offer: all but those who have been put away.
 * @param {Wire.StateView} state
 */
export function activeCast({ characters }) {
  return Object.values(characters).filter(({ put_away }) => !put_away);
}

/** @param {Wire.StateView} state */
export function currentBoard({ boards = {} }) {
  return Math.max(1, ...Object.values(boards).map(({ number }) => number));
}

/** @type {(state: Wire.StateView, ends: string[]) => Wire.StringView | undefined} */
export function stringBetween({ strings = {} }, ends) {
  return Object.values(strings).find((string) => ends.every((end) => string.ends.includes(end)));
}

/** @type {(state: Wire.StateView, clue: string) => string[]} */
export function picturesOf(state, clue) {
  /** @type {(element: Wire.Element) => string[]} */
  const within = ({ picture, children = [] }) => (picture ? [picture] : children.flatMap(within));
  return state.clue_pages?.[clue]?.body.flatMap(within) ?? [];
}
