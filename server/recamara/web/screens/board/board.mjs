/** The party's corkboard: the wall or its list, the tray below, and whatever is open at the side. */

import { h, patch } from "../../kit/dom.mjs";
import { selectView } from "../../kit/forms/form-state.mjs";
import { t } from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { foldView, tag } from "../../kit/widgets.mjs";
import { tool } from "../casebook/parts.mjs";
import { fetchingView } from "../casebook/searching.mjs";
import { Desk } from "./desk.mjs";
import { cardView, listView } from "./list.mjs";
import { boardNumbers, kindOf, nameOf, trayOf } from "./reading.mjs";
import { Wall } from "./wall.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Board, Waiting } from "./reading.mjs" */

/**
 * It reads `client.state`, draws again at the client's `state` and `board` events, and acts by `client.send` alone.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 * @param {{readOnly?: boolean, asList?: boolean}} [host]
 */
export function mountBoard(root, client, { readOnly = false, asList = false } = {}) {
  const desk = new Desk(/** @type {import("./writing.mjs").Welcomed} */ (client), {
    redraw,
    focus,
    readOnly,
    show: (card) => wall.show(card),
    middle: () => wall.middle,
  });
  /** @type {Wall} */
  const wall = new Wall({
    mayWork: () => desk.mayWork,
    choose: (card) => desk.choose(card),
    label: (string) => desk.label(client.state?.strings?.[string]?.ends ?? []),
    move: (pin, to) => desk.move(pin, to),
    tie: (ends) => desk.tie(ends),
  });
  const [bar, list, notices, tray] = ["bar", "list", "notices", "tray"].map((part) =>
    h("div", { class: `rc-board-${part}` }),
  );
  const [sideHead, sideBody] = [h("div", { class: "rc-board-side-head" }), h("div", { class: "rc-stack" })];
  const side = h("aside", { class: "rc-board-side", onkeydown }, sideHead, sideBody);
  const stage = h("div", { class: "rc-board-stage" }, wall.element, list, notices);
  const element = h(
    "div",
    { class: "recamara rc-board" },
    h("div", { class: "rc-board-parts" }, bar, stage, side, tray),
  );

  function redraw() {
    const { board, form, chosen, awaited } = desk;
    const card = board.cards.get(chosen ?? "");
    [wall.element.hidden, list.hidden, side.hidden] = [asList, !asList, !(form || card)];
    wall.draw(board, card?.id ?? null);
    patch(bar, barView(desk, board, asList, turnOver));
    patch(list, asList && listView(desk, board));
    patch(
      notices,
      awaited ? fetchingView(awaited.error) : board.cards.size === 0 && bareView(desk),
      desk.sender.notice() || wayBackView(desk, board),
    );
    patch(tray, desk.mayWork && trayView(desk, board));
    patch(
      sideHead,
      h("h3", { tabindex: -1 }, form?.title ?? (card && (card.title || t(`board.kind.${kindOf(card)}`)))),
      tool("close", "×", () => desk.choose(null), { "aria-label": t("common.close") }),
    );
    if (!form) patch(sideBody, card && cardView(desk, board, card));
    else if (!form.holder.isConnected) sideBody.replaceChildren(form.holder);
  }

  function turnOver() {
    asList = !asList;
    redraw();
  }

  /** @param {...string} selectors */
  function focus(...selectors) {
    const found = [...selectors, "[data-do=write]", "[data-do=turn_over]"].map((each) => element.querySelector(each));
    /** @type {HTMLElement | undefined} */ (found.find((each) => each?.checkVisibility()))?.focus();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Escape") return;
    // It would also close the window that the board is in.
    event.preventDefault();
    event.stopPropagation();
    desk.choose(desk.form ? desk.chosen : null);
  }

  const stops = [client.on("state", redraw), client.on("board", redraw)];
  root.append(element);
  redraw();
  return {
    redraw,
    focus,
    get asList() {
      return asList;
    },
    get writing() {
      return desk.form !== null;
    },
    destroy() {
      for (const stop of stops) stop();
      wall.destroy();
      desk.destroy();
      element.remove();
    },
  };
}

/** @type {(desk: Desk, board: Board, asList: boolean, turnOver: () => void) => Child} */
function barView(desk, { number, cards }, asList, turnOver) {
  const numbers = boardNumbers(desk.client.state);
  const isCurrent = number === numbers.at(-1);
  const small = { class: "rc-small" };
  return [
    tool("turn_over", t(asList ? "board.as_wall" : "board.as_list"), turnOver, { ...small, "data-repeat": true }),
    desk.mayWork && tool("write", t("board.write"), () => desk.write(), { class: "rc-small rc-primary" }),
    h("span", { class: "rc-board-gap" }),
    numbers.length > 1 &&
      selectView(
        {
          name: "board",
          "aria-label": t("board.title"),
          ".value": String(number),
          onchange: (event) => desk.turnTo(Number(event.currentTarget.value)),
        },
        numbers.map((each) => [String(each), t("board.numbered", { number: each })]),
      ),
    desk.mayWork && isCurrent && cards.size > 0 && tool("start_board", t("board.fresh"), () => desk.startAfresh()),
    desk.client.role === "gm" &&
      numbers.length > 1 &&
      tool("delete_board", t("common.delete"), () => desk.deleteBoard()),
  ];
}

/** @param {Desk} desk */
function bareView({ mayWork }) {
  return h("p", { class: "rc-board-bare" }, t(mayWork ? "board.bare" : "board.bare_watching"));
}

/** @type {(desk: Desk, board: Board) => Child} */
function wayBackView(desk, { cards }) {
  const { wayBack } = desk;
  if (wayBack?.work.type === "unpin" && cards.has(wayBack.work.pin)) return null;
  return (
    wayBack &&
    h(
      "div",
      { class: "rc-board-way-back rc-notice rc-row", role: "status" },
      h("span", null, wayBack.text),
      tool("way_back", t("board.put_back"), () => desk.putBack(wayBack.work), { class: "rc-small" }),
    )
  );
}

/** @type {(desk: Desk, board: Board) => Child} */
function trayView(desk, board) {
  const waiting = trayOf(desk.client.state, board);
  /** @param {Waiting} item */
  function waitingView(item) {
    const [[kind, id]] = Object.entries(item.subject);
    return h(
      "button",
      { class: "rc-tray-item", key: `${kind} ${id}`, [`data-${kind}`]: id, onclick: () => desk.pinUp(item) },
      h("span", { class: "rc-sr" }, t("board.pin_up")),
      kind === "person" && portraitView(item.picture, "small"),
      h("span", { class: "rc-tray-name" }, item.name),
      item.unshared && tag(t("board.only_yours"), "secret"),
    );
  }
  /** @param {Wire.PinView} card */
  function downView(card) {
    const onclick = () => desk.putBack({ type: "unpin", pin: card.id, back: true });
    return h(
      "button",
      { class: "rc-tray-item", key: card.id, "data-down": card.id, onclick },
      h("span", { class: "rc-sr" }, t("board.put_back")),
      h("span", { class: "rc-tray-name" }, nameOf(card)),
    );
  }
  const { takenDown } = board;
  return [
    waiting.length > 0 &&
      foldView("tray", t("board.tray", { count: waiting.length }), waiting.map(waitingView), { open: true }),
    takenDown.length > 0 &&
      foldView("down", t("board.taken_down", { count: takenDown.length }), takenDown.map(downView)),
  ];
}
