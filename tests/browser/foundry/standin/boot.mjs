/** Starts a page as Foundry does: globals, the module's files by its manifest, then init, setup and ready. */

import { canvas, drawBoard, followTargets, testCollision } from "./canvas.mjs";
import { online } from "./cast.mjs";
import { ChatMessage, chat, dice3d, diceTray, listen, Roll } from "./chat.mjs";
import { Combat, drawTracker } from "./combat.mjs";
import { collection, receive } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { keybindings, menus, receiveSetting, registerCoreSettings, settings, time } from "./settings.mjs";
import { ApplicationV2, drawActors, drawControls, drawPlayers, notifications, notified } from "./shell.mjs";
import { fault, faults, strict } from "./strict.mjs";
import { element, getProperty, utils } from "./utils.mjs";
import { dispatch, drop, join, socket } from "./wire.mjs";

const query = new URLSearchParams(location.search);
const language = query.get("language");
const base = "/modules/recamara";
const fetchJson = async (path) => (await fetch(`${base}/${path}`)).json();
const manifest = await fetchJson("module.json");
const catalogue = await fetchJson(manifest.languages.find(({ lang }) => lang === language).path);

let ready = false;
let applied = 0;

function draw() {
  drawBoard();
  drawTracker();
  drawActors();
}

function applyWrite(operation) {
  applied += 1;
  if (operation.type === "Setting") return receiveSetting(operation);
  const hooks = receive(operation);
  if (!ready) return;
  if (operation.type !== "ChatMessage") draw();
  for (const hook of hooks) Hooks.callAll(...hook);
}

function applyPresence({ user, active }) {
  if (active) online.add(user);
  else online.delete(user);
  if (!ready) return;
  drawPlayers();
  Hooks.callAll("userConnected", game.users.get(user), active);
}

async function enter() {
  const world = await join({ write: applyWrite, presence: applyPresence });
  for (const operation of world.writes.slice(applied)) applyWrite(operation);
  for (const user of world.online) online.add(user);
  return world;
}

function localize(key) {
  if (!key.startsWith("RECAMARA.")) return key;
  return getProperty(catalogue, key) ?? fault(`No text for "${key}" in ${language}`);
}

const format = (key, values) =>
  localize(key).replace(/{(\w+)}/g, (_, name) => values[name] ?? fault(`No value for {${name}} in "${key}"`));

const { id, generation, dice } = await enter();
const dead = { id: "dead", name: "Dead" };

Object.assign(globalThis, {
  Hooks,
  canvas,
  ChatMessage,
  Combat,
  Roll,
  game: strict("game", {
    world: strict("game.world", { id }),
    release: strict("game.release", { generation }),
    version: generation >= 14 ? "14.370" : "13.351",
    system: strict("game.system", { id: "worldbuilding" }),
    modules: new Map([[manifest.id, { ...manifest, active: true }]]),
    i18n: strict("game.i18n", { lang: language, localize, format }),
    user: collection("User").get(query.get("user")),
    users: collection("User"),
    actors: collection("Actor"),
    scenes: collection("Scene"),
    combats: collection("Combat"),
    messages: collection("ChatMessage"),
    dice3d: dice ? dice3d : undefined,
    socket: manifest.socket ? socket : null,
    settings,
    keybindings,
    time,
    get ready() {
      return ready;
    },
  }),
  ui: strict("ui", { chat, notifications }),
  foundry: strict("foundry", {
    utils,
    applications: strict("foundry.applications", { api: strict("foundry.applications.api", { ApplicationV2 }) }),
  }),
  CONFIG: strict("CONFIG", {
    statusEffects: generation >= 14 ? { dead } : [dead],
    specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
    sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
    Canvas: strict("CONFIG.Canvas", { polygonBackends: { sight: strict("sight", { testCollision }) } }),
  }),
  /** The handle that tests hold. */
  standin: {
    faults,
    notified,
    diceTray,
    menus,
    loseFoundry: drop,
    async regainFoundry() {
      await enter();
      socket.connected = true;
      dispatch("connect");
    },
  },
});

document.body.className = `theme-${query.get("theme")}`;
document.documentElement.lang = language;
const imports = manifest.styles.map((path) => `@import "${base}/${path}" layer(modules);`);
document.head.append(element("style", {}, imports.join("\n")));
registerCoreSettings(generation);
for (const path of manifest.esmodules) await import(`${base}/${path}`);

for (const hook of ["init", "i18nInit", "setup"]) Hooks.callAll(hook);
ready = true;
listen();
followTargets();
draw();
drawControls();
drawPlayers();
for (const message of game.messages) await chat.postOne(message);
Hooks.callAll("ready");
document.body.dataset.ready = "";
