/** Writing a case, a place or a clue where it stands. Only what is changed is sent, with what it was begun from. */

import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { onlyPictures, takingFiles } from "../../kit/drops.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t, traitName } from "../../kit/i18n.mjs";
import { uploadPicture } from "../../kit/pictures/transfer.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { traitNames } from "../rolls/roll-fields.mjs";
import { talentsLook } from "../sheet/fields.mjs";
import { absentFrom, byName, isFound } from "./folders.mjs";
import { tool } from "./parts.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Child } from "../../kit/dom.mjs" */
/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */
/** @import { Casebook } from "./book.mjs" */

/**
 * @typedef {"markdown" | "gm_notes"} Prose
 * @typedef {FormState<Record<Prose | "title" | "place" | "case" | "skill" | "talents" | "scene_uuid", string> & Record<"talents_list" | "people" | "known_by", string[]>>} Draft
 *
 * @typedef {object} Extras
 * @property {() => Option[]} [maps] Foundry's scenes.
 * @property {boolean} [brief] It is being made up at the table, so all but its title and text is folded away.
 *
 * @typedef {Extract<import("../../kit/forms/drafts.mjs").Subject, {form: "case" | "place" | "clue"}>} Subject
 * @typedef {Pick<Casebook, "client" | "state" | "rulebook" | "sender"> & Extras} Table
 *
 * @typedef {object} Writing
 * @property {Draft["initial"] | undefined} stored What its boxes hold at the table, if it is there.
 * @property {(draft: Draft) => Child} body
 * @property {(draft: Draft) => Wire.AnyCommand} read
 * @property {{command: Wire.AnyCommand, consequence: string}} removal
 */

/** @type {WeakMap<Draft, Promise<unknown>>} Saving a form waits for its pictures. */
const uploads = new WeakMap();

/** @type {(book: Casebook, filed?: Wire.CaseView) => void} */
export function writeCase(book, filed) {
  openForm(book, filed ? `case ${filed.id}` : "new case", { form: "case", id: filed?.id ?? randomId() });
}

/** @type {(book: Casebook, caseId: string, place?: Wire.PlaceView) => void} */
export function writePlace(book, caseId, place) {
  /** @type {Subject} */
  const subject = { form: "place", id: place?.id ?? randomId(), case: caseId };
  if (place) openForm(book, `place ${place.id}`, subject);
  else openForm(book, `new place ${caseId}`, subject, () => writePlace(book, caseId));
}

/**
 * @param {Casebook} book
 * @param {string} key Where on the page the form opens.
 * @param {{case: string, place: string}} where
 */
export function newClue(book, key, where) {
  openForm(book, key, { form: "clue", id: randomId(), where }, () => newClue(book, key, where));
}

/**
 * Once saved it is opened, ready to be given.
 * @type {(book: Casebook, key: string, place: Wire.PlaceView) => void}
 */
export function makeUpClue(book, key, place) {
  /** @type {Subject} */
  const subject = { form: "clue", id: randomId(), where: { case: place.case, place: place.title } };
  book.forms.open(key, (root, close) => {
    function onclose() {
      close();
      if (book.state.clues[subject.id]) book.open({ kind: "clue", id: subject.id });
    }
    return mountWriting(root, book.client, { subject, brief: true, onclose });
  });
}

/** @type {(book: Casebook, clue: Wire.ClueView, pictures?: File[]) => void} */
export function editClue({ client, forms }, { id }, pictures) {
  forms.open(`clue ${id}`, (root, onclose) =>
    mountWriting(root, client, { subject: { form: "clue", id }, pictures, onclose }),
  );
}

/** @type {(book: Casebook, key: string, subject: Subject, another?: () => void) => void} */
function openForm({ client, forms, host }, key, subject, another) {
  forms.open(key, (root, onclose) => mountWriting(root, client, { subject, another, maps: host.maps, onclose }));
}

