/** A handout that the GM puts on the players' screens. The host supplies the window. */

import { h, patch } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { clueText } from "./prose.mjs";

/** @typedef {(root: HTMLElement, close: () => unknown) => {destroy: () => void}} Mount */

/**
 * A phone that was asleep opens the last one that it missed, once it has caught up.
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {(mount: Mount) => unknown} open Shows it, in place of the last one.
 */
export function watchHandouts(client, open) {
  /** @type {{id: string, seq: number} | null} */
  let due = null;

  function openDue() {
    const showing = due;
    due = null;
    if (showing && client.state?.clues[showing.id])
      open((root, close) => mountHandout(root, client, { ...showing, close }));
  }

  client.on("entry", ({ seq, events, replay }) => {
    const shown = events.find((event) => event.type === "clue_shown");
    if (!shown || client.role === "gm") return;
    due = { id: shown.clue, seq };
    if (!replay) openDue();
  });
  client.on("frame", ({ type }) => type === "caught_up" && openDue());
}

/**
 * It follows what the GM rewrites, and closes if it is taken back.
 * @param {HTMLElement} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{id: string, seq: number, close: () => unknown}} showing
 */
function mountHandout(root, client, { id, seq, close }) {
  const element = root.appendChild(h("article", { class: "recamara rc-shown", "data-handout": id }));

  function draw() {
    const { state } = client;
    const clue = state?.clues[id];
    if (!clue) return void close();
    patch(
      element,
      clue.place && h("p", { class: "rc-heading" }, clue.place),
      clue.title && h("h3", null, clue.title),
      clueText(state, clue),
      client.role === "player" && h("p", { class: "rc-hint" }, t("handout.kept")),
      h("button", { class: "rc-primary", "data-do": "close", onclick: close }, t("common.close")),
    );
  }

  const stops = [
    client.on("state", draw),
    client.on("entry", ({ events }) => events.some((event) => event.type === "undone" && event.seq === seq) && close()),
  ];
  draw();
  return {
    destroy() {
      for (const stop of stops) stop();
      element.remove();
    },
  };
}
