/**
 * A player's way to a character, one screen a step. The server keeps each finished step and says what there is to
 * choose from; only the choices on the screen in hand are kept here, as a draft.
 */

import { h, patch } from "../../kit/dom.mjs";
import { KeptForms } from "../../kit/forms/drafts.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { mountEditor } from "../sheet/editor.mjs";
import { noticeDiscard } from "./discards.mjs";
import {
  attributesScreen,
  detailsOf,
  detailsScreen,
  placingScreen,
  pointsScreen,
  professionScreen,
  proofView,
  talentsScreen,
} from "./steps.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/client/client.mjs").Client & {state: Wire.StateView, rulebook: Wire.RulebookResult}} Client
 * @typedef {keyof typeof SCREENS} ScreenName
 */

const SCREENS = {
  attributes: attributesScreen,
  profession: professionScreen,
  skills: placingScreen,
  points: pointsScreen,
  talents: talentsScreen,
  details: detailsScreen,
};
const ORDER = /** @type {ScreenName[]} */ (Object.keys(SCREENS));

export class Wizard {
  element = h("div", { class: "rc-wizard" });
  #client;
  #redraw;
  #sender;
  #kept;
  /** @type {import("./steps.mjs").Draft} */
  #draft = new FormState(() => {});
  #stop;
  /** @type {ScreenName | "ways" | null} Where the player has gone, if not to the step that is due. */
  #turnedTo = null;
  /** The attempt and the step that were last drawn, and the screen. */
  #drawn = { attempt: "", step: "", screen: "" };
  /** @type {{element: HTMLElement, form: ReturnType<typeof mountEditor>} | null} */
  #editor = null;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw Must call `refresh`.
   * @param {(character: string) => void} approved Told of the character that the player's own has become.
   */
  constructor(client, redraw, approved) {
    this.#client = /** @type {Client} */ (client);
    this.#redraw = redraw;
    this.#sender = new Sender(client, redraw);
    this.#kept = new KeptForms(client, () => {
      this.#sender.clear();
      redraw();
    });
    this.#stop = client.on("entry", ({ events, changes }) => {
      if (client.role !== "player" || !changes?.creations) return;
      for (const event of events) if (event.type === "creation_approved") approved(event.character);
    });
  }

  /**
   * @param {boolean} hadOne A character of theirs who is dead or put away is on show.
   * @returns {boolean} Whether it needs the whole panel.
   */
  refresh(hadOne) {
    const offered = Boolean(this.#client.rulebook) && mayCreate(this.#client);
    const creation = offered ? this.#client.state.creations?.[this.#client.user ?? ""] : undefined;
    this.#follow(creation);
    this.element.hidden = !offered;
    const [screen, view] = offered ? this.#view(creation, hadOne) : ["", null];
    if (screen !== "typing") this.#closeEditor();
    const discarded = noticeDiscard(this.#client) && offered;
    patch(
      this.element,
      discarded && h("p", { class: "rc-notice rc-warn", role: "status" }, t("creation.discarded")),
      view,
    );
    if (screen !== this.#drawn.screen && this.#drawn.screen && offered) this.#showTop();
    this.element.dataset.screen = this.#drawn.screen = screen;
    return offered && (!hadOne || creation !== undefined);
  }

  destroy() {
    this.#stop();
    this.#kept.release();
    this.#closeEditor();
  }

  #closeEditor() {
    this.#editor?.form.destroy();
    this.#editor = null;
  }

  /** @param {Wire.CreationView | undefined} creation */
  #follow(creation) {
    const attempt = JSON.stringify([creation?.method, creation?.abandoned, creation?.sheet.attributes]);
    const step = creation?.step ?? "";
    if (attempt !== this.#drawn.attempt || step === "submitted") this.#kept.discard();
    if (creation) this.#draft = this.#kept.of({ form: "creation", id: attempt });
    if (attempt !== this.#drawn.attempt || step !== this.#drawn.step) this.#turnedTo = null;
    Object.assign(this.#drawn, { attempt, step });
    if (creation) this.#draft.startFrom(answersOf(creation));
    const remark = this.#sender.remark();
    this.#draft.remarks = remark ? [remark] : [];
  }

  /** @type {(creation: Wire.CreationView | undefined, hadOne: boolean) => [string, Child]} */
  #view(creation, hadOne) {
    const { rulebook } = this.#client;
    if (!creation || this.#turnedTo === "ways") return ["ways", this.#waysView(creation, hadOne)];
    if (creation.step === "submitted") {
      const waiting = h("p", { class: "rc-notice rc-good", role: "status" }, t("creation.about.submitted"));
      return ["submitted", [titleView(t("creation.title.submitted")), waiting, proofView(creation, rulebook)]];
    }
    if (creation.method === "typed")
      return ["typing", [titleView(t("creation.way.typed")), noteView(creation), this.#typing(creation)]];
    const screen = this.#turnedTo ?? (creation.step === "profession" ? "attributes" : creation.step);
    return [screen, drawing(() => this.#stepView(creation, screen))];
  }

  /** @type {(creation: Wire.CreationView | undefined, hadOne: boolean) => Child} */
  #waysView(creation, hadOne) {
    const user = this.#client.user ?? "";
    const begin = (/** @type {Wire.CreationView["method"]} */ method) =>
      method === "typed" && creation?.method === "typed"
        ? this.#turnTo(null)
        : this.#sender.run(() => ({ type: "start_creation", user, method }));
    const ways = [waysView(this.#client.rulebook, begin), this.#sender.notice()];
    if (hadOne && !creation) return foldView("another", t("creation.another"), ways);
    if (!creation?.rolls?.length)
      return [titleView(t("creation.title.ways")), h("p", null, t("panel.empty.player")), ways];
    return [
      titleView(t("creation.restart")),
      h("p", { class: "rc-notice rc-warn" }, t("creation.restart_warning", { count: creation.fresh_starts_left })),
      ways,
      h("button", { "data-do": "keep", onclick: () => this.#turnTo(null) }, t("creation.keep")),
    ];
  }

  /** @type {(creation: Wire.CreationView, name: ScreenName) => Child} */
  #stepView(creation, name) {
    const screen = this.#screen(creation, name);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      // A window of Foundry's that listens for forms would take this one for its own.
      event.stopPropagation();
      if (!screen.unfinished) void this.#goOn(screen, reachable(creation)[reachable(creation).indexOf(name) + 1]);
    };
    const complete = () => this.#rollTheRest(creation);
    /** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
    const aside = (name, label, onclick) =>
      h("button", { class: "rc-quiet rc-small", "data-do": name, onclick }, label);
    const main = { class: "rc-primary", type: "submit", disabled: Boolean(screen.unfinished) };
    return [
      trailView(creation, name, (other) => this.#turnTo(other)),
      titleView(
        t(`creation.title.${name}`),
        aside("restart", t("creation.restart"), () => this.#turnTo("ways")),
      ),
      h("p", { class: "rc-muted" }, t(`creation.about.${name}`)),
      noteView(creation),
      h(
        "form",
        { class: "rc-wizard-step", key: name, novalidate: true, onsubmit },
        screen.body,
        h(
          "div",
          { class: "rc-form-foot" },
          this.#sender.notice(),
          h(
            "div",
            { class: "rc-form-buttons" },
            creation.step !== "details" && aside("complete_creation", t("creation.complete"), complete),
            h("button", main, screen.action ?? t("creation.next")),
          ),
        ),
      ),
    ];
  }

  /** @type {(creation: Wire.CreationView, name: ScreenName) => import("./steps.mjs").Screen} */
  #screen(creation, name) {
    const { state, rulebook } = this.#client;
    return SCREENS[name]({ creation, offer: creation.offer ?? {}, draft: this.#draft, state, rulebook });
  }

  /**
   * Sends the choices of the first screen that has something new, and of those after it, which that takes back.
   * @param {Wire.CreationView} creation
   */
  #rollTheRest(creation) {
    const screens = reachable(creation).map((name) => this.#screen(creation, name));
    const unsent = screens.slice(screens.findIndex(({ command }) => command));
    const chosen = Object.assign({}, ...unsent.map((screen) => screen.chosen));
    // A pool of points is named after its attribute.
    const { attributes, skills } = this.#client.rulebook;
    const shares = ["placed", ...attributes].flatMap((pool) =>
      skills.map((skill) => /** @type {const} */ (`${pool}.${skill}`)),
    );
    return this.#sender.run(
      () => ({ type: "complete_creation", user: creation.id, ...chosen }),
      () => this.#draft.forget("talents", ...shares),
    );
  }

  /**
   * @param {import("./steps.mjs").Screen} screen
   * @param {ScreenName} next For when there is nothing to send.
   */
  async #goOn({ command }, next) {
    if (!command) return this.#turnTo(next);
    if (this.#sender.busy) return;
    if (await this.#sender.attempt(async () => this.#client.send(await command()))) this.#turnTo(null);
    else reveal(this.element.querySelector("[aria-invalid]"));
  }

  /** @param {ScreenName | "ways" | null} screen */
  #turnTo(screen) {
    this.#turnedTo = screen;
    this.#sender.clear();
    this.#redraw();
  }

  /** @param {Wire.CreationView} creation */
  #typing({ id: user, sheet, edit }) {
    if (this.#editor) return this.#editor.element;
    const element = h("div", { class: "rc-inset", own: true });
    const send = (/** @type {Wire.SheetChanges} */ sheet) =>
      this.#client.send({ type: "submit_creation", user, sheet });
    const form = mountEditor(element, this.#client, {
      only: edit,
      proposal: { sheet, action: t("creation.submit"), send },
      onclose: (sent) => sent || this.#turnTo("ways"),
    });
    this.#editor = { element, form };
    return element;
  }

  #showTop() {
    const inUse = this.element.matches(":focus-within") || document.activeElement === document.body;
    if (inUse) this.element.querySelector("h2")?.focus({ preventScroll: true });
    this.element.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The answers that the server has, as the form keeps them.
 * @param {Wire.CreationView} creation
 */
function answersOf({ sheet, placed = {}, spent = {}, picked }) {
  const shares = Object.entries({ placed, ...spent }).flatMap(([pool, each]) =>
    Object.entries(each).map(([skill, points]) => [`${pool}.${skill}`, points]),
  );
  return { ...Object.fromEntries(shares), ...detailsOf(sheet), talents: picked, stride: "5" };
}

/**
 * The screens up to the step that is due. A profession, once chosen, cannot be gone back to.
 * @param {Wire.CreationView} creation
 */
function reachable({ step }) {
  const soFar = ORDER.slice(0, ORDER.indexOf(/** @type {ScreenName} */ (step)) + 1);
  return soFar.filter((name) => name !== "profession" || step === "profession");
}

/** @type {(creation: Wire.CreationView, current: ScreenName, turnTo: (name: ScreenName) => void) => HTMLElement} */
function trailView(creation, current, turnTo) {
  const stop = (/** @type {ScreenName} */ name, /** @type {number} */ index) => {
    const attributes = {
      "data-screen": name,
      "aria-current": name === current ? "step" : null,
      title: t(`creation.title.${name}`),
      disabled: !reachable(creation).includes(name),
      onclick: () => turnTo(name),
    };
    return h("li", null, h("button", attributes, index + 1, h("span", { class: "rc-sr" }, ` ${attributes.title}`)));
  };
  return h("ol", { class: "rc-trail" }, ORDER.map(stop));
}

/** @type {(title: string, tool?: HTMLElement) => HTMLElement} */
function titleView(title, tool) {
  return h("div", { class: "rc-wizard-title" }, h("h2", { tabindex: -1 }, title), tool);
}

/** @param {Wire.CreationView} creation */
function noteView({ note }) {
  if (typeof note !== "string") return null;
  const text = [h("strong", null, t("creation.sent_back")), note && ` ${t("common.quoted", { text: note })}`];
  return h("p", { class: "rc-notice rc-warn", key: "note", role: "status" }, text);
}

/**
 * The ways to begin a character, offered to a player who has none.
 * @param {Pick<import("../../kit/client/client.mjs").Client, "role" | "state">} client
 */
export function mayCreate({ role, state }) {
  const cast = Object.values(state?.characters ?? {});
  return (
    role === "player" && !cast.some(({ rights, condition, put_away }) => rights && condition !== "dead" && !put_away)
  );
}

/**
 * @param {Wire.RulebookResult} rulebook
 * @param {(method: Wire.CreationView["method"]) => unknown} begin
 */
function waysView(rulebook, begin) {
  /** @type {Wire.CreationView["method"][]} */
  const methods = rulebook.professions.length ? ["steps", "random", "typed"] : ["typed"];
  const way = (/** @type {Wire.CreationView["method"]} */ method) =>
    h(
      "button",
      { class: "rc-way", key: method, "data-method": method, onclick: () => begin(method) },
      h("strong", null, t(`creation.way.${method}`)),
      " ",
      h("span", null, t(`creation.way_about.${method}`)),
    );
  return h("div", { class: "rc-ways" }, methods.map(way));
}
