/** What a host's cast and keys can do in the panel's combat tab. */

import { reveal } from "../../kit/forms/form.mjs";
import { aimOf, keepRange, wielded, wieldOptions } from "./targeting.mjs";
import { targetsOf } from "./targets.mjs";

/**
 * @param {HTMLElement} panel
 * @param {() => import("../../panel/panel.mjs").PanelContext | null} open Opens the tab, unless a form is in its place.
 */
export function combatControls(panel, open) {
  /** @param {string} target */
  function aimAt(target) {
    const context = open();
    if (!context) return;
    keepRange(context);
    context.draft.set("target", target);
    // The dice are typed next. On a phone that would bring up the keyboard before they have been thrown.
    if (matchMedia("(pointer: fine)").matches) find(".rc-attack [name=roll]")?.focus();
  }

  /** @type {(selector: string) => HTMLElement | null} */
  const find = (selector) => panel.querySelector(selector);

  return {
    aimAt,
    /** @param {1 | -1} step */
    nextTarget(step) {
      const context = open();
      const ids = context ? targetsOf(context).map(({ id }) => id) : [];
      if (context && ids.length > 0) aimAt(after(ids, aimOf(context).target, step));
    },
    nextWeapon() {
      const context = open();
      if (!context) return;
      const ids = wieldOptions(context).map(([id]) => id);
      context.draft.set("wield", after(ids, wielded(context)?.id ?? "", 1));
    },
    typeDistance() {
      const box = open() && find(".rc-aim [name=distance]");
      reveal(box);
      if (box instanceof HTMLInputElement) box.select();
    },
    /** @param {"attack" | "aim" | "reload"} button */
    press(button) {
      if (open()) find(`[data-press=${button}]`)?.click();
    },
  };
}

/** @type {(ids: string[], current: string, step: 1 | -1) => string} */
function after(ids, current, step) {
  const place = ids.indexOf(current);
  return ids[place < 0 && step < 0 ? ids.length - 1 : (place + step + ids.length) % ids.length];
}
