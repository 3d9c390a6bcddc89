/** This user's drafts and unsent work, listed above the players. */

import { outboxOf, tablesWaitedFor } from "/web/kit/client/outbox.mjs";
import { h } from "/web/kit/dom.mjs";
import { draftsBy, keepDrafts } from "/web/kit/forms/drafts.mjs";
import { mountOutbox } from "/web/screens/unfinished/outbox.mjs";
import { mountUnfinished } from "/web/screens/unfinished/unfinished.mjs";
import { PACKAGE } from "../base/package.mjs";
import { attempt } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { clientOrCopy } from "../connection/stored-copy.mjs";
import { CASEBOOK_HOST } from "./casebook-window.mjs";
import { openPanel } from "./panel-window.mjs";
import { defineDialog } from "./window.mjs";

const [unsaved, unsent] = [h("div"), h("div")];
export const draftList = h("div", { class: "recamara-drafts", own: true }, unsent, unsaved);

/**
 * Show the unsent work in a window that would cover it.
 * @param {Element} root
 * @returns {() => void} Puts it back above the players.
 */
export function borrowUnsent(root) {
  root.append(unsent);
  return () => draftList.prepend(unsent);
}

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
    remove = mountUnfinished(unsaved, followed, host);
  });
}

/** Also what was written for a table that the world has left, or by someone who has since become a GM. */
export function showOutboxes() {
  const user = game.user.id;
  /** @type {Map<string, ReturnType<typeof mountOutbox>>} */
  const lists = new Map();

  /** @param {string} table */
  function mountFor(table) {
    const isStranded = () => game.user.isGM || table !== game.settings.get(PACKAGE, "table");
    const client = () => (isStranded() ? null : clientOrCopy());
    return mountOutbox(unsent, outboxOf({ table, user }), { client, isStranded });
  }

  connection.watch(() => {
    for (const table of [game.settings.get(PACKAGE, "table"), ...tablesWaitedFor(user)])
      if (!lists.has(table)) lists.set(table, mountFor(table));
    for (const list of lists.values()) list.redraw();
  });
}
