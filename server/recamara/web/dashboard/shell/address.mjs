/** The address bar: the token that a link brings, and the view or sheet that it asks for. */

import { browserStore, tabStore } from "../../kit/storage.mjs";

/** The table's id. */
export const table = location.pathname.split("/")[2] ?? "";
const TOKEN_KEY = `recamara.token.${table}`;
/** A link that a browser has stored may have its role after the key. */
const storedKeys = () => Object.keys(browserStore).filter((key) => `${key}.`.startsWith(`${TOKEN_KEY}.`));

/** @param {string} name */
export const fragment = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/**
 * Read one value of the fragment and take it out of the address bar and the browser's history.
 * @param {string} name
 */
export function takeFragment(name) {
  const values = new URLSearchParams(location.hash.slice(1));
  const value = values.get(name);
  values.delete(name);
  history.replaceState(null, "", String(values) ? `#${values}` : location.pathname);
  return value;
}

/**
 * This tab's token, and whether a link has just brought it. A tab keeps the one that it was opened with, even once it
 * is revoked, whatever other tabs do. One opened with none takes that of the last link opened in this browser.
 */
export function takeToken() {
  const brought = takeFragment("token")?.trim();
  const token = brought || tabStore.getItem(TOKEN_KEY) || browserStore.getItem(storedKeys().sort().at(-1) ?? TOKEN_KEY);
  if (token) tabStore.setItem(TOKEN_KEY, token);
  return { token, fromLink: !!brought };
}

/**
 * Only one link is remembered, so a player who is lent the GM's browser does not fall back on the GM's.
 * @param {string} token
 */
export function rememberToken(token) {
  for (const key of storedKeys()) browserStore.removeItem(key);
  browserStore.setItem(TOKEN_KEY, token);
}

export function forgetToken() {
  tabStore.clear();
  for (const key of storedKeys()) browserStore.removeItem(key);
}
