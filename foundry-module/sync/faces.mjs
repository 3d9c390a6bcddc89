/**
 * Portraits as files of the world, which is how Foundry draws them. Anyone who has a file's address can fetch it, so
 * it has a random name, and exists only while the players know that face.
 */

import { Refusal } from "/web/kit/client/refusal.mjs";
import { fetchPicture } from "/web/kit/pictures/transfer.mjs";
import { guard } from "../base/guard.mjs";
import { PACKAGE } from "../base/package.mjs";

const FOLDER = "recamara-faces";

/** @param {string} src */
export const isFaceFile = (src) => src.includes(`/${FOLDER}/`);

/** @type {Set<string>} Those that Foundry would not take. They are tried again after a reload. */
const refused = new Set();

/**
 * The address of a portrait in Foundry, or null if it cannot be put there.
 * @param {import("/web/kit/client/client.mjs").Client} observer The server gives it no picture that is a secret.
 * @param {string} picture Its id.
 */
export async function faceFile(observer, picture) {
  const stored = game.settings.get(PACKAGE, "faces").find((face) => face.picture === picture);
  if (stored || refused.has(picture)) return stored?.src ?? null;
  const image = await fetchPicture(observer, picture).catch((error) =>
    error instanceof Refusal ? null : Promise.reject(error),
  );
  if (!image) return null;
  const name = `${foundry.utils.randomID()}.${image.type.replace("image/", "")}`;
  const src = await guard("faces", async () => {
    const face = { picture, name, type: image.type, src: await storeFile(name, image) };
    await game.settings.set(PACKAGE, "faces", [...game.settings.get(PACKAGE, "faces"), face]);
    return face.src;
  });
  if (!src) refused.add(picture);
  return src ?? null;
}

/**
 * Foundry lets nobody delete a file, so it is written over with a blank.
 * @param {unknown[]} worn The addresses that are still in use.
 */
export async function eraseFacesBut(worn) {
  for (const { name, type, src } of game.settings.get(PACKAGE, "faces")) {
    if (worn.includes(src) || refused.has(src)) continue;
    const others = () => game.settings.get(PACKAGE, "faces").filter((face) => face.src !== src);
    const erased = await guard("faces", async () => storeFile(name, await blankImage(type)));
    if (erased) await game.settings.set(PACKAGE, "faces", others());
    else refused.add(src);
  }
}

/** @type {(type: string, width?: number) => Promise<Blob>} */
export function blankImage(type, width = 1) {
  const blank = Object.assign(document.createElement("canvas"), { width, height: 1 });
  return new Promise((resolve) => blank.toBlob((image) => resolve(/** @type {Blob} */ (image)), type));
}

/**
 * @param {string} name
 * @param {Blob} image
 * @returns {Promise<string>} Its address.
 */
export async function storeFile(name, image) {
  const [files, folder] = [foundry.applications.apps.FilePicker.implementation, `worlds/${game.world.id}/${FOLDER}`];
  // It fails if the folder is there, and for any other reason the upload fails too.
  await files.createDirectory("data", folder).catch(() => {});
  const file = new File([image], name, { type: image.type });
  const stored = await files.upload("data", folder, file, {}, { notify: false });
  if (stored && "path" in stored) return stored.path;
  throw new Error("Foundry refused the upload.");
}
