/** A contest's track, over the map on every page that may see it. */

import { h } from "/web/kit/dom.mjs";
import { mountContests } from "/web/screens/contest/track.mjs";
import { connection } from "../connection/connection.mjs";
import { shareKeyboard } from "./window.mjs";

export function showContests() {
  const holder = document.body.appendChild(shareKeyboard(h("div", { class: "recamara-contests" })));
  /** @type {typeof connection.client} */
  let mountedFor = null;
  /** @type {ReturnType<typeof mountContests> | null} */
  let tracks = null;
  connection.watch(() => {
    const client = connection.status() === "connected" ? connection.client : null;
    if (client === mountedFor) return;
    tracks?.destroy();
    tracks = client && mountContests(holder, client);
    mountedFor = client;
  });
}
