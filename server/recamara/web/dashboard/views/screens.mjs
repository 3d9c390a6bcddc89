/**
 * The shared screens as this page's views and dialogs: the armoury, the casebook, the board, the sheet editor, imports
 * and undo.
 */

import { h, patch } from "../../kit/dom.mjs";
import { onlyPictures, takingFiles } from "../../kit/drops.mjs";
import { t } from "../../kit/i18n.mjs";
import { mountArmoury } from "../../screens/armoury/armoury.mjs";
import { mountBoard } from "../../screens/board/board.mjs";
import { holdsACase, importSample } from "../../screens/case-file/files.mjs";
import { mountCaseImport } from "../../screens/case-file/import.mjs";
import { mountCasebook } from "../../screens/casebook/casebook.mjs";
import { watchHandouts } from "../../screens/casebook/prose.mjs";
import { mountEditor } from "../../screens/sheet/editor.mjs";
import { mountImport } from "../../screens/sheet/files.mjs";
import { mountUndo } from "../../screens/undo/undo.mjs";
import { userNames } from "../shell/connection.mjs";
import { openDialog, showView } from "../shell/dialogs.mjs";
import { goToCharacter, goToScene } from "../shell/hand.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { icon, viewHead } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/** @type {import("../shell/page.mjs").View} */
export function mountArmouryView(root, { client }) {
  const [head, folder] = [h("div"), h("div", { class: "folder" })];
  root.append(head, folder);
  const armoury = mountArmoury(folder, client);
  return () => {
    patch(head, viewHead("armoury"));
    armoury.redraw();
  };
}

/** @type {import("../shell/page.mjs").View} */
export function mountBoardView(root, { client }) {
  mountBoard(root, client);
  // It follows the client by itself.
  return () => {};
}

/** @type {import("../shell/page.mjs").View} */
export function mountCasebookView(root, connection) {
  const play = (/** @type {string} */ id) => goToCharacter(connection, id);
  return mountCasebook(root, connection.client, {
    play,
    showScene: () => goToScene(connection),
    users: () => userNames(connection),
  }).refresh;
}

/**
 * @param {Connection} connection
 * @param {File[]} [files]
 */
export function openCaseImport({ client }, files) {
  showView(t("case_file.title"), (root, close) => {
    const onclose = (/** @type {string | undefined} */ imported) => {
      close();
      if (imported) goToCasebook();
    };
    return mountCaseImport(root, client, { files, onclose });
  });
}

/** @param {Connection} connection */
export function openSampleCase({ client }) {
  return importSample(client).then(goToCasebook, (error) => notifyRefusal(error, client));
}

function goToCasebook() {
  location.hash = "view=casebook";
}

/** @param {Connection} connection */
export function showHandouts({ client }) {
  let closeLast = () => {};
  watchHandouts(client, (mount) => {
    closeLast();
    closeLast = showView(t("handout.title"), (root, leave) => ({ ...mount(root, leave), leave })).leave;
  });
}

/**
 * @param {Connection} connection
 * @param {string} [character] Without one, a new character is made.
 */
export function editSheet(connection, character) {
  const title = character ? say("sheet.title", { name: connection.nameOf(character) }) : say("sheet.new");
  const users = () => userNames(connection);
  showView(title, (root, onclose) => mountEditor(root, connection.client, { character, users, onclose }), "wide");
}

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

  const onchange = (/** @type {import("../../kit/dom.mjs").EventAt<HTMLInputElement>} */ event) =>
    take([...(event.currentTarget.files ?? [])]);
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
  if (onlyPictures(files)) return notify(t("picture.where_to_drop"));
  const { client } = connection;
  for (const file of files) {
    const actor = await file.text();
    await new Promise((next) =>
      showView(file.name, (root, close) => mountImport(root, client, { actor, onclose: () => next(close()) })),
    );
  }
}

/**
 * @param {Connection} connection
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
