/** This page's drafts, and the way from their list to each one's form. */

import { draftsBy, keepDrafts } from "../../kit/forms/drafts.mjs";
import { mountUnfinished } from "../../screens/unfinished/unfinished.mjs";
import { userNames } from "../views/editor.mjs";
import { table } from "./address.mjs";
import { showView } from "./dialogs.mjs";
import { rememberHand } from "./hand.mjs";

/**
 * To be called at the first welcome, before any form is mounted.
 * @param {HTMLElement} root
 * @param {import("./connection.mjs").Connection} connection
 */
export function showDrafts(root, connection) {
  const { client } = connection;
  keepDrafts(client, draftsBy({ table, role: client.role, user: client.user }));
  mountUnfinished(root, client, {
    users: () => userNames(connection),
    open: (title, mount) => showView(title, mount, "wide"),
    goTo(subject) {
      if ("character" in subject) rememberHand(connection, subject.character);
      // The page may be on that view already, and the browser would then say nothing.
      history.replaceState(null, "", subject.form === "setting" ? "#view=settings" : "#view=table");
      dispatchEvent(new HashChangeEvent("hashchange"));
    },
  });
}
