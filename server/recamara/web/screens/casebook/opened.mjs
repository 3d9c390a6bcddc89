/** What a link or a name opens: a clue, a place with its clues, or a witness with what she knows. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { cluesView, placesView } from "./clues.mjs";
import { caseOf, cluesAt, cluesKnownBy } from "./folders.mjs";
import { tool } from "./parts.mjs";
import { peopleView } from "./people.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Casebook } from "./book.mjs" */

/** @param {Casebook} book */
export function openedView(book) {
  const shown = book.opened.map((each) => thingView(book, each)).filter(Boolean);
  if (shown.length === 0) return null;
  const close = () => book.open();
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || (event.target instanceof Element && event.target.closest("form"))) return;
    event.stopPropagation();
    close();
  };
  return h(
    "div",
    {
      class: "rc-opened",
      key: `opened ${book.opened[0].id}`,
      role: "group",
      "aria-label": t("casebook.opened"),
      onkeydown,
    },
    tool("close_opened", `← ${t("casebook.back")}`, close),
    shown,
  );
}

/** @type {(book: Casebook, thing: Wire.Linked) => Child} */
function thingView(book, { kind, id }) {
  const { state } = book;
  if (kind === "clue") return state.clues[id] && cluesView(book, [state.clues[id]], { placed: true });
  if (kind === "place") {
    const place = state.places?.[id];
    if (!place) return null;
    return placesView(
      book,
      [{ place, title: place.title, clues: cluesAt(state, place) }],
      state.cases?.[place.case] ?? null,
    );
  }
  const person = state.characters[id];
  const filed = caseOf(state, { kind, id }) ?? null;
  return person && [peopleView(book, [person], filed), cluesView(book, cluesKnownBy(state, id), { placed: true })];
}
