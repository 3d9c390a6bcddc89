/** Pieces that the casebook's pages share, and the forms that open in them. */

import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { t } from "../../kit/i18n.mjs";
import { proseView } from "./prose.mjs";

/** @import { Attributes, Child } from "../../kit/dom.mjs" */
/** @import { Casebook } from "./book.mjs" */

/**
 * A small button. `name` tells it from its neighbours.
 * @type {(name: string, label: Child, onclick: Attributes["onclick"], attributes?: Attributes) => HTMLElement}
 */
export function tool(name, label, onclick, attributes) {
  return h("button", { class: "rc-small rc-quiet", key: name, "data-do": name, onclick, ...attributes }, label);
}

/** @type {(book: Casebook, label: Child, command: Wire.AnyCommand, attributes?: Attributes) => HTMLElement} */
export function commandTool({ sender }, label, command, attributes) {
  return tool(command.type, label, () => sender.run(() => command), attributes);
}

/**
 * A name, which opens that person, place or clue.
 * @type {(book: Casebook, thing: Wire.Linked, name: string) => HTMLElement}
 */
export function linkTo(book, thing, name) {
  return h("button", { class: "rc-link", key: thing.id, onclick: () => book.open(thing) }, name);
}

/**
 * @param {Wire.Element[] | string | undefined} notes Those on a sheet may be plain text.
 * @param {import("./prose.mjs").Reader} [reader]
 */
export function gmNotesView(notes, reader) {
  const prose = typeof notes === "string" ? h("p", { class: "rc-typed" }, notes) : proseView(notes, "", reader);
  return (
    prose && h("div", { class: "rc-margin-note" }, h("span", { class: "rc-heading" }, t("casebook.gm_only")), prose)
  );
}

/** @param {string} text */
export const emptyView = (text) => h("p", { class: "rc-blank-page" }, text);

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
    // What a link has opened may be on the page too, and a form goes in the last of its places.
    const slots = [...this.#root.querySelectorAll("[data-form]")];
    for (const [key, slot] of new Map(slots.map((each) => [each.getAttribute("data-form") ?? "", each]))) {
      const holder = this.#open.get(key)?.holder;
      if (holder && holder.parentNode !== slot) slot.replaceChildren(holder);
    }
  }

  destroy() {
    for (const { form } of this.#open.values()) form.destroy();
  }
}
