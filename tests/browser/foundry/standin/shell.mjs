/** Windows, notifications, scene controls, the players list and the actors directory. */

import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, Strict, strict } from "./strict.mjs";
import { button, cleanHTML, element, merge } from "./utils.mjs";

export class ApplicationV2 extends Strict {
  static DEFAULT_OPTIONS = {};
  element = null;

  constructor(options = {}) {
    super();
    this.options = merge(merge({ classes: [], window: {}, position: {} }, this.constructor.DEFAULT_OPTIONS), options);
    onlyKnown("application option", this.options, ["id", "classes", "window", "position"]);
    onlyKnown("window option", this.options.window, ["title", "icon", "resizable"]);
  }

  get rendered() {
    return this.element !== null;
  }

  async render(options = {}) {
    onlyKnown("render option", options, ["force"]);
    if (!this.rendered && !options.force) return this;
    const result = await this._renderHTML({}, options);
    this.element ??= this.#frame();
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    if (!this.element.isConnected) document.body.append(this.element);
    if (document.querySelectorAll(`#${this.options.id}`).length > 1) fault(`Two windows are "${this.options.id}"`);
    return this;
  }

  #frame() {
    const { id, classes, window, position } = this.options;
    const height = position.height > 0 ? `${position.height}px` : "auto";
    return element(
      ["section", "application", ...classes].join("."),
      {
        id,
        style: `top: 12px; right: 604px; width: ${position.width}px; height: ${height}`,
      },
      element(
        "header.window-header",
        {},
        game.i18n.localize(window.title),
        button("Close window", () => this.close(), "×"),
      ),
      element("div.window-content"),
    );
  }

  async close() {
    if (!this.rendered) return;
    this.element.remove();
    this.element = null;
    this._onClose({});
  }
  _onClose() {}
}

/** Every notification so far: tests read this, since the visible ones come and go. */
export const notified = [];

const notify = (type) => (message) => {
  const node = element(`li.notification.${type}`, { innerHTML: cleanHTML(message) });
  notified.push(node.textContent);
  document.getElementById("notifications").append(node);
  setTimeout(() => node.remove(), 5000);
};

export const notifications = strict("ui.notifications", {
  info: notify("info"),
  warn: notify("warning"),
  error: notify("error"),
});

export function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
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
  const item = (actor) =>
    element("li", { dataset: { entryId: actor.id }, oncontextmenu: (event) => contextMenu(event.target) }, actor.name);
  document.getElementById("actors").replaceChildren(...game.actors.filter((actor) => actor.isOwner).map(item));
}
