/** Characters and cases from their files, picked or dropped on the page. */

import { h } from "../../kit/dom.mjs";
import { holdsACase, takingFiles } from "../../screens/case-file/files.mjs";
import { mountImport } from "../../screens/sheet/files.mjs";
import { openDialog, showView } from "../shell/dialogs.mjs";
import { icon } from "../shell/icons.mjs";
import { say } from "../shell/words.mjs";
import { openCaseImport } from "./casebook.mjs";

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

/**
 * The whole page takes them, since a browser opens a file that is dropped anywhere else.
 * @param {Connection} connection
 */
export function acceptDrops(connection) {
  Object.assign(
    document.documentElement,
    takingFiles((files) => importFiles(connection, files)),
  );
}

/** @param {Connection} connection */
export function openImport(connection) {
  /** @param {File[]} files */
  function take(files) {
    dialog.close();
    void importFiles(connection, files);
  }

  const onchange = (/** @type {any} */ event) => take([...event.currentTarget.files]);
  const picker = { type: "file", class: "rc-sr", name: "actor", accept: ".json,application/json", multiple: true };
  const body = h(
    "div",
    { class: "dialog-body" },
    h("p", { class: "hint" }, say("import.hint")),
    h("label", { class: "drop-zone" }, icon("download"), say("import.drop"), h("input", { ...picker, onchange })),
  );
  const dialog = openDialog(say("import.title"), body);
  Object.assign(dialog, takingFiles(take));
}

/**
 * Each character is shown, and imported or passed over, before the next.
 * @param {Connection} connection
 * @param {File[]} files
 */
async function importFiles(connection, files) {
  if (holdsACase(files)) return openCaseImport(connection, files);
  const { client } = connection;
  for (const file of files) {
    const actor = await file.text();
    await new Promise((next) =>
      showView(file.name, (root, close) => mountImport(root, client, { actor, onclose: () => next(close()) })),
    );
  }
}
