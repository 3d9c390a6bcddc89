/** A character's own case file: the clues that they hold, by place, and the people whom they have met. */

import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { commandButton } from "../../kit/forms/acting.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { fold, publicName } from "../../kit/text.mjs";
import { foldView, section, tag, waitingTag } from "../../kit/widgets.mjs";
import { eveningsSlot } from "../evenings/recaps.mjs";
import { CONDITION_TONES } from "../status/status.mjs";
import { byName, scenesOf } from "./folders.mjs";
import { looseNotes, notebookView } from "./notes.mjs";
import { clueText } from "./prose.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/acting.mjs").Acting & {
 *   evenings: ReturnType<typeof import("../evenings/recaps.mjs").keepEvenings>,
 * }} Finder
 */

/** @param {Finder} context */
export function findingsView(context) {
  const { state, character, gm, host, evenings } = context;
  const clues = Object.values(state.clues).filter(({ found_by, shared }) => shared || found_by.includes(character.id));
  const { people = {} } = state;
  const met = Object.values(people).filter(({ id }) => id !== character.id);
  const strangers = activeCast(state)
    .filter(({ id, owners, hidden }) => id !== character.id && !people[id] && !owners.length && !hidden)
    .map((person) => ({ ...person, name: publicName(person) }));
  const loose = looseNotes(state, character.id);
  const [current, archived] = [false, true].map((wanted) => ({
    clues: clues.filter(({ put_away = false }) => put_away === wanted),
    people: byName(met.filter(({ put_away = false }) => put_away === wanted)),
  }));
  const count = archived.clues.length + archived.people.length;
  const none = h("p", { class: "rc-muted" }, t("panel.no_clues"));
  return [
    section(t("panel.clues"), current.clues.length ? cluesView(context, current.clues) : none),
    peopleView(context, current.people),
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
    count > 0 &&
      foldView("archive", t("findings.archive", { count }), [
        cluesView(context, archived.clues),
        peopleView(context, archived.people),
      ]),
    !gm &&
      (context.client.isCopy || !host.readOnly) &&
      foldView("evenings", t("casebook.evenings"), eveningsSlot(), {
        ontoggle: (event) => evenings.showIn(event.currentTarget),
      }),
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
