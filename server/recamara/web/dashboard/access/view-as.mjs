/** A player's own page, on a second connection that the server treats as theirs. */

import { h } from "../../kit/dom.mjs";
import { showPictures } from "../../kit/pictures/element.mjs";
import { Connection } from "../shell/connection.mjs";
import { openDialog } from "../shell/dialogs.mjs";
import { mountPage } from "../shell/page.mjs";
import { say } from "../shell/words.mjs";
import { mountTable } from "../table/table.mjs";

/**
 * @param {Connection} connection
 * @param {string} [user] Without one, what an observer sees.
 */
export function viewAs(connection, user) {
  const theirs = new Connection({ token: connection.token, ...(user ? { as_user: user } : { as_role: "observer" }) });
  const page = h("div", { class: "page" });
  const title = user
    ? say("access.viewing_as", { name: connection.userName(user) })
    : say("access.viewing_as_observer");
  openDialog(title, page, "whole").addEventListener("close", () => {
    showPictures(connection.client);
    theirs.close();
  });
  showPictures(theirs.client);
  mountPage(page, theirs, { table: mountTable });
}
