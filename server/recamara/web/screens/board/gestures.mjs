/** A mouse, a pen and fingers, as taps, drags and zooms. Points are measured from the element's top left corner. */

/** @import { Point } from "./reading.mjs" */

/**
 * @typedef {object} Drag
 * @property {(to: Point) => void} move
 * @property {(over: Element | null) => void} [drop]
 * @property {() => void} [cancel]
 *
 * @typedef {object} Gestures
 * @property {(target: Element) => void} tap
 * @property {(target: Element, from: Point) => Drag} drag
 * @property {(x: number, y: number) => void} pan
 * @property {(factor: number, about: Point) => void} zoom
 */

const TAP_PX = 6;

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(element: HTMLElement, gestures: Gestures) => void} */
export function listenForGestures(element, gestures) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{target: Element, from: Point, drag?: Drag} | null} What one pointer began, while it is the only one. */
  let press = null;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @type {(from: Point, to: Point, other?: Point) => void} */
  function pinch(from, to, other) {
    gestures.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (!other || distance(from, other) === 0) return;
    gestures.zoom(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!pointers.delete(event.pointerId) || !press) return;
    const { target, drag } = press;
    press = null;
    if (event.type === "pointercancel") drag?.cancel?.();
    else if (drag) drag.drop?.(element.ownerDocument.elementFromPoint(event.clientX, event.clientY));
    else gestures.tap(target);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    press?.drag?.cancel?.();
    press = pointers.size === 1 ? { target: /** @type {Element} */ (event.target), from: pointOf(event) } : null;
  });
  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    pointers.set(event.pointerId, to);
    if (!press) return pinch(from, to, [...pointers].find(([id]) => id !== event.pointerId)?.[1]);
    if (distance(press.from, to) > TAP_PX) press.drag ??= gestures.drag(press.target, press.from);
    press.drag?.move(to);
  });
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);
  // A tap may open something under the finger, which the click that follows it would then press.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      event.stopPropagation();
      // A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps.
      const steps = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1);
      gestures.zoom(2 ** (-Math.min(120, Math.max(-120, steps)) / 400), pointOf(event));
    },
    { passive: false },
  );
}
