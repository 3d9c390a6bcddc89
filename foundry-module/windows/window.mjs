/** Foundry's windows, with content that is ours to draw. */

import { h } from "/web/kit/dom.mjs";
import { ICON, PACKAGE } from "../base/package.mjs";
import { attempt } from "../base/words.mjs";

/**
 * @typedef {{destroy: () => void}} Mounted
 * @typedef {(root: HTMLElement) => Mounted} Mount Fills the window when it opens.
 */

/**
 * Foundry takes Tab and Space from a button that is outside a form, and gives up all its keys to one that is inside.
 * Ours keep those two, and leave it the rest, so that T still targets after a click.
 * @template {HTMLElement} Root
 * @param {Root} root
 */
export function shareKeyboard(root) {
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    root.addEventListener(type, (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
      else if (target.matches("button")) target.dataset.keyboardFocus = "false";
    });
  }
  return root;
}

/**
 * A button that opens the browser's own file chooser.
 * @param {object} attributes
 * @param {import("/web/kit/dom.mjs").Child} content
 * @param {string} accept
 * @param {(file: File) => unknown} take
 */
export function fileButton(attributes, content, accept, take) {
  const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) attempt(() => take(file));
  };
  const onclick = (/** @type {{currentTarget: Element}} */ event) =>
    /** @type {HTMLElement} */ (event.currentTarget.nextSibling).click();
  return [
    h("button", { ...attributes, onclick }, content),
    h("input", { type: "file", accept, hidden: true, onchange }),
  ];
}

/** What is in a window. Foundry renders it again at each change of its document, but it is mounted once. */
export class Content {
  #mount;
  /** @type {Mounted | null} */
  #mounted = null;

  /** @param {Mount} mount */
  constructor(mount) {
    this.#mount = mount;
  }

  /** @param {HTMLElement} frame */
  fill(frame) {
    if (this.#mounted) return;
    const root = shareKeyboard(h("div", { class: "recamara recamara-content" }));
    frame.replaceChildren(root);
    this.#mounted = this.#mount(root);
  }

  clear() {
    this.#mounted?.destroy();
    this.#mounted = null;
  }
}

class RecamaraWindow extends foundry.applications.api.ApplicationV2 {
  #content;

  /**
   * @param {string} name
   * @param {Partial<foundry.applications.api.ApplicationV2.Position>} position
   * @param {Mount} mount
   */
  constructor(name, position, mount) {
    const window = { title: `RECAMARA.${name}.title`, icon: ICON, resizable: true };
    super({ id: `${PACKAGE}-${name}`, classes: ["recamara-window"], window, position });
    this.#content = new Content(mount);
  }

  /** @override */
  async _renderHTML() {
    return null;
  }

  /**
   * @override
   * @param {unknown} _result
   * @param {HTMLElement} frame
   */
  _replaceHTML(_result, frame) {
    this.#content.fill(frame);
  }

  /** @override */
  _onClose() {
    this.#content.clear();
  }
}

/**
 * One window, made when it is first opened: modules are imported before Foundry is set up.
 * @param {ConstructorParameters<typeof RecamaraWindow>} description
 */
export function defineWindow(...description) {
  /** @type {RecamaraWindow | undefined} */
  let instance;
  return {
    async open() {
      instance ??= new RecamaraWindow(...description);
      await instance.render({ force: true });
    },
    close: async () => void (await instance?.close()),
    isOpen: () => Boolean(instance?.rendered),
  };
}

/**
 * A window for one question, which takes the place of the last one of its kind.
 * @param {string} name
 */
export function defineDialog(name) {
  /** @type {RecamaraWindow | undefined} */
  let current;
  /** @param {(root: HTMLElement, close: () => unknown) => {destroy: () => void}} mount */
  return async (mount) => {
    await current?.close();
    /** @type {RecamaraWindow} */
    const dialog = new RecamaraWindow(name, { width: 480, top: 60 }, (root) => mount(root, () => dialog.close()));
    current = dialog;
    await dialog.render({ force: true });
  };
}

/**
 * What a button in Foundry's settings needs. It makes a new application at each click, which must not be a second
 * copy of the window.
 * @param {() => Promise<void>} open
 */
export function opener(open) {
  return class extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await open();
      return this;
    }
  };
}
