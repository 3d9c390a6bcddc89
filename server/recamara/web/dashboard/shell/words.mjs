/** The dashboard's own messages, the order of names, and dates. */

import { language, perLanguage, t } from "../../kit/i18n.mjs";

const collator = perLanguage((locale) => new Intl.Collator(locale, { numeric: true }));

/**
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export const say = (key, params) => t(`dashboard.${key}`, params);

/**
 * Alphabetical order, with "Thug 2" before "Thug 10".
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} nameOf
 */
export function sortedBy(items, nameOf) {
  const { compare } = collator();
  return items.toSorted((one, other) => compare(nameOf(one), nameOf(other)));
}

/** @param {string} at A time from the server. */
export function dateAndTime(at) {
  return new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
}
