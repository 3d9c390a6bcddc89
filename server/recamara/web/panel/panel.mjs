/** The character panel: a player's sheet, and the GM's way to act for anyone. */

import { h, patch } from "../kit/dom.mjs";
import { draftsOf, KeptForms } from "../kit/forms/drafts.mjs";
import { reveal } from "../kit/forms/form.mjs";
import { FormState } from "../kit/forms/form-state.mjs";
import { Sender } from "../kit/forms/sender.mjs";
import { refusalText, t } from "../kit/i18n.mjs";
import { Approvals } from "../screens/creation/approvals.mjs";
import { Wizard } from "../screens/creation/wizard.mjs";
import { keepEvenings } from "../screens/evenings/recaps.mjs";
import { attackBar } from "../screens/fight/attack-bar.mjs";
import { combatControls } from "../screens/fight/combat.mjs";
import { Ranges } from "../screens/fight/ranges.mjs";
import { targetsOf } from "../screens/fight/targets.mjs";
import { mountPrompts } from "../screens/prompts/prompts.mjs";
import { OddsWatch } from "../screens/rolls/odds.mjs";
import { mayFillIn } from "../screens/sheet/sheet-of.mjs";
import { headerView, titleView } from "./header.mjs";
import { Insets } from "./insets.mjs";
import { Tabs } from "./tabs.mjs";

/** @typedef {import("../screens/fight/targets.mjs").Target} Target */

/**
 * What only the page around the panel knows. It is read at each redraw, and again at the click.
 * @typedef {import("../kit/forms/acting.mjs").Surroundings & PanelOptions} Host
 *
 * @typedef {object} PanelOptions
 * @property {string} [character] Pins the panel to one character.
 * @property {() => Record<string, string>} [users] The names of those who could own a character, by id.
 * @property {string[]} [managed] Sheet fields that the host looks after, and the editor leaves out.
 * @property {boolean} [editing] Opens in the editor.
 * @property {(character: string) => unknown} [onSelect]
 * @property {(targets: Target[]) => unknown} [onTargets] For a host that draws them too.
 * @property {(character: Wire.CharacterView | null) => import("../kit/dom.mjs").Child} [extras] Goes at the foot.
 * @property {boolean} [prompts] False leaves out the waiting prompts.
 * @property {boolean} [status] False leaves out the state of the connection.
 * @property {boolean} [harm] False leaves out the button for harm, which the page has elsewhere.
 *
 * What each part of the panel draws from.
 * @typedef {import("../screens/fight/targeting.mjs").Fighter & import("../screens/casebook/findings.mjs").Finder & {
 *   host: Host,
 *   askRoll: (initial: Record<string, unknown>) => void,
 *   harm: () => void,
 *   followTurn: () => void,
 *   setSituation: () => void,
 * }} PanelContext
 */

const WRITING = ":is(textarea, input:not([type=checkbox], [type=radio])):focus";
/** @type {Record<string, {form: "search" | "action", texts: string[]}>} The tabs whose words outlast the page. */
const KEPT = {
  clues: { form: "search", texts: ["text", "how"] },
  actions: { form: "action", texts: ["text", "action"] },
};

/**
 * @param {Element} root
 * @param {import("../kit/client/client.mjs").Client} client
 * @param {Host} [host]
 */
