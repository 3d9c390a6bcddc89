/** Foundry takes Tab, Space and every bound key, unless the focus is somewhere that holds the keyboard. */

import { onlyKnown, strict } from "./strict.mjs";

/** The keys that Foundry has taken for itself: Tab cycles tokens, Space pauses, and F in a drag is a waypoint. */
export const keysTaken = [];

const bindings = [];

function hasFocus() {
  const { activeElement } = document;
  const { keyboardFocus } = activeElement.dataset;
  if (keyboardFocus !== undefined) return keyboardFocus !== "false";
  return activeElement.matches("input, textarea, select, form button");
}

addEventListener("keydown", (event) => {
  if (hasFocus()) return;
  if (["Tab", "Space"].includes(event.code)) {
    keysTaken.push(event.code);
    event.preventDefault();
  }
  const matches = ({ key, modifiers = [] }) => key === event.code && modifiers.includes("SHIFT") === event.shiftKey;
  const consumed = bindings.some(({ editable, onDown }) => editable.some(matches) && onDown({}));
  if (!consumed && event.code === "KeyF" && canvas.currentMouseManager?.isDragging) keysTaken.push(event.code);
});

export const keybindings = strict("game.keybindings", {
  register(_namespace, _action, options) {
    onlyKnown("keybinding option", options, ["name", "editable", "onDown"]);
    bindings.push(options);
  },
});
