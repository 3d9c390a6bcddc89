/** The keys that play a turn, and the list of them. */

import { h } from "../../kit/dom.mjs";
import { browserStore } from "../../kit/storage.mjs";
import { goToQuestion } from "../../screens/prompts/prompts.mjs";
import { openDialog } from "../shell/dialogs.mjs";
import { say } from "../shell/words.mjs";
import { openUndo } from "../views/screens.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @typedef {ReturnType<typeof import("../../panel/panel.mjs").mountPanel>} Panel
 * @typedef {{key: string, name: string, act: () => unknown}} Key
 */

/** Single letters get in the way of some screen readers and of dictation, so they can be turned off. */
const OFF = "recamara.keys_off";

/** Letters mean nothing in the boxes for dice and distance, so the keys go on working there. */
const TYPING = "input:not([type=checkbox], [type=radio], .rc-aim [name=distance], .rc-attack *), textarea, .rc-inset *";

/**
 * @param {HTMLElement} table The keys work only while it is on show.
 * @param {Connection} connection
 * @param {Pick<Panel, "combat" | "mayEndTurn">} panel
 * @returns {() => void} Shows the list.
 */
export function listenForKeys(table, connection, { combat, mayEndTurn }) {
  async function endTurn() {
    const { round, current, may_end_turn } = connection.state.encounter ?? {};
    if (may_end_turn && (await mayEndTurn())) connection.run({ type: "next_turn", round, current });
  }

  function toQuestion() {
    table.dataset.pane = "play";
    connection.redraw();
    goToQuestion(table);
  }

  /** @param {Element} focused In a list, a letter finds an option, but in a fight it plays the turn. */
  const takesLetters = (focused) =>
    focused.matches(TYPING) || (focused.matches("select") && !connection.state.encounter);

  /** @type {Key[]} */
  const keys = [
    { key: "T", name: "next_target", act: () => combat.nextTarget(1) },
    { key: "⇧T", name: "previous_target", act: () => combat.nextTarget(-1) },
    { key: "D", name: "distance", act: combat.typeDistance },
    { key: "W", name: "weapon", act: combat.nextWeapon },
    { key: "F", name: "attack", act: () => combat.press("attack") },
    { key: "A", name: "aim", act: () => combat.press("aim") },
    { key: "R", name: "reload", act: () => combat.press("reload") },
    { key: "N", name: "end_turn", act: endTurn },
    { key: "P", name: "question", act: toQuestion },
    ...(connection.isGm ? [{ key: "U", name: "undo", act: () => openUndo(connection) }] : []),
    { key: "?", name: "list", act: () => showKeys(keys) },
  ];

  addEventListener("keydown", (event) => {
    const elsewhere = !table.checkVisibility() || document.querySelector("dialog[open]");
    const typing = event.target instanceof Element && takesLetters(event.target);
    if (elsewhere || typing || event.ctrlKey || event.metaKey || event.altKey || browserStore.getItem(OFF)) return;
    const pressed = event.key === "?" ? "?" : `${event.shiftKey ? "⇧" : ""}${event.key?.toUpperCase()}`;
    const found = keys.find(({ key }) => key === pressed);
    // Beside the scene there is no panel to show what a fight's keys would do.
    if (!found || (table.dataset.desk === "scene" && !["question", "undo", "list"].includes(found.name))) return;
    event.preventDefault();
    if (!event.repeat) found.act();
  });
  return () => showKeys(keys);
}

/** @param {Key[]} keys */
function showKeys(keys) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget }) =>
    currentTarget.checked ? browserStore.removeItem(OFF) : browserStore.setItem(OFF, "yes");
  const row = (/** @type {Key} */ { key, name }) => [
    h("dt", null, h("kbd", null, key)),
    h("dd", null, say(`keys.${name}`)),
  ];
  const box = h("input", { type: "checkbox", name: "keys", ".checked": !browserStore.getItem(OFF), onchange });
  openDialog(
    say("keys.title"),
    h(
      "div",
      { class: "keys rc-stack" },
      h("dl", null, keys.map(row)),
      h("p", { class: "rc-notes" }, say("keys.dice")),
      h("label", { class: "rc-check" }, box, say("keys.use")),
    ),
  );
}
