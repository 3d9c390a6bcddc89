/** A folder's people: who they really are, whether the players have met them, and putting them away. */

import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { personHandle } from "../../kit/dragging.mjs";
import { asMenu } from "../../kit/forms/choosing.mjs";
import { selectView } from "../../kit/forms/form-state.mjs";
import { t } from "../../kit/i18n.mjs";
import { takingPortrait } from "../../kit/pictures/picker.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { publicName } from "../../kit/text.mjs";
import { foldView, tag } from "../../kit/widgets.mjs";
import { mountEditor } from "../sheet/editor.mjs";
import { statusTags } from "../status/status.mjs";
import { byName, caseOf, clueName, cluesKnownBy } from "./folders.mjs";
import { notesAbout, noteView } from "./notes.mjs";
import { commandTool, emptyView, gmNotesView, linkTo, tool } from "./parts.mjs";
import { archiveBox, moreView, PAGE } from "./searching.mjs";

/** @import { Child, EventAt } from "../../kit/dom.mjs" */
/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Casebook } from "./book.mjs" */
/** @import { Folder } from "./folders.mjs" */

/** @type {(book: Casebook, folder: Folder) => Child} */
export function peoplePage(book, { case: filed, people }) {
  const key = `new person ${filed?.id}`;
  const create = () => openEditor(book, key, { case: filed?.id });
  const dead = people.filter(({ condition, put_away }) => condition === "dead" && !put_away).map(({ id }) => id);
  const burial = t("casebook.put_away_dead", { count: dead.length });
  return [
    people.length ? peopleView(book, people, filed) : emptyView(t("casebook.no_people")),
    !filed && rememberedView(book),
    book.forms.slot(key),
    h(
      "div",
      { class: "rc-row", key: "add" },
      tool("new_person", t("casebook.new_person"), create, { class: "", "data-opens": key }),
      filed && castPicker(book, filed),
      dead.length > 0 && commandTool(book, burial, { type: "put_away", characters: dead }, { class: "" }),
    ),
    filed && !filed.closed && returningView(book, filed),
  ];
}

/** @type {(book: Casebook, people: Wire.CharacterView[], filed: Wire.CaseView | null) => HTMLElement} */
export function peopleView(book, people, filed) {
  return h(
    "div",
    { class: "rc-exhibits" },
    people.map((person) => book.forms.slot(`person ${person.id}`) ?? personView(book, person, filed)),
  );
}

/** @type {(book: Casebook, person: Wire.CharacterView, filed: Wire.CaseView | null) => HTMLElement} */
function personView(book, person, filed) {
  const { state } = book;
  const { id, name, portrait, gm_notes, put_away } = person;
  const met = state.people?.[id];
  const knows = cluesKnownBy(state, id);
  const edit = () => openEditor(book, `person ${id}`, { character: id });
  return h(
    "article",
    { class: "rc-exhibit", key: id, "data-person": id, "data-found": Boolean(met) },
    h(
      "div",
      { class: "rc-suspect", ...personHandle(id) },
      portraitView(
        portrait,
        "medium",
        takingPortrait(book.state.characters[id], (work) => book.sender.attempt(work)),
      ),
      h(
        "div",
        { class: "rc-stack" },
        h("h3", null, name),
        h(
          "div",
          { class: "rc-row" },
          met && tag(t("casebook.met"), "good"),
          statusTags(person, book),
          put_away && tag(t("casebook.is_put_away")),
        ),
      ),
      tool("edit_person", t("common.edit"), edit, { "data-opens": `person ${id}` }),
    ),
    gm_notes && gmNotesView(book.personNotes.of(person), book.readerIn(filed?.id)),
    knows.length > 0 &&
      h(
        "p",
        { class: "rc-who rc-knows" },
        h("span", null, t("casebook.knows")),
        knows.map((clue) => linkTo(book, { kind: "person", id }, clueName(clue))),
      ),
    notesAbout(state, { person: id }).map((note) => noteView(state, note)),
    !filed?.closed && h("div", { class: "rc-row" }, personTools(book, person, filed)),
  );
}

/**
 * Those whom the players still have, though their character has been deleted.
 * @param {Casebook} book
 */
function rememberedView(book) {
  const { state } = book;
  const gone = byName(
    Object.values(state.people ?? {}).filter(({ id, put_away }) => !put_away && !state.characters[id]),
  );
  // Their character may only be put away.
  book.client.archive.need(...gone.map(({ id }) => id));
  const label = t("casebook.remembered", { count: gone.length });
  return gone.length > 0 && foldView("remembered", label, rememberedCards(book, gone));
}

