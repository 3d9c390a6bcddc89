/** Writing a case, a place or a clue where it stands. Only what is changed is sent, so other edits are kept. */

import { randomId } from "../client/ids.mjs";
import { h } from "../dom.mjs";
import { mountForm } from "../forms/form.mjs";
import { textLimit } from "../forms/limits.mjs";
import { traitNames } from "../forms/roll-fields.mjs";
import { t, traitName } from "../i18n.mjs";
import { uploadPicture } from "../pictures/upload.mjs";
import { talentsLook } from "../sheet/fields.mjs";
import { isFound } from "./folders.mjs";
import { tool } from "./parts.mjs";

/**
 * @typedef {import("./casebook.mjs").Casebook} Casebook
 * @typedef {import("../forms/form-state.mjs").FormState} FormState
 * @typedef {import("../forms/form-state.mjs").Option} Option
 * @typedef {import("../dom.mjs").Child} Child
 *
 * @typedef {object} Writing
 * @property {Record<string, unknown>} initial
 * @property {(draft: FormState) => Child} body
 * @property {(draft: FormState) => Wire.AnyCommand} read
 * @property {{command: Wire.AnyCommand, consequence: string}} [removal]
 * @property {() => void} [another] Opens the next form, for someone who is writing several in a row.
 */

/** @type {WeakMap<FormState, Promise<unknown>>} Saving a form waits for its pictures. */
const uploads = new WeakMap();

/** @type {(book: Casebook, filed?: Wire.CaseView) => void} */
export function writeCase(book, filed) {
  const id = filed?.id ?? randomId();
  openForm(book, filed ? `case ${id}` : "new case", {
    initial: { title: filed?.title, gm_notes: filed?.gm_notes },
    body: (draft) => [
      titleField(book, draft, "write_case", t("casebook.case_title_hint")),
      proseField(book, draft, "write_case.gm_notes", t("casebook.gm_notes")),
    ],
    read: (draft) => ({ type: "write_case", case: id, title: draft.required("title"), ...changed(draft, "gm_notes") }),
    removal: filed && { command: { type: "delete_case", case: id }, consequence: t("casebook.delete_case") },
  });
}

/** @type {(book: Casebook, caseId: string, place?: Wire.PlaceView) => void} */
export function writePlace(book, caseId, place) {
  const ids = { case: caseId, place: place?.id ?? randomId() };
  openForm(book, place ? `place ${place.id}` : `new place ${caseId}`, {
    initial: { title: place?.title, gm_notes: place?.gm_notes },
    body: (draft) => [
      titleField(book, draft, "write_place", t("casebook.place_title_hint")),
      proseField(book, draft, "write_place.gm_notes", t("casebook.gm_notes")),
    ],
    read: (draft) => ({ type: "write_place", ...ids, title: draft.required("title"), ...changed(draft, "gm_notes") }),
    removal: place && { command: { type: "delete_place", place: place.id }, consequence: t("casebook.delete_place") },
    another: place ? undefined : () => writePlace(book, caseId),
  });
}

/**
 * @param {Casebook} book
 * @param {string} key Where on the page the form opens.
 * @param {{case: string, place: string}} where
 */
export function newClue(book, key, where) {
  const id = randomId();
  openForm(book, key, {
    initial: where,
    body: (draft) => clueFields(book, draft, id),
    read: (draft) => ({ ...readClue(draft, id), ...readWhere(draft) }),
    another: () => newClue(book, key, where),
  });
}

/** @type {(book: Casebook, clue: Wire.ClueView) => void} */
export function editClue(book, clue) {
  const { id, title, text, place, talents, skill } = clue;
  const { markdown = text, gm_notes } = book.state.clue_pages?.[id] ?? {};
  const trait = skill && traitName(skill, book.rulebook);
  const consequence = t(isFound(clue) ? "casebook.delete_found_clue" : "casebook.delete_clue");
  openForm(book, `clue ${id}`, {
    initial: { title, markdown, gm_notes, place, case: clue.case, talents_list: talents, skill: trait },
    body: (draft) => clueFields(book, draft, id),
    read: (draft) => ({ ...readClue(draft, id), ...((draft.has("case") || draft.has("place")) && readWhere(draft)) }),
    removal: { command: { type: "delete_clue", clue: id }, consequence },
  });
}

