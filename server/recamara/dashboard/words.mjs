/** The dashboard's own messages, and the order of names. */

import { language, t } from "/module/ui/i18n.mjs";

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
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return items.toSorted((one, other) => compare(nameOf(one), nameOf(other)));
}
