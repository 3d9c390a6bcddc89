/** What the casebook's pages and the scene draw from, and what they remember between drawings. */

import { ArchiveSearch } from "../../kit/client/archive.mjs";
import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t } from "../../kit/i18n.mjs";
import { absentFrom, caseOf, partyOf } from "./folders.mjs";
import { MAKING, makeOf } from "./making.mjs";
import { OpenForms, tool } from "./parts.mjs";
import { offerPassages } from "./passages.mjs";
import { PersonNotes } from "./person-notes.mjs";
import { Talents } from "./talents.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Reader } from "./prose.mjs" */

/**
 * What only the page around it knows.
 * @typedef {object} Host
 * @property {(character: string) => unknown} play Puts a character in the GM's panel.
 * @property {() => Record<string, string>} users The names of those who could own a character, by id.
 * @property {() => import("../../kit/dom.mjs").Child} [tools] Buttons for the foot of the scene.
 * @property {() => unknown} [showScene] Turns to the scene.
 * @property {() => Option[]} [maps] Foundry's scenes, by uuid, to which a place can be tied.
 * @property {(character?: string) => string[]} [managed] Sheet fields that the host looks after, and the editor leaves out.
 * @property {(text: string) => Promise<unknown>} [post] Puts a recap in a chat that everyone reads.
 */

export class Casebook {
  /** @type {Wire.CharacterView[]} */
  party = [];
  /** @type {Wire.Linked[]} What a link or a name has opened, over the page. */
  opened = [];
  /** How many asides the latest entry moved to the GM's notes. */
  #asides = 0;
  #root;
  #redraw;
  #stopListening;
  #stopOffering;

  /**
   * @param {HTMLElement} root
   * @param {Client} client One that has had its welcome.
   * @param {Host} host
   * @param {() => void} redraw
   */
  constructor(root, client, host, redraw) {
    this.#root = root;
    this.#redraw = redraw;
    this.client = client;
    this.host = host;
    /** @type {FormState<Record<"folder" | "page" | "find" | "returning" | "choosing", string> & Record<"receivers" | "others", string[]>>} */
    this.draft = new FormState(redraw);
    this.sender = new Sender(client, redraw);
    this.forms = new OpenForms(root, redraw);
    this.talents = new Talents(client, redraw);
    this.search = new ArchiveSearch(client.archive);
    this.personNotes = new PersonNotes(client, redraw);
    this.#stopOffering = offerPassages(root, (what, passage) => makeOf(this, what, passage));
    this.#stopListening = client.on("entry", ({ events = [] }) => {
      this.#asides = events.reduce((count, event) => count + (("asides" in event && event.asides) || 0), 0);
      this.sender.outdate({ subject: false });
      if (this.#asides) redraw();
    });
  }

  /** Always the latest, since a form outlasts the drawing that opened it. */
  get state() {
    return /** @type {Wire.StateView} */ (this.client.state);
  }

  get rulebook() {
    return /** @type {Wire.RulebookResult} */ (this.client.rulebook);
  }

  /** Keeps up with the table, before each drawing. */
  follow() {
    this.party = partyOf(this.state);
    void this.talents.follow(
      this.party,
      Object.values(this.state.clues).filter(({ put_away }) => !put_away),
    );
    this.#fetchWhatIsNamed();
  }

  /** Whom a clue names, what is put away of an open case, and the whole case of what is opened or is the scene. */
  #fetchWhatIsNamed() {
    const { state } = this;
    const { archive } = this.client;
    archive.need(...absentFrom(state, Object.values(state.clues)));
    for (const { closed, people, clues } of Object.values(state.cases ?? {})) {
      if (!closed)
        archive.need(...people.filter((id) => !state.characters[id]), ...clues.filter((id) => !state.clues[id]));
    }
    /** @type {Wire.Linked[]} */
    const scene = state.scene ? [{ kind: "place", id: state.scene }] : [];
    for (const thing of [...this.opened, ...scene]) {
      const held = { person: state.characters, place: state.places, clue: state.clues }[thing.kind];
      const filed = caseOf(state, thing);
      if (!held?.[thing.id]) archive.need(thing.id);
      if (filed?.closed) archive.fetch({ case: filed.id });
    }
  }

  /** @param {string} folder "loose", "archive", "evenings", or "case " and an id. */
  turnTo(folder) {
    this.opened = [];
    this.draft.forget("find");
    this.draft.set("page", "clues");
    this.draft.set("folder", folder);
  }

  /** @param {string} place It becomes the scene, and the host turns to that. */
  goTo(place) {
    const { showScene } = this.host;
    return this.state.scene === place
      ? showScene?.()
      : this.sender.run(() => ({ type: "set_scene", place }), showScene);
  }

  /** @param {Wire.Linked[]} things With none, it closes what was open. */
  open(...things) {
    this.opened = things;
    this.#redraw();
    reveal(this.#root.querySelector("[data-do=close_opened]"));
  }

  /**
   * What the links and the quoted lines do in the notes of that case.
   * @param {string | null | undefined} caseId
   * @returns {Reader}
   */
  readerIn(caseId) {
    const { client, sender } = this;
    const follow = (/** @type {string} */ name) =>
      sender.attempt(async () => {
        const { matches } = await client.ask({ type: "follow_link", name, case: caseId });
        if (matches.length > 0) this.open(...matches);
        else sender.tell(t("casebook.dead_link", { name }));
      });
    const sent = () => sender.tell(t("scene.sent"));
    const send = (/** @type {string} */ text) =>
      tool("send_line", t("scene.send"), () => sender.run(() => ({ type: "narrate", text }), sent));
    return { case: caseId, follow, send };
  }

  noticesView() {
    const count = this.#asides;
    return h(
      "div",
      { class: "rc-notices" },
      count > 0 && h("p", { class: "rc-notice", role: "status", "data-asides": count }, t("card.asides", { count })),
      this.sender.notice(),
      this.forms.slot(MAKING),
    );
  }

  destroy() {
    this.#stopListening();
    this.#stopOffering();
    this.forms.destroy();
  }
}
