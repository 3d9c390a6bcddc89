/** Recámara in Foundry: it connects, relays and draws. The rules and the secrets stay on the server. */

import { ClickMoment } from "../ui/click/moment.mjs";
import { loadLanguage } from "../ui/i18n.mjs";
import { showPictures } from "../ui/pictures/element.mjs";
import { nameUsersWith } from "../ui/users.mjs";
import { api } from "./api.mjs";
import { registerChat } from "./chat/chat.mjs";
import { registerChatCommands } from "./chat/chat-commands.mjs";
import { registerDice } from "./chat/dice.mjs";
import { connection } from "./connection/connection.mjs";
import { connectAsGm, followLink } from "./connection/gm.mjs";
import { connectAsPlayer } from "./connection/player.mjs";
import { answerProbes } from "./connection/privacy.mjs";
import { keepCopy } from "./connection/stored-copy.mjs";
import { announceSubmissions } from "./creation/buttons.mjs";
import { installed, PACKAGE } from "./package.mjs";
import { registerSettings } from "./settings.mjs";
import { registerBars } from "./sync/bar-edits.mjs";
import { registerStatuses } from "./sync/statuses.mjs";
import { registerTracker } from "./sync/tracker-edits.mjs";
import { registerSheet } from "./windows/actor-sheet.mjs";
import { showHandouts } from "./windows/casebook-window.mjs";
import { registerControls, showStatus } from "./windows/controls.mjs";
import { followDrafts } from "./windows/drafts.mjs";
import { registerFightControls } from "./windows/fight-controls.mjs";
import { registerPanels } from "./windows/panel-host.mjs";
import { registerPanelWindow } from "./windows/panel-window.mjs";
import { showPrompts } from "./windows/prompt-tray.mjs";
import { openTable } from "./windows/table-window.mjs";

/** To be called at `init`. */
export function start() {
  registerSettings(connection.changed, followLink);
  registerControls();
  followDrafts();
  registerFightControls();
  registerSheet();
  registerPanels();
  registerPanelWindow();
  registerChatCommands();
  registerDice();
  registerTracker();
  registerBars();
  Object.assign(installed(), { api });

  /** @type {Promise<void>} */
  let languageLoaded;
  Hooks.once("i18nInit", () => {
    languageLoaded = loadLanguage(game.i18n.lang);
    registerChat(languageLoaded);
  });

  // Another game system may replace the list of statuses during init.
  Hooks.once("setup", registerStatuses);

  Hooks.once("ready", async () => {
    await languageLoaded;
    nameUsersWith((user) => game.users.get(user)?.name);
    answerProbes();
    if (game.user.isGM) connectAsGm();
    else connectAsPlayer();
    followClient();
    keepCopy();
    showStatus();
    showPrompts();
    announceSubmissions();
    showHandouts();
    if (connection.status() === "unlinked") await openTable();
  });
}

/** The parts of `ui` that are for the whole page, and not for one window. */
function followClient() {
  const click = new ClickMoment(
    () => game.settings.get(PACKAGE, "clickMoment"),
    () => game.settings.get("core", "globalInterfaceVolume") ?? 1,
  );
  connection.watch(() => {
    showPictures(connection.client);
    click.follow(connection.client);
  });
}
