/** Pictures on a page. They hold only an id, and load themselves once the host has called `showPictures`. */

import { h } from "../dom.mjs";

/** @typedef {"small" | "medium" | "large"} Size */

/** @type {(attributes: import("../dom.mjs").Attributes) => HTMLElement} */
const element = (attributes) => h(/** @type {"span"} */ ("rc-picture"), attributes);

/**
 * A handout, at its own shape.
 * @param {string} picture
 * @param {string} alt
 */
export function pictureView(picture, alt) {
  return element({ class: "rc-handout", "data-picture": picture, "data-alt": alt });
}

/**
 * A portrait, or a silhouette. It always stands beside a name, so a screen reader passes over it.
 * @param {string | null | undefined} picture
 * @param {Size} [size]
 * @param {import("../dom.mjs").Attributes} [handlers]
 */
export function portraitView(picture, size = "medium", handlers = {}) {
  return element({ class: ["rc-face", `rc-face-${size}`], "data-picture": picture, ...handlers });
}

/**
 * Whatever portrait the character has now, if this viewer can see them.
 * @param {string} character
 * @param {Size} [size]
 */
export function faceView(character, size = "medium") {
  return element({ class: ["rc-face", `rc-face-${size}`], "data-face": character });
}
