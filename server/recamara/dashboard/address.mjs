/** The address bar: the token that a link brings, and the view or sheet that it asks for. */

const table = location.pathname.split("/")[2] ?? "";
const TAB_KEY = `recamara.token.${table}`;
const ROLES = ["gm", "player", "observer"];

/** @param {string} role */
const browserKey = (role) => `${TAB_KEY}.${role}`;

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
  history.replaceState(null, "", values.size ? `#${values}` : location.pathname);
  return value;
}

/**
 * This tab's token. A tab keeps the one that it was opened with, whatever other tabs do; one opened with none,
 * as from Foundry's panel, takes the strongest that this browser has used at this table.
 */
export function takeToken() {
  const token =
    takeFragment("token")?.trim() ||
    sessionStorage.getItem(TAB_KEY) ||
    ROLES.map((role) => localStorage.getItem(browserKey(role))).find(Boolean);
  if (token) sessionStorage.setItem(TAB_KEY, token);
  return token ?? null;
}

/**
 * @param {string} token
 * @param {string} role
 */
export function rememberToken(token, role) {
  localStorage.setItem(browserKey(role), token);
}

/** @param {string} [token] Without one, all that this browser has used at this table. */
export function forgetToken(token) {
  sessionStorage.removeItem(TAB_KEY);
  for (const key of ROLES.map(browserKey)) {
    if (!token || localStorage.getItem(key) === token) localStorage.removeItem(key);
  }
}
