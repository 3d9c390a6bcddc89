/** The table as a file, fetched part by part. It goes on while the GM looks at another view. */

import { download, h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { bytesOf } from "../../kit/pictures/transfer.mjs";
import { notifyRefusal } from "../shell/toasts.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/** @type {{percent: number} | null} */
let underWay = null;

/** @param {Connection} connection */
export function exportButton(connection) {
  const onclick = () => exportTable(connection);
  return h("button", { "data-open": "export_table", disabled: !!underWay, onclick }, say("access.export"));
}

/** @param {Connection} connection */
export function exportProgress(connection) {
  if (!underWay) return null;
  const cancel = () => {
    underWay = null;
    connection.redraw();
  };
  return h(
    "div",
    { class: "exporting" },
    h("p", { class: "hint" }, say("access.exporting", { percent: underWay.percent })),
    h("progress", { max: 100, value: underWay.percent, "aria-label": say("access.export") }),
    h("button", { class: "rc-small", "data-do": "cancel_export", onclick: cancel }, t("common.cancel")),
  );
}

/** @param {Connection} connection */
async function exportTable(connection) {
  const mine = { percent: 0 };
  // Blobs, which a browser can keep on disk.
  const parts = [];
  underWay = mine;
  try {
    for (let part = 0; underWay === mine; part += 1) {
      connection.redraw();
      const { filename, data, more, progress = 1 } = await connection.ask({ type: "export_table", part });
      parts.push(new Blob([bytesOf(data)]));
      mine.percent = Math.floor(progress * 100);
      if (more) continue;
      if (underWay === mine) download(filename, parts);
      break;
    }
  } catch (error) {
    if (underWay === mine) notifyRefusal(error);
  }
  if (underWay === mine) underWay = null;
  connection.redraw();
}
