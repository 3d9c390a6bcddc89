import { fault, faults, strict } from "./strict.mjs";

const NAMED = [
  ...["init", "i18nInit", "setup", "ready", "userConnected", "updateWorldTime", "modifyTokenAttribute"],
  ...["targetToken", "controlToken", "canvasReady", "getSceneControlButtons", "getActorContextOptions"],
  ...["chatMessage", "renderChatMessageHTML", "renderTokenHUD", "renderPlayers", "clientSettingChanged"],
  ...["dropCanvasData", "refreshToken", "renderActorDirectory", "renderCombatTracker", "diceSoNiceRollStart"],
];
const OF_DOCUMENTS =
  /^(preCreate|create|preUpdate|update|preDelete|delete)(Actor|Token|Scene|Combat|Combatant|ChatMessage|User)$/;

const handlers = new Map();

/** Foundry reports a handler's error and goes on to the next. */
function run(handler, args) {
  try {
    return handler(...args);
  } catch (error) {
    faults.push(error.stack);
  }
}

export const Hooks = strict("Hooks", {
  on(name, handler) {
    if (!NAMED.includes(name) && !OF_DOCUMENTS.test(name)) fault(`The stand-in knows no hook "${name}"`);
    handlers.set(name, [...(handlers.get(name) ?? []), handler]);
    return handler;
  },
  off(name, id) {
    handlers.set(
      name,
      handlers.get(name).filter((handler) => handler !== id),
    );
  },
  once(name, handler) {
    let done = false;
    Hooks.on(name, (...args) => {
      if (!done) handler(...args);
      done = true;
    });
  },
  call: (name, ...args) => (handlers.get(name) ?? []).every((handler) => run(handler, args) !== false),
  callAll(name, ...args) {
    for (const handler of handlers.get(name) ?? []) run(handler, args);
  },
});
