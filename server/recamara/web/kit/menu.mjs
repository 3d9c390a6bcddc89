/** A few rare acts behind one button. It closes on a choice, on Escape, and on a click or a Tab that leaves it. */

import { h } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/** @type {(label: string, ...items: Child[]) => HTMLElement} */
export function menuView(label, ...items) {
  return h(
    "details",
    {
      class: "rc-menu",
      onclick({ currentTarget: menu, target }) {
        // While it is open, a backdrop that is part of the summary takes the clicks outside.
        if (target.closest("button")) close(menu);
      },
      onkeydown(event) {
        if (event.key !== "Escape" || !event.currentTarget.open) return;
        // Foundry would close the window with the same key.
        event.stopPropagation();
        close(event.currentTarget);
      },
      onfocusout({ currentTarget: menu, relatedTarget }) {
        if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
      },
    },
    h("summary", { "aria-label": label, title: label }, "⋯"),
    h("div", null, items),
  );
}

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
export function menuItem(name, label, onclick) {
  return h("button", { class: "rc-quiet", key: name, "data-tool": name, onclick }, label);
}

/** @param {HTMLDetailsElement} menu */
function close(menu) {
  if (menu.matches(":focus-within")) menu.querySelector("summary")?.focus();
  menu.open = false;
}
