/** What only the GM does to a character, beyond its panel. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { askFirst, showForm } from "../shell/dialogs.mjs";
import { say } from "../shell/words.mjs";

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

/**
 * @param {Connection} connection
 * @param {Wire.CharacterView} character
 */
export function characterTools(connection, character) {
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
