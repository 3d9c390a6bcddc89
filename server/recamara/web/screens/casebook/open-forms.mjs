/** Forms that open in the casebook's pages. Each keeps what is typed in it while the GM turns to another page. */

import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";

/**
 * @typedef {{destroy: () => void}} Mounted
 * @typedef {(root: HTMLElement, close: () => void) => Mounted} Mount
 */

export class OpenForms {
  /** @type {Map<string, {holder: HTMLElement, form: Mounted}>} */
  #open = new Map();
  #root;
  #redraw;

  /**
   * @param {HTMLElement} root
   * @param {() => void} redraw
   */
  constructor(root, redraw) {
    this.#root = root;
    this.#redraw = redraw;
  }

  /** @type {(key: string, mount: Mount) => void} */
  open(key, mount) {
    const holder = this.#open.get(key)?.holder ?? h("div", { class: "rc-leaf" });
    if (!this.#open.has(key)) {
      this.#open.set(key, { holder, form: mount(holder, () => this.close(key)) });
    }
    this.#redraw();
    reveal(holder.querySelector("input, textarea, button"));
  }

  /** @param {string} key */
  close(key) {
    this.#open.get(key)?.form.destroy();
    this.#open.delete(key);
    this.#redraw();
    /** @type {HTMLElement | null} */ (this.#root.querySelector(`[data-opens="${CSS.escape(key)}"]`))?.focus();
  }

  /**
   * The place of a form, if it is open. `fill` puts the form there, since a redraw would take the focus from it.
   * @param {string} key
   */
  slot(key) {
    return this.#open.has(key) ? h("div", { class: "rc-slot", key: `form ${key}`, own: true, "data-form": key }) : null;
  }

  fill() {
    for (const slot of this.#root.querySelectorAll("[data-form]")) {
      const holder = this.#open.get(slot.getAttribute("data-form") ?? "")?.holder;
      if (holder && holder.parentNode !== slot) slot.replaceChildren(holder);
    }
  }

  destroy() {
    for (const { form } of this.#open.values()) form.destroy();
  }
}
