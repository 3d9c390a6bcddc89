// The shape of the source: imports that run one way.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { ROOT } from "./support/words.mjs";

const SOURCES = ["foundry-module", "protocol", "server"].flatMap((top) =>
  readdirSync(new URL(`${top}/`, ROOT), { recursive: true })
    .map((name) => `${top}/${name.replaceAll("\\", "/")}`)
    .filter((path) => /\.(mjs|py)$/.test(path)),
);

/** What a module imports. The server puts foundry-module at /module. */
function importsOf(path) {
  const { importedFiles } = ts.preProcessFile(readFileSync(new URL(path, ROOT), "utf8"));
  return importedFiles.map(({ fileName }) =>
    fileName.startsWith(".")
      ? posix.join(posix.dirname(path), fileName)
      : fileName.replace(/^\/module\//, "foundry-module/"),
  );
}

/** Each circle as its files in order, the first of them again at the end. */
function circles(graph) {
  const found = [];
  const seen = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return found;
}

const GRAPH = new Map(SOURCES.filter((path) => path.endsWith(".mjs")).map((path) => [path, importsOf(path)]));

test("every import of the browser's source names one of its files", () => {
  const broken = [...GRAPH].flatMap(([file, imports]) =>
    imports.filter((each) => !GRAPH.has(each)).map((each) => `${file}: ${each}`),
  );
  assert.deepEqual(broken, []);
});

test("the browser's source has no import circle", () => {
  assert.deepEqual(circles(GRAPH), []);
});

test("a planted circle is found", () => {
  const [main, words] = ["main", "words"].map((name) => `server/recamara/dashboard/${name}.mjs`);
  assert.ok(circles(new Map(GRAPH).set(words, [main])).some((circle) => circle.includes(main)));
});
