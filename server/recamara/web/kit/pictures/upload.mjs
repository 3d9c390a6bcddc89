/** Sending a picture to the table. */

import { shrink } from "./transfer.mjs";

/** @typedef {import("../client/client.mjs").Client} Client */

const CHUNK_BYTES = 256 * 2 ** 10;

/** @type {Promise<unknown>} A connection carries one picture at a time. */
let latest = Promise.resolve();

/**
 * Shrink a file and store it. Nobody else gets it until a sheet or a clue that they can see has its id.
 * @param {Client} client
 * @param {Blob} file
 * @param {import("./transfer.mjs").Use} use
 * @returns {Promise<string>} Its id. Rejects with a Refusal.
 */
export function uploadPicture(client, file, use) {
  const upload = latest.then(async () => send(client, await shrink(file, use)));
  latest = upload.catch(() => {});
  return upload;
}

/** @type {(client: Client, picture: Blob) => Promise<string>} */
async function send(client, picture) {
  for (let offset = 0; ; offset += CHUNK_BYTES) {
    const data = await base64Of(picture.slice(offset, offset + CHUNK_BYTES));
    const stored = await client.ask({ type: "upload_picture", size: picture.size, offset, data });
    if (stored.picture) return stored.picture;
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export async function base64Of(blob) {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
