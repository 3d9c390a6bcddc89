/** The files that a case comes in and goes out as: its texts and its pictures, loose, in a folder or in a ZIP. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { download } from "../../kit/dom.mjs";
import { folderOf, isPicture } from "../../kit/drops.mjs";
import { language } from "../../kit/i18n.mjs";
import { bytesOf, fetchPicture, shrink, uploadPicture } from "../../kit/pictures/transfer.mjs";
import { unzip, zip } from "./zip.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Use } from "../../kit/pictures/transfer.mjs" */

export const ACCEPTED = ".md,.markdown,.txt,.zip,.doc,.docx,.odt,.rtf,.pdf,image/*";
const MOST_IN_A_FOLDER = 5_000;

/** @type {(path: string) => boolean} */
export const isText = (path) => /\.(md|markdown|txt)$/i.test(path);
/** @type {(path: string) => boolean} */
const isZip = (path) => /\.zip$/i.test(path);
/** @type {(path: string) => boolean} One that has to be opened, copied and pasted. */
export const isToPaste = (path) => /\.(docx?|odt|rtf|pdf)$/i.test(path);
/** @type {(path: string) => boolean} What a Mac or Obsidian leaves in a folder. */
const isLitter = (path) => /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);

/** @type {(files: File[]) => boolean} */
export const holdsACase = (files) =>
  files.some((file) => folderOf(file) || isText(file.name) || isZip(file.name) || isToPaste(file.name));

/**
 * @param {File[]} files
 * @returns {Promise<File[]>} The documents and pictures among them, named by their paths. Rejects with a Refusal.
 */
export async function opened(files) {
  const wanted = (/** @type {string} */ path) =>
    (isText(path) || isPicture(path) || isToPaste(path)) && !isLitter(path);
  const found = [];
  for (const file of files) {
    const folder = folderOf(file);
    if (folder) found.push(...(await inFolder(folder)));
    else if (isZip(file.name)) found.push(...(await unzip(file, wanted)));
    else found.push(file.webkitRelativePath ? renamed(file, file.webkitRelativePath) : file);
  }
  return found.filter(({ name }) => wanted(name));
}

/** @type {(file: File, name: string) => File} */
export const renamed = (file, name) => new File([file], name, { type: file.type });

/** @type {(folder: FileSystemEntry) => Promise<File[]>} */
async function inFolder(folder) {
  const [entries, files] = [[folder], /** @type {File[]} */ ([])];
  for (const entry of entries) {
    if (entries.length > MOST_IN_A_FOLDER) throw new Refusal("too_many_files", { value: String(MOST_IN_A_FOLDER) });
    if (isLitter(entry.fullPath)) continue;
    if (entry.isFile) {
      const file = await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
      files.push(renamed(file, entry.fullPath.slice(1)));
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const next = () => new Promise((got, failed) => reader.readEntries(got, failed));
    for (let some = await next(); some.length > 0; some = await next()) entries.push(...some);
  }
  return files;
}

/**
 * The names of the pictures that the case has already, which would otherwise count as new ones for the players.
 * @param {Client} client
 * @param {File[]} files
 * @param {Wire.PreviewCaseResult} preview
 */
export async function repeatedPictures(client, files, { replaces = {}, handouts, portraits }) {
  const repeated = [];
  for (const file of files.filter(({ name }) => handouts.includes(name) || portraits.includes(name))) {
    const use = handouts.includes(file.name) ? "handout" : "portrait";
    const held = replaces[file.name];
    // One that cannot be compared is sent like any other, and that says what is wrong with it.
    if (held && (await isPictureOf(client, held, file, use).catch(() => false))) repeated.push(file.name);
  }
  return repeated;
}

/**
 * It was made from that file, or the file is its export.
 * @type {(client: Client, picture: string, file: File, use: Use) => Promise<boolean>}
 */
async function isPictureOf(client, picture, file, use) {
  const held = new Uint8Array(await (await fetchPicture(client, picture)).arrayBuffer());
  const isHeld = async (/** @type {Blob} */ blob) =>
    blob.size === held.length && new Uint8Array(await blob.arrayBuffer()).every((byte, at) => byte === held[at]);
  return (await isHeld(file)) || isHeld(await shrink(file, use));
}

/** @type {WeakMap<File, string>} So that a second try sends only the pictures that failed. */
const uploaded = new WeakMap();

/**
 * Upload the pictures that a preview asks for.
 * @param {Client} client
 * @param {File[]} files
 * @param {Pick<Wire.PreviewCaseResult, "handouts" | "portraits">} used
 * @returns {Promise<Record<string, string>>} Their ids, by name. A Refusal has the name of the one at fault.
 */
export async function uploadPictures(client, files, { handouts, portraits }) {
  const ids = [];
  for (const file of files.filter(({ name }) => handouts.includes(name) || portraits.includes(name))) {
    try {
      const id =
        uploaded.get(file) ??
        (await uploadPicture(client, file, handouts.includes(file.name) ? "handout" : "portrait"));
      uploaded.set(file, id);
      ids.push([file.name, id]);
    } catch (error) {
      throw error instanceof Refusal ? Object.assign(error, { value: file.name }) : error;
    }
  }
  return Object.fromEntries(ids);
}

/**
 * Bring in the case that comes with the game, by the same way as any other.
 * @param {Client} client
 */
export async function importSample(client) {
  const { text, pictures } = await client.ask({ type: "sample_case", language: language() });
  const files = Object.entries(pictures).map(([name, data]) => new File([bytesOf(data)], name));
  const used = await client.ask({ type: "preview_case", text, pictures: Object.keys(pictures) });
  await client.send({ type: "import_case", text, pictures: await uploadPictures(client, files, used) });
}

/**
 * Download a case as its Markdown file or, if it has pictures, as a ZIP of them all.
 * @param {Client} client
 * @param {string} id
 * @returns {Promise<boolean>} Whether it can be imported again.
 */
export async function exportCase(client, id) {
  const exported = await client.ask({ type: "export_case", case: id, language: language() });
  const { filename, text, pictures } = exported;
  const files = [new File([text], filename)];
  for (const [name, picture] of Object.entries(pictures))
    files.push(new File([await fetchPicture(client, picture)], name));
  if (files.length === 1) download(filename, files);
  else download(filename.replace(/\.md$/, ".zip"), [await zip(files)]);
  return !exported.too_large;
}
