/** The panel's tabs, and which of them is open. */

import { required } from "../kit/client/refusal.mjs";
import { h } from "../kit/dom.mjs";
import { commandButton } from "../kit/forms/acting.mjs";
import { draftsOf } from "../kit/forms/drafts.mjs";
import { textLimit } from "../kit/forms/limits.mjs";
import { t, talentName } from "../kit/i18n.mjs";
import { foldView, formLine } from "../kit/widgets.mjs";
import { findingsView } from "../screens/casebook/findings.mjs";
import { combatTab } from "../screens/fight/combat.mjs";
import { actionsTab } from "./actions.mjs";
import { sheetTab } from "./sheet.mjs";

/** @import { Option } from "../kit/forms/form-state.mjs" */
/** @typedef {import("./context.mjs").PanelContext<{text: string, how: string, talent: string}>} PanelContext */

/**
 * Searching, leaving no clues, and the character's case file.
 * @param {PanelContext} context
 */
function cluesTab(context) {
  const { character, draft } = context;
  const found = findingsView(context);
  if (context.host.readOnly) return found;
  const search = () => ({ text: required(draft.text("text"), "text") });
  return [
    formLine(
      draft.field("text", t("panel.search_text"), textLimit(context.rulebook, "search.text")),
      commandButton(context, "search", t("panel.search"), search, {
        class: "rc-primary",
        type: "submit",
        forget: ["text"],
      }),
    ),
    Boolean(character.talents?.length) && foldView("tracks", t("panel.cover_tracks"), tracksView(context)),
    found,
  ];
}

/** @param {PanelContext} context */
function tracksView(context) {
  const { character, draft } = context;
  /** @type {Option[]} */
  const talents = (character.talents ?? []).map((talent) => [talent, talentName(talent, context.rulebook)]);
  const read = () => ({ talent: draft.choice("talent", talents), text: draft.text("how").trim() });
  return [
    draft.field("how", t("panel.cover_text"), textLimit(context.rulebook, "cover_tracks.text")),
    h(
      "div",
      { class: "rc-line" },
      draft.select("talent", t("field.talent"), talents),
      commandButton(context, "cover_tracks", t("panel.cover_tracks"), read, { forget: ["how"] }),
    ),
  ];
}

const VIEWS = { sheet: sheetTab, combat: combatTab, actions: actionsTab, clues: cluesTab };

/** @typedef {keyof typeof VIEWS} Tab */

export class Tabs {
  /** @type {Tab} */
  #current = "sheet";
  #picked = false;
  #targeted = "";

  get current() {
    return this.#current;
  }

  /**
   * Go to the weapons when the user targets someone new, or when there is a fight and they have gone nowhere else.
   * @param {string[]} targets
   * @param {boolean} fighting
   * @param {boolean} inUse Whether the focus is inside the open tab.
   */
  follow(targets, fighting, inUse) {
    const targeted = targets.join("\n");
    // On the actions tab, a target is a patient.
    const aiming = targeted !== "" && targeted !== this.#targeted && this.#current !== "actions";
    this.#targeted = targeted;
    if (aiming || (fighting && !this.#picked && !inUse)) this.#current = "combat";
  }

  /**
   * Turn to the tab on which something was left half written for a character.
   * @param {import("../kit/client/client.mjs").Client} client
   * @param {string} id
   */
  resume(client, id) {
    const left = draftsOf(client)?.waiting() ?? [];
    const forms = left.flatMap(({ subject }) =>
      "character" in subject && subject.character === id ? subject.form : [],
    );
    if (forms.includes("search") || forms.includes("note")) this.open("clues");
    else if (forms.includes("action")) this.open("actions");
  }

  /** Someone who has started on a form is not taken away from it. */
  stay() {
    this.#picked = true;
  }

  /** @param {Tab} tab */
  open(tab) {
    this.#current = tab;
    this.stay();
  }

  /** @param {import("./context.mjs").PanelContext<any>} context The open tab's. */
  view(context) {
    const current = this.#current;
    const tabs = /** @type {Tab[]} */ (Object.keys(VIEWS)).filter((tab) => tab !== "actions" || !context.host.readOnly);
    const open = (/** @type {Tab} */ tab) => {
      this.open(tab);
      context.redraw();
    };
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
    const button = (/** @type {Tab} */ tab) => {
      const state = { "aria-selected": tab === current, tabindex: tab === current ? 0 : -1 };
      return h("button", { key: tab, role: "tab", "data-tab": tab, ...state, onclick: () => open(tab) }, label(tab));
    };
    const key = `${current} ${context.character.id}`;
    return [
      h("div", { class: "rc-tabs", role: "tablist", "aria-label": t("panel.label"), onkeydown }, tabs.map(button)),
      h(
        "div",
        { class: "rc-tab-body rc-stack", key, role: "tabpanel", "aria-label": label(current) },
        VIEWS[current](context),
      ),
    ];
  }
}

/** @param {Tab} tab */
function label(tab) {
  return t(`panel.tab.${tab}`);
}
