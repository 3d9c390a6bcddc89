/** Fetching a picture from the table. Each browser asks for its own, so the server decides who gets which. */

/** @typedef {import("../client/client.mjs").Client} Client */

/** Between chunks, so that a cast of hundreds leaves most of the server's rate limit, and of the link, for play. */
const PAUSE_MS = 30;

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * @param {Client} client
 * @param {string} picture Its id.
 * @returns {Promise<Blob>} Rejects with a Refusal.
 */
export async function fetchPicture(client, picture) {
  let whole = new Blob();
  for (;;) {
    const { media_type, size, data } = await inTurn(() =>
      client.ask({ type: "get_picture", picture, offset: whole.size }),
    );
    whole = new Blob([whole, bytesOf(data)], { type: media_type });
    if (whole.size >= size) return whole;
  }
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @type {<T>(ask: () => Promise<T>) => Promise<T>} */
function inTurn(ask) {
  const answer = latest.then(ask);
  latest = answer.catch(() => {}).then(() => new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
  return answer;
}