/** @type {(table: Table, id: string) => Writing} */
function caseWriting(table, id) {
  const filed = table.state.cases?.[id];
  return {
    stored: filed && { title: filed.title, gm_notes: filed.gm_notes },
    body: (draft) => [
      titleField(table, draft, "write_case", t("casebook.case_title_hint")),
      proseField(table, draft, "write_case.gm_notes", t("casebook.gm_notes")),
    ],
    read: (draft) => ({ type: "write_case", case: id, ...readTitle(draft, filed), ...readTexts(draft, "gm_notes") }),
    removal: { command: { type: "delete_case", case: id }, consequence: t("casebook.delete_case") },
  };
}

/** @type {(table: Table, ids: {case: string, place: string}) => Writing} */
function placeWriting(table, ids) {
  const place = table.state.places?.[ids.place];
  const maps = table.maps?.();
  const options = peopleOf(table.state, ids.case, place?.people);
  return {
    stored: place && {
      title: place.title,
      gm_notes: place.gm_notes,
      people: place.people,
      scene_uuid: place.scene_uuid,
    },
    body: (draft) => [
      titleField(table, draft, "write_place", t("casebook.place_title_hint")),
      proseField(table, draft, "write_place.gm_notes", t("casebook.gm_notes")),
      options.length > 0 && draft.picker("people", t("casebook.who_is_there"), options, place?.people),
      maps && draft.select("scene_uuid", t("casebook.tied_to"), [["", t("casebook.not_tied")], ...maps]),
    ],
    read: (draft) => ({
      type: "write_place",
      ...ids,
      ...readTitle(draft, place),
      ...readTexts(draft, "gm_notes"),
      ...(draft.has("people") && { people: draft.list("people", options, place?.people) }),
      ...(draft.has("scene_uuid") && { scene_uuid: draft.text("scene_uuid") || null }),
    }),
    removal: { command: { type: "delete_place", place: ids.place }, consequence: t("casebook.delete_place") },
  };
}

/** @type {(table: Table, id: string) => Writing} */
function clueWriting(table, id) {
  const [clue, page] = [table.state.clues[id], table.state.clue_pages?.[id]];
  const moved = (/** @type {Draft} */ draft) => !clue || draft.has("case") || draft.has("place");
  return {
    stored: clue && {
      ...{ title: clue.title, place: clue.place, case: clue.case, talents_list: clue.talents, known_by: clue.known_by },
      markdown: page?.markdown ?? clue.text,
      gm_notes: page?.gm_notes,
      skill: clue.skill && traitName(clue.skill, table.rulebook),
    },
    body: (draft) => clueFields(table, draft, id),
    read: (draft) => ({
      ...readClue(draft, id),
      ...(moved(draft) && readWhere(draft)),
      ...(draft.has("known_by") && { known_by: draft.list("known_by", knowers(table, draft, id), clue?.known_by) }),
    }),
    removal: {
      command: { type: "delete_clue", clue: id },
      consequence: t(clue && isFound(clue) ? "casebook.delete_found_clue" : "casebook.delete_clue"),
    },
  };
}

/** @type {(table: Table, draft: Draft, id: string) => Child} */
function clueFields(table, draft, id) {
  const { state, rulebook } = table;
  const cases = Object.values(state.cases ?? {});
  /** @type {Option[]} */
  const folders = [["", t("casebook.loose")], ...cases.map(({ id, title }) => /** @type {Option} */ ([id, title]))];
  const filed = cases.find((each) => each.id === draft.text("case"));
  const places = filed
    ? filed.places.map((place) => state.places?.[place]?.title ?? "")
    : Object.values(state.clues).flatMap((clue) => (clue.case ? [] : clue.place));
  const clue = state.clues[id];
  const people = knowers(table, draft, id);
  const details = [
    people.length > 0 && draft.picker("known_by", t("casebook.who_knows"), people, clue?.known_by),
    h("div", { class: "rc-stack" }, draft.namesField("talents", t("casebook.talents"), talentsLook(rulebook))),
    draft.field("skill", t("casebook.skill"), { suggestions: traitNames(table) }),
    proseField(table, draft, "write_clue.gm_notes", t("casebook.gm_notes")),
    h(
      "div",
      { class: "rc-fields" },
      draft.field("place", t("casebook.place"), { suggestions: [...new Set(places)] }),
      cases.length > 0 && draft.select("case", t("casebook.case"), folders),
    ),
  ];
  const place = draft.text("place").trim();
  return [
    clue && isFound(clue) && h("p", { class: "rc-notice rc-warn", role: "status" }, t("casebook.will_read")),
    titleField(table, draft, "write_clue", table.brief && place ? t("scene.read_under", { place }) : undefined),
    proseField(table, draft, "write_clue.markdown", t("field.markdown")),
    table.brief ? foldView("details", t("casebook.more"), details) : details,
  ];
}

