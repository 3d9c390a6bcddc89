/** One window for whoever's token is selected: the GM's way to act for anyone, those with no actor too. */

import { h } from "/web/kit/dom.mjs";
import { menuItem } from "/web/kit/menu.mjs";
import { attempt, say } from "../base/words.mjs";
import { openDashboard } from "../bridge/gm.mjs";
import { actorOf, characterOf } from "../connection/ties.mjs";
import { controlled } from "../sync/map.mjs";
import { createActor } from "../sync/placing.mjs";
import { generateButton } from "./dialogs.mjs";
import { PanelHost } from "./panel-host.mjs";
import { defineWindow } from "./window.mjs";

/** @type {PanelHost | null} */
let host = null;
/** @type {string | undefined} The character to show when the panel next opens. */
let wanted;

const panelWindow = defineWindow("panel", { width: 480, height: 680, left: 120, top: 60 }, (root) => {
  host = new PanelHost(root, (client) => ({
    onSelect: select,
    menu: (character) =>
      !actorOf(character) &&
      menuItem("create_actor", say("characters.create_actor"), () => attempt(() => createActor(character.id))),
    extras: () =>
      game.user.isGM && [
        h("button", { class: "rc-small", onclick: openDashboard }, say("table.dashboard")),
        generateButton(client, select),
      ],
    /** Whoever owns the actor in Foundry plays the character. */
    get managed() {
      return actorOf(client.state.characters[host?.selected ?? ""]) ? ["owners"] : [];
    },
  }));
  host.select(wanted);
  return host;
});

export function registerPanelWindow() {
  Hooks.on("controlToken", (token, isControlled) => {
    const character = isControlled && characterOf(token.actor);
    if (character) select(character.id);
  });
}

/** @param {string} [character] */
export async function openPanel(character = controlled()[0] ?? wanted ?? characterOf(game.user.character)?.id) {
  if (character) select(character);
  await panelWindow.open();
}

export function togglePanel() {
  return panelWindow.isOpen() ? panelWindow.close() : openPanel();
}

/** Whether the panel can be drawn under this game system. It is left as it was. */
export async function panelOpens() {
  if (panelWindow.isOpen()) return true;
  await openPanel();
  const opened = panelWindow.isOpen();
  await panelWindow.close();
  return opened;
}

/** @param {string} character */
function select(character) {
  wanted = character;
  host?.select(character);
}
