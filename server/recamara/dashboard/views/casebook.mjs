/** The shared casebook as one of the GM's views, and the handouts that it opens on everyone else's page. */

import { mountCasebook } from "/module/ui/casebook/casebook.mjs";
import { watchHandouts } from "/module/ui/casebook/handouts.mjs";
import { t } from "/module/ui/i18n.mjs";
import { showView } from "../dialogs.mjs";
import { userNames } from "../sheet/editor.mjs";
import { goToCharacter } from "../table/hand.mjs";

/** @type {import("../page.mjs").View} */
export function mountCasebookView(root, connection) {
  const play = (/** @type {string} */ id) => goToCharacter(connection, id);
  return mountCasebook(root, connection.client, { play, users: () => userNames(connection) }).refresh;
}

/** @param {import("../connection.mjs").Connection} connection */
export function showHandouts({ client }) {
  let closeLast = () => {};
  watchHandouts(client, (mount) => {
    closeLast();
    closeLast = showView(t("handout.title"), (root, leave) => ({ ...mount(root, leave), leave })).leave;
  });
}
