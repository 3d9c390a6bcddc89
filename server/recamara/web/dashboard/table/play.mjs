/** The middle of the table: what is waiting, and the panel of the character in hand. */

import { h, patch } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { mountPanel } from "../../panel/panel.mjs";
import { mountHarm } from "../../screens/fight/harm.mjs";
import { mountAskRoll } from "../../screens/rolls/ask-roll.mjs";
import { countField } from "../../screens/sheet/corrections.mjs";
import { userNames } from "../shell/connection.mjs";
import { askFirst, showForm, showView } from "../shell/dialogs.mjs";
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
  const foot = h("div", { class: "pane-foot" });
  root.append(...(connection.isGm ? [head, waiting, holder, foot] : [holder]));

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
    foot.hidden = !character;
    patch(foot, character && characterTools(connection, character));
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
    select,
    selected: () => panel.selected,
    targets: () => targets,
    combat: panel.combat,
    showGun,
  };
}

/**
 * What only the GM does to a character, beyond its panel.
 * @param {Connection} connection
 * @param {Wire.CharacterView} character
 */
function characterTools(connection, character) {
  const { id, name, hidden } = character;
  /** @type {(command: string, label: string, onclick: () => unknown) => HTMLElement} */
  const tool = (command, label, onclick) =>
    h("button", { class: "rc-quiet", key: command, "data-tool": command, onclick }, label);
  const toggleHidden = () => connection.run({ type: "edit_character", character: id, changes: { hidden: !hidden } });
  const remove = () =>
    askFirst(connection, {
      title: say("tools.delete_title", { name }),
      consequence: consequences(connection, character),
      action: t("common.delete"),
      send: () => connection.send({ type: "delete_character", character: id }),
    });
  return [
    tool("hide", say(hidden ? "tools.reveal" : "tools.hide"), toggleHidden),
    tool("copy", say("tools.copy"), () => openCopy(connection, character)),
    tool("delete", t("common.delete"), remove),
  ];
}

/**
 * @param {Connection} connection
 * @param {Wire.CharacterView} character
 */
function consequences({ state }, { id, name }) {
  const clues = Object.values(state.clues).filter(({ found_by, shared }) => !shared && found_by.includes(id));
  return [
    h("p", null, say("tools.delete_text")),
    clues.length > 0 && h("p", { class: "rc-notice rc-warn" }, t("panel.holds_clues", { name, count: clues.length })),
  ];
}

/**
 * @param {Connection} connection
 * @param {Wire.CharacterView} character
 */
function openCopy(connection, { id, name }) {
  showForm(connection, {
    title: say("tools.copy_title", { name }),
    initial: { count: 3 },
    body: (draft) => draft.numberField("count", say("tools.copies"), { hint: say("tools.copy_hint") }),
    action: say("tools.copy"),
    send: (draft) =>
      connection.send({
        type: "copy_character",
        character: id,
        count: draft.whole("count") ?? draft.refuse("count", "blank"),
      }),
  });
}
