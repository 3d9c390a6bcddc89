/**
 * One package is both a game system and a module, under one id, so its settings and flags are the same in either. Every
 * page can read a world setting, so the link stays in the GM's browser.
 */

import { parseLink } from "/web/kit/client/client.mjs";

export const PACKAGE = "recamara";
export const ICON = "fa-solid fa-gun";

/** Whether this world runs our game system, and not another one with our module. */
export const underSystem = () => game.system.id === PACKAGE;

export const installed = () => (underSystem() ? game.system : game.modules.get(PACKAGE));

/** The options of a write that follows the server, and that our own hooks must let by. Foundry mutates them. */
export const mirrored = () => /** @type {{}} */ ({ [PACKAGE]: true });
export const isMirrored = (/** @type {object} */ options) => PACKAGE in options;

/**
 * @param {() => void} onChange Called when a world setting that the pages follow has changed.
 * @param {() => void} onMove Called when a GM has given the world another table, or none.
 */
export function registerSettings(onChange, onMove) {
  const internal = /** @type {const} */ ({ config: false, type: Object, default: {} });
  game.settings.register(PACKAGE, "links", { ...internal, scope: "client" });
  game.settings.register(PACKAGE, "table", {
    config: false,
    type: String,
    default: "",
    scope: "world",
    onChange: onMove,
  });
  game.settings.register(PACKAGE, "cursor", { ...internal, scope: "world", onChange });
  for (const key of /** @type {const} */ (["timeMark", "chatStart", "ledger", "shelf"]))
    game.settings.register(PACKAGE, key, { ...internal, scope: "world" });
  game.settings.register(PACKAGE, "faces", { config: false, type: Array, default: [], scope: "world" });
  game.settings.register(PACKAGE, "remains", { config: false, type: Array, default: [], scope: "client" });
  game.settings.register(PACKAGE, "privacyPassed", { config: false, type: String, default: "", scope: "world" });
  game.settings.register(PACKAGE, "clickMoment", {
    name: "RECAMARA.settings.click_moment",
    hint: "RECAMARA.settings.click_moment_hint",
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register(PACKAGE, "mirrorAll", {
    name: "RECAMARA.settings.mirror_all",
    hint: "RECAMARA.settings.mirror_all_hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
    onChange,
  });
}

/** A client setting is shared by every world and user at one address. */
const linkKey = () => `${game.world.id}/${game.user.id}`;

/** A link to a table that the world has since left is ignored, or an absent GM would drag it back. */
export function storedLink() {
  const text = game.settings.get(PACKAGE, "links")[linkKey()];
  const link = text ? parseLink(text) : null;
  return link?.table === game.settings.get(PACKAGE, "table") ? link : null;
}

/** @param {import("/web/kit/client/client.mjs").TableLink | null} link */
export async function storeLink(link) {
  await game.settings.set(PACKAGE, "links", {
    ...game.settings.get(PACKAGE, "links"),
    [linkKey()]: link?.dashboardUrl,
  });
  await game.settings.set(PACKAGE, "table", link?.table ?? "");
}

/** Whether some GM has connected this world to a table. */
export function worldIsLinked() {
  return Boolean(game.settings.get(PACKAGE, "cursor").epoch);
}
