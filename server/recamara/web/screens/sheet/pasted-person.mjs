/** One person's lines from a case file, pasted into the sheet editor. They fill its boxes, and nothing is saved yet. */

import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { refusalText, t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { problemsView } from "../case-file/preview.mjs";

/** @typedef {import("../../kit/forms/form-state.mjs").FormState<{pasted: string, pasted_id: string}>} Draft */

export class PastedPerson {
  /** @type {Promise<void> | null} Await it before reading the form. */
  reading = null;
  /** @type {Wire.ReadPersonResult | null} */
  #read = null;
  /** @type {unknown} */
  #failure = null;
  /** @type {string[]} */
  #weaponIds = [];
  #client;
  #onread;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {(given: Wire.CharacterView) => void} onread Gets a character with only what the lines say.
   */
  constructor(client, onread) {
    this.#client = client;
    this.#onread = onread;
  }

  /**
   * @param {Draft} draft
   * @param {Wire.RulebookResult} rulebook
   */
  view(draft, rulebook) {
    return h(
      "details",
      { class: "rc-pasted" },
      h("summary", null, t("case_file.paste")),
      h(
        "div",
        { class: "rc-stack" },
        h("textarea", {
          name: "pasted",
          rows: 4,
          "aria-label": t("case_file.paste"),
          ".value": draft.text("pasted"),
          oninput: (event) => this.#take(draft, event.currentTarget.value),
          placeholder: t("case_file.paste_example"),
          ...textLimit(rulebook, "read_person.text"),
        }),
        this.#failure ? h("p", { class: "rc-doubt", role: "alert" }, refusalText(this.#failure, this.#client)) : null,
        problemsView(this.#read?.problems ?? []),
      ),
    );
  }

  /**
   * Take what is pasted into a form, beginning with any lines that its draft already has.
   * @param {{element: HTMLElement, draft: Draft}} form
   */
  attend({ element, draft }) {
    element.addEventListener("paste", (event) => this.#catch(draft, event));
    if (draft.has("pasted")) this.reading = this.#ask(draft, () => {});
  }

  /**
   * Several lines pasted into the name can only be a whole person.
   * @param {Draft} draft
   * @param {ClipboardEvent} event
   */
  #catch(draft, event) {
    const [box, text] = [/** @type {HTMLInputElement} */ (event.target), event.clipboardData?.getData("text").trim()];
    if (box.name !== "name" || box.closest("[data-row]") || !text?.includes("\n")) return;
    event.preventDefault();
    box.form?.querySelector(".rc-pasted")?.setAttribute("open", "");
    this.#take(draft, text);
  }

  /**
   * The character with the lines added to it.
   * @param {Wire.CharacterView | null} character
   * @returns {Wire.CharacterView | null}
   */
  over(character) {
    if (!this.#read) return character;
    const { weapons = [], movement, ...given } = this.#read.sheet;
    const old = character ?? /** @type {Wire.CharacterView} */ ({});
    const carried = new Map(old.weapons?.map((weapon) => [weapon.id, weapon]));
    for (const [index, weapon] of weapons.entries()) {
      const id = old.weapons?.find(({ name }) => fold(name) === fold(weapon.name))?.id ?? this.#weaponIds[index];
      carried.set(id, /** @type {Wire.WeaponView} */ ({ ...weapon, id }));
    }
    const max_hp = given.max_hp ?? old.max_hp;
    return /** @type {Wire.CharacterView} */ ({
      ...old,
      ...given,
      hp: max_hp && max_hp - ((old.max_hp ?? 0) - (old.hp ?? 0)),
      typed_movement: movement ?? old.typed_movement,
      attributes: { ...old.attributes, ...given.attributes },
      skills: { ...old.skills, ...given.skills },
      talents: [...(old.talents ?? []), ...(given.talents ?? [])],
      weapons: [...carried.values()],
      dossier: { ...old.dossier, ...given.dossier },
      gm_notes: [old.gm_notes, given.gm_notes].filter(Boolean).join("\n\n"),
    });
  }

  /** @type {(draft: Draft, text: string) => void} */
  #take(draft, text) {
    // The draft has the weapons' ids, so that what is typed in their rows finds them again after a reload.
    draft.set("pasted_id", randomId());
    draft.set("pasted", text);
    this.reading = this.#ask(draft, this.#onread);
  }

  /** @type {(draft: Draft, onread: (given: Wire.CharacterView) => void) => Promise<void>} */
  async #ask(draft, onread) {
    const text = draft.text("pasted");
    const answer = await this.#client.ask({ type: "read_person", text }).catch((error) => error);
    if (text !== draft.text("pasted")) return;
    [this.#read, this.#failure] = answer instanceof Error ? [null, answer] : [answer, null];
    this.#weaponIds = (this.#read?.sheet.weapons ?? []).map((_, index) => `${draft.text("pasted_id")}-${index}`);
    onread(this.over(null) ?? /** @type {Wire.CharacterView} */ ({}));
    draft.changed();
  }
}
