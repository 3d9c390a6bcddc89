/** The sheet that a double click opens. Its head is the actor's, and all the rest is the server's view. */

import { h, patch } from "/web/kit/dom.mjs";
import { ICON, PACKAGE, underSystem } from "../base/foundry-package.mjs";
import { attempt, say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { characterOf, nameOf } from "../connection/ties.mjs";
import { ensureCharacter } from "../sync/creation.mjs";
import { identityView } from "./actor-identity.mjs";
import { actorButtons } from "./actor-list.mjs";
import { PanelHost } from "./panel-host.mjs";
import { Content } from "./window.mjs";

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
