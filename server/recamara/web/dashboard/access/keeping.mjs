/** The table's safe keeping: the server's backups, and the table as a file. */

import { h } from "../../kit/dom.mjs";
import { download } from "../../kit/download.mjs";
import { forgetLinkButton } from "../shell/forget-link.mjs";
import { notifyRefusal } from "../shell/toasts.mjs";
import { dateAndTime, say } from "../shell/words.mjs";

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

/**
 * @param {Connection} connection
 * @param {Wire.LastBackupResult | null} backup
 */
export function keepingView(connection, backup) {
  return [
    backup && backupView(backup),
    h("p", { class: "hint" }, say("access.keeping_text")),
    h(
      "div",
      { class: "rc-row" },
      h("button", { "data-open": "export_table", onclick: () => exportTable(connection) }, say("access.export")),
      forgetLinkButton(connection),
    ),
  ];
}

/** @param {Wire.LastBackupResult} backup */
function backupView({ at, failed, automatic, folder }) {
  return h(
    "div",
    { class: "backup rc-stack" },
    h("p", null, h("strong", null, at ? say("backup.last", { time: dateAndTime(at) }) : say("backup.none"))),
    failed && h("p", { class: "rc-notice rc-bad", role: "alert" }, say("backup.failed")),
    h("p", { class: "hint" }, say(automatic ? "backup.automatic" : "backup.manual"), folder && h("code", null, folder)),
  );
}

/** @param {Connection} connection */
async function exportTable(connection) {
  const file = await connection.ask({ type: "export_table" }).catch(notifyRefusal);
  if (file) download(file.filename, [Uint8Array.from(atob(file.data), (byte) => byte.charCodeAt(0))]);
}
