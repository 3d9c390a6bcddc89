/** How much room the table's pictures take, and the way to be rid of those that nothing uses. */

import { h } from "../../kit/dom.mjs";
import { askFirst } from "../shell/dialogs.mjs";
import { say } from "../shell/words.mjs";

const MEBIBYTE = 2 ** 20;

/**
 * @param {import("../shell/connection.mjs").Connection} connection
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
