/** Beside the log, the GM has either the scene, or the cast with the character in hand. */

import { h, patch } from "../../kit/dom.mjs";
import { casesAtHand, mountScene } from "../../screens/scene/scene.mjs";
import { userNames } from "../shell/connection.mjs";
import { rememberDesk, rememberedDesk } from "../shell/hand.mjs";
import { say } from "../shell/words.mjs";
import { openLineUp } from "./encounter.mjs";

/**
 * A new scene brings itself up, and a fight the cast. The prompts go to whichever is on show.
 * @param {HTMLElement} table
 * @param {import("../shell/connection.mjs").Connection} connection
 * @param {{head: HTMLElement, waiting: HTMLElement, askRoll: () => void, take: (character: string) => void}} play
 */
export function mountDesk(table, connection, { head, waiting, askRoll, take }) {
  const tabs = h("div", { class: "desk-tabs", role: "group", "aria-label": say("panes.desk") });
  const pane = h("section", { class: ["pane", "scene"], "aria-label": say("panes.scene") });
  table.prepend(tabs, pane);
  /** @type {ReturnType<typeof mountScene> | null} */
  let scene = null;
  const calledFor = () => (connection.state.encounter ? "fight" : (connection.state.scene ?? ""));
  let followed = calledFor();
  const follow = () => rememberDesk(connection, followed === "fight" ? "cast" : "scene");
  if (followed && !rememberedDesk(connection)) follow();

  const tools = () => [
    h("button", { "data-open": "ask_roll", onclick: askRoll }, say("rolls.ask_roll")),
    !connection.state.encounter &&
      h("button", { "data-open": "start_encounter", onclick: () => openLineUp(connection) }, say("encounter.start")),
  ];

  /** @param {"scene" | "cast"} name */
  function tab(name) {
    const onclick = () => {
      rememberDesk(connection, name);
      connection.redraw();
    };
    return h(
      "button",
      { "data-desk": name, "aria-pressed": table.dataset.desk === name, onclick },
      h("span", null, say(`panes.${name}`)),
    );
  }

  /** @returns {boolean} Whether there is a scene to turn to. */
  return function draw() {
    if (calledFor() !== followed) {
      followed = calledFor();
      if (followed) follow();
    }
    const possible = casesAtHand(connection.state).length > 0;
    const onShow = possible && rememberedDesk(connection) === "scene";
    if (possible) table.dataset.desk = onShow ? "scene" : "cast";
    else delete table.dataset.desk;
    patch(tabs, possible && [tab("scene"), tab("cast")]);
    if (onShow) {
      scene ??= mountScene(pane, connection.client, { play: take, tools, users: () => userNames(connection) });
      scene.refresh();
      if (waiting.parentNode !== scene.slot) scene.slot.append(waiting);
    } else if (waiting.previousSibling !== head) head.after(waiting);
    return possible;
  };
}
