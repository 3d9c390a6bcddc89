/** This page's place at the table: its client, once it has been let in, and how the connection stands. */

import { guard } from "../base/guard.mjs";
import { explainWith, Problem } from "../base/words.mjs";

/**
 * @typedef {import("/web/kit/client/client.mjs").Client} Client
 *
 * @typedef {Client & {state: Wire.StateView, rulebook: Wire.RulebookResult}} Welcomed
 * @typedef {"connected" | "connecting" | "unlinked" | "needs_link" | "server_down" | "blocked" | "refused"
 *   | "wrong_world" | "no_foundry" | "no_gm" | "not_set_up" | "gm_without_link" | "no_bridge"} Status
 */

/** @type {Set<() => void>} */
const watchers = new Set();

export const connection = {
  /** @type {Welcomed | null} */
  client: null,
  /** @type {() => Status} Supplied by whichever way this page reaches the server. */
  status: () => "connecting",

  /** @param {Client | null} client One that has had its welcome. */
  take(client) {
    if (client !== connection.client) client?.on("state", connection.changed);
    connection.client = /** @type {Welcomed | null} */ (client);
    explainWith(client ?? undefined);
    connection.changed();
  },

  changed() {
    for (const watcher of watchers) guard(undefined, watcher);
  },

  /**
   * Call `watcher` now, and whenever the client, its state or the status may have changed.
   * @param {() => void} watcher
   */
  watch(watcher) {
    watchers.add(watcher);
    watcher();
    return () => void watchers.delete(watcher);
  },
};

/** The client, for an action that cannot wait for one. */
export function connected() {
  const status = connection.status();
  if (status !== "connected" || !connection.client) throw new Problem(`advice.${status}`);
  return connection.client;
}
