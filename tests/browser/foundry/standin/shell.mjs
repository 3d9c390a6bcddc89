/** Notifications, scene controls, the players list, the sidebar's tabs and the actors directory. */

import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, strict } from "./strict.mjs";
import { button, cleanHTML, element, redraw } from "./utils.mjs";

/** Every notification so far: tests read this, since the visible ones come and go. */
export const notified = [];

const notify =
  (type) =>
  (message, options = {}) => {
    onlyKnown("notification option", options, ["permanent"]);
    const node = element(`li.notification.${type}`, { innerHTML: cleanHTML(message) });
    notified.push(node.textContent);
    document.getElementById("notifications").append(node);
    if (!options.permanent) setTimeout(() => node.remove(), 5000);
  };

export const notifications = strict("ui.notifications", {
  info: notify("info"),
  warn: notify("warning"),
  error: notify("error"),
  clear: () => document.getElementById("notifications").replaceChildren(),
});

export const sidebar = strict("ui.sidebar", {
  expand() {},
  changeTab(tab, group) {
    if (tab !== "chat" || group !== "primary") fault(`The stand-in knows no tab ${group}/${tab}`);
    document.getElementById("sidebar").dataset.tab = "Chat";
  },
});

const controls = { tokens: { name: "tokens", tools: {} } };
export const sceneControls = strict("ui.controls", { controls });

export function drawControls() {
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    onlyKnown("tool field", tool, ["name", "order", "title", "icon", "button", "visible", "onChange"]);
    if (tool.visible === false) continue;
    const icon = element("i", { className: tool.icon });
    // Foundry's scene tools do nothing while there is no scene.
    const onclick = (event) => canvas.ready && tool.onChange(event, true);
    document.getElementById("scene-controls").append(button(game.i18n.localize(tool.title), onclick, icon));
  }
}

export function drawPlayers() {
  const list = document.getElementById("players");
  const active = game.users.filter((user) => user.active);
  list.replaceChildren(element("ol", {}, ...active.map((user) => element("li", {}, user.name))));
  Hooks.callAll("renderPlayers", {}, list, {}, {});
}

function contextMenu(item) {
  const entries = [];
  Hooks.callAll("getActorContextOptions", {}, entries);
  const modern = game.release.generation >= 14;
  const [label, visible, act] = modern ? ["label", "visible", "onClick"] : ["name", "condition", "callback"];
  const menu = element("nav", { id: "context-menu", onclick: () => menu.remove() });
  for (const entry of entries) {
    onlyKnown("context menu field", entry, ["icon", label, visible, act]);
    const onclick = (event) => (modern ? entry[act](event, item) : entry[act](item));
    if (entry[visible](item)) menu.append(button(game.i18n.localize(entry[label]), onclick));
  }
  document.body.append(menu);
  return false;
}

export function drawActors() {
  const item = (actor) => {
    const handlers = {
      onclick: () => actor.sheet?.render({ force: true }),
      oncontextmenu: (event) => contextMenu(event.currentTarget),
    };
    return element("li", { dataset: { entryId: actor.id }, ...handlers }, element("a.entry-name", {}, actor.name));
  };
  const listed = game.actors.filter((actor) => actor.testUserPermission(game.user, "LIMITED"));
  redraw(document.getElementById("actors"), ...listed.map(item));
  Hooks.callAll("renderActorDirectory", {}, document.getElementById("actors"), {}, {});
}

/** The name has the focus, and the new actor's sheet opens. */
function askForActor() {
  const types = Object.keys(game.system.documentTypes.Actor).map((value) =>
    element(
      "option",
      { value, selected: value === CONFIG.Actor.defaultType },
      game.i18n.localize(`TYPES.Actor.${value}`),
    ),
  );
  const [name, type] = [element("input", { ariaLabel: "Name" }), element("select", { ariaLabel: "Type" }, ...types)];
  const create = async () => {
    dialog.remove();
    const actor = await Actor.create({ name: name.value, type: type.value });
    await actor.sheet?.render({ force: true });
  };
  const dialog = element("div", { id: "create-actor" }, name, type, button("Create", create));
  document.getElementById("sidebar").prepend(dialog);
  name.focus();
}

/** The tracker and the list of actors stay in sight, as if popped out. */
export function drawSidebar() {
  const sidebar = document.getElementById("sidebar");
  const tab = (name) => button(`${name} tab`, () => Object.assign(sidebar.dataset, { tab: name }), name);
  const create = game.user.isGM && Object.assign(button("Create Actor", askForActor), { id: "new-actor" });
  sidebar.prepend(element("nav", {}, ...["Chat", "Combat", "Actors"].map(tab), create));
}
