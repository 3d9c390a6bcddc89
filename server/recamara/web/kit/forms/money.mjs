/** Sums of money as people type them, and as a sheet shows them. */

import { Refusal } from "../client/refusal.mjs";
import { numberText, parseNumber, plainDashes } from "./numbers.mjs";

/** Money has no third decimal, so here a mark before three digits is between the thousands. */
const GROUPED = /^[1-9]\d{0,2}([.,\s])\d{3}(\1\d{3})*(?=((?!\1)[.,]\d*)?$)/;

/**
 * Read a sum, such as `$14,200.50`, `13.000 $` or `6000-20`. Blank is null. One that begins with a sign is added to
 * what is `held`, unless `=` comes first.
 * @param {string} text
 * @param {number} held
 * @param {{min?: number, max?: number, field?: string}} [limits]
 */
export function parseMoney(text, held, { min = -Infinity, max = Infinity, field } = {}) {
  const bare = plainDashes(text)
    .normalize("NFKC")
    .replace(/\p{Sc}/gu, "")
    .trim();
  if (!bare) return null;
  let sum = /^[+-]/.test(bare) ? held : 0;
  for (const term of bare.replace(/^=\s*/, "").split(/(?=[+-])/)) {
    const figure = term
      .replace(/^[+-]/, "")
      .trim()
      .replace(GROUPED, (whole) => whole.replace(/\D/g, ""));
    if (!/^[.,]?\d[\d.,]*$/.test(figure)) throw new Refusal("not_a_number", { field, value: text.trim() });
    sum += Number(parseNumber(figure, { field })) * (term.startsWith("-") ? -1 : 1);
  }
  if (sum < min) throw new Refusal("too_low", { field, value: String(min) });
  if (sum > max) throw new Refusal("too_high", { field, value: String(max) });
  return Number(sum.toFixed(6));
}

/**
 * A sum as it is put in a box, where a debt must not be read back as money spent.
 * @param {number | null | undefined} sum
 */
export function moneyInBox(sum) {
  return typeof sum === "number" ? `${sum < 0 ? "=" : ""}${numberText(sum)}` : "";
}
