// The shape of the browser's source: imports run one way, between files, folders and layers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/words.mjs";

const WEB = "server/recamara/web/";
const FOUNDRY = "foundry-module/";

/** Each layer, with the others that it may import. */
const LAYERS = {
  [`${WEB}kit/`]: [],
  [`${WEB}screens/`]: [`${WEB}kit/`],
  [`${WEB}panel/`]: [`${WEB}kit/`, `${WEB}screens/`],
  [`${WEB}dashboard/`]: [`${WEB}kit/`, `${WEB}screens/`, `${WEB}panel/`],
  [FOUNDRY]: [`${WEB}kit/`, `${WEB}screens/`, `${WEB}panel/`],
};

const filesEndingIn = (suffix) =>
  [WEB, FOUNDRY].flatMap((top) =>
    readdirSync(new URL(top, ROOT), { recursive: true })
      .map((name) => top + name.replaceAll("\\", "/"))
      .filter((path) => path.endsWith(suffix)),
  );

/** Each file, with the files that `pattern` finds named in it. The server puts its `web` folder at /web. */
function graphOf(suffix, pattern) {
  const resolve = (file, address) =>
    address.startsWith("/web/") ? address.replace("/web/", WEB) : posix.join(posix.dirname(file), address);
  const named = (file) => [...readFileSync(new URL(file, ROOT), "utf8").matchAll(pattern)];
  return new Map(filesEndingIn(suffix).map((file) => [file, named(file).map(([, each]) => resolve(file, each))]));
}

const CODE = graphOf(".mjs", /^import \{[^}]*\} from "([^"]+)"/gm);
const CODE_AND_TYPES = graphOf(".mjs", /(?:\} from |import\()"([^"]+)"/g);
const STYLES = graphOf(".css", /^@import "([^"]+)"/gm);

const edges = (graph) => [...graph].flatMap(([file, imports]) => imports.map((each) => [file, each]));

/** Each circle as its members in order, the first of them again at the end. */
function circles(graph) {
  const found = [];
  const seen = new Set();
  const visit = (member, trail) => {
    if (trail.includes(member)) found.push([...trail.slice(trail.indexOf(member)), member]);
    if (seen.has(member)) return;
    seen.add(member);
    for (const next of graph.get(member) ?? []) visit(next, [...trail, member]);
  };
  for (const member of graph.keys()) visit(member, []);
  return found;
}

/** A file belongs to the folder that it is directly in. */
function folderCircles(graph) {
  const folders = new Map();
  for (const [from, to] of edges(graph).map((edge) => edge.map(posix.dirname))) {
    if (from !== to) folders.set(from, (folders.get(from) ?? new Set()).add(to));
  }
  return circles(folders);
}

const layerOf = (file) => Object.keys(LAYERS).find((layer) => file.startsWith(layer));
const upward = (graph) =>
  edges(graph).filter(([from, to]) => ![layerOf(from), ...LAYERS[layerOf(from)]].includes(layerOf(to)));

test("every import names a file of the source", () => {
  const broken = (graph) => edges(graph).filter(([, to]) => !graph.has(to));
  assert.deepEqual([...broken(CODE_AND_TYPES), ...broken(STYLES)], []);
});

test("every script and stylesheet is part of the dashboard or of a Foundry package", () => {
  const imported = new Set([...edges(CODE), ...edges(STYLES)].map(([, to]) => to));
  assert.deepEqual([...CODE.keys(), ...STYLES.keys()].filter((file) => !imported.has(file)).sort(), [
    `${FOUNDRY}as-module.mjs`,
    `${FOUNDRY}as-system.mjs`,
    `${FOUNDRY}foundry.css`,
    `${WEB}dashboard/main.css`,
    `${WEB}dashboard/main.mjs`,
  ]);
});

test("scripts have no import circle, which the joiner could not put in order", () => {
  assert.deepEqual(circles(CODE), []);
});

test("no folders import each other, even for a type or by way of other folders", () => {
  assert.deepEqual(folderCircles(CODE_AND_TYPES), []);
});

test("a layer imports only the layers below it", () => {
  assert.deepEqual(upward(CODE_AND_TYPES), []);
});

test("a planted import is found by each of those checks", () => {
  const [dom, panel] = [`${WEB}kit/dom.mjs`, `${WEB}panel/panel.mjs`];
  const planted = new Map(CODE).set(dom, [panel]);
  assert.ok(circles(planted).some((circle) => circle.includes(panel)));
  assert.ok(folderCircles(planted).some((circle) => circle.includes(`${WEB}panel`)));
  assert.deepEqual(upward(planted), [[dom, panel]]);
});