/** @type {(table: Table, draft: Draft, clue: string) => Option[]} */
const knowers = ({ state }, draft, clue) => peopleOf(state, draft.text("case"), state.clues[clue]?.known_by);

/**
 * A case's people and any who are `picked` already or, outside a case, all whom nobody plays.
 * @type {(state: Wire.StateView, caseId: string, picked?: string[]) => Option[]}
 */
function peopleOf(state, caseId, picked = []) {
  const own = state.cases?.[caseId]?.people;
  const offered = (/** @type {Wire.CharacterView} */ { id, owners, put_away }) =>
    picked.includes(id) || (own ? own.includes(id) : owners.length === 0 && !put_away);
  return byName(Object.values(state.characters).filter(offered)).map(({ id, name }) => [id, name]);
}

/** @type {(draft: Draft, id: string) => Wire.WriteClue} */
function readClue(draft, id) {
  return {
    type: "write_clue",
    clue: id,
    ...(draft.has("title") && { title: draft.text("title") }),
    ...readTexts(draft, "markdown", "gm_notes"),
    ...((draft.has("talents") || draft.has("talents_list")) && { talents: draft.names("talents") }),
    ...(draft.has("skill") && { skill: draft.text("skill").trim() || null }),
  };
}

/** @param {Draft} draft */
const readWhere = (draft) => ({ case: draft.text("case") || null, place: draft.text("place") });

/** @type {(draft: Draft, stored: object | undefined) => {title?: string}} */
const readTitle = (draft, stored) => (draft.has("title") || !stored ? { title: draft.required("title") } : {});

/**
 * The texts that have been typed in, and in `base` what each was begun from.
 * @type {(draft: Draft, ...names: Prose[]) => object}
 */
function readTexts(draft, ...names) {
  const typed = names.filter((name) => draft.has(name));
  const base = Object.fromEntries(typed.map((name) => [name, draft.base(name)]));
  return { ...Object.fromEntries(typed.map((name) => [name, draft.text(name)])), base };
}

/** @type {(table: Table, draft: Draft, command: `write_${Subject["form"]}`, hint?: string) => Child} */
function titleField({ rulebook }, draft, command, hint) {
  return draft.field("title", t("field.title"), { hint, ...textLimit(rulebook, `${command}.title`) });
}

/** @type {(table: Pick<Table, "client" | "sender">, draft: Draft, name: Prose, files: File[]) => void} */
function addPictures({ client, sender }, draft, name, files) {
  const add = async () => {
    for (const file of files) {
      const picture = await uploadPicture(client, file, "handout");
      draft.set(name, `${draft.text(name)}\n\n![](${picture})`.trimStart());
    }
  };
  uploads.set(
    draft,
    Promise.resolve(uploads.get(draft)).then(() => sender.attempt(add)),
  );
}

/**
 * Markdown, to which a picture can be added.
 * @param {Table} table
 * @param {Draft} draft
 * @param {Wire.PlaceWith["max_length"] & `write_${string}.${Prose}`} limit The command and its field.
 * @param {string} label
 */
