// The catalogues, and what the server may send for them to put into words.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadLanguage } from "../../../../server/recamara/web/kit/i18n.mjs";

export const ROOT = new URL("../../../../", import.meta.url);
export const LANGUAGES = ["en", "es"];

const python = (...args) => JSON.parse(execFileSync("python", args, { encoding: "utf8" }));

export const vocabulary = () => python(fileURLToPath(new URL("vocabulary.py", import.meta.url)));

/** Each game's answer to `rulebook`. */
export const rulebooks = () => python(fileURLToPath(new URL("rulebooks.py", import.meta.url)));

export const schema = () =>
  python("-c", "import json, recamara_protocol.schema as s; print(json.dumps(s.json_schema()))").$defs;

function flatten(tree, prefix = "") {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** Messages by dotted key. */
export const catalogue = (path) => new Map(flatten(JSON.parse(readFileSync(new URL(path, ROOT), "utf8"))));

/** Node's `fetch` does not read files. */
export async function speak(context, language) {
  context.mock.method(globalThis, "fetch", async (url) => new Response(readFileSync(url)));
  await loadLanguage(language);
}
