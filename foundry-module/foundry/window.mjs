/** A Foundry window whose content is ours to draw. */

import { h } from "../ui/dom.mjs";
import { ICON, MODULE } from "./settings.mjs";

/**
 * @param {string} name
 * @param {{width: number, height?: number}} position
 * @param {(root: HTMLElement) => () => void} mount Fills the window when it opens, and returns how to clean up.
 */
export function windowClass(name, position, mount) {
  return class extends foundry.applications.api.ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: `${MODULE}-${name}`,
      classes: ["recamara-window"],
      window: { title: `RECAMARA.${name}.title`, icon: ICON, resizable: true },
      position,
    };

    /** @type {(() => void) | null} */
    #unmount = null;

    /** @override */
    async _renderHTML() {
      return null;
    }

    /**
     * @override
     * @param {unknown} _result
     * @param {HTMLElement} content
     */
    _replaceHTML(_result, content) {
      if (this.#unmount) return;
      const root = h("div", { class: "recamara recamara-content" });
      content.replaceChildren(root);
      this.#unmount = mount(root);
    }

    /** @override */
    _onClose() {
      this.#unmount?.();
      this.#unmount = null;
    }
  };
}
