/** A folder's places, in order, each with its clues. */

import { h } from "../../kit/dom.mjs";
import { onlyPictures, takingFiles } from "../../kit/drops.mjs";
import { listText, t, talentName } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { tag } from "../../kit/widgets.mjs";
import { isFound } from "./folders.mjs";
import { givingView } from "./giving.mjs";
import { notesAbout, noteView } from "./notes.mjs";
import { commandTool, emptyView, gmNotesView, linkTo, tool } from "./parts.mjs";
import { clueText } from "./prose.mjs";
import { editClue, newClue, writePlace } from "./writing.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Casebook } from "./book.mjs" */
/** @import { Folder, Scene } from "./folders.mjs" */

/** @type {(book: Casebook, folder: Folder) => Child} */
export function cluesPage(book, folder) {
  const filed = folder.case;
  const scenes = matching(book, folder.scenes);
  const placeKey = `new place ${filed?.id}`;
  const clueKey = `new clue ${filed?.id}`;
  return [
    placesView(book, scenes, filed),
    !scenes.length && emptyView(t(folder.scenes.length ? "casebook.no_match" : "casebook.no_clues")),
    book.forms.slot(placeKey),
    book.forms.slot(clueKey),
    h(
      "div",
      { class: "rc-row", key: "add" },
      filed &&
        tool("new_place", t("casebook.new_place"), () => writePlace(book, filed.id), {
          class: "",
          "data-opens": placeKey,
        }),
      tool("new_clue", t("casebook.new_clue"), () => newClue(book, clueKey, { case: filed?.id ?? "", place: "" }), {
        class: "",
        "data-opens": clueKey,
      }),
    ),
  ];
}

/** @type {(book: Casebook, scenes: Scene[], filed: Wire.CaseView | null) => Child} */
export function placesView(book, scenes, filed) {
  return scenes.map((scene) => {
    const { title, clues, place } = scene;
    const key = place?.id ?? fold(title);
    const clueKey = `new clue ${filed?.id} ${key}`;
    const shelved = clues.length > 0 && clues.every(({ put_away }) => put_away);
    const add = () => newClue(book, clueKey, { case: filed?.id ?? "", place: title });
    return h(
      "section",
      { class: "rc-scene", key: `scene ${key}`, "data-place": title },
      h(
        "div",
        { class: "rc-scene-head" },
        h("h3", null, title || t("casebook.nowhere")),
        place && !filed?.closed && hereTool(book, place),
        !shelved && tool("add_clue", t("casebook.add_clue"), add, { "data-opens": clueKey }),
        place && filed && placeTools(book, place, filed),
      ),
      place &&
        (book.forms.slot(`place ${place.id}`) ?? [
          namesView(book, t("casebook.present"), place.people),
          gmNotesView(place.notes, book.readerIn(place.case)),
        ]),
      cluesView(book, clues, { after: book.forms.slot(clueKey) }),
    );
  });
}

/**
 * @param {Casebook} book
 * @param {Wire.ClueView[]} clues
 * @param {{placed?: boolean, after?: Child}} [look] `placed` has each say where it is.
 */
export function cluesView(book, clues, { placed = false, after } = {}) {
  const cards = clues.map((clue) => book.forms.slot(`clue ${clue.id}`) ?? clueView(book, clue, placed));
  return h("div", { class: "rc-exhibits" }, cards, after);
}

/** @type {(book: Casebook, place: Wire.PlaceView) => HTMLElement} */
function hereTool(book, { id }) {
  const here = book.state.scene === id;
  const look = { class: ["rc-small", here && "rc-primary"] };
  return tool("set_scene", t(here ? "scene.go" : "scene.set"), () => book.goTo(id), look);
}

/** @type {(book: Casebook, label: string, people?: string[]) => Child} */
function namesView(book, label, people = []) {
  const names = people.map((id) => linkTo(book, { kind: "person", id }, book.state.characters[id]?.name ?? ""));
  return names.length > 0 && h("p", { class: "rc-who" }, h("span", null, label), names);
}

/** @type {(book: Casebook, scenes: Scene[]) => Scene[]} */
function matching({ draft, state, rulebook }, scenes) {
  const wanted = fold(draft.text("find"));
  if (!wanted) return scenes;
  const says = (/** @type {(string | undefined)[]} */ ...texts) => fold(texts.join(" ")).includes(wanted);
  const matches = (/** @type {Wire.ClueView} */ { id, title, text, talents = [] }) =>
    says(title, text, state.clue_pages?.[id]?.gm_notes, ...talents.map((talent) => talentName(talent, rulebook)));
  return scenes.flatMap((scene) => {
    if (says(scene.title, scene.place?.gm_notes)) return scene;
    const clues = scene.clues.filter(matches);
    return clues.length ? { ...scene, clues } : [];
  });
}

/** @type {(book: Casebook, place: Wire.PlaceView, filed: Wire.CaseView) => Child} */
function placeTools(book, place, { id, places }) {
  const index = places.indexOf(place.id);
  /** @type {(way: string, arrow: string, to: number) => HTMLElement} */
  const move = (way, arrow, to) => {
    const label = t(`casebook.move_${way}`, { place: place.title });
    const order = places.toSpliced(index, 1).toSpliced(to, 0, place.id);
    const look = { key: way, "data-do": way, "aria-label": label, title: label, disabled: !places[to] };
    return commandTool(book, arrow, { type: "write_case", case: id, places: order }, look);
  };
  return [
    tool("edit_place", t("common.edit"), () => writePlace(book, id, place), { "data-opens": `place ${place.id}` }),
    places.length > 1 && [move("up", "↑", index - 1), move("down", "↓", index + 1)],
  ];
}

/** @type {(book: Casebook, clue: Wire.ClueView, placed: boolean) => HTMLElement} */
function clueView(book, clue, placed) {
  const { state } = book;
  const filed = state.cases?.[clue.case ?? ""];
  const { id, title, found_by, shared, put_away = false } = clue;
  const names = listText(found_by.map((finder) => state.characters[finder]?.name ?? t("common.someone")));
  const holders = shared ? t("casebook.shared") : t("casebook.found_by", { names });
  const shelving = t(put_away ? "casebook.bring_back" : "casebook.put_away");
  return h(
    "article",
    {
      class: "rc-exhibit",
      key: id,
      "data-clue": id,
      "data-found": isFound(clue),
      ...takingFiles((pictures) => editClue(book, clue, pictures), onlyPictures),
    },
    h(
      "div",
      { class: "rc-exhibit-head" },
      title && h("h4", null, title),
      placed && clue.place && tag(clue.place),
      !isFound(clue) && tag(t("casebook.unfound"), "secret"),
      !filed?.closed &&
        (put_away || (!filed && isFound(clue))) &&
        commandTool(book, shelving, { type: "put_away", clues: [id], back: put_away }),
      tool("edit_clue", t("common.edit"), () => editClue(book, clue), { "data-opens": `clue ${id}` }),
    ),
    isFound(clue) && h("p", { key: "holders" }, tag(holders, "good")),
    namesView(book, t("casebook.known_by", { count: clue.known_by?.length ?? 0 }), clue.known_by),
    clueText(state, clue),
    gmNotesView(state.clue_pages?.[id]?.notes, book.readerIn(clue.case)),
    notesAbout(state, { clue: id }).map((note) => noteView(state, note)),
    !put_away && givingView(book, clue),
  );
}