/** @type {(book: Casebook, people: Wire.PersonView[]) => HTMLElement} */
export function rememberedCards(book, people) {
  const { state } = book;
  const cards = people.map(({ id, name, portrait }) =>
    h(
      "article",
      { class: "rc-exhibit", key: id, "data-person": id },
      h("div", { class: "rc-suspect" }, portraitView(portrait), h("h3", null, name), forgetTool(book, id)),
      notesAbout(state, { person: id }).map((note) => noteView(state, note)),
    ),
  );
  return h("div", { class: "rc-exhibits" }, cards);
}

/** @type {(book: Casebook, person: string) => HTMLElement} */
function forgetTool(book, person) {
  return commandTool(book, t("casebook.forget"), { type: "forget_person", person });
}

/** @type {(book: Casebook, person: Wire.CharacterView, filed: Wire.CaseView | null) => Child} */
function personTools(book, person, filed) {
  const { id, alias, hidden, put_away, portrait, condition } = person;
  const met = book.state.people?.[id];
  const plain = { class: "rc-small" };
  if (put_away)
    return commandTool(book, t("casebook.bring_back"), { type: "put_away", characters: [id], back: true }, plain);
  /** @type {(key: string, label: string, changes: Wire.SheetChanges, look?: object) => HTMLElement} */
  const change = (key, label, changes, look) =>
    commandTool(book, label, { type: "edit_character", character: id, changes }, { ...look, key, "data-do": key });
  /** @type {(label: string, look?: {class: string}) => HTMLElement} */
  const meet = (label, look) => commandTool(book, label, { type: "meet", characters: [id] }, look);
  const current = met && !met.put_away;
  const outdated =
    current &&
    (met.name !== publicName(person) || met.portrait !== portrait || (met.condition ?? "fine") !== condition);
  const others = filed?.people.filter((other) => other !== id);
  const rare = [
    change("hide", t(hidden ? "casebook.unhide" : "casebook.hide"), { hidden: !hidden }),
    outdated && meet(t("casebook.meet_again")),
    met && forgetTool(book, id),
    commandTool(book, t("casebook.put_away"), { type: "put_away", characters: [id] }),
    filed && commandTool(book, t("casebook.take_out"), { type: "write_case", case: filed.id, people: others }),
  ];
  return [
    !current && meet(t("casebook.meet"), plain),
    alias && (met || !hidden) && change("unmask", t("panel.unmask"), { alias: null }, plain),
    tool("play", t("casebook.play"), () => book.host.play(id)),
    foldView("more", t("casebook.more"), h("div", { class: "rc-row" }, rare)),
  ];
}

/** @type {(book: Casebook, filed: Wire.CaseView) => Child} */
function castPicker(book, { id, people }) {
  const free = activeCast(book.state).filter((each) => !each.owners.length && !people.includes(each.id));
  /** @type {Option[]} */
  const options = byName(free).map((person) => [person.id, person.name]);
  const label = t("casebook.from_cast");
  const attributes = { name: "person", "aria-label": label, ...asMenu((person) => enlist(book, id, person)) };
  return options.length > 0 && selectView(attributes, [["", label], ...options]);
}

/** @type {(book: Casebook, filed: Wire.CaseView) => Child} Someone from an earlier case, found by a search. */
function returningView(book, filed) {
  const { draft, state, rulebook } = book;
  const text = draft.text("returning").trim();
  const search = text ? book.search.follow({ text, kind: "person", limit: PAGE }) : null;
  const lines = search?.found?.flatMap((thing) => {
    const person = thing.kind === "person" && state.characters[thing.id];
    if (!person || filed.people.includes(person.id)) return [];
    const label = [person.name, caseOf(state, thing)?.title].filter(Boolean).join(" · ");
    const add = async () => (await enlist(book, filed.id, person.id)) && draft.set("returning", "");
    return tool("returning", label, add, { class: "rc-small", key: person.id });
  });
  return foldView("returning", t("archive.returning"), [
    archiveBox(rulebook, draft.text("returning"), (typed) => draft.set("returning", typed)),
    lines &&
      (lines.length > 0 ? h("div", { class: "rc-row" }, lines) : h("p", { class: "rc-muted" }, t("archive.no_match"))),
    search && moreView(search),
  ]);
}

/** @type {(book: Casebook, caseId: string, person: string) => unknown} */
function enlist({ sender, state }, caseId, person) {
  return sender.run(() => ({
    type: "write_case",
    case: caseId,
    people: [...(state.cases?.[caseId]?.people ?? []), person],
  }));
}

/** @type {(book: Casebook, key: string, whose: {character?: string, case?: string}) => void} */
function openEditor({ client, forms, host }, key, whose) {
  forms.open(key, (root, onclose) =>
    mountEditor(root, client, { ...whose, users: host.users, managed: host.managed?.(whose.character), onclose }),
  );
}
