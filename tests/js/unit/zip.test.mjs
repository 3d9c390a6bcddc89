import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { MOST_UNPACKED, unzip, zip } from "../../../server/recamara/web/screens/case-file/zip.mjs";

const everything = () => true;

/** A ZIP of one file, after `edit` has had its way with the bytes of that file's listing. */
async function tampered(contents, edit, name = "caso.md") {
  const bytes = Buffer.from(await (await zip([new File([contents], name)])).arrayBuffer());
  edit(bytes.subarray(bytes.lastIndexOf("PK\x01\x02")));
  return new Blob([bytes]);
}

test("what is zipped comes back, and what is not wanted is left", async () => {
  const files = [new File(["# Caso"], "año/matón.md"), new File([""], "empty.md"), new File(["x"], "notes.pdf")];
  const back = await unzip(await zip(files), (path) => path.endsWith(".md"));
  assert.deepEqual(await Promise.all(back.map(async (file) => [file.name, await file.text()])), [
    ["año/matón.md", "# Caso"],
    ["empty.md", ""],
  ]);
});

test("a name is read as Windows writes it", async () => {
  const inDos = (listing) => listing.writeUInt8(0xa2, 46 + "mat".length);
  const [file] = await unzip(await tampered("x", inDos, "mat?n.png"), everything);
  assert.equal(file.name, "matón.png");
});

test("a ZIP that would unpack to more than the limit is refused unopened", async () => {
  const huge = await tampered("x", (listing) => listing.writeUInt32LE(MOST_UNPACKED + 1, 24));
  await assert.rejects(unzip(huge, everything), { code: "zip_too_large", value: "100" });
});

test("one that holds more than it says, is damaged or has a password is refused", async () => {
  const asDeflated = (listing) => listing.writeUInt16LE(8, 10);
  const broken = [
    await tampered(deflateRawSync(Buffer.alloc(2 ** 20)), asDeflated),
    await tampered("x", (listing) => listing.writeUInt32LE(0, 16)),
    await tampered("x", (listing) => listing.writeUInt16LE(1, 8)),
    new Blob([]),
  ];
  for (const each of broken) await assert.rejects(unzip(each, everything), { code: "bad_zip" });
});
