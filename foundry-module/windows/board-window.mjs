/** The party's corkboard, in a window. */

import { h, patch } from "/web/kit/dom.mjs";
import { mountBoard } from "/web/screens/board/board.mjs";
import { say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { clientOrCopy } from "../connection/stored-copy.mjs";
import { borrowUnsent } from "./drafts.mjs";
import { defineWindow } from "./window.mjs";

/** @type {ReturnType<typeof mountBoard> | null} */
let board = null;

const boardWindow = defineWindow("board", { width: 1040, height: 700, left: 220, top: 30 }, (root) => {
  const trouble = root.appendChild(h("div"));
  const giveBack = borrowUnsent(root);
  /** @type {typeof connection.client} */
  let mountedFor = null;

  function follow() {
    const [client, status] = [clientOrCopy(), connection.status()];
    const notice = { class: "rc-notice rc-warn", role: "status" };
    const lines = [say(`status.${status}`), client?.outbox && say("board.waits")];
    patch(trouble, status !== "connected" && h("p", notice, lines.filter(Boolean).join(". ")));
    // A GM's arrival does not close a form. It saves to the outbox, which the live client sends.
    if (client === mountedFor || (client && mountedFor?.isCopy && !client.isCopy && board?.writing)) return;
    const hadFocus = root.matches(":focus-within");
    mountedFor = client;
    board?.destroy();
    board = client && mountBoard(root, client, { asList: board?.asList });
    if (hadFocus) board?.focus();
  }

  const unwatch = connection.watch(follow);
  // The focus moves on when a form closes.
  root.addEventListener("focusin", () => queueMicrotask(() => board && follow()));
  return {
    destroy() {
      unwatch();
      giveBack();
      board?.destroy();
      board = null;
    },
  };
});

/** The focus goes in, since Foundry keeps Tab for itself until it has. */
export async function openBoard() {
  await boardWindow.open();
  board?.focus();
}
