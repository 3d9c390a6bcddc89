/** The sheet that a double click opens. Its head is the actor's, and all the rest is the server's view. */

import { h, patch } from "/web/kit/dom.mjs";
import { textLimit } from "/web/kit/forms/limits.mjs";
import { takingPortrait } from "/web/kit/pictures/picker.mjs";
import { uploadPicture } from "/web/kit/pictures/transfer.mjs";
import { pictureView, portraitView } from "/web/kit/pictures/views.mjs";
import { publicName } from "/web/kit/text.mjs";
import { ICON, PACKAGE, underSystem } from "../base/package.mjs";
import { attempt, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { characterOf, nameOf } from "../connection/ties.mjs";
import { ensureCharacter } from "../sync/creation.mjs";
import { nameIsLocked } from "../sync/name-lock.mjs";
import { actorButtons } from "./actor-list.mjs";
import { PanelHost } from "./panel-host.mjs";
import { Content, fileButton } from "./window.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

/** Foundry stores this class's name on the actors that it is chosen for. */
class RecamaraSheet extends foundry.applications.sheets.ActorSheetV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    // As a form, Foundry would submit the panel's fields to the actor, which every page can read.
    tag: "div",
    classes: ["recamara-window", "recamara-sheet"],
    window: { icon: ICON, resizable: true },
    position: { width: 480, height: 720 },
  };

  #content = new Content((root) => mount(root, this.actor));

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

  /**
   * @override
   * @param {object} options
   */
  _onClose(options) {
    super._onClose(options);
    this.#content.clear();
  }

  /**
   * The server says who may press what.
   * @override
   */
  _toggleDisabled() {}

  /**
   * An item or an effect has no place on the character, and would sit unseen on the actor.
   * @override
   */
  async _onDrop() {}

  /**
   * Foundry moves an actor to a folder by submitting its open sheet, and ours is no form.
   * @override
   * @param {{updateData?: Actor.UpdateData}} [options]
   */
  async submit({ updateData = {} } = {}) {
    await this.actor.update(updateData);
  }
}

/** Another system's own sheet stays its default, and ours is a choice under the sheet's settings. */
export function registerSheet() {
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, PACKAGE, RecamaraSheet, {
    label: "RECAMARA.panel.open",
    makeDefault: underSystem(),
  });
}

/**
 * @param {HTMLElement} root
 * @param {FoundryActor} actor
 */
function mount(root, actor) {
  const [head, note] = [h("header", { class: "recamara-identity" }), h("div", { class: "recamara-vacancy rc-stack" })];
  root.append(head, note);

  const isCopy = characterOf(actor.token?.baseActor);
  if (isCopy && game.user.isGM && connection.status() === "connected") attempt(() => ensureCharacter(actor));

  /** @type {import("./panel-host.mjs").HostFor} */
  const hostFor = ({ state }) => {
    const character = actor.isOwner && characterOf(actor, state);
    const extras = () => game.user.isGM && actorButtons(actor);
    return character ? { character: character.id, managed: ["name", "alias", "owners"], extras } : null;
  };
  return new PanelHost(root, hostFor, (shown) => {
    root.classList.toggle("recamara-stranger", !actor.isOwner);
    patch(head, identityView(actor));
    patch(note, !shown && actor.isOwner && connection.status() === "connected" && vacancy(actor));
  });
}

/** @param {FoundryActor} actor */
function vacancy(actor) {
  if (!game.user.isGM) return h("p", null, say("characters.ask_the_gm", { name: nameOf(actor) }));
  return [h("p", null, say("characters.choose")), h("div", { class: "rc-row" }, actorButtons(actor))];
}

/**
 * The head of an actor's sheet: the picture and the name that everyone has, and the real name that they may not.
 * @param {FoundryActor} actor
 */
function identityView(actor) {
  const character = characterOf(actor);
  return [
    portrait(actor, character),
    h(
      "div",
      { class: "recamara-names" },
      name(actor),
      character && game.user.isGM && realName(character),
      character && actor.isOwner && otherName(actor, character),
    ),
  ];
}

