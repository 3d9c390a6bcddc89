/** Recámara's Foundry module: it connects, relays and draws. The rules and the secrets stay on the server. */

import { loadLanguage } from "../ui/i18n.mjs";
import { api } from "./api.mjs";
import { registerBars } from "./bars.mjs";
import { registerChat } from "./chat.mjs";
import { registerChatCommands } from "./chat-commands.mjs";
import { registerControls, showStatus } from "./controls.mjs";
import { answerProbes } from "./diagnose.mjs";
import { followLink, sitAsGm } from "./gm-seat.mjs";
import { registerStatuses } from "./mirror.mjs";
import { registerPanel } from "./panel-window.mjs";
import { sitAsPlayer } from "./player-seat.mjs";
import { seat } from "./seat.mjs";
import { MODULE, registerSettings } from "./settings.mjs";
import { openTable } from "./table-window.mjs";
import { registerTracker } from "./tracker.mjs";

/** @type {Promise<void>} */
let languageLoaded;

Hooks.once("init", () => {
  registerSettings(seat.changed, followLink);
  registerControls();
  registerPanel();
  registerChatCommands();
  registerTracker();
  registerBars();
  Object.assign(game.modules.get(MODULE), { api });
});

Hooks.once("i18nInit", () => {
  languageLoaded = loadLanguage(game.i18n.lang);
  registerChat(languageLoaded);
});

// A game system may replace the list of statuses during init.
Hooks.once("setup", registerStatuses);

Hooks.once("ready", async () => {
  await languageLoaded;
  answerProbes();
  if (game.user.isGM) sitAsGm();
  else sitAsPlayer();
  showStatus();
  if (seat.status() === "unlinked") await openTable();
});
