/** This user's drafts, and the list of those that wait. */

import { h } from "/web/kit/dom.mjs";
import { draftsBy, keepDrafts } from "/web/kit/forms/drafts.mjs";
import { mountUnfinished } from "/web/screens/unfinished/unfinished.mjs";
import { PACKAGE } from "../base/package.mjs";
import { attempt } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { CASEBOOK_HOST } from "./casebook-window.mjs";
import { openPanel } from "./panel-window.mjs";
import { defineDialog } from "./window.mjs";

export const draftList = h("div", { class: "recamara-drafts", own: true });

export function ownDrafts() {
  const role = game.user.isGM ? "gm" : "player";
  return draftsBy({ table: game.settings.get(PACKAGE, "table"), role, user: game.user.id });
}

/** To be called before anything else watches the connection, so that no form is mounted without its draft. */
export function followDrafts() {
  const open = defineDialog("draft");
  /** @type {import("/web/screens/unfinished/unfinished.mjs").Host} */
  const host = {
    ...CASEBOOK_HOST,
    open: (_title, mount) => attempt(() => open(mount)),
    goTo: (subject) => attempt(() => openPanel("character" in subject ? subject.character : undefined)),
  };
  /** @type {typeof connection.client} */
  let followed = null;
  let remove = () => {};
  connection.watch(() => {
    if (connection.client === followed) return;
    followed = connection.client;
    remove();
    if (!followed) return;
    keepDrafts(followed, ownDrafts());
    remove = mountUnfinished(draftList, followed, host);
  });
}