/**
 * Foundry's file picker opens only for trusted players, so the rest choose a file of their own.
 * @type {(actor: FoundryActor, character: Wire.CharacterView | undefined) => import("/web/kit/dom.mjs").Child}
 */
function portrait(actor, character) {
  const own = character?.portrait;
  const foundrys = h("img", { class: "recamara-portrait", src: actor.img, alt: "" });
  const mayBrowse = game.user.can("FILES_BROWSE");
  if (!actor.isOwner || !(mayBrowse || character)) return own ? pictureView(own, "") : foundrys;
  const label = { "aria-label": say("sheet.portrait"), title: say("sheet.portrait") };
  const attributes = { class: "rc-clipped", ...label, ...(character && takingPortrait(character, attempt)) };
  const face = own ? portraitView(own, "large") : foundrys;
  if (character && !mayBrowse) return fileButton(attributes, face, "image/*", (file) => setPortrait(character, file));
  const callback = (/** @type {string} */ img) => void attempt(() => changePicture(actor, img));
  const options = { type: /** @type {const} */ ("image"), current: actor.img ?? "", callback };
  const onclick = () => new foundry.applications.apps.FilePicker.implementation(options).browse();
  return h("button", { ...attributes, onclick }, face);
}

/**
 * It becomes the portrait too, for the cards and the dashboard, unless it is a drawing such as Foundry's own icons.
 * @type {(actor: FoundryActor, img: string) => Promise<void>}
 */
async function changePicture(actor, img) {
  await actor.update({ img });
  const character = characterOf(actor);
  if (!character) return;
  const file = await (await fetch(img)).blob();
  const isDrawing = file.type.startsWith("image/svg");
  if (!isDrawing || character.portrait) await setPortrait(character, isDrawing ? null : file);
}

/** @type {(character: Wire.CharacterView, file: Blob | null) => Promise<void>} */
async function setPortrait({ id }, file) {
  const portrait = file && (await uploadPicture(connected(), file, "portrait"));
  await connected().send({ type: "edit_character", character: id, changes: { portrait } });
}

/** @param {FoundryActor} actor */
function name(actor) {
  if (!actor.isOwner || nameIsLocked(actor, game.user)) return h("h2", { class: "recamara-actor-name" }, nameOf(actor));
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget: input }) => {
    input.value = input.value.trim() || nameOf(actor);
    const changes = { name: input.value };
    attempt(async () => (actor.token ? actor.token.update(changes) : actor.update(changes)));
  };
  const label = { "aria-label": say("sheet.name"), title: say("sheet.name_hint") };
  return h("input", { class: "recamara-actor-name", key: nameOf(actor), value: nameOf(actor), ...label, onchange });
}

/**
 * Typing one turns the name that the players know into an alias. Emptying it forgets the secret, and reveals nothing.
 * @param {Wire.CharacterView} character
 */
function realName(character) {
  const [shown, real] = [publicName(character), character.alias ? character.name : ""];
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget: input }) => {
    const name = input.value.trim() || shown;
    const changes = { name, alias: name === shown ? null : shown };
    attempt(() => connected().send({ type: "edit_character", character: character.id, changes }));
  };
  const label = { "aria-label": say("sheet.real_name"), placeholder: say("sheet.real_name") };
  const limit = connection.client && textLimit(connection.client.rulebook, "sheet.name");
  const attributes = { key: `real ${real}`, value: real, title: say("sheet.real_name_hint"), ...label, ...limit };
  return h("input", { class: "recamara-real-name", autocomplete: "off", ...attributes, onchange });
}

/**
 * A name given in the dashboard reaches the actor only once its character is in sight. An owner knows the real one.
 * @type {(actor: FoundryActor, character: Wire.CharacterView) => import("/web/kit/dom.mjs").Child}
 */
function otherName(actor, character) {
  const name = game.user.isGM ? publicName(character) : character.name;
  return name !== nameOf(actor) && h("span", { class: "rc-tag rc-secret" }, say("sheet.other_name", { name }));
}
