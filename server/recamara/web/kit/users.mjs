/** Players' names. The table knows a player only by an id, which in Foundry means nothing to a reader. */

/** @type {(user: string) => string | undefined} */
let lookUp = () => undefined;

/** @param {typeof lookUp} hosts */
export function nameUsersWith(hosts) {
  lookUp = hosts;
}

/** @param {string} user */
export function userName(user) {
  return lookUp(user) || user;
}
