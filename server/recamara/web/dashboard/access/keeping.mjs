/** The table's safe keeping: the server's backups, the table as a file, and the room that its pictures take. */

import { h } from "../../kit/dom.mjs";
import { askFirst } from "../shell/dialogs.mjs";
import { forgetLinkButton } from "../shell/preferences.mjs";
import { dateAndTime, say } from "../shell/words.mjs";
import { exportButton, exportProgress } from "./exporting.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @param {Connection} connection
 * @param {Wire.LastBackupResult | null} backup
 */
export function keepingView(connection, backup) {
  return [
    backup && backupView({ ...backup, failed: backup.failed && !connection.presence?.damaged }),
    h("p", { class: "hint" }, say("access.keeping_text")),
    h("div", { class: "rc-row" }, exportButton(connection), forgetLinkButton(connection)),
    exportProgress(connection),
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

const MEBIBYTE = 2 ** 20;

/**
 * @param {Connection} connection
 * @param {Wire.PictureUsageResult | null} usage
 * @param {() => unknown} onremove
 */
export function picturesView(connection, usage, onremove) {
  if (!usage?.pictures) return null;
  const { pictures, unused, gm_bytes, gm_quota } = usage;
  const label = say("pictures.remove", { count: unused });
  const remove = () =>
    askFirst(connection, {
      title: label,
      consequence: say("pictures.remove_text"),
      action: say("pictures.remove_action"),
      send: () => connection.ask({ type: "remove_unused_pictures" }).then(onremove),
    });
  const room = { count: pictures, used: Math.ceil(gm_bytes / MEBIBYTE), quota: Math.round(gm_quota / MEBIBYTE) };
  return h(
    "div",
    { class: "pictures rc-row" },
    h("p", { class: "hint" }, say("pictures.held", room)),
    unused > 0 && h("button", { class: "rc-small", "data-open": "remove_pictures", onclick: remove }, label),
  );
}
