/** The client that this page's pictures come from and go to, for those parts that have no other way to it. */

export const source = {
  /** @type {import("../client/client.mjs").Client | null} Set by `showPictures`. */
  client: null,
};
