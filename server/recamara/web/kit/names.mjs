/** A character's two names. */

/**
 * What those who do not own the character know them by, and so the only name for a place that everyone can read.
 * @param {Pick<Wire.CharacterView, "name" | "alias">} character
 */
export const publicName = ({ name, alias }) => alias ?? name;
