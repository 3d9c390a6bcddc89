/** Which part of the cork is on the screen. A point on the screen is measured from the wall's top left corner. */

import { CARD } from "./reading.mjs";

/** @import { Point } from "./reading.mjs" */

const [FARTHEST, NEAREST] = [0.08, 2];
const MARGIN = 28;
/** On a phone a whole board is too small to read, so it begins no farther out than this. */
const [NARROW, LEGIBLE] = [600, 0.6];

const limited = (/** @type {number} */ zoom) => Math.min(NEAREST, Math.max(FARTHEST, zoom));

export class Camera {
  /** Where the cork's origin is on the screen. */
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;
  /** It keeps every card in sight until somebody takes hold of it, which on a television is never. */
  following = true;
  /** Whether somebody has asked to see it all, however small. */
  whole = false;

  /** @type {(onScreen: Point) => Point} */
  onCork({ x, y }) {
    return { x: (x - this.x) / this.zoom, y: (y - this.y) / this.zoom };
  }

  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** @type {(x: number, y: number) => void} */
  pan(x, y) {
    this.x += x;
    this.y += y;
    this.following = false;
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point on the screen that stays where it is.
   */
  zoomBy(factor, about = this.middle) {
    const fixed = this.onCork(about);
    this.zoom = limited(this.zoom * factor);
    this.#put(fixed, about);
    this.following = false;
  }

  /** @param {Point[]} cards */
  fit(cards) {
    const pins = cards.length ? cards : [{ x: 0, y: 0 }];
    const [xs, ys] = [pins.map(({ x }) => x), pins.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs) - CARD.width / 2, Math.max(...xs) + CARD.width / 2];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys) + CARD.height];
    const across = (this.width - 2 * MARGIN) / (right - left);
    const fitting = Math.min(1.15, across, (this.height - 1.5 * MARGIN) / (bottom - top));
    this.zoom = limited(this.width < NARROW && !this.whole ? Math.max(LEGIBLE, fitting) : fitting);
    this.#put({ x: (left + right) / 2, y: (top + bottom - MARGIN) / 2 }, this.middle);
  }

  /**
   * Turn to a card, unless all of it is in sight.
   * @param {Point} card
   */
  show({ x, y }) {
    const [from, to] = [this.onCork({ x: 0, y: 0 }), this.onCork({ x: this.width, y: this.height })];
    const inSight = x - CARD.width / 2 > from.x && x + CARD.width / 2 < to.x && y > from.y && y + CARD.height < to.y;
    if (inSight) return;
    this.#put({ x, y: y + CARD.height / 2 }, this.middle);
    this.following = false;
  }

  /** @type {(onCork: Point, onScreen: Point) => void} */
  #put(onCork, onScreen) {
    this.x = onScreen.x - onCork.x * this.zoom;
    this.y = onScreen.y - onCork.y * this.zoom;
  }
}
