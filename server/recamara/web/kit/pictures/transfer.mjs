/**
 * Sending pictures to the table, and fetching them. Each browser asks for its own, so the server decides who gets
 * which.
 */

import { Refusal } from "../client/refusal.mjs";
import { withoutOrientation } from "./orientation.mjs";

/** @import { Client } from "../client/client.mjs" */

export const source = {
  /** @type {Client | null} Set by `showPictures`. */
  client: null,
  /** @type {import("../client/shelf.mjs").Shelf | null} The pictures that this browser keeps, by id. */
  shelf: null,
};

/** Between chunks, so that a cast of hundreds leaves most of the server's rate limit, and of the link, for play. */
const PAUSE_MS = 30;

/** @type {Promise<unknown>} */
let latestFetch = Promise.resolve();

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
export function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index += 1) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @type {<T>(ask: () => Promise<T>) => Promise<T>} */
function inTurn(ask) {
  const answer = latestFetch.then(ask);
  latestFetch = answer.catch(() => {}).then(() => new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
  return answer;
}

const CHUNK_BYTES = 256 * 2 ** 10;

/** @type {Promise<unknown>} A connection carries one picture at a time. */
let latestUpload = Promise.resolve();

/**
 * Shrink a file and store it. Nobody else gets it until a sheet or a clue that they can see has its id.
 * @param {Client} client
 * @param {Blob} file
 * @param {Use} use
 * @returns {Promise<string>} Its id. Rejects with a Refusal.
 */
export function uploadPicture(client, file, use) {
  const upload = latestUpload.then(async () => send(client, await shrink(file, use)));
  latestUpload = upload.catch(() => {});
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

/** @typedef {keyof typeof USES} Use */

/** The longest side in pixels, and the most bytes. A portrait fits in one chunk, which is all that a player may send. */
const USES = {
  portrait: { side: 512, bytes: 256 * 2 ** 10 },
  handout: { side: 2048, bytes: 2 * 2 ** 20 },
};
/** A larger file is not even opened, since a phone may not have the memory. */
const LARGEST_FILE = 40 * 2 ** 20;
const QUALITIES = [0.86, 0.7, 0.5, 0.3];
/** Of 255: ink that is lighter than this is lost on white. */
const PALE = 215;

/**
 * @param {Blob} file Of any kind that the browser can draw, save SVG.
 * @param {Use} use
 */
export async function shrink(file, use) {
  if (file.size > LARGEST_FILE) throw refusal("picture_too_large");
  const { image, matrix } = await withoutOrientation(file);
  const bitmap = await createImageBitmap(image).catch(() => Promise.reject(refusal("not_a_picture")));
  const context = drawn(bitmap, matrix, USES[use].side);
  bitmap.close();
  for await (const picture of encodings(context, use)) if (picture && picture.size <= USES[use].bytes) return picture;
  throw refusal("picture_too_large");
}

/** @type {(bitmap: ImageBitmap, matrix: number[], side: number) => CanvasRenderingContext2D} */
function drawn(bitmap, [a, b, c, d], side) {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [across, down] = [bitmap.width, bitmap.height].map((pixels) => Math.max(1, Math.round(pixels * scale)));
  const [width, height] = a ? [across, down] : [down, across];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.setTransform(a, b, c, d, width / 2, height / 2);
  context.drawImage(bitmap, -across / 2, -down / 2, across, down);
  context.resetTransform();
  return context;
}

/**
 * The picture as a file, each smaller than the last. A portrait keeps a clear background for as long as it can. A
 * handout has to be read in either theme, so it never does.
 * @param {CanvasRenderingContext2D} context
 * @param {Use} use
 */
async function* encodings(context, use) {
  /** @type {(type: string, quality?: number) => Promise<Blob | null>} */
  const as = (type, quality) => new Promise((resolve) => context.canvas.toBlob(resolve, type, quality));
  const paper = paperFor(context);
  if (paper && use === "handout") layOn(context, paper);
  for (const quality of QUALITIES) {
    const picture = await as("image/webp", quality);
    // Safari answers with a PNG, which is many times as large as a JPEG, but can be clear.
    if (picture?.type === "image/webp" || (paper && use === "portrait")) yield picture;
    if (picture?.type !== "image/webp") break;
  }
  if (paper) layOn(context, paper);
  for (const quality of QUALITIES) yield await as("image/jpeg", quality);
}

/**
 * The colour that the picture shows against, if any of it is clear: white, unless it is nearly all white itself.
 * @param {CanvasRenderingContext2D} context
 */
function paperFor(context) {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  let [ink, darkInk] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    ink += data[at + 3];
    if (data[at] + data[at + 1] + data[at + 2] < PALE * 3) darkInk += data[at + 3];
  }
  if (ink === (data.length / 4) * 255) return null;
  return darkInk < ink / 100 ? "#222" : "white";
}

/** @type {(context: CanvasRenderingContext2D, fillStyle: string) => void} */
function layOn(context, fillStyle) {
  Object.assign(context, { fillStyle, globalCompositeOperation: "destination-over" });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** @param {Wire.Cause} cause */
const refusal = (cause) => new Refusal("invalid", { field: "picture", cause });
