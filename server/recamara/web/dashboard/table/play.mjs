/** The middle of the table: what is waiting, and the panel of the character in hand. */

import { h, patch } from "../../kit/dom.mjs";
import { mountPanel } from "../../panel/panel.mjs";
import { mountContests } from "../../screens/contest/track.mjs";
import { mountHarm } from "../../screens/fight/harm.mjs";
import { mountAskRoll } from "../../screens/rolls/ask-roll.mjs";
import { countField } from "../../screens/sheet/corrections.mjs";
import { userNames } from "../shell/connection.mjs";
import { showView } from "../shell/dialogs.mjs";
import { keepInHand, rememberHand } from "../shell/hand.mjs";
import { drawWaiting } from "../shell/waiting.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function mountPlay(root, connection) {
  const head = h("div", { class: "pane-head" });
  const waiting = h("div", { class: "waiting" });
  const holder = h("div", { class: "panel-holder", role: "group", "aria-label": say("panes.panel"), tabindex: 0 });
  if (!connection.isGm) mountContests(root, connection.client);
  root.append(...(connection.isGm ? [head, waiting, holder] : [holder]));

  /** @type {import("../../screens/fight/targets.mjs").Target[]} */
  let targets = [];
  const panel = mountPanel(holder, connection.client, {
    prompts: !connection.isGm,
    status: false,
    harm: false,
    order: false,
    users: () => userNames(connection),
    onSelect: noteSelected,
    onTargets: noteTargets,
  });

  function draw() {
    if (!connection.isGm) return;
    const character = connection.state.characters[panel.selected ?? ""];
    const opener = (/** @type {string} */ name, /** @type {() => void} */ onclick) =>
      h("button", { "data-open": name, disabled: !character, onclick }, say(`rolls.${name}`));
    patch(
      head,
      opener("ask_roll", askRoll),
      opener("opposed_check", () => panel.goTo("sheet", "opponent")),
      connection.rulebook.features.includes("group") && opener("group_check", () => panel.goTo("sheet", "helpers")),
      opener("harm", harm),
    );
    drawWaiting(waiting, connection);
  }

  /** @param {string} id */
  function select(id) {
    panel.select(id);
    noteSelected(id);
  }

  /** @param {string} id */
  function noteSelected(id) {
    for (const scroller of [root, holder]) scroller.scrollTo(0, 0);
    rememberHand(connection, id);
    connection.redraw();
  }

  /** @param {typeof targets} now */
  function noteTargets(now) {
    if (JSON.stringify(now) !== JSON.stringify(targets)) connection.redraw();
    targets = now;
  }

  /** @param {Wire.WeaponView} gun */
  function showGun(gun) {
    panel.goTo("combat", countField(gun));
  }

  function askRoll() {
    showView(say("rolls.ask_roll"), (root, onclose) => mountAskRoll(root, connection.client, { onclose }));
  }

  function harm() {
    showView(say("rolls.harm"), (root, onclose) => mountHarm(root, connection.client, { onclose }));
  }

  // The names of those who are making a character come with the presence.
  connection.client.on("frame", ({ type }) => type === "presence" && panel.refresh());
  keepInHand(connection, select, panel.followTurn);
  return {
    draw,
    head,
    waiting,
    askRoll,
    select,
    selected: () => panel.selected,
    targets: () => targets,
    combat: panel.combat,
    mayEndTurn: panel.mayEndTurn,
    showGun,
  };
}
