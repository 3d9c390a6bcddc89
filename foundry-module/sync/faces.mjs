/**
 * Portraits as files of the world, which is how Foundry draws them. Anyone who has a file's address can fetch it, so
 * it has a random name, and exists only while the players know that face.
 */

import { Refusal } from "/web/kit/client/refusal.mjs";
import { fetchPicture } from "/web/kit/pictures/transfer.mjs";
import { PACKAGE } from "../base/package.mjs";
import { notify, say } from "../base/words.mjs";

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
  const src = await store(name, image);
  if (src) {
    const face = { picture, name, type: image.type, src };
    await game.settings.set(PACKAGE, "faces", [...game.settings.get(PACKAGE, "faces"), face]);
  } else {
    if (!refused.size) notify("warn", say("map.no_upload"));
    refused.add(picture);
  }
  return src;
}

/**
 * Foundry lets nobody delete a file, so it is written over with a blank.
 * @param {unknown[]} worn The addresses that are still in use.
 */
export async function eraseFacesBut(worn) {
  for (const { name, type, src } of game.settings.get(PACKAGE, "faces")) {
    if (worn.includes(src) || refused.has(src)) continue;
    const dot = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
    const blank = await new Promise((resolve) => dot.toBlob(resolve, type));
    const others = () => game.settings.get(PACKAGE, "faces").filter((face) => face.src !== src);
    if (await store(name, blank)) await game.settings.set(PACKAGE, "faces", others());
    else refused.add(src);
  }
}

/**
 * @param {string} name
 * @param {Blob} image
 * @returns {Promise<string | null>} Its address.
 */
async function store(name, image) {
  const [files, folder] = [foundry.applications.apps.FilePicker.implementation, `worlds/${game.world.id}/${FOLDER}`];
  // It fails if the folder is there, and for any other reason the upload fails too.
  await files.createDirectory("data", folder).catch(() => {});
  const file = new File([image], name, { type: image.type });
  const stored = await files.upload("data", folder, file, {}, { notify: false });
  return (stored && "path" in stored && stored.path) || null;
}
