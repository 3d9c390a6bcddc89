/** Whole forms that take the place of the panel's tabs. Each character keeps theirs while another is shown. */

import { h } from "../kit/dom.mjs";
import { mountHarm } from "../screens/fight/harm.mjs";
import { mountSituation } from "../screens/fight/situation.mjs";
import { mountAskRoll } from "../screens/rolls/ask-roll.mjs";
import { mountEditor } from "../screens/sheet/editor.mjs";

/**
 * @typedef {import("../kit/forms/acting.mjs").Inset} Inset
 * @typedef {import("../kit/client/client.mjs").Client} Client
 * @typedef {import("../kit/forms/acting.mjs").MountFor} MountFor
 */

export class Insets {
  /** @type {Map<string, {element: HTMLElement, form: Inset}>} */
  #open = new Map();
  #client;
  #host;
  #closed;

  /**
   * @param {import("../kit/client/client.mjs").Client} client
   * @param {Pick<import("../screens/sheet/editor.mjs").EditorOptions, "users" | "managed">} host
   * @param {() => void} closed
   */
  constructor(client, host, closed) {
    this.#client = client;
    this.#host = host;
    this.#closed = closed;
  }

  /** @param {string} character */
  of(character) {
    return this.#open.get(character)?.element;
  }

  /**
   * @param {Wire.CharacterView} character
   * @param {string[]} [only] The fields, if not the whole sheet.
   */
  edit({ id }, only) {
    const { users, managed } = this.#host;
    return this.#mount(id, (root, onclose) =>
      mountEditor(root, this.#client, { character: id, users, managed, only, onclose }),
    );
  }

  /**
   * From the panel of someone with no player, it is the players' characters who are asked.
   * @param {Wire.CharacterView} character
   * @param {Record<string, unknown>} initial
   */
  askRoll({ id, owners }, initial) {
    const characters = owners.length > 0 ? [id] : undefined;
    return this.#mount(id, (root, onclose) => mountAskRoll(root, this.#client, { characters, initial, onclose }));
  }

  /** @param {Wire.CharacterView} character */
  harm({ id }) {
    return this.#mount(id, (root, onclose) =>
      mountHarm(root, this.#client, { initial: { characters: [id] }, onclose }),
    );
  }

  /** @param {Wire.CharacterView} character */
  situation({ id }) {
    return this.#mount(id, (root, onclose) => mountSituation(root, this.#client, { character: id, onclose }));
  }

  /**
   * Any form that needs only to be told the character.
   * @param {Wire.CharacterView} character
   * @param {MountFor} mount
   */
  about({ id }, mount) {
    return this.#mount(id, (root, onclose) => mount(root, this.#client, { character: id, onclose }));
  }

  /**
   * @param {string} character
   * @param {(root: HTMLElement, onclose: () => void) => Inset} mount
   */
  #mount(character, mount) {
    const element = h("div", { class: "rc-inset", key: `inset ${character}`, own: true, tabindex: -1 });
    const form = mount(element, () => {
      this.#open.delete(character);
      this.#closed();
    });
    this.#open.set(character, { element, form });
    return element;
  }

  destroy() {
    for (const { form } of this.#open.values()) form.destroy();
  }
}
