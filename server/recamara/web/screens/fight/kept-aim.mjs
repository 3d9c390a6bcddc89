/** A fighter's target and weapon in hand outlast a reload or a closed window, for as long as the browser's tab does. */

/** @import { Fighter } from "./targeting.mjs" */

const KEPT = /** @type {const} */ (["target", "wield"]);

/**
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {Fighter["host"]} host
 * @param {string} character
 * @param {Fighter["draft"]} draft A new one.
 */
export function keepAim({ epoch, role, user, state }, host, character, draft) {
  const key = `recamara.aim.${JSON.stringify([epoch, role, user, character])}`;
  const values = JSON.parse(inStorage((storage) => storage.getItem(key)) ?? "{}");
  if (host.targets?.(character).length || state?.characters[values.target]?.condition === "dead") delete values.target;
  draft.restore({ values, ticks: {}, bases: {} });
  draft.edited = () => {
    const picked = KEPT.filter((name) => draft.has(name)).map((name) => [name, draft.text(name)]);
    inStorage((storage) => storage.setItem(key, JSON.stringify(Object.fromEntries(picked))));
  };
}

/**
 * In a browser that blocks site data, what was kept is simply given again.
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
