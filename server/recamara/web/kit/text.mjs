/** Text as it is compared and quoted, and the names that characters and players go by. */

/**
 * Text as it is compared: case, accents and stray spaces make no difference.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * One line of text, with everything that Markdown could read as markup, a list or a link escaped.
 * @param {string} text
 */
export const markdownLiteral = (text) =>
  text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>#|~&$@]|^[-+=]|:(?=\/\/)/g, "\\$&")
    .replace(/^\d+(?=[.)])|\bwww(?=\.)/gi, "$&\\");

/**
 * What those who do not own the character know them by, and so the only name for a place that everyone can read.
 * @param {Pick<Wire.CharacterView, "name" | "alias">} character
 */
export const publicName = ({ name, alias }) => alias ?? name;

/** @type {(user: string) => string | undefined} The table knows a player only by an id, and the host has the name. */
let lookUp = () => undefined;

/** @param {typeof lookUp} hosts */
export function nameUsersWith(hosts) {
  lookUp = hosts;
}

/** @param {string} user */
export function userName(user) {
  return lookUp(user) || user;
}
