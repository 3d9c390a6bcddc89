/** Windows, actor sheets and the file picker. */

import { fault, onlyKnown, Strict, strict } from "./strict.mjs";
import { button, element, merge } from "./utils.mjs";
import { write } from "./wire.mjs";

function defaultsOf(kind) {
  const own = Object.hasOwn(kind, "DEFAULT_OPTIONS") ? kind.DEFAULT_OPTIONS : {};
  return kind === ApplicationV2 ? own : merge(defaultsOf(Object.getPrototypeOf(kind)), own);
}

export class ApplicationV2 extends Strict {
  static DEFAULT_OPTIONS = { tag: "div", classes: [], window: {}, position: {} };
  element = null;

  constructor(options = {}) {
    super();
    this.options = merge(defaultsOf(this.constructor), options);
    onlyKnown("application option", this.options, ["id", "tag", "classes", "window", "position"]);
    onlyKnown("window option", this.options.window, ["title", "icon", "resizable"]);
  }

  get rendered() {
    return this.element !== null;
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  async render(options = {}) {
    onlyKnown("render option", options, ["force"]);
    if (!this.rendered && !options.force) return this;
    const result = await this._renderHTML({}, options);
    this.element ??= this.#frame();
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    if (options.force && document.body.lastChild !== this.element) document.body.append(this.element);
    if (document.querySelectorAll(`#${this.options.id}`).length > 1) fault(`Two windows are "${this.options.id}"`);
    this._onRender();
    return this;
  }

  #frame() {
    const { id, tag, classes, position } = this.options;
    const height = position.height > 0 ? `${position.height}px` : "auto";
    // One that would run off the left of the screen goes in the middle.
    const right = position.width > 840 ? (innerWidth - position.width) / 2 : 700;
    return element(
      [tag, "application", ...classes].join("."),
      { id, style: `top: 12px; right: ${right}px; width: ${position.width}px; height: ${height}` },
      element(
        "header.window-header",
        {},
        this.title,
        button("Close window", () => this.close(), "×"),
      ),
      element("div.window-content"),
    );
  }

  async close() {
    if (!this.rendered) return;
    this.element.remove();
    this.element = null;
    this._onClose({});
  }
  async submit() {
    if (this.options.tag !== "form") throw new Error("This application does not support a single top-level form");
  }
  _onRender() {}
  _onClose() {}
}

/** A form by default, whose fields are disabled for all but owners, and which takes whatever is dropped on it. */
export class ActorSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", position: { width: 600 } };

  constructor({ document: actor }) {
    super({ id: `sheet-${actor.uuid.replaceAll(".", "-")}` });
    this.actor = actor;
  }

  get title() {
    return `${game.i18n.localize(`TYPES.Actor.${this.actor.type}`)}: ${this.actor.name}`;
  }
  get isEditable() {
    return this.actor.isOwner;
  }

  _onRender() {
    this.element.ondrop = (event) => this._canDragDrop() && this._onDrop(event);
    if (!this.isEditable) this._toggleDisabled(true);
  }
  _toggleDisabled(disabled) {
    for (const field of this.element.elements) field.disabled = disabled;
  }
  _canDragDrop() {
    return this.isEditable;
  }
  _onDrop() {
    return this.actor.update({ items: [...this.actor.items, { name: "Dropped" }] });
  }
}

/** The sheets on offer, by id. */
export const sheets = new Map();

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet(kind, scope, sheet, options) {
    onlyKnown("sheet option", options, ["label", "types", "makeDefault"]);
    if (kind !== Actor || !(sheet.prototype instanceof ActorSheetV2)) fault("That is not an actor sheet");
    sheets.set(`${scope}.${sheet.name}`, { sheet, ...options, label: game.i18n.localize(options.label) });
  },
});

/** The sheet that the GM has chosen for an actor, or else the default. A host system's own is not drawn. */
export function sheetFor(actor) {
  const chosen = sheets.get(actor.getFlag("core", "sheetClass")) ?? sheets.values().find((each) => each.makeDefault);
  return chosen ? new chosen.sheet({ document: actor }) : null;
}

/** Picks the same picture every time. */
export class FilePicker extends Strict {
  static implementation = FilePicker;

  static async createDirectory(source, folder) {
    if (source !== "data") fault(`The stand-in knows no file source "${source}"`);
    await write({ folder }, "file");
  }
  /** A refusal is not thrown. */
  static async upload(source, folder, file, _body, options) {
    if (source !== "data") fault(`The stand-in knows no file source "${source}"`);
    onlyKnown("upload option", options, ["notify"]);
    const bytes = [...new Uint8Array(await file.arrayBuffer())];
    const stored = () => ({ status: "success", path: `${folder}/${file.name}` });
    return write({ folder, name: file.name, bytes }, "file").then(stored, () => false);
  }

  constructor(options) {
    super();
    onlyKnown("file picker option", options, ["type", "current", "callback"]);
    this.options = options;
  }
  async browse() {
    if (!game.user.can("FILES_BROWSE")) return;
    this.options.callback("/standin/portrait.svg?picked");
  }
}
