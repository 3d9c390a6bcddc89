/**
 * One press of a button is one act. A local server answers between the two halves of a double click, so waiting for
 * it is no guard, and by then another button may have slid under the finger.
 */

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 24;

/** @type {PointerEvent | null} */
let lastTap = null;
let tappedTwice = false;

/**
 * A button with `data-repeat`, such as one that turns a page, takes every press.
 * @param {HTMLElement} button
 */
export function ignoreRepeats(button) {
  button.addEventListener("pointerup", noteTap);
  button.addEventListener("click", (event) => (event.detail > 1 || (event.detail > 0 && tappedTwice)) && ignore(event));
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event));
}

/**
 * Browsers count the clicks of a mouse, but not always the taps of a finger.
 * @param {PointerEvent} event
 */
function noteTap(event) {
  const before = lastTap;
  lastTap = event.pointerType === "touch" ? event : null;
  tappedTwice =
    lastTap !== null &&
    before !== null &&
    event.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_TAP_PX;
}

/** @param {Event} event */
function ignore(event) {
  if (/** @type {Element} */ (event.currentTarget).hasAttribute("data-repeat")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