/** @type {(book: Casebook, draft: FormState, id: string) => Child} */
function clueFields(book, draft, id) {
  const { state, rulebook } = book;
  const cases = Object.values(state.cases ?? {});
  /** @type {Option[]} */
  const folders = [["", t("casebook.loose")], ...cases.map(({ id, title }) => /** @type {Option} */ ([id, title]))];
  const filed = cases.find((each) => each.id === draft.text("case"));
  const places = filed
    ? filed.places.map((place) => state.places?.[place]?.title ?? "")
    : Object.values(state.clues).flatMap((clue) => (clue.case ? [] : clue.place));
  const clue = state.clues[id];
  return [
    clue && isFound(clue) && h("p", { class: "rc-notice rc-warn", role: "status" }, t("casebook.will_read")),
    titleField(book, draft, "write_clue"),
    proseField(book, draft, "write_clue.markdown", t("field.markdown")),
    h("div", { class: "rc-stack" }, draft.namesField("talents", t("casebook.talents"), talentsLook(rulebook))),
    draft.field("skill", t("casebook.skill"), { suggestions: traitNames(book) }),
    proseField(book, draft, "write_clue.gm_notes", t("casebook.gm_notes")),
    h(
      "div",
      { class: "rc-fields" },
      draft.field("place", t("casebook.place"), { suggestions: [...new Set(places)] }),
      cases.length > 0 && draft.select("case", t("casebook.case"), folders),
    ),
  ];
}

/** @type {(draft: FormState, id: string) => Wire.WriteClue} */
function readClue(draft, id) {
  return {
    type: "write_clue",
    clue: id,
    ...changed(draft, "title", "markdown", "gm_notes"),
    ...((draft.has("talents") || draft.has("talents_list")) && { talents: draft.names("talents") }),
    ...(draft.has("skill") && { skill: draft.text("skill").trim() || null }),
  };
}

/** @param {FormState} draft */
const readWhere = (draft) => ({ case: draft.text("case") || null, place: draft.text("place") });

/** @type {(draft: FormState, ...names: string[]) => Record<string, string>} */
function changed(draft, ...names) {
  return Object.fromEntries(names.filter((name) => draft.has(name)).map((name) => [name, draft.text(name)]));
}

/** @type {(book: Casebook, draft: FormState, command: string, hint?: string) => Child} */
function titleField({ rulebook }, draft, command, hint) {
  return draft.field("title", t("field.title"), { hint, ...textLimit(rulebook, `${command}.title`) });
}

/**
 * Markdown, to which a picture can be added.
 * @param {Casebook} book
 * @param {FormState} draft
 * @param {string} limit The command and its field.
 * @param {string} label
 */
function proseField({ client, rulebook, sender }, draft, limit, label) {
  const [, name] = limit.split(".");
  const onchange = (/** @type {Event & {currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    const files = [...(input.files ?? [])];
    input.value = "";
    const upload = sender.attempt(async () => {
      for (const file of files) {
        const picture = await uploadPicture(client, file, "handout");
        draft.set(name, `${draft.text(name)}\n\n![](${picture})`.trimStart());
      }
    });
    uploads.set(draft, Promise.all([uploads.get(draft), upload]));
  };
  const file = h("input", { class: "rc-sr", type: "file", accept: "image/*", multiple: true, onchange });
  return h(
    "div",
    { class: "rc-prose-field", key: name, "data-prose": name },
    draft.field(name, label, { rows: 3, ...textLimit(rulebook, limit) }),
    h("span", { class: "rc-hint" }, t("casebook.markdown_hint")),
    h("label", { class: "rc-add-picture" }, file, t("casebook.add_picture")),
  );
}

/** @type {(book: Casebook, key: string, writing: Writing) => void} */
function openForm({ client, forms }, key, { initial, body, read, removal, another }) {
  forms.open(key, (root, close) => {
    /** @type {(() => void) | undefined} */
    let next;
    /** @type {(command: (draft: FormState) => Wire.AnyCommand, then?: () => void) => (draft: FormState) => unknown} */
    const sending = (command, then) => async (draft) => {
      await uploads.get(draft);
      await client.send(command(draft));
      next = then;
    };
    /** @type {(draft: FormState) => Child} */
    const others = (draft) => {
      if (another) return tool("another", t("casebook.save_and_add"), () => form.finish(sending(read, another)));
      if (!removal) return null;
      if (!draft.flag("removing")) return tool("delete", t("common.delete"), () => draft.set("removing", true));
      const remove = () => form.finish(sending(() => removal.command));
      return h(
        "div",
        { class: "rc-notice rc-bad rc-closable", role: "alert" },
        h("p", null, removal.consequence),
        tool(removal.command.type, t("common.delete"), remove, { class: "rc-small rc-danger" }),
      );
    };
    const onclose = () => {
      close();
      next?.();
    };
    const spec = { initial, body, others, onclose, send: sending(read) };
    const form = mountForm(root, client, { ...spec, action: t("common.save"), laborious: true });
    return form;
  });
}
