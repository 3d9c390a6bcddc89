/** The shared casebook as one of the GM's views, and the handouts that it opens on everyone else's page. */

import { mountCaseImport } from "/module/ui/case-file/import.mjs";
import { importSample } from "/module/ui/case-file/sample.mjs";
import { mountCasebook } from "/module/ui/casebook/casebook.mjs";
import { watchHandouts } from "/module/ui/casebook/handouts.mjs";
import { t } from "/module/ui/i18n.mjs";
import { showView } from "../dialogs.mjs";
import { userNames } from "../sheet/editor.mjs";
import { goToCharacter } from "../table/hand.mjs";
import { notifyRefusal } from "../toasts.mjs";

/** @type {import("../page.mjs").View} */
export function mountCasebookView(root, connection) {
  const play = (/** @type {string} */ id) => goToCharacter(connection, id);
  return mountCasebook(root, connection.client, { play, users: () => userNames(connection) }).refresh;
}

/**
 * @param {import("../connection.mjs").Connection} connection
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

/** @param {import("../connection.mjs").Connection} connection */
export function openSampleCase({ client }) {
  return importSample(client).then(goToCasebook, (error) => notifyRefusal(error, client));
}

function goToCasebook() {
  location.hash = "view=casebook";
}

/** @param {import("../connection.mjs").Connection} connection */
export function showHandouts({ client }) {
  let closeLast = () => {};
  watchHandouts(client, (mount) => {
    closeLast();
    closeLast = showView(t("handout.title"), (root, leave) => ({ ...mount(root, leave), leave })).leave;
  });
}
