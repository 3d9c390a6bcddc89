/** The party's corkboard, in a window. */

import { h, patch } from "/web/kit/dom.mjs";
import { mountBoard } from "/web/screens/board/board.mjs";
import { say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { clientOrCopy } from "../connection/stored-copy.mjs";
import { defineWindow } from "./window.mjs";

const boardWindow = defineWindow("board", { width: 1040, height: 700, left: 220, top: 30 }, (root) => {
  const trouble = root.appendChild(h("div"));
  /** @type {typeof connection.client} */
  let mountedFor = null;
  /** @type {ReturnType<typeof mountBoard> | null} */
  let board = null;

  const unwatch = connection.watch(() => {
    const [client, status] = [clientOrCopy(), connection.status()];
    const notice = { class: "rc-notice rc-warn", role: "status" };
    const lines = [say(`status.${status}`), client?.outbox && say("board.waits")];
    patch(trouble, status !== "connected" && h("p", notice, lines.filter(Boolean).join(". ")));
    if (client === mountedFor) return;
    mountedFor = client;
    board?.destroy();
    board = client && mountBoard(root, client);
  });
  return {
    destroy() {
      unwatch();
      board?.destroy();
    },
  };
});

export function openBoard() {
  return boardWindow.open();
}
