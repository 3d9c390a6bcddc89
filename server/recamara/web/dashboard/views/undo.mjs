/** The dialog for taking an entry back, and for doing it again with the same dice. */

import { mountUndo } from "../../screens/undo/undo.mjs";
import { showView } from "../shell/dialogs.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { say } from "../shell/words.mjs";

/**
 * @param {import("../shell/connection.mjs").Connection} connection
 * @param {number} [seq] An undone entry, to repeat. Without one, the latest entry is offered for undoing.
 */
export async function openUndo(connection, seq) {
  const preview = await connection.ask({ type: "preview_undo", seq }).catch((error) => notifyRefusal(error));
  if (!preview) return;
  if (seq !== undefined && !preview.repeatable) return notify(say("undo.not_repeatable"));
  showView(say("undo.title"), (root, onclose) => {
    const view = mountUndo(root, connection.client, { preview, onclose });
    // So that Enter confirms. A repeat has boxes to fill in first.
    if (seq === undefined) root.querySelector("[type=submit]")?.setAttribute("autofocus", "");
    return view;
  });
}
