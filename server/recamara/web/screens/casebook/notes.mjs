/** The players' notes on a clue or a person: reading them, and writing one's own. */

import { h } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { t } from "../../kit/i18n.mjs";
import { tag, waitingTag } from "../../kit/widgets.mjs";
import { tool } from "./parts.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Acting } from "../../kit/forms/acting.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<{text: string, shared: boolean, open: boolean}>} Draft
 * @typedef {{clue?: string, person?: string, note?: string}} Subject A loose note is its own.
 */

/** @type {(state: Wire.StateView, subject: Subject) => Wire.NoteView[]} */
export function notesAbout({ notes = {} }, { clue, person, note: id }) {
  return Object.values(notes).filter((note) =>
    id ? note.id === id : clue ? note.clue === clue : note.person === person,
  );
}

/**
 * Those whose clue or person is gone.
 * @type {(state: Wire.StateView, character: string) => Wire.NoteView[]}
 */
export function looseNotes({ notes = {} }, character) {
  return Object.values(notes).filter((note) => note.character === character && !(note.clue || note.person));
}

/** @type {(state: Wire.StateView, note: Wire.NoteView, ...more: Child[]) => HTMLElement} */
export function noteView(state, note, ...more) {
  const { id, character, text, shared, clue, person } = note;
  const author = state.characters[character]?.name ?? t("card.someone");
  const audience = shared && (clue || person) ? tag(t("notes.shared"), "good") : tag(t("notes.private"), "secret");
  return h(
    "div",
    { class: "rc-jotting", key: id, "data-note": id },
    h("div", { class: "rc-row" }, h("strong", null, author), audience, waitingTag(note), more),
    h("p", { class: "rc-typed" }, text),
  );
}

/**
 * The notes that the panel's character can read on something, and last their own.
 * @type {(context: Acting, subject: Subject) => Child}
 */
export function notebookView(context, subject) {
  const { client, state, character, kept, host } = context;
  const notes = notesAbout(state, subject);
  const ownIn = (/** @type {Wire.StateView} */ now) =>
    notesAbout(now, subject).find((note) => note.character === character.id);
  const own = ownIn(state);
  /** @type {Draft} */
  const form = kept.of(
    { form: "note", character: character.id, about: subject },
    ["text"],
    () => ownIn(client.state ?? state) ?? {},
  );
  const write =
    (client.isCopy || !host.readOnly) &&
    tool("note", t(own ? "common.edit" : "notes.add"), (event) => {
      const card = event.currentTarget.closest(".rc-exhibit");
      form.set("open", true);
      reveal(card?.querySelector("textarea"));
    });
  return [
    notes.filter((note) => note !== own && note.shared).map((note) => noteView(state, note)),
    form.flag("open") ? noteForm(context, form, subject) : own ? noteView(state, own, write) : write,
  ];
}

/** @type {(context: Acting, form: Draft, subject: Subject) => HTMLElement} */
function noteForm({ sender, character, rulebook, state, redraw }, form, subject) {
  const close = () => {
    form.forget("open", "text", "shared");
    redraw();
  };
  /** @param {string} text */
  const send = (text) =>
    sender.run(
      () => ({
        type: "write_note",
        character: character.id,
        ...subject,
        text,
        base: form.base("text"),
        shared: form.flag("shared"),
        base_shared: Boolean(form.initial.shared),
      }),
      close,
    );
  const unshared = subject.clue !== undefined && !state.clues[subject.clue]?.shared;
  const audience =
    form.flag("shared") && !subject.note ? (unshared ? "notes.for_holders" : "notes.for_party") : "notes.for_gm";
  return h(
    "div",
    { class: "rc-jotting rc-stack", key: "note" },
    form.field("text", t("notes.yours"), { rows: 3, readonly: sender.busy, ...textLimit(rulebook, "write_note.text") }),
    !subject.note && form.checkbox("shared", t("notes.share")),
    h("p", { class: "rc-hint", role: "status" }, t(audience)),
    h(
      "div",
      { class: "rc-row" },
      tool("write_note", t("common.save"), () => send(form.text("text")), { class: "rc-small rc-primary" }),
      tool("cancel", t("common.cancel"), close),
      Boolean(form.initial.text) && tool("erase_note", t("common.delete"), () => send("")),
    ),
  );
}
