/** The character panel: a player's sheet, and the GM's way to act for anyone. */

import { h, patch } from "./dom.mjs";
import { Draft } from "./draft.mjs";
import { refusalText, t } from "./i18n.mjs";
import { OddsWatch } from "./odds.mjs";
import { actionsTab, hasActions } from "./panel/actions.mjs";
import { cluesTab } from "./panel/clues.mjs";
import { combatTab } from "./panel/combat.mjs";
import { headerView } from "./panel/header.mjs";
import { sheetTab } from "./panel/sheet.mjs";
import { mountPrompts } from "./prompts.mjs";
import { Sender } from "./sender.mjs";

/**
 * What only the page around the panel knows. It is read at each redraw, and again at the click.
 * @typedef {object} Host
 * @property {(character: string) => string[]} [targets] The targeted characters, the main one first.
 * @property {(character: string, target: string) => Measure | null} [measure]
 * @property {() => "public" | "gm" | "blind"} [visibility] The roll mode.
 * @property {(character: string) => unknown} [edit] Opens the sheet editor.
 * @property {(character: string) => unknown} [onSelect]
 * @property {(character: Wire.CharacterView | null) => import("./dom.mjs").Child} [extras] Goes at the foot.
 * @property {boolean} [prompts] False leaves out the waiting prompts.
 * @property {boolean} [status] False leaves out the state of the connection.
 *
 * @typedef {{distance?: number | null, inSight?: boolean, bystanders?: string[]}} Measure
 *
 * What each part of the panel draws from.
 * @typedef {import("./roll-fields.mjs").Form & {
 *   character: Wire.CharacterView,
 *   user: string | null,
 *   host: Host,
 *   sender: Sender,
 *   odds: OddsWatch,
 *   redraw: () => void,
 * }} Desk
 */

const TABS = { sheet: sheetTab, combat: combatTab, actions: actionsTab, clues: cluesTab };
/** @typedef {keyof typeof TABS} Tab */

/**
 * @param {Element} root
 * @param {import("./client.mjs").Client} client
 * @param {Host} [host]
 */
export function mountPanel(root, client, host = {}) {
  const element = root.appendChild(h("div", { class: "recamara rc-panel" }));
  const [sender, odds] = [new Sender(client, redraw), new OddsWatch(client, redraw)];
  /** @type {Map<string, Draft>} */
  const drafts = new Map();
  /** @type {string | null} */
  let selected = null;
  /** @type {Tab} */
  let tab = "sheet";
  let tabSettled = false;
  let destroyed = false;

  function playable() {
    const mine = (/** @type {Wire.CharacterView} */ { owners }) =>
      client.role === "gm" || owners.includes(client.user ?? "");
    return Object.values(client.state?.characters ?? {}).filter(mine);
  }

  /** @param {string} id */
  function select(id) {
    if (id !== selected) sender.clear();
    selected = id;
    redraw();
  }

  /** @param {Tab} picked */
  function openTab(picked) {
    [tab, tabSettled] = [picked, true];
    redraw();
  }

  /** @type {(part: string, character: string) => Draft} */
  function draftOf(part, character) {
    const key = `${part} ${character}`;
    const draft = drafts.get(key) ?? new Draft(() => openTab(tab));
    drafts.set(key, draft);
    return draft;
  }

  /** @type {(character: Wire.CharacterView, state: Wire.StateView, rulebook: Wire.RulebookResult) => import("./dom.mjs").Child[]} */
  function characterViews(character, state, rulebook) {
    const { id } = character;
    /** @type {(part: string) => Desk} */
    const desk = (part) => ({
      character,
      state,
      rulebook,
      host,
      sender,
      odds,
      redraw,
      gm: client.role === "gm",
      user: client.user,
      draft: draftOf(part, id),
    });
    const inUse = element.querySelector(".rc-tab-body:focus-within") !== null;
    if (!tabSettled && !inUse && (state.encounter || host.targets?.(id).length)) tab = "combat";
    const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).filter(
      (each) => each !== "actions" || hasActions(desk(each)),
    );
    const pick = (/** @type {string} */ picked) => {
      select(picked);
      host.onSelect?.(picked);
    };
    return [
      headerView(desk("header"), playable(), pick),
      [
        tabsView(tabs, tab, openTab),
        h(
          "div",
          { class: "rc-tab-body rc-stack", key: `${tab} ${id}`, role: "tabpanel", "aria-label": t(`panel.tab.${tab}`) },
          TABS[tab](desk(tab)),
        ),
      ],
    ];
  }

  function redraw() {
    if (destroyed) return;
    const { state, rulebook, status, refusal } = client;
    const cast = playable();
    const character = cast.find(({ id }) => id === selected) ?? cast[0] ?? null;
    // A character asked for by the host may still be on its way; one that was only the first in the list is kept.
    selected ??= character?.id ?? null;
    const empty =
      state && h("p", { class: "rc-empty" }, t(client.role === "gm" ? "panel.empty.gm" : "panel.empty.player"));
    const [header, body] = character && state && rulebook ? characterViews(character, state, rulebook) : [empty];
    patch(
      element,
      host.status !== false &&
        status !== "connected" &&
        h(
          "div",
          { class: "rc-notice rc-warn", key: "link", role: "status" },
          refusal ? refusalText(refusal) : t(`status.${status}`),
        ),
      header,
      h("div", { class: "rc-prompts rc-stack", key: "prompts", own: true }),
      body,
      h("div", { class: "rc-extras rc-row" }, host.extras?.(character)),
      h("div", { class: "rc-notices" }, sender.notice()),
    );
  }

  redraw();
  /** @param {Wire.PromptView} prompt */
  const answered = (prompt) =>
    prompt.visibility === "blind" && client.role !== "gm" && sender.tell(t("panel.blind_done"));
  const slot = /** @type {Element} */ (element.querySelector(".rc-prompts"));
  const prompts = mountPrompts(slot, client, () => host.prompts !== false, answered);
  const stops = [client.on("state", redraw), client.on("status", redraw), prompts.destroy];

  return {
    select,
    refresh: redraw,
    get selected() {
      const cast = playable();
      return (cast.find(({ id }) => id === selected) ?? cast[0])?.id ?? null;
    },
    destroy() {
      destroyed = true;
      for (const stop of stops) stop();
      element.remove();
    },
  };
}

/** @type {(tabs: Tab[], current: Tab, open: (tab: Tab) => void) => HTMLElement} */
function tabsView(tabs, current, open) {
  /** @param {KeyboardEvent & {currentTarget: Element}} event */
  const onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    // Foundry would pan the map with the same keys.
    event.stopPropagation();
    const index = (tabs.indexOf(current) + step + tabs.length) % tabs.length;
    open(tabs[index]);
    /** @type {HTMLElement} */ (event.currentTarget.children[index]).focus();
  };
  const button = (/** @type {Tab} */ tab) =>
    h(
      "button",
      {
        key: tab,
        role: "tab",
        "data-tab": tab,
        "aria-selected": tab === current,
        tabindex: tab === current ? 0 : -1,
        onclick: () => open(tab),
      },
      t(`panel.tab.${tab}`),
    );
  return h("div", { class: "rc-tabs", role: "tablist", "aria-label": t("panel.label"), onkeydown }, tabs.map(button));
}
