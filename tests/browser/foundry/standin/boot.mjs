/** Starts a page as Foundry does: globals, each package's files by its manifest, then init, setup and ready. */

import { ActorSheetV2, ApplicationV2, DocumentSheetConfig, FilePicker, sheets } from "./applications.mjs";
import { calls, watch } from "./calls.mjs";
import { canvas, drawBoard, followTargets, takeDrops, testCollision, viewScene } from "./canvas.mjs";
import { Actor, DEFAULT_TOKEN, Folder, online, Scene, User } from "./cast.mjs";
import { ChatMessage, chat, clearChat, dice3d, diceTray, drawChat, listen, Roll } from "./chat.mjs";
import { Combat, drawTracker } from "./combat.mjs";
import { classes, collection, Document, receive } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { keybindings, keysTaken } from "./keyboard.mjs";
import { actorConfig, fields, TypeDataModel } from "./models.mjs";
import { menus, receiveSetting, registerCoreSettings, settings, time } from "./settings.mjs";
import {
  drawActors,
  drawControls,
  drawPlayers,
  drawSidebar,
  notifications,
  notified,
  sceneControls,
  sidebar,
} from "./shell.mjs";
import { fault, faults, strict } from "./strict.mjs";
import { element, getProperty, merge, utils } from "./utils.mjs";
import { dispatch, drop, join, socket } from "./wire.mjs";

const query = new URLSearchParams(location.search);
const language = query.get("language");

const WORLDBUILDING = {
  id: "worldbuilding",
  version: "0.8.2",
  documentTypes: { Actor: { character: {} } },
  primaryTokenAttribute: "health",
  grid: { distance: 5, units: "ft" },
};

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
  for (const [name, target] of hooks) {
    if (name === "updateActor") target.openedSheet?.render();
    if (name === "deleteActor") target.openedSheet?.close();
  }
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
  if (!/^(RECAMARA|TYPES)\./.test(key)) return key;
  return getProperty(catalogue, key) ?? fault(`No text for "${key}" in ${language}`);
}

const format = (key, values) =>
  localize(key).replace(/{(\w+)}/g, (_, name) => values[name] ?? fault(`No value for {${name}} in "${key}"`));

async function load(kind, version) {
  const base = `/${kind}s/recamara`;
  const manifest = await (await fetch(`${base}/${kind}.json`)).json();
  return { ...manifest, version: version ?? manifest.version, kind, base, active: true };
}

const { id, generation, dice, installed } = await enter();
const packages = await Promise.all(Object.entries(installed).map(([kind, version]) => load(kind, version)));
const [system, module] = ["system", "module"].map((kind) => packages.find((each) => each.kind === kind));
// A module's words override the system's.
let catalogue = system ? {} : { TYPES: { Actor: { character: "Survivor" } } };
for (const { base, languages } of [system, module].filter(Boolean)) {
  for (const { path } of languages.filter(({ lang }) => lang === language))
    catalogue = merge(catalogue, await (await fetch(`${base}/${path}`)).json());
}
const dead = { id: "dead", name: "Dead", showIcon: 2 };
const sounds = [];

for (const kind of [Document, ...Object.values(classes), Roll, FilePicker])
  for (const part of [kind, kind.prototype]) watch(kind.name, part);

Object.assign(globalThis, {
  Hooks,
  canvas,
  Actor,
  Folder,
  Scene,
  User,
  ChatMessage,
  Combat,
  Roll,
  game: strict("game", {
    world: strict("game.world", { id }),
    release: strict("game.release", { generation }),
    version: generation >= 14 ? "14.370" : "13.351",
    system: strict("game.system", system ?? WORLDBUILDING),
    modules: new Map(module && [[module.id, module]]),
    i18n: strict("game.i18n", { lang: language, localize, format }),
    user: collection("User").get(query.get("user")),
    users: collection("User"),
    actors: collection("Actor"),
    folders: collection("Folder"),
    scenes: collection("Scene"),
    combats: collection("Combat"),
    messages: collection("ChatMessage"),
    items: collection("Item"),
    journal: collection("JournalEntry"),
    tables: collection("RollTable"),
    playlists: collection("Playlist"),
    macros: collection("Macro"),
    dice3d: dice ? dice3d : undefined,
    socket: packages[0].socket ? socket : null,
    settings,
    keybindings,
    time,
    get ready() {
      return ready;
    },
  }),
  ui: strict("ui", { chat, notifications, sidebar, controls: sceneControls }),
  foundry: strict("foundry", {
    utils,
    nue: strict("foundry.nue", { Tour: strict("Tour", { activeTour: null }) }),
    abstract: strict("foundry.abstract", { TypeDataModel }),
    data: strict("foundry.data", { fields }),
    audio: strict("foundry.audio", { AudioHelper: strict("AudioHelper", { play: ({ src }) => sounds.push(src) }) }),
    applications: strict("foundry.applications", {
      api: strict("foundry.applications.api", { ApplicationV2 }),
      apps: strict("foundry.applications.apps", { DocumentSheetConfig, FilePicker }),
      sheets: strict("foundry.applications.sheets", { ActorSheetV2 }),
    }),
  }),
  CONST: strict("CONST", {
    DOCUMENT_OWNERSHIP_LEVELS: strict("ownership levels", { NONE: 0, OWNER: 3 }),
    TOKEN_DISPLAY_MODES: strict("display modes", { NONE: 0, OWNER: 40, ALWAYS: 50 }),
    TOKEN_DISPOSITIONS: strict("dispositions", { NEUTRAL: 0, FRIENDLY: 1 }),
    DEFAULT_TOKEN,
  }),
  CONFIG: strict("CONFIG", {
    Actor: actorConfig,
    Combat: strict("CONFIG.Combat", { documentClass: Combat, initiative: { decimals: 2 } }),
    statusEffects: generation >= 14 ? { dead } : [dead],
    specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
    sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav", notification: "sounds/notify.wav" }),
    Canvas: strict("CONFIG.Canvas", { polygonBackends: { sight: strict("sight", { testCollision }) } }),
  }),
  /** The handle that tests hold. */
  standin: {
    faults,
    calls,
    notified,
    diceTray,
    menus,
    sheets,
    sounds,
    keysTaken,
    clearChat,
    viewScene,
    get applied() {
      return applied;
    },
    get api() {
      return (system ?? module).api;
    },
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
const imports = packages.flatMap(({ base, styles }) =>
  styles.map((path) => `@import "${base}/${path}" layer(modules);`),
);
document.head.append(element("style", {}, imports.join("\n")));
registerCoreSettings(generation);
for (const { base, esmodules } of packages) for (const path of esmodules) await import(`${base}/${path}`);

for (const hook of ["init", "i18nInit", "setup"]) Hooks.callAll(hook);
ready = true;
listen();
followTargets();
takeDrops();
draw();
drawSidebar();
drawControls();
drawPlayers();
await drawChat();
Hooks.callAll("ready");
document.body.dataset.ready = "";
