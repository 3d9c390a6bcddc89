/** Recámara in Foundry: it connects, relays and draws. The rules and the secrets stay on the server. */

import { loadLanguage } from "/web/kit/i18n.mjs";
import { showPictures } from "/web/kit/pictures/element.mjs";
import { nameUsersWith } from "/web/kit/text.mjs";
import { ClickMoment } from "/web/screens/click/click.mjs";
import { guard } from "./base/guard.mjs";
import { installed, PACKAGE, registerSettings } from "./base/package.mjs";
import { connectAsGm, followLink } from "./bridge/gm.mjs";
import { registerChat } from "./chat/chat.mjs";
import { registerDice } from "./chat/dice.mjs";
import { api } from "./commands/api.mjs";
import { registerChatCommands } from "./commands/chat-commands.mjs";
import { registerFightControls } from "./commands/fight-controls.mjs";
import { announceFailures, answerProbes } from "./connection/channel.mjs";
import { connection } from "./connection/connection.mjs";
import { connectAsPlayer } from "./connection/player.mjs";
import { clientOrCopy, keepCopy } from "./connection/stored-copy.mjs";
import { registerBars } from "./sync/bar-edits.mjs";
import { registerNameLock } from "./sync/name-lock.mjs";
import { registerDrops } from "./sync/placing.mjs";
import { keepRemains } from "./sync/rewinding.mjs";
import { registerStatuses } from "./sync/statuses.mjs";
import { registerTracker } from "./sync/tracker-edits.mjs";
import { registerSheet } from "./windows/actor-sheet.mjs";
import { showHandouts } from "./windows/casebook-window.mjs";
import { showContests } from "./windows/contests.mjs";
import { registerControls, showStatus } from "./windows/controls.mjs";
import { announceDamage } from "./windows/damage.mjs";
import { watchActivation } from "./windows/diagnose.mjs";
import { announceLosses, announceSubmissions } from "./windows/dialogs.mjs";
import { followDrafts, showOutboxes } from "./windows/drafts.mjs";
import { registerPanels } from "./windows/panel-host.mjs";
import { registerPanelWindow } from "./windows/panel-window.mjs";
import { showPrompts } from "./windows/prompt-tray.mjs";
import { openTable } from "./windows/table-window.mjs";
import { registerTrueNames, showTrueNames } from "./windows/true-names.mjs";

/** To be called at `init`. */
export function start() {
  registerSettings(connection.changed, followLink);
  for (const register of [registerControls, registerFightControls, registerSheet, registerChatCommands])
    guard("controls", register);
  followDrafts();
  registerPanels();
  registerPanelWindow();
  registerDice();
  guard("tracker", registerTracker);
  registerBars();
  registerNameLock();
  registerDrops();
  keepRemains();
  registerTrueNames();
  Object.assign(installed(), { api });

  /** @type {Promise<void>} */
  let languageLoaded;
  Hooks.once("i18nInit", () => {
    languageLoaded = loadLanguage(game.i18n.lang);
    registerChat(languageLoaded);
  });

  // Another game system may replace the list of statuses during init.
  Hooks.once("setup", () => guard("statuses", registerStatuses));

  Hooks.once("ready", async () => {
    await languageLoaded;
    nameUsersWith((user) => game.users.get(user)?.name);
    announceFailures();
    answerProbes();
    if (game.user.isGM) connectAsGm();
    else connectAsPlayer();
    keepCopy();
    followClient();
    showOutboxes();
    showStatus();
    showPrompts();
    showContests();
    announceSubmissions();
    announceLosses();
    announceDamage();
    showHandouts();
    showTrueNames();
    watchActivation();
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
    showPictures(clientOrCopy());
    click.follow(connection.client);
  });
}
