/** Settings: the world's reach every page, and a client's stay in localStorage, shared by every world there. */

import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, strict } from "./strict.mjs";
import { write } from "./wire.mjs";

/** The buttons of the settings window. */
export const menus = [];

const registered = new Map();
const ofTheWorld = new Map();

const definition = (name) => registered.get(name) ?? fault(`"${name}" is not a registered game setting`);

export const settings = strict("game.settings", {
  register(namespace, key, options) {
    onlyKnown("setting option", options, ["name", "hint", "scope", "config", "type", "default", "onChange"]);
    registered.set(`${namespace}.${key}`, options);
  },
  registerMenu(_namespace, _key, options) {
    onlyKnown("menu option", options, ["name", "label", "hint", "icon", "type", "restricted"]);
    menus.push(() => new options.type().render({ force: true }));
  },
  get(namespace, key) {
    const name = `${namespace}.${key}`;
    const { scope, default: initial } = definition(name);
    const stored = scope === "client" ? localStorage.getItem(name) : ofTheWorld.get(name);
    return stored ? JSON.parse(stored) : initial;
  },
  async set(namespace, key, value) {
    const name = `${namespace}.${key}`;
    const { scope, onChange } = definition(name);
    if (scope !== "client") return write({ action: "set", type: "Setting", name, value: JSON.stringify(value) });
    localStorage.setItem(name, JSON.stringify(value));
    onChange?.(value);
    Hooks.callAll("clientSettingChanged", name, value, {});
  },
});

export function receiveSetting({ name, value }) {
  ofTheWorld.set(name, value);
  registered.get(name)?.onChange?.(JSON.parse(value));
}

export const time = strict("game.time", {
  get worldTime() {
    return settings.get("core", "time");
  },
  advance: (seconds) => settings.set("core", "time", time.worldTime + seconds),
});

export function registerCoreSettings(generation) {
  const [key, initial] = generation >= 14 ? ["messageMode", "public"] : ["rollMode", "publicroll"];
  settings.register("core", key, { scope: "client", default: initial });
  settings.register("core", "globalInterfaceVolume", { scope: "client", default: 0.5 });
  settings.register("core", "time", {
    scope: "world",
    default: 0,
    onChange: (now) => Hooks.callAll("updateWorldTime", now),
  });
}
