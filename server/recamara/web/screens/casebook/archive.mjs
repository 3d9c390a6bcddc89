/** The GM's archive: the closed cases and whatever else is put away, or what a search finds in them. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { cluesView } from "./clues.mjs";
import { headView, reopenButton } from "./folder-view.mjs";
import { caseOf } from "./folders.mjs";
import { emptyView, linkTo, tool } from "./parts.mjs";
import { peopleView, rememberedCards } from "./people.mjs";
import { archiveBox, moreView, PAGE } from "./searching.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Casebook } from "./book.mjs" */

/** @type {(book: Casebook) => Child} */
export function archiveView(book) {
  const { draft, state, rulebook } = book;
  const text = draft.text("find").trim();
  const search = book.search.follow(text ? { text, limit: PAGE } : { loose: true, limit: PAGE });
  const found = [...stillInState(book, text), ...(search.found ?? [])];
  const byCase = Map.groupBy(found, (thing) => caseOf(state, thing)?.id ?? "");
  const closed = Object.keys(search.closed).filter((id) => !text || byCase.has(id));
  const loose = [...byCase].flatMap(([id, things]) => (closed.includes(id) ? [] : things));
  const nothing = search.found && found.length === 0 && closed.length === 0;
  return [
    headView(t("casebook.archive"), t("casebook.archive_lead")),
    (text || !nothing) && archiveBox(rulebook, draft.text("find"), (typed) => draft.set("find", typed)),
    closed.toReversed().map((id) => caseView(book, id, search.closed[id], byCase.get(id) ?? [])),
    loose.length > 0 &&
      h(
        "section",
        { class: "rc-scene", key: "loose" },
        closed.length > 0 && h("div", { class: "rc-scene-head" }, h("h3", null, t("archive.loose"))),
        thingsView(book, loose, null),
      ),
    nothing && emptyView(t(text ? "archive.no_match" : "casebook.archive_empty")),
    moreView(search),
  ];
}

/** @type {(book: Casebook, text: string) => Wire.Found[]} Such as a player's retired character. */
function stillInState({ client }, text) {
  const away = Object.values(client.told?.characters ?? {}).filter(({ put_away }) => put_away);
  return away.filter(({ name }) => fold(name).includes(fold(text))).map(({ id }) => ({ kind: "person", id }));
}

/** @type {(book: Casebook, id: string, title: string, things: Wire.Found[]) => HTMLElement} */
function caseView(book, id, title, things) {
  return h(
    "section",
    { class: "rc-scene", key: `case ${id}`, "data-case": id },
    h(
      "div",
      { class: "rc-scene-head" },
      h("h3", null, title),
      tool("read", t("casebook.read"), () => book.turnTo(`case ${id}`)),
      reopenButton(book, id),
    ),
    thingsView(book, things, book.state.cases?.[id] ?? null),
  );
}

/** @type {(book: Casebook, things: Wire.Found[], filed: Wire.CaseView | null) => Child} */
function thingsView(book, things, filed) {
  const { state } = book;
  const ids = (/** @type {Wire.Found["kind"]} */ wanted) =>
    things.flatMap(({ kind, id }) => (kind === wanted ? id : []));
  const places = ids("place").flatMap((id) => state.places?.[id] ?? []);
  const clues = ids("clue").flatMap((id) => state.clues[id] ?? []);
  const people = ids("person").flatMap((id) => state.characters[id] ?? []);
  const deleted = ids("person").flatMap((id) => (state.characters[id] ? [] : (state.people?.[id] ?? [])));
  return [
    places.length > 0 &&
      h(
        "p",
        { class: "rc-who" },
        h("span", null, t("archive.places")),
        places.map(({ id, title }) => linkTo(book, { kind: "place", id }, title)),
      ),
    clues.length > 0 && cluesView(book, clues, { placed: true }),
    people.length > 0 && peopleView(book, people, filed),
    deleted.length > 0 && rememberedCards(book, deleted),
  ];
}
