/** A character's own case file: the clues that they hold, by place, and the people whom they have met. */

import { ArchiveSearch } from "../../kit/client/archive.mjs";
import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { commandButton } from "../../kit/forms/acting.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { fold, publicName } from "../../kit/text.mjs";
import { foldView, section, tag, waitingTag } from "../../kit/widgets.mjs";
import { eveningsSlot } from "../evenings/recaps.mjs";
import { CONDITION_TONES } from "../status/status.mjs";
import { byName, scenesOf } from "./folders.mjs";
import { looseNotes, notebookView } from "./notes.mjs";
import { clueText } from "./prose.mjs";
import { archiveBox, moreView, PAGE } from "./searching.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/acting.mjs").Acting & {
 *   evenings: ReturnType<typeof import("../evenings/recaps.mjs").keepEvenings>,
 *   archive: ReturnType<typeof keepArchive>,
 * }} Finder
 */

/**
 * What a case file remembers of its archive between drawings.
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {() => void} redraw
 */
export function keepArchive({ archive }, redraw) {
  const [first, clues, people] = [1, 2, 3].map(() => new ArchiveSearch(archive));
  return {
    first,
    clues,
    people,
    draft: /** @type {FormState<{open: boolean, text: string}>} */ (new FormState(redraw)),
  };
}

/** @type {(character: Wire.CharacterView, clue: Wire.ClueView) => boolean} */
const holds = ({ id }, { found_by, shared }) => shared || found_by.includes(id);

/** @param {Finder} context */
export function findingsView(context) {
  const { state, character, gm, host, evenings } = context;
  const clues = Object.values(state.clues).filter((clue) => !clue.put_away && holds(character, clue));
  const { people = {} } = state;
  const met = Object.values(people).filter(({ id, put_away }) => !put_away && id !== character.id);
  const strangers = activeCast(state)
    .filter(({ id, owners, hidden }) => id !== character.id && !people[id] && !owners.length && !hidden)
    .map((person) => ({ ...person, name: publicName(person) }));
  const loose = looseNotes(state, character.id);
  const none = h("p", { class: "rc-muted" }, t("panel.no_clues"));
  return [
    section(t("panel.clues"), clues.length ? cluesView(context, clues) : none),
    peopleView(context, byName(met)),
    strangers.length > 0 &&
      !host.readOnly &&
      foldView(
        "strangers",
        t("findings.strangers", { count: strangers.length }),
        byName(strangers).map((person) => personView(context, person)),
      ),
    loose.length > 0 &&
      section(
        t("findings.loose"),
        loose.map(({ id }) => h("div", { class: "rc-exhibit", key: id }, notebookView(context, { note: id }))),
      ),
    archiveView(context),
    !gm &&
      (context.client.isCopy || !host.readOnly) &&
      foldView("evenings", t("casebook.evenings"), eveningsSlot(), {
        ontoggle: (event) => evenings.showIn(event.currentTarget),
      }),
  ];
}

/** @type {(context: Finder) => Child} Until it is unfolded, it asks only whether there is anything in it. */
function archiveView(context) {
  const { first, draft } = context.archive;
  return (
    Boolean(first.follow({ limit: 1 }).found?.length) &&
    foldView("archive", t("casebook.archive"), draft.flag("open") && archivedView(context), {
      ontoggle: (event) => draft.set("open", event.currentTarget.open),
    })
  );
}

/** @type {(context: Finder) => Child} */
function archivedView(context) {
  const { state, rulebook, character, archive } = context;
  const { draft } = archive;
  const text = draft.text("text").trim();
  const ofClues = archive.clues.follow({ text, kind: "clue", limit: PAGE });
  const ofPeople = archive.people.follow({ text, kind: "person", limit: PAGE });
  const clues = (ofClues.found ?? [])
    .flatMap(({ id }) => state.clues[id] ?? [])
    .filter((clue) => holds(character, clue));
  const people = (ofPeople.found ?? []).flatMap(({ id }) => state.people?.[id] ?? []);
  const ended = [ofClues, ofPeople].every(({ found, after }) => found && !after);
  return [
    archiveBox(rulebook, draft.text("text"), (typed) => draft.set("text", typed)),
    cluesView(context, clues),
    h("div", { class: "rc-stack", key: "more clues" }, moreView(ofClues)),
    peopleView(context, people),
    ofClues.found && h("div", { class: "rc-stack", key: "more people" }, moreView(ofPeople)),
    ended &&
      !clues.length &&
      !people.length &&
      h("p", { class: "rc-muted" }, t(text ? "archive.no_match" : "casebook.archive_empty")),
  ];
}

/** @type {(context: Finder, clues: Wire.ClueView[]) => Child} */
function cluesView(context, clues) {
  return scenesOf(clues).map(({ title, clues }) =>
    h(
      "div",
      { class: "rc-scene", key: `scene ${fold(title)}`, "data-place": title },
      h("div", { class: "rc-scene-head" }, h("strong", null, title || t("casebook.nowhere"))),
      clues.map((clue) => clueView(context, clue)),
    ),
  );
}

/** @type {(context: Finder, clue: Wire.ClueView) => HTMLElement} */
function clueView(context, clue) {
  const { id, title, shared } = clue;
  const share = commandButton(context, "share_clue", t("panel.share"), () => ({ clue: id }), { class: "rc-small" });
  return h(
    "div",
    { class: "rc-exhibit", key: id, "data-clue": id },
    h(
      "div",
      { class: "rc-exhibit-head" },
      title && h("strong", null, title),
      shared ? tag(t("panel.shared"), "good") : !context.host.readOnly && share,
      waitingTag(clue),
    ),
    clueText(context.state, clue),
    notebookView(context, { clue: id }),
  );
}

/** @type {(context: Finder, people: Wire.PersonView[]) => Child} */
function peopleView(context, people) {
  const cards = people.map((person) => personView(context, person));
  return cards.length > 0 && section(t("findings.people"), cards);
}

/** @type {(context: Finder, person: Wire.PersonView) => HTMLElement} */
function personView(context, { id, name, portrait, condition = "fine" }) {
  return h(
    "div",
    { class: "rc-exhibit", key: id, "data-person": id },
    h(
      "div",
      { class: "rc-suspect" },
      portraitView(portrait),
      h("strong", null, name),
      condition !== "fine" && tag(term("condition", condition), CONDITION_TONES[condition]),
    ),
    notebookView(context, { person: id }),
  );
}