function proseField(table, draft, limit, label) {
  const { rulebook } = table;
  const name = /** @type {Prose} */ (limit.split(".")[1]);
  const onchange = (/** @type {Event & {currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    addPictures(table, draft, name, [...(input.files ?? [])]);
    input.value = "";
  };
  const file = h("input", { class: "rc-sr", type: "file", accept: "image/*", multiple: true, onchange });
  return h(
    "div",
    {
      class: "rc-prose-field",
      key: name,
      "data-prose": name,
      ...takingFiles((files) => addPictures(table, draft, name, files), onlyPictures),
    },
    draft.field(name, label, { rows: 3, ...textLimit(rulebook, limit) }),
    h("span", { class: "rc-hint" }, t(name === "gm_notes" ? "casebook.notes_hint" : "casebook.markdown_hint")),
    h("label", { class: "rc-add-picture" }, file, t("casebook.add_picture")),
  );
}

/**
 * @param {Element} root
 * @param {Client} client
 * @param {object} options
 * @param {Subject} options.subject
 * @param {() => void} [options.another] Opens the next form, for someone who is writing several in a row.
 * @param {Extras["maps"]} [options.maps]
 * @param {boolean} [options.brief]
 * @param {File[]} [options.pictures] To add to a clue's text.
 * @param {() => void} options.onclose
 */
export function mountWriting(root, client, { subject, another, maps, brief, pictures, onclose }) {
  const sender = new Sender(client, () => form.redraw());
  /** @type {(() => void) | undefined} */
  let next;
  let removing = false;

  /** The form as the table now stands. */
  function writing() {
    const { state, rulebook } = /** @type {Pick<Table, "state" | "rulebook">} */ (client);
    const table = { client, state, rulebook, sender, maps, brief };
    if (subject.form === "case") return caseWriting(table, subject.id);
    if (subject.form === "clue") return clueWriting(table, subject.id);
    return placeWriting(table, { case: subject.case, place: subject.id });
  }

  /** @param {Draft} draft Its lists offer the case's people and places, and a list drops whoever it does not offer. */
  function follow(draft) {
    draft.startFrom(writing().stored ?? draft.initial);
    const state = /** @type {Wire.StateView} */ (client.state);
    const filed = state.cases?.[subject.form === "place" ? subject.case : draft.text("case")];
    const clue = subject.form === "clue" && state.clues[subject.id];
    if (filed?.closed) client.archive.fetch({ case: filed.id });
    else if (filed) client.archive.need(...filed.people.filter((id) => !state.characters[id]));
    if (clue) client.archive.need(...absentFrom(state, [clue]));
  }

  /** @param {Draft} draft */
  async function send(draft) {
    await uploads.get(draft);
    await client.send(writing().read(draft));
  }

  /** @param {Draft} draft */
  async function sendAndAdd(draft) {
    await send(draft);
    next = another;
  }

  function askToRemove() {
    removing = true;
    form.redraw();
  }

  /** @type {(draft: Draft, finish: import("../../kit/forms/form.mjs").Finish) => Child} */
  function others(draft, finish) {
    if (another) return tool("another", t("casebook.save_and_add"), () => finish(() => sendAndAdd(draft)));
    const { stored, removal } = writing();
    if (!stored) return null;
    if (!removing) return tool("delete", t("common.delete"), askToRemove);
    const remove = () => finish(() => client.send(removal.command));
    return h(
      "div",
      { class: "rc-notice rc-bad rc-closable", role: "alert" },
      h("p", null, removal.consequence),
      tool(removal.command.type, t("common.delete"), remove, { class: "rc-small rc-danger" }),
    );
  }

  const form = mountForm(root, client, {
    subject,
    follow,
    body: (draft) => [writing().body(draft), sender.notice()],
    others,
    send,
    initial: subject.form === "clue" ? subject.where : undefined,
    action: t("common.save"),
    laborious: true,
    onclose() {
      onclose();
      next?.();
    },
  });
  if (pictures) addPictures({ client, sender }, form.draft, "markdown", pictures);
  return form;
}
