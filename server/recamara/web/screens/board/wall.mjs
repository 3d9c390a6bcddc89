/** The board as a wall of cork, to pan, zoom and drag cards and strings on. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { Camera } from "./camera.mjs";
import { Cork } from "./cork.mjs";
import { listenForGestures } from "./gestures.mjs";
import { CARD, fannedOut, onTheCork } from "./reading.mjs";

/** @import { Drag } from "./gestures.mjs" */
/** @import { Board, Point } from "./reading.mjs" */

/**
 * @typedef {object} Acts What a gesture on the wall asks for.
 * @property {() => boolean} mayWork
 * @property {(card: string | null) => void} choose
 * @property {(string: string) => void} label
 * @property {(card: string, to: Point) => Promise<unknown>} move
 * @property {(ends: string[]) => unknown} tie
 */

/** The side of the square that the cork's grain repeats in, as wall.css has it. */
const GRAIN = 240;
const STEP = 1.4;
const MOST_STRETCH = 2;
const RESTING_MS = 200;

export class Wall {
  #camera = new Camera();
  #cork = new Cork();
  /** While it moves, the browser only slides and stretches its picture of the cards, which it drew at `#drawnAt`. */
  #slide = h("div", { class: "rc-slide" }, this.#cork.element);
  #drawnAt = 0;
  #grain = h("div", { class: "rc-grain" });
  #surface = h(
    "div",
    { class: "rc-wall-surface", role: "img", "aria-label": t("board.wall_label") },
    this.#grain,
    h("div", { class: "rc-lamplight" }),
    this.#slide,
  );
  element = h("div", { class: "rc-wall" }, this.#surface, this.#zoomView());
  /** @type {Board | null} */
  #board = null;
  /** @type {Map<string, Point>} */
  #places = new Map();
  /** @type {string | null} */
  #chosen = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;
  #acts;
  #sizes = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    Object.assign(this.#camera, { width: contentRect.width, height: contentRect.height });
    this.show(this.#chosen);
  });

  /** @param {Acts} acts */
  constructor(acts) {
    this.#acts = acts;
    this.#sizes.observe(this.#surface);
    listenForGestures(this.#surface, {
      tap: (target) => {
        const string = idAt(target, "string");
        if (string && acts.mayWork()) acts.label(string);
        else acts.choose(cardAt(target));
      },
      drag: (target, from) => this.#drag(target, from),
      pan: (x, y) => this.#turn((camera) => camera.pan(x, y)),
      zoom: (factor, about) => this.#turn((camera) => camera.zoomBy(factor, about)),
    });
  }

  /** @type {(board: Board, chosen: string | null) => void} */
  draw(board, chosen) {
    if (board.number !== this.#board?.number) this.#camera.following = true;
    [this.#board, this.#places, this.#chosen] = [board, fannedOut(board), chosen];
    this.#cork.draw(board, this.#places, chosen);
    if (this.#camera.following) this.show(null);
  }

  /**
   * Bring a card into sight, and the rest too while the camera is following.
   * @param {string | null} id
   */
  show(id) {
    const card = this.#places.get(id ?? "");
    this.#turn((camera) => {
      if (camera.following) camera.fit([...this.#places.values()]);
      if (card) camera.show(card);
    });
  }

  /** Where to pin a card for it to be in the middle of the screen. */
  get middle() {
    const { x, y } = this.#camera.onCork(this.#camera.middle);
    return { x, y: y - CARD.height / 2 };
  }

  destroy() {
    this.#sizes.disconnect();
    clearTimeout(this.#resting);
  }

  /** @param {(camera: Camera) => void} change */
  #turn(change) {
    change(this.#camera);
    const { x, y, zoom } = this.#camera;
    const [left, top] = [Math.round(x), Math.round(y)];
    const stretch = zoom / this.#drawnAt;
    clearTimeout(this.#resting);
    if (stretch > MOST_STRETCH || stretch < 1 / MOST_STRETCH) return this.#sharpen();
    // The third dimension gives the cards a layer of their own, painted beyond what is in sight.
    this.#slide.style.transform = `translate3d(${left}px, ${top}px, 0) scale(${stretch})`;
    this.#grain.style.transform = `translate(${left % GRAIN}px, ${top % GRAIN}px)`;
    this.#slide.classList.toggle("rc-zooming", stretch !== 1);
    if (stretch !== 1) this.#resting = setTimeout(() => this.#sharpen(), RESTING_MS);
  }

  #sharpen() {
    this.#drawnAt = this.#camera.zoom;
    this.#cork.element.style.transform = `scale(${this.#drawnAt})`;
    this.#turn(() => {});
  }

  /** @type {(target: Element, from: Point) => Drag} */
  #drag(target, from) {
    this.#camera.following = false;
    const id = this.#acts.mayWork() && cardAt(target);
    const place = id && this.#cork.placeOf(id);
    if (!place) return this.#panning(from);
    return idAt(target, "tack") ? this.#tying(id, place) : this.#moving(id, place, this.#camera.onCork(from));
  }

  /** @type {(from: Point) => Drag} */
  #panning(from) {
    let last = from;
    return {
      move: (to) => {
        this.#turn((camera) => camera.pan(to.x - last.x, to.y - last.y));
        last = to;
      },
    };
  }

  /** @type {(id: string, place: Point, grip: Point) => Drag} */
  #moving(id, place, grip) {
    const { move, letGo } = this.#cork.hold(id);
    let at = place;
    return {
      move: (to) => {
        const { x, y } = this.#camera.onCork(to);
        at = onTheCork({ x: place.x + x - grip.x, y: place.y + y - grip.y });
        move(at);
      },
      drop: () => void this.#acts.move(id, at).then(letGo),
      cancel: letGo,
    };
  }

  /** @type {(id: string, place: Point) => Drag} */
  #tying(id, place) {
    return {
      move: (to) => this.#cork.pull(place, this.#camera.onCork(to)),
      drop: (over) => {
        this.#cork.pull();
        const other = cardAt(over);
        if (other && other !== id) this.#acts.tie([id, other]);
      },
      cancel: () => this.#cork.pull(),
    };
  }

  #zoomView() {
    /** @type {(name: string, sign: string, change: (camera: Camera) => void) => HTMLElement} */
    const button = (name, sign, change) => {
      const [title, onclick] = [t(`board.${name}`), () => this.#turn(change)];
      return h("button", { "data-do": name, "data-repeat": true, "aria-label": title, title, onclick }, sign);
    };
    return h(
      "div",
      { class: "rc-wall-zoom" },
      button("zoom_in", "+", (camera) => camera.zoomBy(STEP)),
      button("zoom_out", "−", (camera) => camera.zoomBy(1 / STEP)),
      button("fit", "⤢", (camera) => {
        camera.following = camera.whole = true;
        this.show(null);
      }),
    );
  }
}

/** @type {(element: Element | null, name: string) => string | null} */
const idAt = (element, name) => element?.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;

/** @param {Element | null} element */
const cardAt = (element) => idAt(element, "pin") ?? idAt(element, "tack");
