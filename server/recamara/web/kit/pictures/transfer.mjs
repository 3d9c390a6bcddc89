/** Making a picture small enough for the table. Drawing it anew also turns it upright, and drops its EXIF data. */

import { Refusal } from "../client/refusal.mjs";

/** @typedef {keyof typeof USES} Use */

/** The longest side in pixels, and the most bytes. A portrait fits in one chunk, which is all that a player may send. */
const USES = {
  portrait: { side: 512, bytes: 256 * 2 ** 10 },
  handout: { side: 2048, bytes: 2 * 2 ** 20 },
};
/** A larger file is not even opened, since a phone may not have the memory. */
const LARGEST_FILE = 40 * 2 ** 20;
const QUALITIES = [0.86, 0.7, 0.5, 0.3];

/**
 * @param {Blob} file Of any kind that the browser can draw, save SVG.
 * @param {Use} use
 */
export async function shrink(file, use) {
  if (file.size > LARGEST_FILE) throw refusal("picture_too_large");
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(refusal("not_a_picture")));
  const canvas = drawn(bitmap, USES[use].side);
  bitmap.close();
  for (const quality of QUALITIES) {
    const picture = await encoded(canvas, quality);
    if (picture && picture.size <= USES[use].bytes) return picture;
  }
  throw refusal("picture_too_large");
}

/** @type {(bitmap: ImageBitmap, side: number) => HTMLCanvasElement} */
function drawn(bitmap, side) {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((pixels) => Math.max(1, Math.round(pixels * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // On white, since JPEG would turn what is transparent black, and ink on nothing cannot be read in the dark theme.
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  return canvas;
}

/**
 * Safari answers a request for WebP with a PNG, many times as large.
 * @type {(canvas: HTMLCanvasElement, quality: number) => Promise<Blob | null>}
 */
async function encoded(canvas, quality) {
  /** @type {(type: string) => Promise<Blob | null>} */
  const as = (type) => new Promise((resolve) => canvas.toBlob(resolve, type, quality));
  const webp = await as("image/webp");
  return webp?.type === "image/webp" ? webp : as("image/jpeg");
}

/** @param {Wire.Cause} cause */
const refusal = (cause) => new Refusal("invalid", { field: "picture", cause });
