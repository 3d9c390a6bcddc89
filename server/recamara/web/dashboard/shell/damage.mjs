/** What the GM is shown, on every view, while part of the stored table cannot be read. */

import { h } from "../../kit/dom.mjs";
import { openDialog } from "./dialogs.mjs";
import { dismissRefusals, notifyRefusal } from "./toasts.mjs";
import { say } from "./words.mjs";

/** @import { Connection } from "./connection.mjs" */

let repairing = false;

/** @param {Connection} connection */
export function damageNotice(connection) {
  if (!connection.presence?.damaged) return null;
  return h(
    "div",
    { class: "damaged" },
    h("p", null, h("strong", null, say("damage.title")), " ", say("damage.text")),
    h(
      "button",
      { class: "rc-small", "data-do": "repair", disabled: repairing, onclick: () => repair(connection) },
      say(repairing ? "damage.repairing" : "damage.repair"),
    ),
  );
}

/** @param {Connection} connection */
async function repair(connection) {
  repairing = true;
  dismissRefusals();
  connection.redraw();
  const result = await outcomeOf(connection).catch(notifyRefusal);
  repairing = false;
  connection.redraw();
  if (result) openDialog(say("damage.dialog"), report(result));
}

/**
 * @param {Connection} connection
 * @returns {Promise<Wire.RepairTableResult>}
 */
async function outcomeOf(connection) {
  const result = await connection.ask({ type: "repair_table" });
  return result.outcome === "working" ? outcomeOf(connection) : result;
}

/** @param {Wire.RepairTableResult} result */
function report({ outcome, entries, pictures, links, copy }) {
  return h(
    "div",
    { class: "dialog-view repair-report rc-stack" },
    h("p", null, say(`damage.${outcome}`)),
    entries.length > 0 && h("p", null, say("damage.entries", { count: entries.length, numbers: entries.join(", ") })),
    pictures > 0 && h("p", null, say("damage.pictures", { number: pictures })),
    links > 0 && h("p", null, say("damage.links", { number: links })),
    copy && h("p", { class: "hint" }, say("damage.copy"), " ", h("code", null, copy)),
  );
}
