/** The cards and strings as elements. Each is drawn again only when it changes, so a drag touches one card's. */

import { isWaiting } from "../../kit/client/overlay.mjs";
import { h, patch, svg } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { pictureView, portraitView } from "../../kit/pictures/views.mjs";
import { waitingTag } from "../../kit/widgets.mjs";
import { kindOf } from "./reading.mjs";

/** @import { Board, Point } from "./reading.mjs" */

/**
 * @typedef {{view?: Wire.PinView, at: Point, home: Point, paper: HTMLElement, tack: HTMLElement, glide?: number}} Pinned
 * @typedef {{view: Wire.StringView, thread: SVGElement, label: HTMLElement}} Tied
 */

const GLIDE_MS = 300;

export class Cork {
  #papers = h("div");
  #threads = svg("svg", { class: "rc-threads" });
  #heldThreads = svg("svg", { class: "rc-threads rc-lifted" });
  #tacks = h("div");
  #loose = this.#heldThreads.appendChild(threadView());
  element = h("div", { class: "rc-cork" }, this.#papers, this.#threads, this.#heldThreads, this.#tacks);
  /** @type {Map<string, Pinned>} */
  #cards = new Map();
  /** @type {Map<string, Tied>} */
  #strings = new Map();
  /** @type {Map<string, object>} The cards that are in someone's hand here, or whose move has had no answer yet. */
  #held = new Map();

  /** @type {(board: Board, places: Map<string, Point>, chosen: string | null) => void} */
  draw({ cards, strings }, places, chosen) {
    const tied = new Set(strings.map(({ id }) => id));
    for (const [id, { thread, label }] of this.#strings) if (!tied.has(id)) drop(this.#strings, id, thread, label);
    for (const [id, { paper, tack }] of this.#cards) if (!cards.has(id)) drop(this.#cards, id, paper, tack);
    for (const card of cards.values())
      this.#drawCard(card, places.get(card.id)).paper.classList.toggle("rc-chosen", card.id === chosen);
    for (const string of strings)
      this.#drawString(string).thread.classList.toggle("rc-chosen", string.ends.includes(chosen ?? ""));
  }

  /** @param {string} id */
  placeOf(id) {
    return this.#cards.get(id)?.at;
  }

  /**
   * Take a card in hand. Until it is let go, it is where `move` says and not where the state does.
   * @param {string} id
   */
  hold(id) {
    const hand = {};
    this.#held.set(id, hand);
    cancelAnimationFrame(this.#cards.get(id)?.glide ?? 0);
    return {
      move: (/** @type {Point} */ to) => this.#place(id, to),
      letGo: () => {
        if (this.#held.get(id) !== hand) return;
        this.#held.delete(id);
        this.#glide(id);
      },
    };
  }

  /**
   * The string that is being pulled from a pin. Without both ends there is none.
   * @type {(from?: Point, to?: Point) => void}
   */
  pull(from, to) {
    for (const path of this.#loose.children) path.setAttribute("d", from && to ? sag(from, to).d : "");
  }

  /**
   * @param {Wire.PinView} view
   * @param {Point} home
   */
  #drawCard(view, home = view) {
    const { id } = view;
    const card = this.#cards.get(id) ?? {
      at: home,
      home,
      paper: this.#papers.appendChild(h("div", { class: "rc-pinned", "data-pin": id })),
      tack: this.#tacks.appendChild(h("div", { class: "rc-tack", "data-tack": id })),
    };
    if (card.view === view && card.home.x === home.x && card.home.y === home.y) return card;
    const isNew = !card.view;
    this.#cards.set(id, Object.assign(card, { view, home }));
    card.tack.dataset.kind = kindOf(view);
    patch(card.paper, faceView(view));
    if (isNew) this.#place(id, card.at);
    else this.#glide(id);
    return card;
  }

  /** @param {Wire.StringView} view */
  #drawString(view) {
    const known = this.#strings.get(view.id);
    if (known?.view === view) return known;
    const string = known ?? {
      view,
      thread: threadView(),
      label: this.#tacks.appendChild(h("div", { class: "rc-string-label", "data-string": view.id })),
    };
    this.#strings.set(view.id, Object.assign(string, { view }));
    string.label.textContent = view.text ?? "";
    string.thread.classList.toggle("rc-unsent", isWaiting(view));
    this.#stretch(string);
    return string;
  }

  /**
   * Bring a card to where the state has it, slowly enough to be followed by eye.
   * @param {string} id
   */
  #glide(id) {
    const card = this.#cards.get(id);
    if (!card || this.#held.has(id)) return;
    cancelAnimationFrame(card.glide ?? 0);
    const [from, to, began] = [card.at, card.home, performance.now()];
    const atOnce = (from.x === to.x && from.y === to.y) || matchMedia("(prefers-reduced-motion)").matches;
    const step = () => {
      const left = atOnce ? 0 : Math.max(0, 1 - (performance.now() - began) / GLIDE_MS) ** 3;
      this.#place(id, { x: to.x + (from.x - to.x) * left, y: to.y + (from.y - to.y) * left });
      if (left > 0) card.glide = requestAnimationFrame(step);
    };
    step();
  }

  /** @type {(id: string, at: Point) => void} */
  #place(id, at) {
    const card = this.#cards.get(id);
    if (!card) return;
    const held = this.#held.has(id);
    card.at = at;
    put(card.paper, at, held);
    put(card.tack, at, held);
    // The lower card lies over the higher, so that no heading is covered.
    if (!held) card.paper.style.setProperty("--rc-depth", String(Math.round(at.y)));
    for (const string of this.#strings.values()) if (string.view.ends.includes(id)) this.#stretch(string);
  }

  /** @param {Tied} string */
  #stretch({ view, thread, label }) {
    const [from, to] = view.ends.map((end) => this.placeOf(end));
    if (!from || !to) return;
    const { d, middle } = sag(from, to);
    const held = view.ends.some((end) => this.#held.has(end));
    const threads = held ? this.#heldThreads : this.#threads;
    if (thread.parentNode !== threads) threads.append(thread);
    for (const path of thread.children) path.setAttribute("d", d);
    put(label, middle, held);
  }
}

/** @type {(from: Map<string, unknown>, id: string, ...elements: Element[]) => void} */
function drop(from, id, ...elements) {
  from.delete(id);
  for (const element of elements) element.remove();
}

/**
 * Not by a transform: hundreds of those make every repaint slow.
 * @type {(element: HTMLElement, at: Point, held: boolean) => void}
 */
function put({ style, classList }, { x, y }, held) {
  classList.toggle("rc-held", held);
  style.left = `${x}px`;
  style.top = `${y}px`;
}

/** Its shadow, and then the string. */
const threadView = () => svg("g", { class: "rc-thread" }, svg("path"), svg("path"));

/** @type {(from: Point, to: Point) => {d: string, middle: Point}} */
function sag(from, to) {
  const dip = Math.min(36, Math.abs(to.x - from.x) / 14);
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + dip };
  return { d: `M${from.x} ${from.y}Q${middle.x} ${middle.y + dip} ${to.x} ${to.y}`, middle };
}

/**
 * In degrees, and the same on every screen.
 * @param {string} id
 */
function tiltOf(id) {
  const hash = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 17) % 1009, 7);
  return ((hash % 15) - 7) / 2;
}

/** @param {Wire.PinView} card */
function faceView(card) {
  const { id, title, text, picture, done } = card;
  const kind = kindOf(card);
  return h(
    "div",
    { class: "rc-paper", "data-kind": kind, vars: { "--rc-tilt": `${tiltOf(id)}deg` } },
    kind === "person" ? portraitView(picture) : picture && pictureView(picture, ""),
    card.kind && h("span", { class: "rc-paper-kind" }, t(`board.kind.${kind}`)),
    title && h("strong", null, title),
    text && h("p", null, text),
    done && h("span", { class: "rc-paper-stamp" }, t("board.done")),
    waitingTag(card),
  );
}
