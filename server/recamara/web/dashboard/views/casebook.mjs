/** The shared casebook as one of the GM's views, and the handouts that it opens on everyone else's page. */

import { t } from "../../kit/i18n.mjs";
import { mountCaseImport } from "../../screens/case-file/import.mjs";
import { importSample } from "../../screens/case-file/sample.mjs";
import { mountCasebook } from "../../screens/casebook/casebook.mjs";
import { watchHandouts } from "../../screens/casebook/handouts.mjs";
import { showView } from "../shell/dialogs.mjs";
import { goToCharacter } from "../shell/hand.mjs";
import { notifyRefusal } from "../shell/toasts.mjs";
import { userNames } from "./editor.mjs";

/** @type {import("../shell/page.mjs").View} */
export function mountCasebookView(root, connection) {
  const play = (/** @type {string} */ id) => goToCharacter(connection, id);
  return mountCasebook(root, connection.client, { play, users: () => userNames(connection) }).refresh;
}

/**
 * @param {import("../shell/connection.mjs").Connection} connection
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

/** @param {import("../shell/connection.mjs").Connection} connection */
export function openSampleCase({ client }) {
  return importSample(client).then(goToCasebook, (error) => notifyRefusal(error, client));
}

function goToCasebook() {
  location.hash = "view=casebook";
}

/** @param {import("../shell/connection.mjs").Connection} connection */
export function showHandouts({ client }) {
  let closeLast = () => {};
  watchHandouts(client, (mount) => {
    closeLast();
    closeLast = showView(t("handout.title"), (root, leave) => ({ ...mount(root, leave), leave })).leave;
  });
}
