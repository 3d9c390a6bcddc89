/** A pasted link is tried on a socket of its own, so that a wrong one disturbs nobody. */

import { Client } from "/web/kit/client/client.mjs";
import { playerNames } from "../connection/ties.mjs";
import { obstacle } from "./reach.mjs";

/** @typedef {import("/web/kit/client/client.mjs").TableLink} TableLink */

/** @param {TableLink} link */
export const clientFor = (link) =>
  new Client({ open: () => new WebSocket(link.socketUrl), hello: { token: link.token }, withTied: true });

/** @returns {Wire.BridgeStand} */
export function standFrame(takeOver = false) {
  return { type: "bridge_stand", world: game.world.id, users: playerNames(), take_over: takeOver };
}

/**
 * What keeps a GM's client from the table, if anything is known to.
 * @param {Client} client
 * @param {TableLink} link
 * @returns {import("../connection/connection.mjs").Status | null}
 */
export function trouble({ status, role }, link) {
  if (status === "offline")
    return obstacle(location.href, link.socketUrl) === "mixed_content" ? "blocked" : "server_down";
  return status === "refused" || (role && role !== "gm") ? "refused" : null;
}

/**
 * @param {TableLink} link
 * @param {boolean} takeOver Whether to move the table here from another world.
 * @returns {Promise<{status: import("../connection/connection.mjs").Status, client: Client}>}
 */
export async function checkLink(link, takeOver) {
  const client = clientFor(link);
  const status = await new Promise((resolve) => {
    const review = () => {
      const found = trouble(client, link);
      if (found) resolve(found);
      else client.post(standFrame(takeOver));
    };
    // A browser may refuse the address outright, before there is anyone to tell.
    review();
    client.on("status", review);
    client.on("frame", (frame) => {
      if (frame.type === "bridge_term") resolve("connected");
      else if (frame.type === "error") resolve(frame.code === "wrong_world" ? "wrong_world" : "refused");
    });
  });
  client.close();
  return { status, client };
}
