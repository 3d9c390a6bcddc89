/** Numbers as people type them. */

import { Refusal, required } from "../client/refusal.mjs";
import { language } from "../i18n.mjs";

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)$/;
// A thousand and something to half the world, and one and a bit to the other half.
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * Word processors and PDFs put any of many dashes where a minus was typed.
 * @param {string} text
 */
export const plainDashes = (text) => text.replace(/[\p{Dash}\u02d7\u2043\u2796]/gu, "-");

/**
 * Read a number with a decimal comma or point. Blank is null, and anything unclear is refused.
 * @param {string} text
 * @param {{whole?: boolean, min?: number, max?: number, field?: string}} [limits]
 */
export function parseNumber(text, { whole = false, min = -Infinity, max = Infinity, field } = {}) {
  const value = text.trim();
  const clean = plainDashes(value)
    .normalize("NFKC")
    .replace(/^([+-])\s+/, "$1");
  if (!clean) return null;
  if (!NUMBER.test(clean)) throw new Refusal("not_a_number", { field, value });
  if (AMBIGUOUS.test(clean)) throw new Refusal("ambiguous_number", { field, value });

  const number = Number(clean.replace(",", ".")) || 0;
  if (!Number.isFinite(number)) throw new Refusal("not_a_number", { field, value });
  if (whole && !Number.isInteger(number)) throw new Refusal("not_whole", { field, value });
  if (number < min) throw new Refusal("too_low", { field, value: String(min) });
  if (number > max) throw new Refusal("too_high", { field, value: String(max) });
  return number;
}

/**
 * Read the faces of physical dice, such as "47" or "8, 8, 3". Blank is null. The server has the last word.
 * @param {string} text
 * @param {number[] | null} dice The sides of each of the game's dice, or null for a weapon's, which may be any.
 * @param {string} [field]
 */
export function parseFaces(text, dice, field = "roll") {
  const value = text.trim();
  if (!value) return null;
  const clean = plainDashes(value).normalize("NFKC");
  const faces = clean.match(/\d+/g)?.map(Number) ?? [];
  const misfit = dice && (faces.length > dice.length || faces.some((face) => face > Math.max(...dice)));
  if (!/^\d[\d\s,;+/-]*$/.test(clean) || misfit) {
    throw new Refusal("invalid", { field, cause: "bad_faces", value });
  }
  return faces;
}

/** @param {string} formula */
export function hasDice(formula) {
  return /d\s*[\d%]/i.test(formula.normalize("NFKC"));
}

/**
 * Whether it is for the server to work out, and not just a number.
 * @param {string} text
 */
export function isFormula(text) {
  return hasDice(text) || /\d\s*[-+*x×]\s*[\d(]/i.test(plainDashes(text));
}

/**
 * A number as it is put in a box. Exactly three decimals would be read back as a possible thousands mark.
 * @param {number} value
 */
export function numberText(value) {
  const text = String(value).replace(/\.\d{3}$/, "$&0");
  return language() === "es" ? text.replace(".", ",") : text;
}

/** @type {(text: string, field: string, limits: {min?: number, max?: number}) => number} */
export function wholeNumber(text, field, limits) {
  return /** @type {number} */ (parseNumber(required(text, field), { whole: true, ...limits, field }));
}
