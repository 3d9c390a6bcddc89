/** The ways in: the status badge, the token HUD, the scene controls, a key, the actors' menu and the settings. */

import { h, patch } from "/web/kit/dom.mjs";
import { hook } from "../base/guard.mjs";
import { ICON, PACKAGE, underSystem } from "../base/package.mjs";
import { menuEntry } from "../base/versions.mjs";
import { attempt, Problem, say } from "../base/words.mjs";
import { advice } from "../bridge/gm.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { storedCopy } from "../connection/stored-copy.mjs";
import { characterOf } from "../connection/ties.mjs";
import { withCharacter } from "./actor-list.mjs";
import { openBoard } from "./board-window.mjs";
import { openCasebook, openScene } from "./casebook-window.mjs";
import { creationButton } from "./dialogs.mjs";
import { draftList } from "./drafts.mjs";
import { openPanel, togglePanel } from "./panel-window.mjs";
import { openTable } from "./table-window.mjs";
import { opener, shareKeyboard } from "./window.mjs";

const badge = shareKeyboard(h("div", { class: "recamara recamara-badge" }));

export function registerControls() {
  hook("controls", "renderPlayers", (_players, element) => element.prepend(badge));
  hook("controls", "getSceneControlButtons", ({ tokens: { tools } }) => {
    const [title, order] = ["RECAMARA.panel.open", Object.keys(tools).length];
    tools[PACKAGE] = { name: PACKAGE, title, icon: ICON, order, button: true, onChange: () => void openPanel() };
  });
  for (const name of /** @type {const} */ (["createActor", "updateActor", "deleteActor"]))
    Hooks.on(name, connection.changed);
  if (!underSystem()) registerWaysToThePanel();

  const menu = { name: "RECAMARA.table.title", label: "RECAMARA.table.open", hint: "RECAMARA.settings.table_hint" };
  game.settings.registerMenu(PACKAGE, "window", { ...menu, icon: ICON, type: opener(openTable), restricted: true });
  game.keybindings.register(PACKAGE, "panel", {
    name: "RECAMARA.panel.open",
    editable: [{ key: "KeyK" }],
    onDown: () => Boolean(togglePanel()),
  });
  game.keybindings.register(PACKAGE, "board", {
    name: "RECAMARA.board.title",
    editable: [{ key: "KeyB" }],
    onDown: () => Boolean(openBoard()),
  });
}

/** Under another system a double click opens that system's sheet, so ours needs a way of its own. */
function registerWaysToThePanel() {
  hook("hud", "renderTokenHUD", (hud, element) => {
    const actor = hud.object?.actor;
    if (actor) element.querySelector(".col.left")?.append(hudButton(actor));
  });
  hook("controls", "getActorContextOptions", (_directory, entries) => {
    const actor = (/** @type {HTMLElement} */ item) => game.actors.get(item.dataset.entryId ?? "");
    const visible = (/** @type {HTMLElement} */ item) => Boolean(actor(item)?.isOwner);
    entries.push(menuEntry("RECAMARA.panel.open", ICON, visible, (item) => openFor(actor(item))));
  });
}

export function showStatus() {
  connection.watch(() => {
    const status = connection.status();
    const onclick = () => (game.user.isGM && status !== "connected" ? openTable() : openPanel());
    badge.dataset.status = status;
    patch(
      badge,
      draftList,
      status === "connected" && connection.client && creationButton(connection.client, () => openPanel()),
      h(
        "button",
        { class: "recamara-status", title: advice().join(" "), onclick },
        h("strong", null, "Recámara"),
        h("span", { role: "status" }, say(`status.${status}`)),
      ),
      (status === "connected" || storedCopy()) &&
        h(
          "div",
          { class: "recamara-books" },
          game.user.isGM && h("button", { "data-open": "scene", onclick: openScene }, say("scene.open")),
          game.user.isGM && h("button", { "data-open": "casebook", onclick: openCasebook }, say("casebook.open")),
          h("button", { "data-open": "board", onclick: openBoard }, say("board.open")),
        ),
      game.user.isGM &&
        h(
          "button",
          { "data-open": "table", "aria-label": say("table.open"), title: say("table.open"), onclick: openTable },
          "⚙",
        ),
    );
  });
}

/** @param {Actor.Implementation} actor */
function hudButton(actor) {
  const label = say(characterOf(actor) || !game.user.isGM ? "panel.open" : "characters.create");
  const attributes = {
    class: "control-icon",
    "aria-label": label,
    "data-tooltip": label,
    onclick: () => openFor(actor),
  };
  return h("button", attributes, h("i", { class: ICON, inert: true }));
}

/** @param {Actor.Implementation | undefined} actor */
function openFor(actor) {
  return attempt(() => {
    const character = characterOf(actor);
    if (character || !actor) return openPanel(character?.id);
    if (connected().role !== "gm") throw new Problem("characters.ask_the_gm", { name: actor.name });
    return withCharacter(actor, openPanel);
  });
}
