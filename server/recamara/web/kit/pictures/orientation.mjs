/** Browsers turn a JPEG as its EXIF data says, but only some do so for a WebP. So that one is turned here. */

const [FLAGS, HAS_EXIF, ORIENTATION] = [20, 0x08, 0x0112];

/** For each EXIF orientation from 2 to 8, the matrix that sets the picture upright. */
const MATRICES = [
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
];
const UPRIGHT = [1, 0, 0, 1];

/**
 * The picture for the browser to decode, and the matrix that it must then be drawn with.
 * @param {Blob} file
 * @returns {Promise<{image: Blob, matrix: number[]}>}
 */
export async function withoutOrientation(file) {
  const asItIs = { image: file, matrix: UPRIGHT };
  if ((await file.slice(8, 16).text()) !== "WEBPVP8X") return asItIs;
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const chunk = exifChunk(bytes);
    const matrix = MATRICES[orientationIn(bytes.subarray(chunk + 8)) - 2];
    // With its flag cleared and its name changed, no browser finds the chunk and turns the picture a second time.
    bytes[FLAGS] &= ~HAS_EXIF;
    bytes.set(new TextEncoder().encode("JUNK"), chunk);
    return matrix ? { image: new Blob([bytes]), matrix } : asItIs;
  } catch (error) {
    // Reading ran off the end: there is no orientation to find.
    if (error instanceof RangeError) return asItIs;
    throw error;
  }
}

/** @type {(bytes: Uint8Array, at: number) => string} */
const nameAt = (bytes, at) => String.fromCharCode(...bytes.subarray(at, at + 4));

/** @param {Uint8Array} bytes */
function exifChunk(bytes) {
  const view = new DataView(bytes.buffer);
  let at = 12;
  while (nameAt(bytes, at) !== "EXIF") at += 8 + Math.ceil(view.getUint32(at + 4, true) / 2) * 2;
  return at;
}

/** @param {Uint8Array} exif Some programs begin it as a JPEG does, with its name. */
function orientationIn(exif) {
  const tiff = new DataView(exif.buffer, exif.byteOffset + (nameAt(exif, 0) === "Exif" ? 6 : 0));
  const little = tiff.getUint16(0) === 0x4949;
  const first = tiff.getUint32(4, little) + 2;
  for (let entry = 0; entry < tiff.getUint16(first - 2, little); entry++) {
    const at = first + entry * 12;
    if (tiff.getUint16(at, little) === ORIENTATION) return tiff.getUint16(at + 8, little);
  }
  return 1;
}
