import { h } from "./dom.mjs";

const KEEP_MS = 60_000;

/**
 * Hand the person a file.
 * @param {string} filename
 * @param {BlobPart[]} parts
 */
export function download(filename, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
