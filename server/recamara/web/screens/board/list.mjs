/** The board in words: every card with its strings, and one card in full with all that can be done to it. */

import { h, lazy } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { pictureView, portraitView } from "../../kit/pictures/views.mjs";
import { section, tag, waitingTag } from "../../kit/widgets.mjs";
import { tool } from "../casebook/parts.mjs";
import { clueText } from "../casebook/prose.mjs";
import { kindOf, nameOf } from "./reading.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Desk } from "./desk.mjs" */
/** @import { Board } from "./reading.mjs" */

const ORDER = ["theory", "question", "place", "person", "clue"];

/** @param {Board} board */
function inOrder({ cards }) {
  const rank = (/** @type {Wire.PinView} */ card) => ORDER.indexOf(kindOf(card));
  return [...cards.values()].sort((one, other) => rank(one) - rank(other));
}

/** @type {(board: Board, card: Wire.PinView) => {string: Wire.StringView, other: Wire.PinView}[]} */
function stringsOf({ cards, strings }, { id }) {
  return strings
    .filter(({ ends }) => ends.includes(id))
    .flatMap((string) => {
      const other = cards.get(string.ends[1 - string.ends.indexOf(id)]);
      return other ? { string, other } : [];
    });
}

/** @type {(desk: Desk, board: Board) => Child} */
export function listView(desk, board) {
  return [...Map.groupBy(inOrder(board), kindOf)].map(([kind, cards]) =>
    h(
      "section",
      { key: kind },
      h("h3", { class: "rc-heading" }, t(`board.kinds.${kind}`)),
      h(
        "ul",
        null,
        cards.map((card) => rowView(desk, card, stringsOf(board, card))),
      ),
    ),
  );
}

/** @type {(desk: Desk, card: Wire.PinView, strings: ReturnType<typeof stringsOf>) => HTMLElement} */
function rowView(desk, card, strings) {
  const { id, title, text, picture, person, done } = card;
  const row = h("li", { class: "rc-board-row", key: id, "data-row": id, "data-kind": kindOf(card) });
  return lazy(row, [card, ...strings.flatMap(Object.values)], () => [
    h(
      "button",
      { onclick: () => desk.choose(id) },
      person && portraitView(picture),
      h("span", null, title && h("strong", null, title), text && h("span", { class: "rc-typed" }, text)),
      !(title || text) && nameOf(card),
      done && tag(t("board.done"), "good"),
      waitingTag(card),
    ),
    strings.length > 0 &&
      h(
        "ul",
        { class: "rc-board-strings", "aria-label": t("board.strings") },
        strings.map(({ string, other }) => h("li", null, nameOf(other), " ", wordsView(string))),
      ),
  ]);
}

/** @param {Wire.StringView} string */
const wordsView = (string) => [string.text && h("em", null, string.text), waitingTag(string)];

/** @type {(desk: Desk, board: Board, card: Wire.PinView) => Child} */
export function cardView(desk, board, card) {
  const strings = stringsOf(board, card);
  const stringView = (/** @type {(typeof strings)[number]} */ { string, other }) => {
    const about = (/** @type {string} */ key) => ({ "aria-label": t(key, { name: nameOf(other) }) });
    return h(
      "li",
      { key: string.id, "data-to": other.id },
      h(
        "span",
        null,
        tool("follow", nameOf(other), () => desk.choose(other.id)),
        wordsView(string),
      ),
      desk.mayWork && [
        tool("label", t("board.label"), () => desk.label(string.ends), about("board.label_to")),
        tool("untie", t("board.cut"), () => desk.cut(string), about("board.cut_to")),
      ],
    );
  };
  return [
    contentView(desk.client, card),
    desk.mayWork && toolsView(desk, card),
    strings.length > 0 && section(t("board.strings"), h("ul", { class: "rc-board-strings" }, strings.map(stringView))),
    desk.mayWork && board.cards.size > 1 && othersView(desk, board, card),
  ];
}

/** @type {(client: Desk["client"], card: Wire.PinView) => Child} */
function contentView({ state, archive }, { clue, person, text, picture }) {
  const whole = state.clues[clue ?? ""];
  if (whole) return [whole.place && h("p", { class: "rc-muted" }, whole.place), clueText(state, whole)];
  archive.need(clue);
  if (person) return portraitView(picture, "large");
  return [h("p", { class: "rc-typed" }, text), picture && pictureView(picture, t("casebook.picture"))];
}

/** @type {(desk: Desk, card: Wire.PinView) => Child} */
function toolsView(desk, card) {
  const { id: pin, kind, done = false } = card;
  const small = { class: "rc-small" };
  const tick = () => desk.send({ type: "edit_pin", pin, done: !done });
  return h(
    "div",
    { class: "rc-row" },
    kind && tool("edit", t("common.edit"), () => desk.write(pin), small),
    kind && tool("tick", t(done ? "board.untick" : "board.tick"), tick, small),
    tool("unpin", t("board.take_down"), () => desk.takeDown(card), small),
  );
}

/** @type {(desk: Desk, board: Board, card: Wire.PinView) => Child} */
function othersView(desk, board, { id }) {
  /** @type {import("../../kit/forms/form-state.mjs").Option[]} */
  const options = inOrder(board).flatMap((other) => (other.id === id ? [] : [[other.id, nameOf(other)]]));
  const other = /** @type {Wire.PinView} */ (board.cards.get(desk.picked.choice("other", options)));
  return h(
    "div",
    { class: "rc-board-others rc-stack" },
    desk.picked.select("other", t("board.another"), options),
    h(
      "div",
      { class: "rc-row" },
      tool("tie", t("board.tie"), () => desk.tie([id, other.id]), { class: "rc-small rc-primary" }),
      tool("beside", t("board.beside"), () => desk.moveBeside(id, other), { class: "rc-small" }),
    ),
  );
}
