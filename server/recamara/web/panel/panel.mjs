/** The character panel: a player's sheet, and the GM's way to act for anyone. */

import { h, patch } from "../kit/dom.mjs";
import { reveal } from "../kit/forms/form.mjs";
import { drawing } from "../kit/forms/form-values.mjs";
import { refusalText, t } from "../kit/i18n.mjs";
import { Approvals } from "../screens/creation/approvals.mjs";
import { Wizard } from "../screens/creation/wizard.mjs";
import { attackBar } from "../screens/fight/attack-bar.mjs";
import { combatControls } from "../screens/fight/combat.mjs";
import { targetsOf } from "../screens/fight/targets.mjs";
import { mountPrompts } from "../screens/prompts/prompts.mjs";
import { keepContexts } from "./context.mjs";
import { headerView, titleView } from "./header.mjs";
import { Insets } from "./insets.mjs";
import { Selection } from "./selection.mjs";
import { Tabs } from "./tabs.mjs";

/** @import { Client } from "../kit/client/client.mjs" */
/** @typedef {import("./context.mjs").Host} Host */

const WRITING = ":is(textarea, input:not([type=checkbox], [type=radio])):focus";

/** @type {(root: Element, client: Client, host?: Host) => Panel} */
export function mountPanel(root, client, host = {}) {
  return new Panel(root, client, host);
}

class Panel {
  #element = h("div", { class: "recamara rc-panel" });
  #tabs = new Tabs();
  /** @type {import("../screens/fight/targeting.mjs").Fighter | null} The combat tab's, unless a form is in its place. */
  #fighter = null;
  #firstSight = true;
  #destroyed = false;
  #client;
  #host;
  #selection;
  #insets;
  #contexts;
  #wizard;
  #approvals;
  #stops;

