/** Whose turn it is, and the GM's running of the encounter. */

import { h } from "../../kit/dom.mjs";
import { icon, iconButton } from "../shell/icons.mjs";
import { say } from "../shell/words.mjs";
import { openLineUp, openOrder } from "./encounter.mjs";

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

/** @param {Connection} connection */
export function encounterBar(connection) {
  const { encounter } = connection.state;
  if (!encounter) {
    const start = {
      class: "rc-primary",
      "data-open": "start_encounter",
      onclick: () => openLineUp(connection),
    };
    return h(
      "div",
      { class: "pane-head" },
      h("h2", null, say("panes.cast")),
      connection.isGm && h("button", start, say("encounter.start")),
    );
  }

  const { round, current } = encounter;
  /** @param {"next_turn" | "previous_turn"} type */
  const step = (type) => connection.run({ type, round, current });
  return h(
    "div",
    { class: "pane-head turn" },
    h("p", { class: "round" }, h("span", null, say("encounter.round")), " ", h("strong", null, round)),
    h("h2", null, current ? say("encounter.turn_of", { name: connection.nameOf(current) }) : say("encounter.no_turn")),
    connection.isGm &&
      h(
        "div",
        { class: "turn-controls" },
        iconButton("left", say("encounter.previous"), () => step("previous_turn"), { "data-do": "previous_turn" }),
        h(
          "button",
          { class: "rc-primary", "data-do": "next_turn", onclick: () => step("next_turn") },
          say("encounter.next"),
          icon("right"),
        ),
        h(
          "button",
          { class: "rc-quiet order", "data-open": "order", onclick: () => openOrder(connection) },
          say("encounter.order"),
        ),
      ),
  );
}
