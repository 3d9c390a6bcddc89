/** Reading and writing ZIP files. Browsers inflate, but know nothing of the archive around the data. */

import { Refusal } from "../../kit/client/refusal.mjs";

export const MOST_UNPACKED = 100 * 2 ** 20;

const SIGNATURES = { file: 0x04034b50, listing: 0x02014b50, end: 0x06054b50 };
const [STORED, DEFLATED] = [0, 8];
const [ENCRYPTED, UTF8_NAMES] = [0x1, 0x800];
const FIRST_OF_1980 = 0x21;
/** The letters from 0x80 on, in the code page in which a western Windows names the files of a ZIP. */
const DOS_LETTERS =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´";

/**
 * @param {Blob} zip
 * @param {(path: string) => boolean} wanted The rest is never unpacked.
 * @returns {Promise<File[]>} Each named by its path. Rejects with a Refusal.
 */
export async function unzip(zip, wanted) {
  if (zip.size > MOST_UNPACKED) throw tooLarge();
  const bytes = new Uint8Array(await zip.arrayBuffer());
  try {
    const entries = listing(bytes).filter(({ path }) => wanted(path));
    if (entries.reduce((sum, { size }) => sum + size, 0) > MOST_UNPACKED) throw tooLarge();
    const files = [];
    for (const entry of entries) files.push(new File([await unpacked(entry)], entry.path));
    return files;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("bad_zip");
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function listing(bytes) {
  const view = new DataView(bytes.buffer);
  const [short, long] = [view.getUint16, view.getUint32].map(
    (read) => (/** @type {number} */ at) => read.call(view, at, true),
  );
  let end = bytes.length - 22;
  while (long(end) !== SIGNATURES.end) end -= 1;
  let at = long(end + 16);
  return Array.from({ length: short(end + 10) }, () => {
    if (long(at) !== SIGNATURES.listing) throw new RangeError("not a listing");
    const header = long(at + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const entry = {
      path: pathOf(bytes.subarray(at + 46, at + 46 + short(at + 28))),
      method: short(at + 8) & ENCRYPTED ? null : short(at + 10),
      crc: long(at + 16),
      size: long(at + 24),
      packed: bytes.subarray(start, start + long(at + 20)),
    };
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    return entry;
  });
}

/**
 * A Mac writes UTF-8 without saying so, and so the flag that should tell cannot be trusted.
 * @param {Uint8Array} name
 */
function pathOf(name) {
  const utf8 = new TextDecoder().decode(name);
  const asDos = (/** @type {number} */ byte) => (byte < 0x80 ? String.fromCharCode(byte) : DOS_LETTERS[byte - 0x80]);
  return (utf8.includes("\ufffd") ? Array.from(name, asDos).join("") : utf8).replaceAll("\\", "/");
}

/**
 * It fails as soon as there is more than the listing promised, so that a small file cannot fill the memory.
 * @param {ReturnType<typeof listing>[number]} entry
 */
async function unpacked({ method, packed, size, crc }) {
  if (method !== STORED && method !== DEFLATED) throw new RangeError("encrypted, or packed some other way");
  if (method === DEFLATED && typeof DecompressionStream === "undefined") throw new Refusal("no_unzipping");
  const source = new Blob([packed]).stream();
  const stream = method === STORED ? source : source.pipeThrough(new DecompressionStream("deflate-raw"));
  const bytes = new Uint8Array(size);
  let filled = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  await stream.pipeTo(new WritableStream({ write }));
  if (crc32(bytes) !== crc) throw new RangeError("damaged");
  return bytes;
}

/**
 * Stored as they are, since pictures do not shrink any further.
 * @param {File[]} files
 */
export async function zip(files) {
  /** @type {[BlobPart[], BlobPart[]]} */
  const [contents, listed] = [[], []];
  let offset = 0;
  for (const file of files) {
    const [name, bytes] = [new TextEncoder().encode(file.name), new Uint8Array(await file.arrayBuffer())];
    const facts = [shorts(20, UTF8_NAMES, STORED, 0, FIRST_OF_1980), longs(crc32(bytes), file.size, file.size)];
    contents.push(longs(SIGNATURES.file), ...facts, shorts(name.length, 0), name, bytes);
    listed.push(
      longs(SIGNATURES.listing),
      shorts(20),
      ...facts,
      shorts(name.length, 0, 0, 0, 0),
      longs(0, offset),
      name,
    );
    offset += 30 + name.length + file.size;
  }
  const list = new Blob(listed);
  const end = [longs(SIGNATURES.end), shorts(0, 0, files.length, files.length), longs(list.size, offset), shorts(0)];
  return new Blob([...contents, list, ...end]);
}

/** @type {(...numbers: number[]) => Uint8Array<ArrayBuffer>} Lowest byte first. */
const shorts = (...numbers) => Uint8Array.from(numbers.flatMap((number) => [number, number >>> 8]));
/** @type {typeof shorts} */
const longs = (...numbers) => shorts(...numbers.flatMap((number) => [number, number >>> 16]));

const CRC_OF_BYTE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit += 1) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at += 1) crc = CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

const tooLarge = () => new Refusal("zip_too_large", { value: String(MOST_UNPACKED / 2 ** 20) });
