/** One character as a file. The server writes and reads the sheet, and the portrait travels beside it. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { download } from "../../kit/download.mjs";
import { bytesOf, fetchPicture } from "../../kit/pictures/download.mjs";
import { base64Of, uploadPicture } from "../../kit/pictures/upload.mjs";

/**
 * @typedef {import("../../kit/client/client.mjs").Client} Client
 * @typedef {Wire.ImportActor["actor"]} Actor
 */

/** @type {(client: Client, character: Wire.CharacterView) => Promise<void>} */
export async function exportCharacter(client, { id, portrait }) {
  const { filename, file } = await client.ask({ type: "export_character", character: id });
  const picture = portrait ? await base64Of(await fetchPicture(client, portrait)) : undefined;
  download(filename, [JSON.stringify({ ...file, picture }, null, 2)]);
}

/**
 * Take the picture out of a character's file. Anything else is left for the server to make sense of.
 * @param {Actor} given
 * @returns {{actor: Actor, withPortrait?: (client: Client) => Promise<Actor>}} `withPortrait` uploads it.
 */
export function unpack(given) {
  const { picture, ...file } = parsed(given) ?? {};
  if (!file.recamara_character || typeof picture !== "string") return { actor: given };
  return {
    actor: file,
    async withPortrait(client) {
      const portrait = await uploadPicture(client, blobOf(picture), "portrait");
      return { ...file, sheet: { ...file.sheet, portrait } };
    },
  };
}

/** @type {(given: Actor) => Record<string, any> | null} */
function parsed(given) {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return null;
  }
}

/** @param {string} base64 */
function blobOf(base64) {
  try {
    return new Blob([bytesOf(base64)]);
  } catch {
    throw new Refusal("invalid", { field: "portrait", cause: "not_a_picture" });
  }
}
