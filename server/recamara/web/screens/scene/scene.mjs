/** Where the party is: the place's notes, its people and its clues, on one screen. */

import { h, patch } from "../../kit/dom.mjs";
import { personHandle } from "../../kit/dragging.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { t } from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { Casebook } from "../casebook/book.mjs";
import { cluesView } from "../casebook/clues.mjs";
import { cluesAt, cluesKnownBy, isFound } from "../casebook/folders.mjs";
import { openedView } from "../casebook/opened.mjs";
import { emptyView, gmNotesView, tool } from "../casebook/parts.mjs";
import { proseView } from "../casebook/prose.mjs";
import { makeUpClue, writePlace } from "../casebook/writing.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Host } from "../casebook/book.mjs" */

const MAKE_UP = "made-up clue";

/**
 * The open cases that have somewhere to go, and that of the scene.
 * @param {Wire.StateView} state
 */
export function casesAtHand({ cases = {}, scene }) {
  return Object.values(cases).filter(({ closed, places }) =>
    closed ? places.includes(scene ?? "") : places.length > 0,
  );
}

/**
 * The host calls `refresh` when the table changes, if the scene is in sight. It may put its prompts in `slot`.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 * @param {Host} host
 */
export function mountScene(root, client, host) {
  const places = h("nav", { class: "rc-places", "aria-label": t("scene.places") });
  const setting = h("div", { class: "rc-setting", role: "group", "aria-label": t("scene.setting"), tabindex: 0 });
  const slot = h("div", { class: "rc-here-slot" });
  const finds = h("div", { class: "rc-finds", role: "group", "aria-label": t("scene.clues"), tabindex: 0 });
  const foot = h("div", { class: "rc-here-foot" });
  const tools = h("div", { class: "rc-here-tools" });
  const [side, main] = [
    h("div", { class: "rc-here-side" }, setting, tools),
    h("div", { class: "rc-here-main" }, slot, finds),
  ];
  const columns = h("div", { class: "rc-here-columns" }, side, main);
  const element = root.appendChild(h("div", { class: "recamara rc-here" }, places, columns, foot));
  const book = new Casebook(element, client, host, redraw);
  let drawnAt = book.state.scene;

  function redraw() {
    const { scene } = book.state;
    if (scene !== drawnAt) {
      drawnAt = scene;
      book.opened = [];
      for (const scroller of [columns, setting, finds]) scroller.scrollTo(0, 0);
    }
    book.follow();
    const place = book.state.places?.[scene ?? ""];
    drawing(() => {
      patch(places, placesView(book));
      patch(setting, settingView(book, place));
      patch(finds, book.forms.slot(MAKE_UP), openedView(book) ?? findsView(book, place));
      patch(tools, host.tools?.());
      patch(foot, book.noticesView());
    });
    book.forms.fill();
  }

  redraw();
  return {
    slot,
    refresh: redraw,
    destroy() {
      book.destroy();
      element.remove();
    },
  };
}

/**
 * Its own, and those in no place that someone here knows.
 * @type {(state: Wire.StateView, place: Wire.PlaceView) => Wire.ClueView[]}
 */
function cluesHere(state, place) {
  const carried = (place.people ?? []).flatMap((person) => cluesKnownBy(state, person));
  return [...cluesAt(state, place), ...new Set(carried.filter(({ place_id, put_away }) => !place_id && !put_away))];
}

/** @param {Casebook} book */
function placesView({ client, state, sender }) {
  const cases = casesAtHand(state);
  /** @param {string} id Pressing the party's place leaves it, unless they were just sent elsewhere. */
  function press(id) {
    const [chosen, go] = sender.setting("scene", state.scene ?? null, (place) =>
      client.send({ type: "set_scene", place }),
    );
    const place = id === state.scene && (chosen ?? id) === id ? null : id;
    // A double click is one choice.
    if (place !== chosen) void go(place);
  }
  const button = (/** @type {string} */ id) => {
    const here = id === state.scene;
    const onclick = () => press(id);
    const look = { key: id, "data-place": id, "aria-pressed": here, title: here ? t("scene.leave") : null, onclick };
    return h("button", look, h("span", null, state.places?.[id]?.title));
  };
  return cases.map(({ id, title, places }) => [
    cases.length > 1 && h("span", { class: "rc-heading", key: id }, title),
    places.map(button),
  ]);
}

/** @type {(book: Casebook, place: Wire.PlaceView | undefined) => Child} */
function settingView(book, place) {
  const { state, forms } = book;
  const filed = state.cases?.[place?.case ?? ""];
  if (!place || !filed) return emptyView(t(casesAtHand(state).length > 0 ? "scene.pick" : "scene.no_places"));
  const reader = book.readerIn(filed.id);
  const plot = gmNotesView(filed.notes, reader);
  const key = `place ${place.id}`;
  const people = (place.people ?? []).flatMap((id) => state.characters[id] ?? []);
  return (
    forms.slot(key) ?? [
      h(
        "div",
        { class: "rc-here-head" },
        h("h2", null, place.title),
        tool("edit_place", t("common.edit"), () => writePlace(book, filed.id, place), { "data-opens": key }),
      ),
      proseView(place.notes, "rc-setting-notes", { ...reader, place: place.title }),
      people.length > 0 &&
        h(
          "div",
          { class: "rc-present", role: "group", "aria-label": t("casebook.who_is_there") },
          people.map((person) => presentView(book, person)),
        ),
      plot && foldView("plot", t("casebook.plot"), plot),
    ]
  );
}

/** @type {(book: Casebook, person: Wire.CharacterView) => HTMLElement} */
function presentView(book, { id, name, alias, portrait }) {
  const { state } = book;
  const isOpen = book.opened.some((each) => each.id === id);
  const untold = cluesKnownBy(state, id).filter((clue) => !isFound(clue) && !clue.put_away).length;
  const facts = [alias && t("common.quoted", { text: alias }), untold > 0 && t("scene.untold", { count: untold })];
  const onclick = () => (isOpen ? book.open() : book.open({ kind: "person", id }));
  const words = [h("strong", null, name), h("small", null, facts.filter(Boolean).join(" · "))];
  return h(
    "div",
    { key: id, "data-person": id, "data-found": Boolean(state.people?.[id]), onclick, ...personHandle(id) },
    portraitView(portrait, "small"),
    h("button", { "aria-expanded": isOpen }, words),
  );
}

/** @type {(book: Casebook, place: Wire.PlaceView | undefined) => Child} */
function findsView(book, place) {
  if (!place) {
    const filed = casesAtHand(book.state).at(-1);
    return filed && [h("h2", null, filed.title), gmNotesView(filed.notes, book.readerIn(filed.id))];
  }
  const clues = cluesHere(book.state, place);
  const progress = t("casebook.progress", { found: clues.filter(isFound).length, count: clues.length });
  return [
    h(
      "div",
      { class: "rc-here-head" },
      h("h3", { class: "rc-heading" }, clues.length > 0 ? progress : t("scene.no_clues")),
      tool("make_up", t("scene.make_up"), () => makeUpClue(book, MAKE_UP, place), { "data-opens": MAKE_UP }),
    ),
    cluesView(book, clues),
  ];
}
