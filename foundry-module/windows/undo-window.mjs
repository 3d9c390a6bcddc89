/** Undo, with what it will take back shown first. */

import { mountUndo } from "/web/screens/undo/undo.mjs";
import { connected } from "../connection/connection.mjs";
import { defineDialog } from "./window.mjs";

/** What a player does alone while making a character, which the GM may not have seen at all. */
const isCreation = (/** @type {Wire.AnyCommand} */ command) => "user" in command;
/** What the bridge sends unasked, as things are done on the map. A GM who types `undo` seldom means one of these. */
const HOUSEKEEPING = ["put_character", "edit_character", "delete_character", "import_actor", "leave_encounter"];
/** A player's note on a stranger is a meeting, and may have come after what the GM means to take back. */
const UNEXPECTED = [...HOUSEKEEPING, "meet"];

const openDialog = defineDialog("undo");

/** @param {Wire.PreviewUndoResult} preview */
const show = (preview) => openDialog((root, onclose) => mountUndo(root, connected(), { preview, onclose }));

export async function openUndo() {
  await show(await connected().ask({ type: "preview_undo" }));
}

/** Take back a game action at once, and ask about anything else. */
export async function undoOrAsk() {
  const gm = connected();
  const preview = await gm.ask({ type: "preview_undo" });
  if (UNEXPECTED.includes(preview.command.type) || isCreation(preview.command)) await show(preview);
  else await gm.send({ type: "undo", seq: preview.entry.seq });
}
