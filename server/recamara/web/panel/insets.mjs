/** Whole forms that take the place of the panel's tabs. Each character keeps theirs while another is shown. */

import { h } from "../kit/dom.mjs";
import { mountHarm } from "../screens/fight/harm.mjs";
import { mountSituation } from "../screens/fight/situation.mjs";
import { mountAskRoll } from "../screens/rolls/ask-roll.mjs";
import { mountEditor } from "../screens/sheet/editor.mjs";
import { mayFillIn } from "../screens/sheet/sheet-of.mjs";

/** @import { Inset, MountFor } from "../kit/forms/acting.mjs" */

export class Insets {
  /** @type {Map<string, {element: HTMLElement, form: Inset}>} */
  #open = new Map();
  #client;
  #host;
  #changed;

  /**
   * @param {import("../kit/client/client.mjs").Client} client
   * @param {import("./context.mjs").Host} host
   * @param {(opened?: HTMLElement) => void} changed Told when a form opens or closes.
   */
  constructor(client, host, changed) {
    this.#client = client;
    this.#host = host;
    this.#changed = changed;
  }

  /** @param {string} character */
  of(character) {
    return this.#open.get(character)?.element;
  }

  /**
   * The ways to open a form for a character.
   * @param {Wire.CharacterView} character
   */
  openers({ id, owners, rights }) {
    const { users, managed, readOnly } = this.#host;
    /** @param {MountFor} mount */
    const openForm = (mount) => this.#changed(this.#mount(id, mount));
    /** @param {string[]} [only] The fields, if not the whole sheet. */
    const edit = (only) => openForm((root, client, own) => mountEditor(root, client, { ...own, users, managed, only }));
    // From the panel of someone with no player, it is the players' characters who are asked.
    const characters = owners.length > 0 ? [id] : undefined;
    return {
      openForm,
      edit: !readOnly && rights?.edit.length ? edit : null,
      setSituation: () => openForm(mountSituation),
      harm: () => openForm((root, client, own) => mountHarm(root, client, { ...own, initial: { characters: [id] } })),
      /** @param {Record<string, unknown>} initial */
      askRoll: (initial) =>
        openForm((root, client, own) => mountAskRoll(root, client, { ...own, characters, initial })),
    };
  }

  /**
   * Begin in the editor, if the host asks for that or shows a blank sheet by itself.
   * @param {Wire.CharacterView} character
   */
  begin(character) {
    const { users, managed, editing, character: pinned } = this.#host;
    if (!this.openers(character).edit || !(editing || (pinned && mayFillIn(character)))) return;
    this.#mount(character.id, (root, client, own) => mountEditor(root, client, { ...own, users, managed }));
  }

  /** @type {(character: string, mount: MountFor) => HTMLElement} */
  #mount(character, mount) {
    const element = h("div", { class: "rc-inset", key: `inset ${character}`, own: true, tabindex: -1 });
    const onclose = () => {
      this.#open.delete(character);
      this.#changed();
    };
    this.#open.set(character, { element, form: mount(element, this.#client, { character, onclose }) });
    return element;
  }

  destroy() {
    for (const { form } of this.#open.values()) form.destroy();
  }
}
