/**
 * Whether the GM has thrown away what a player was making. The table keeps nothing of it, so the player's browser
 * remembers that there was something, and can say so even if it was closed at the time.
 */

import { browserStore } from "../../kit/storage.mjs";

/** @param {Pick<import("../../kit/client/client.mjs").Client, "table" | "role" | "user" | "state">} client */
export function noticeDiscard({ table, role, user, state }) {
  if (role !== "player" || !state) return false;
  const key = `recamara.making.${JSON.stringify([table, user])}`;
  // An approval ends it too, but leaves the player with one character more.
  const owned = String(Object.values(state.characters).filter(({ rights }) => rights).length);
  const making = Boolean(state.creations?.[user ?? ""]);
  try {
    if (making) browserStore.setItem(key, owned);
    else if (browserStore.getItem(key) !== owned) browserStore.removeItem(key);
  } catch {
    // A browser with no room left loses the notice, and nothing else.
  }
  return !making && browserStore.getItem(key) === owned;
}