  /**
   * @param {Element} root
   * @param {Client} client
   * @param {Host} host
   */
  constructor(root, client, host) {
    const { refresh: redraw, followTurn } = this;
    this.#client = client;
    this.#host = host;
    this.#selection = new Selection(client, host);
    this.#insets = new Insets(client, host, (opened) => this.#showInset(opened));
    this.#contexts = keepContexts(client, host, this.#insets, {
      redraw,
      followTurn,
      aimAt: this.combat.aimAt,
      edited: this.#edited,
    });
    this.#wizard = new Wizard(client, redraw, this.#pick);
    this.#approvals = new Approvals(client, redraw);
    root.append(this.#element);
    this.#element.addEventListener("click", () => this.#contexts.followHost(this.#fighter), { capture: true });
    if (client.state) this.#noticeTurn();
    redraw();
    const slot = /** @type {Element} */ (this.#element.querySelector(".rc-prompts"));
    const prompts = mountPrompts(slot, client, () => host.prompts !== false && !host.readOnly, this.#answered);
    this.#stops = [
      client.on("entry", this.#noticeEntry),
      client.on("state", this.#noticeTurn),
      client.on("state", redraw),
      client.on("status", redraw),
      prompts.destroy,
    ];
  }

  get selected() {
    return this.#selection.shown?.id ?? null;
  }

  /** Whether the user is in the middle of writing something. */
  get writing() {
    return this.#element.querySelector(`.rc-form, textarea, ${WRITING}`) !== null;
  }

  /** @param {string} id */
  select(id) {
    this.#tabs.resume(this.#client, id);
    this.#show(id);
  }

  /**
   * Go to a field of the character who is shown, opening its tab and its folds.
   * @param {import("./tabs.mjs").Tab} tab
   * @param {string} field
   */
  goTo(tab, field) {
    this.#tabs.open(tab);
    this.refresh();
    reveal(this.#element.querySelector(`.rc-tab-body [name="${CSS.escape(field)}"]`));
  }

  followTurn = () => {
    const next = this.#selection.acting;
    if (!next) return;
    this.#tabs.open("combat");
    this.#pick(next.id);
  };

  combat = combatControls(this.#element, () => {
    this.#tabs.open("combat");
    this.refresh();
    return this.#fighter;
  });

  /** For the key that ends a turn, which may have been typed before the attack's answer was read. */
  mayEndTurn = () => this.#contexts.sender.allClear(t("fight.turn_held"));

  /** Catch up with the table and the host, and then draw. */
  refresh = () => {
    if (this.#destroyed) return;
    const character = this.#selection.shown;
    this.#selection.wanted ??= character?.id ?? null;
    const creating = this.#unpinned && this.#wizard.refresh(character !== null);
    const ready = !creating && Boolean(this.#client.state && this.#client.rulebook);
    this.#fighter = ready && character ? this.#follow(character) : null;
    this.#contexts.followHost(this.#fighter);
    patch(
      this.#element,
      drawing(() => this.#view(character, ready)),
    );
    this.#host.onTargets?.(this.#fighter ? targetsOf(this.#fighter) : []);
  };

  destroy() {
    this.#destroyed = true;
    for (const part of [this.#contexts, this.#wizard, this.#approvals, this.#insets]) part.destroy();
    for (const stop of this.#stops) stop();
    this.#element.remove();
  }

  get #unpinned() {
    return !this.#host.character && !this.#host.readOnly;
  }

  /**
   * Open the form or the tab that is due.
   * @param {Wire.CharacterView} character
   * @returns The combat tab's context, if the character can be made to fight from here.
   */
  #follow(character) {
    if (this.#firstSight) {
      this.#firstSight = false;
      this.#insets.begin(character);
      this.#tabs.resume(this.#client, character.id);
    }
    if (this.#insets.of(character.id)) return null;
    const inUse = this.#element.querySelector(".rc-tab-body:focus-within") !== null;
    this.#tabs.follow(this.#host.targets?.(character.id) ?? [], Boolean(this.#client.state?.encounter), inUse);
    return this.#host.readOnly ? null : this.#contexts.of("combat", character);
  }

  /**
   * @param {Wire.CharacterView | null} character
   * @param {boolean} ready The table has arrived, and the wizard does not need the whole panel.
   */
  #view(character, ready) {
    const [client, host] = [this.#client, this.#host];
    const [head, body] = ready ? this.#headAndBody(character) : [];
    const bar = this.#fighter && this.#tabs.current === "combat" && attackBar(this.#fighter);
    return [
      host.status !== false && linkView(client),
      this.#unpinned && (client.role === "player" ? this.#wizard.element : this.#approvals.view()),
      h("div", { class: "rc-prompts rc-stack", key: "prompts", own: true, "aria-live": "polite" }),
      head,
      body,
      h("div", { class: "rc-extras rc-row" }, host.extras?.(character)),
      h("div", { class: "rc-foot" }, h("div", { class: "rc-notices" }, this.#contexts.sender.notice()), bar),
    ];
  }

  /** @param {Wire.CharacterView | null} character */
  #headAndBody(character) {
    const absence = this.#host.character ? "pinned" : this.#client.role === "gm" ? "gm" : "player";
    if (!character) return [h("p", { class: "rc-empty" }, t(`panel.empty.${absence}`))];
    const [{ cast }, inset] = [this.#selection, this.#insets.of(character.id)];
    if (inset) return [cast.length > 1 && titleView(character, cast, this.#pick), inset];
    const [header, tab] = ["header", this.#tabs.current].map((part) => this.#contexts.of(part, character));
    return [headerView(header, cast, this.#pick), this.#tabs.view(tab)];
  }

  /** @param {string} id */
  #show(id) {
    if (id !== this.#selection.wanted) this.#contexts.sender.clear();
    this.#selection.wanted = id;
    this.#approvals.fold(this.#element);
    this.refresh();
  }

  #pick = (/** @type {string} */ id) => {
    this.#show(id);
    this.#host.onSelect?.(id);
  };

  #noticeEntry = (/** @type {Wire.Entry} */ { changes }) =>
    this.#contexts.sender.outdate({ subject: Object.hasOwn(changes?.characters ?? {}, this.selected ?? "") });

  /** A new turn takes the panel with it, but not from someone who is in the middle of writing something. */
  #noticeTurn = () => {
    const ended = this.#selection.endedTurn();
    if (!ended) return;
    if (ended.current) this.#contexts.endTurn(ended.current);
    // What was refused in one turn says nothing about the next.
    this.#contexts.sender.clear();
    this.refresh();
    const box = /** @type {HTMLInputElement | null} */ (this.#element.querySelector(WRITING));
    // A distance that is only remembered is no sign of unfinished work.
    const writing = box?.name === "distance" ? this.#fighter?.draft.has("distance") : box?.value;
    if (!writing && !this.#insets.of(this.#selection.wanted ?? "")) this.followTurn();
  };

  /** @param {HTMLElement} [opened] Without one, a form has closed. */
  #showInset(opened) {
    if (opened) this.#contexts.sender.clear();
    this.refresh();
    if (!opened) return reveal(this.#element.querySelector("[data-do=edit]"));
    // The focus goes to the form and not to a box, which would bring up a phone's keyboard.
    opened.focus({ preventScroll: true });
    opened.querySelector(".rc-field")?.scrollIntoView({ block: "nearest" });
  }

  #edited = () => {
    this.#tabs.stay();
    // A refusal, and its offer to try again, were about what the form held before.
    this.#contexts.sender.clear();
    this.refresh();
  };

  #answered = (/** @type {Wire.PromptView} */ { visibility }) => {
    if (visibility === "blind" && this.#client.role !== "gm") this.#contexts.sender.tell(t("panel.blind_done"));
  };
}

/** @param {Client} client */
function linkView({ status, refusal }) {
  const text = refusal ? refusalText(refusal) : t(`status.${status}`);
  return status !== "connected" && h("div", { class: "rc-notice rc-warn", key: "link", role: "status" }, text);
}
