/** Making a clue or a person of a passage in the GM's notes, which stays where it is. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { clueFacts, personFacts, problemsView } from "../case-file/preview.mjs";
import { gmNotesView } from "./parts.mjs";
import { proseView } from "./prose.mjs";

/** @import { Casebook } from "./book.mjs" */
/** @import { Passage } from "./passages.mjs" */
/** @import { FormState } from "../../kit/forms/form-state.mjs" */
/** @typedef {(root: HTMLElement, book: Casebook, passage: Passage, read: Wire.ReadPassageResult, onclose: () => void) => {destroy: () => void}} MountMaking */

export const MAKING = "making";

/** @type {(book: Casebook, what: "clue" | "person", passage: Passage) => Promise<unknown>} */
export function makeOf(book, what, passage) {
  const mount = what === "clue" ? mountClue : mountPerson;
  return book.sender.attempt(async () => {
    const read = await book.client.ask({ type: "read_passage", html: passage.html });
    book.forms.close(MAKING);
    book.forms.open(MAKING, (root, close) => mount(root, book, passage, read, close));
  });
}

/**
 * What is saved is the server's last answer, and only once that has been shown. A clue with no text yet takes the
 * passage from its own notes.
 * @type {MountMaking}
 */
function mountClue(root, book, passage, first, onclose) {
  const { client, state } = book;
  const around = state.clues[passage.clue ?? ""];
  const filling = around && !around.text && !state.clue_pages?.[around.id]?.markdown && !first.title ? around : null;
  const [id, place] = [filling?.id ?? randomId(), around?.place ?? passage.place ?? ""];
  let [read, latest, shown] = [first, 0, 0];
  const initial = { title: filling?.title || first.title, markdown: first.markdown };
  const title = () => (latest ? read.title : initial.title);

  async function reread() {
    const [mine, { draft }] = [++latest, form];
    const typed = { title: draft.text("title"), markdown: draft.text("markdown") };
    const answer = await client.ask({ type: "read_passage", html: passage.html, ...typed }).catch(() => null);
    if (!answer || mine !== latest) return;
    [read, shown] = [answer, mine];
    form.redraw();
  }

  /** @param {FormState<typeof initial>} draft */
  function body(draft) {
    const isTaken = (/** @type {Wire.ClueView} */ clue) =>
      clue.id !== id && clue.case === passage.case && clue.title && fold(clue.title) === fold(title());
    const isHeld = filling && (filling.shared || filling.found_by.length > 0);
    return [
      h("p", { class: "rc-question" }, t("making.clue")),
      h(
        "div",
        { class: "rc-making-sides" },
        h(
          "div",
          { class: "rc-stack", oninput: reread },
          draft.field("title", t("field.title"), textLimit(book.rulebook, "write_clue.title")),
          draft.field("markdown", t("field.markdown"), { rows: 3, ...textLimit(book.rulebook, "write_clue.markdown") }),
          hintView(clueFacts(read, book.rulebook).filter(Boolean).join(" · ")),
        ),
        h(
          "div",
          { class: "rc-stack" },
          hintView(t(isHeld ? "casebook.will_read" : "making.players_read")),
          h(
            "article",
            { class: "rc-exhibit", "data-players-read": true, "aria-live": "polite" },
            place && h("p", { class: "rc-heading" }, place),
            title() && h("h4", null, title()),
            proseView(read.body, "rc-typescript"),
          ),
        ),
      ),
      !filling && read.gm_notes && gmNotesView(read.gm_notes),
      Object.values(book.state.clues).some(isTaken) && h("p", { class: "rc-doubt" }, t("making.clue_exists")),
    ];
  }

  async function send() {
    if (shown !== latest) {
      await reread();
      throw new Refusal("passage_changed");
    }
    const { markdown, gm_notes, talents, skill } = read;
    const known_by = passage.person ? [passage.person] : (around?.known_by ?? []);
    const details = filling
      ? { talents: [...new Set([...(filling.talents ?? []), ...talents])], skill: filling.skill ?? skill }
      : { case: passage.case || null, place, talents, skill, known_by };
    // With an empty base, the notes are added to those that the clue has.
    const notes = gm_notes && { gm_notes, base: { gm_notes: "" } };
    return client.send({ type: "write_clue", clue: id, title: title(), markdown, ...details, ...notes });
  }

  const form = mountForm(root, client, { initial, body, send, action: t("common.save"), onclose });
  return form;
}

/** @type {MountMaking} */
function mountPerson(root, book, passage, { person = {}, problems = [] }, onclose) {
  const { client } = book;
  const id = randomId();
  const initial = { name: person.name ?? "" };
  const sheet = (/** @type {string} */ name) =>
    /** @type {Wire.Sheet} */ ({ max_hp: 1, ...person, id, name, hidden: true });

  /** @param {FormState<typeof initial>} draft */
  function body(draft) {
    const name = draft.text("name");
    const isTaken = Object.values(book.state.characters).some(
      (each) => each.id !== id && fold(each.name) === fold(name),
    );
    return [
      h("p", { class: "rc-question" }, t("making.person")),
      draft.field("name", t("field.name"), { hint: personFacts(sheet(name)).filter(Boolean).join(" · ") }),
      h("p", { "data-players-read": true }, t("making.players_see", { name: person.alias ?? name })),
      person.gm_notes && gmNotesView(person.gm_notes),
      problemsView(problems, { numbered: false }),
      isTaken && h("p", { class: "rc-doubt" }, t("making.person_exists")),
    ];
  }

  /** @param {FormState<typeof initial>} draft */
  function send(draft) {
    const { cases = {}, places = {}, clues } = book.state;
    const [filed, title] = [cases[passage.case], clues[passage.clue ?? ""]?.place ?? passage.place];
    const place = filed?.places.map((each) => places[each]).find((each) => each.title === title);
    const character = sheet(draft.text("name").trim());
    return client.send({ type: "put_character", character, case: filed?.id, place: place?.id });
  }

  return mountForm(root, client, { initial, body, send, action: t("common.save"), onclose });
}