export function mountPanel(root, client, host = {}) {
  const element = root.appendChild(h("div", { class: "recamara rc-panel" }));
  const [sender, odds, tabs] = [new Sender(client, redraw), new OddsWatch(client, redraw), new Tabs()];
  const rollMode = new FormState(edited);
  const kept = new KeptForms(client, edited);
  const evenings = keepEvenings(client);
  /** @type {Map<string, FormState>} */
  const drafts = new Map();
  /** @type {string | null} The character asked for, who may still be on the way from the server. */
  let wanted = null;
  let destroyed = false;
  let firstSight = true;
  let turn = "";
  /** @type {PanelContext | null} The combat tab's, unless a form has taken the place of the tabs. */
  let fighter = null;
  const ranges = new Ranges(client, redraw);
  const combat = combatControls(element, () => {
    tabs.open("combat");
    redraw();
    return fighter;
  });
  const insets = new Insets(client, host, () => {
    redraw();
    reveal(element.querySelector("[data-do=edit]"));
  });

  const unpinned = !host.character && !host.readOnly;
  const [wizard, approvals] = [new Wizard(client, redraw, pick), new Approvals(client, redraw)];

  function playable() {
    const everyone = Object.values(client.state?.characters ?? {});
    const own = everyone.filter(({ id, rights }) => rights && id === (host.character ?? id));
    // One who is put away keeps their clues and notes, so a player can still turn to them.
    const shelved = own.filter(
      ({ id, put_away }) => put_away && (client.role !== "gm" || host.character || id === wanted),
    );
    return [...own.filter(({ put_away }) => !put_away), ...shelved];
  }

  /** Whoever's turn it is, if the viewer plays them. */
  function acting() {
    return playable().find(({ id }) => id === client.state?.encounter?.current);
  }

  /** @returns {Wire.CharacterView | null} */
  function shown() {
    const cast = playable();
    return cast.find(({ id }) => id === wanted) ?? acting() ?? cast[0] ?? null;
  }

  /** @param {string} id */
  function select(id) {
    if (id !== wanted) sender.clear();
    wanted = id;
    redraw();
  }

  /**
   * Turn to the tab on which something was left half written for a character.
   * @param {string} id
   */
  function resume(id) {
    const left = draftsOf(client)?.waiting() ?? [];
    const forms = left.flatMap(({ subject }) =>
      "character" in subject && subject.character === id ? subject.form : [],
    );
    if (forms.includes("search") || forms.includes("note")) tabs.open("clues");
    else if (forms.includes("action")) tabs.open("actions");
  }

  /** @param {string} id */
  function pick(id) {
    select(id);
    host.onSelect?.(id);
  }

  function followTurn() {
    const next = acting();
    if (!next) return;
    tabs.open("combat");
    pick(next.id);
  }

  /** A new turn takes the panel with it, but not from someone who is in the middle of writing something. */
  function noticeTurn() {
    const { round, current } = client.state?.encounter ?? {};
    const [before, now] = [turn, JSON.stringify([round, current])];
    turn = now;
    if (before === now) return;
    // What was refused in one turn says nothing about the next.
    sender.clear();
    const box = /** @type {HTMLInputElement | null} */ (element.querySelector(WRITING));
    // A distance that is only remembered is no sign of unfinished work.
    const writing = box?.name === "distance" ? fighter?.draft.has("distance") : box?.value;
    if (before && !writing && !insets.of(wanted ?? "")) followTurn();
  }

  /** @param {HTMLElement} inset */
  function showInset(inset) {
    sender.clear();
    redraw();
    // The focus goes to the form and not to a box, which would bring up a phone's keyboard.
    inset.focus({ preventScroll: true });
    inset.querySelector(".rc-field")?.scrollIntoView({ block: "nearest" });
  }

  function edited() {
    tabs.stay();
    // A refusal, and its offer to try again, were about what the form held before.
    sender.clear();
    redraw();
  }

  /** @param {Wire.CharacterView | null} character */
  function headAndBody(character) {
    const { state, rulebook } = client;
    const gm = client.role === "gm";
    if (!state || !rulebook) return [];
    const absence = host.character ? "pinned" : gm ? "gm" : "player";
    if (!character) return [h("p", { class: "rc-empty" }, t(`panel.empty.${absence}`))];

    const editable = !host.readOnly && Boolean(character.rights?.edit.length);
    if (firstSight && editable && (host.editing || (host.character && mayFillIn(character)))) insets.edit(character);
    if (firstSight) resume(character.id);
    firstSight = false;

    /** @type {Omit<PanelContext, "draft">} */
    const shared = {
      ...{ character, state, rulebook, gm, host, sender, odds, ranges, rollMode, kept, evenings, redraw, followTurn },
      client,
      aimAt: combat.aimAt,
      setSituation: () => showInset(insets.situation(character)),
      mayTypeDice: (blind) => Boolean(character.rights?.type_dice.includes(blind ? "blind" : "public")),
      edit: editable ? (only) => showInset(insets.edit(character, only)) : null,
      openForm: (mount) => showInset(insets.about(character, mount)),
      askRoll: (initial) => showInset(insets.askRoll(character, initial)),
      harm: () => showInset(insets.harm(character)),
    };
    /** @type {(part: string) => PanelContext} */
    const contextFor = (part) => {
      const { form, texts } = KEPT[part] ?? {};
      if (form) return { ...shared, draft: kept.of({ form, character: character.id }, texts) };
      const key = `${part} ${character.id}`;
      const draft = drafts.get(key) ?? new FormState(edited);
      drafts.set(key, draft);
      return { ...shared, draft };
    };
    const inset = insets.of(character.id);
    if (inset) return [playable().length > 1 && titleView(character, playable(), pick), inset];
    const inUse = element.querySelector(".rc-tab-body:focus-within") !== null;
    tabs.follow(host.targets?.(character.id) ?? [], state.encounter !== null, inUse);
    fighter = host.readOnly ? null : contextFor("combat");
    const bar = fighter && tabs.current === "combat" && attackBar(fighter);
    return [headerView(contextFor("header"), playable(), pick), tabs.view(contextFor), bar];
  }

  function redraw() {
    if (destroyed) return;
    const character = shown();
    wanted ??= character?.id ?? null;
    fighter = null;
    const [head, body, bar] = unpinned && wizard.draw(character !== null) ? [] : headAndBody(character);
    patch(
      element,
      host.status !== false && linkView(client),
      unpinned && (client.role === "player" ? wizard.element : approvals.view()),
      head,
      h("div", { class: "rc-prompts rc-stack", key: "prompts", own: true, "aria-live": "polite" }),
      body,
      h("div", { class: "rc-extras rc-row" }, host.extras?.(character)),
      h("div", { class: "rc-foot" }, h("div", { class: "rc-notices" }, sender.notice()), bar),
    );
    host.onTargets?.(fighter ? targetsOf(fighter) : []);
  }

  /** @param {Wire.PromptView} prompt */
  function answered({ visibility }) {
    if (visibility === "blind" && client.role !== "gm") sender.tell(t("panel.blind_done"));
  }

  if (client.state) noticeTurn();
  redraw();
  const slot = /** @type {Element} */ (element.querySelector(".rc-prompts"));
  const prompts = mountPrompts(slot, client, () => host.prompts !== false && !host.readOnly, answered);
  const stops = [
    client.on("state", noticeTurn),
    client.on("state", redraw),
    ranges.listen(),
    client.on("status", redraw),
    prompts.destroy,
  ];

  return {
    /** @param {string} id */
    select(id) {
      resume(id);
      select(id);
    },
    refresh: redraw,
    followTurn,
    combat,
    /**
     * Go to a field of the character who is shown, opening its tab and its folds.
     * @param {import("./tabs.mjs").Tab} tab
     * @param {string} field
     */
    goTo(tab, field) {
      tabs.open(tab);
      redraw();
      reveal(element.querySelector(`.rc-tab-body [name="${CSS.escape(field)}"]`));
    },
    /** Whether the user is in the middle of writing something. */
    get writing() {
      return element.querySelector(`.rc-form, textarea, ${WRITING}`) !== null;
    },
    get selected() {
      return shown()?.id ?? null;
    },
    destroy() {
      destroyed = true;
      kept.release();
      wizard.destroy();
      approvals.destroy();
      insets.destroy();
      evenings.destroy();
      for (const stop of stops) stop();
      element.remove();
    },
  };
}

/** @param {import("../kit/client/client.mjs").Client} client */
function linkView({ status, refusal }) {
  const text = refusal ? refusalText(refusal) : t(`status.${status}`);
  return status !== "connected" && h("div", { class: "rc-notice rc-warn", key: "link", role: "status" }, text);
}
