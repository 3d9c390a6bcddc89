/** The shared panel inside a Foundry window, with what only Foundry knows: the target, the map and the roll mode. */

import { h, patch } from "/web/kit/dom.mjs";
import { reveal } from "/web/kit/forms/form.mjs";
import { language } from "/web/kit/i18n.mjs";
import { mountPanel } from "/web/panel/panel.mjs";
import { visibility } from "../base/versions.mjs";
import { say } from "../base/words.mjs";
import { advice } from "../bridge/gm.mjs";
import { connection } from "../connection/connection.mjs";
import { storedCopy } from "../connection/stored-copy.mjs";
import { playerNames } from "../connection/ties.mjs";
import { measure, targetProblem, targets } from "../sync/map.mjs";

/**
 * @typedef {import("../connection/connection.mjs").Welcomed} Welcomed
 * @typedef {import("/web/panel/panel.mjs").Host} Host
 * @typedef {(client: Welcomed) => Host | null} HostFor What this window adds, or null if it has nobody to show.
 */

/** @type {Set<PanelHost>} With the one last used at the end. */
const open = new Set();

export function registerPanels() {
  const hooks = /** @type {const} */ (["updateToken", "updateScene", "canvasReady", "clientSettingChanged"]);
  for (const hook of [...hooks, /** @type {const} */ ("targetToken")]) {
    Hooks.on(hook, () => {
      for (const each of open) each.refresh();
    });
  }
  Hooks.on("targetToken", connection.changed);
}

/** The character of the sheet that was last used, of those that are open. */
export function shownCharacter() {
  return [...open].map((each) => each.selected).findLast(Boolean) ?? undefined;
}

/** The panel of an open sheet: that of whoever's turn it is, or else the one last used. */
export function panelInUse() {
  const shown = [...open].filter((each) => each.selected);
  const current = connection.client?.state.encounter?.current;
  return (shown.findLast((each) => each.selected === current) ?? shown.at(-1))?.panel;
}

/** One panel, mounted anew only when its client or its character is another. */
class Slot {
  element = h("div", { class: "recamara-panel" });
  /** @type {ReturnType<typeof mountPanel> | null} */
  panel = null;
  /** @type {unknown[]} */
  #basis = [];
  /** @type {string | undefined} */
  #wanted;

  /** @param {string | undefined} character */
  select(character) {
    this.#wanted = character;
    if (character) this.panel?.select(character);
  }

  /**
   * @param {Welcomed | null} client
   * @param {Host | null} host
   */
  show(client, host) {
    const basis = client && host ? [client, host.character] : [];
    if (basis[0] === this.#basis[0] && basis[1] === this.#basis[1]) return;
    this.#basis = basis;
    this.panel?.destroy();
    this.panel = client && host && mountPanel(this.element, client, host);
    this.select(this.#wanted);
  }
}

/** With no way to the server it shows the stored copy, unless the user is writing in the live panel. */
export class PanelHost {
  #notice = h("div", { class: "recamara-trouble" });
  #live = new Slot();
  #copy = new Slot();
  #hostFor;
  #unwatch;

  /**
   * @param {HTMLElement} root
   * @param {HostFor} hostFor
   * @param {(shown: boolean) => void} [ondraw] Told whether there is a sheet on show, whenever that may have changed.
   */
  constructor(root, hostFor, ondraw) {
    this.#hostFor = hostFor;
    root.append(this.#notice, this.#live.element, this.#copy.element);
    root.addEventListener("focusin", () => open.delete(this) && open.add(this));
    open.add(this);
    this.#unwatch = connection.watch(() => {
      const shown = this.#draw();
      ondraw?.(shown);
    });
  }

  get selected() {
    return this.#live.panel?.selected;
  }

  get panel() {
    return this.#live.panel;
  }

  /** @param {string | undefined} character */
  select(character) {
    for (const slot of [this.#live, this.#copy]) slot.select(character);
  }

  refresh() {
    this.#live.panel?.refresh();
  }

  #draw() {
    const [{ client }, status] = [connection, connection.status()];
    const live = status === "connected" || (client && (status === "connecting" || this.#live.panel?.writing));
    const copy = live ? null : storedCopy();
    const copyHost = copy && this.#host(copy.client);
    const handOver = !copy && this.#copy.panel?.writing;
    const hadFocus = handOver && this.#copy.element.matches(":focus-within");
    this.#copy.show(copy?.client ?? null, copyHost && { ...copyHost, readOnly: true });
    // A note that was begun in the copy is a draft, which only a new panel takes up.
    if (handOver) this.#live.show(null, null);
    this.#live.show(client, client && this.#host(client));
    this.#live.element.hidden = Boolean(this.#copy.panel);
    if (hadFocus) reveal(this.#live.element.querySelector("textarea"));

    const shown = Boolean(this.#live.panel ?? this.#copy.panel);
    const lines = status === "connected" ? [shown && targetProblem()?.message] : advice();
    const mark = copy && this.#copy.panel && h("strong", { "data-copy": true }, copyText(copy.at));
    const said = lines.filter(Boolean).join(" ");
    patch(this.#notice, said && h("div", { class: "rc-notice rc-warn rc-stack", role: "status" }, mark, said));
    return shown;
  }

  destroy() {
    this.#unwatch();
    open.delete(this);
    for (const slot of [this.#live, this.#copy]) slot.show(null, null);
  }

  /**
   * @param {Welcomed} client
   * @returns {Host | null}
   */
  #host(client) {
    const own = this.#hostFor(client);
    const obstacle = () => targetProblem()?.message ?? null;
    const shared = { targets, measure, visibility, obstacle, users: playerNames, status: false, prompts: false };
    return own && Object.assign(own, shared);
  }
}

/** @param {number} at */
function copyText(at) {
  return say("sheet.copy", {
    time: new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }),
  });
}
