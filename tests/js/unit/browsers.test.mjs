// A player's phone may be old: all of `web` is held to what Safari has on iOS 16.0, going by MDN's data.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { featuresOfScript, featuresOfStyles, isTooNew, since } from "./support/features.mjs";
import { ROOT } from "./support/words.mjs";

const WEB = fileURLToPath(new URL("server/recamara/web/", ROOT)).replaceAll("\\", "/");

/** `dashboard/old-browsers.js` fills these in. */
const FILLED_IN = ["javascript.builtins.Map.groupBy", "api.Element.checkVisibility"];

/** A page only looks a little different without these. */
const COSMETIC = [
  "css.at-rules.page",
  "css.properties.break-after.avoid",
  "css.properties.contain-intrinsic-block-size",
  "css.properties.content-visibility",
  "css.properties.cursor",
  "css.properties.field-sizing",
  "css.properties.forced-color-adjust",
  "css.properties.resize",
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
];

/** These are for the files named, each of which works without them. */
const OPTIONAL = {
  "api.DecompressionStream": ["zip.mjs"],
  "api.Navigator.userActivation": ["click.mjs"],
  "api.UserActivation.isActive": ["click.mjs"],
  "api.HTMLElement.popover": ["click.mjs", "toasts.mjs"],
  "html.global_attributes.popover": ["click.mjs", "toasts.mjs"],
  "api.HTMLElement.showPopover": ["click.mjs", "toasts.mjs", "old-browsers.js"],
  "api.HTMLElement.hidePopover": ["toasts.mjs", "old-browsers.js"],
};

const FILES = readdirSync(WEB, { recursive: true }).map((name) => name.replaceAll("\\", "/"));
const SCRIPTS = FILES.filter((name) => /\.m?js$/.test(name));
const STYLES = FILES.filter((name) => name.endsWith(".css"));

const PLANTED_SCRIPT = {
  "Object.groupBy([], String)": "javascript.builtins.Object.groupBy",
  "new Set([1]).union(new Set())": "javascript.builtins.Set.union",
  "new Map().values().toArray()": "javascript.builtins.Iterator.toArray",
  "const { withResolvers } = Promise": "javascript.builtins.Promise.withResolvers",
  "URL.canParse('')": "api.URL.canParse_static",
  "new OffscreenCanvas(1, 1)": "api.OffscreenCanvas",
  "Array.fromAsync([])": "javascript.builtins.Array.fromAsync",
  "(untyped) => untyped.togglePopover()": "api.HTMLElement.togglePopover",
  "/(?<!a)b/": "javascript.regular_expressions.lookbehind_assertion",
  "/a/v": "javascript.builtins.RegExp.unicodeSets",
  "class Early { static {} }": "javascript.classes.static.initialization_blocks",
  "h('details', { name: 'menus' })": "html.elements.details.name",
};

const PLANTED_STYLES = {
  "a { & b { top: 0 } }": "css.selectors.nesting",
  "a { @media print { top: 0 } }": "css.selectors.nesting",
  "a { --ink: light-dark(red, blue) }": "css.types.color.light-dark",
  "a { color: color-mix(in srgb, red, blue) }": "css.types.color.color-mix",
  "a { color: rgb(from red r g b) }": "css.types.color.rgb.relative_syntax",
  "a { height: 2lh }": "css.types.length.lh",
  "a { backdrop-filter: blur(1px) }": "css.properties.backdrop-filter",
  "a:user-invalid { top: 0 }": "css.selectors.user-invalid",
  "@media (width < 9em) { a { top: 0 } }": "css.at-rules.media.range_syntax",
  "@starting-style { a { top: 0 } }": "css.at-rules.starting-style",
};

function programOf(planted) {
  const config = fileURLToPath(new URL("../tsconfig.json", import.meta.url));
  const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(config, {}, ts.sys);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === "planted.mjs" ? planted : ts.sys.readFile(path));
  return ts.createProgram([...fileNames, "planted.mjs"], options, host);
}

const program = programOf(Object.keys(PLANTED_SCRIPT).join(";\n"));
const tooNew = (uses) => uses.filter(({ feature }) => isTooNew(feature));
const inScript = (path) => tooNew(featuresOfScript(program.getSourceFile(path), program));
const inStyles = (text) => tooNew(featuresOfStyles(text));

const USED = [
  ...SCRIPTS.flatMap((file) => inScript(WEB + file).map((use) => ({ file, ...use }))),
  ...STYLES.flatMap((file) => inStyles(readFileSync(WEB + file, "utf8")).map((use) => ({ file, ...use }))),
];

const isPartOf = (feature, whole) => `${feature}.`.startsWith(`${whole}.`);
const isSpared = ({ file, feature }) =>
  [...FILLED_IN, ...COSMETIC].some((spared) => isPartOf(feature, spared)) ||
  OPTIONAL[feature]?.includes(file.split("/").at(-1));

test("scripts and stylesheets use nothing that iOS 16 lacks", () => {
  const lines = USED.filter((use) => !isSpared(use)).map(
    ({ file, line, feature }) => `${file}:${line} ${feature} needs iOS ${since(feature)}`,
  );
  assert.deepEqual(lines, []);
});

test("nothing is spared that is no longer used", () => {
  const unused = [...FILLED_IN, ...COSMETIC, ...Object.keys(OPTIONAL)].filter(
    (spared) => !USED.some(({ feature }) => isPartOf(feature, spared)),
  );
  assert.deepEqual(unused, []);
});

test("a newer feature is found, of each kind that a script can use", () => {
  const found = inScript("planted.mjs").map(({ line, feature }) => `${line} ${feature}`);
  const planted = Object.values(PLANTED_SCRIPT).map((feature, index) => `${index + 1} ${feature}`);
  assert.deepEqual(
    planted.filter((use) => !found.includes(use)),
    [],
  );
});

test("a newer feature is found, of each kind that a stylesheet can use", () => {
  for (const [text, feature] of Object.entries(PLANTED_STYLES)) {
    assert.ok(
      inStyles(text).some((use) => use.feature === feature),
      text,
    );
  }
});
