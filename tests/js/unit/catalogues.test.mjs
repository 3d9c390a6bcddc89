import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { HOLE, readSources } from "./support/sources.mjs";
import { catalogue, LANGUAGES, schema, vocabulary } from "./support/words.mjs";

const SHARED = ["kit", "screens", "panel"].map((layer) => readSources(`server/recamara/web/${layer}`));
const FOUNDRY = readSources("foundry-module");
const DASHBOARD = readSources("server/recamara/web/dashboard");
const VOCABULARY = vocabulary();
const SERVER_WORDS = new Set([
  ...Object.values(VOCABULARY).flat(),
  ...JSON.stringify(schema()).match(/(?<=")\w+(?=")/g),
]);

// `readers` has the functions that take a key, each with the prefix that it adds.
const PAIRS = [
  {
    path: "server/recamara/web/lang/*.json",
    root: "",
    sources: [...SHARED, FOUNDRY, DASHBOARD],
    readers: { t: "", rich: "", Refusal: "error." },
  },
  {
    path: "foundry-module/lang/foundry-*.json",
    root: "RECAMARA.",
    sources: [FOUNDRY],
    readers: { say: "", Problem: "" },
  },
  { path: "server/recamara/web/dashboard/lang/*.json", root: "dashboard.", sources: [DASHBOARD], readers: { say: "" } },
];

const placeholders = (message) => [...new Set(message.match(/(?<=\{)\w+(?=\})/g))].sort();
const withoutPlural = (key) => key.replace(/\.(one|other)$/, "");
const pattern = (text) => new RegExp(`^${text.replace(/[^\w*]/g, "\\$&").replaceAll(HOLE, "([\\w.-]+?)")}$`);

for (const { path, root, sources, readers } of PAIRS) {
  describe(path, () => {
    const [english, spanish] = LANGUAGES.map((language) => catalogue(path.replace("*", language)));
    const calls = sources.flatMap(({ calls }) => calls);
    const lookups = calls
      .filter(({ callee }) => Object.hasOwn(readers, callee))
      .map((call) => ({ ...call, key: root + readers[call.callee] + call.text }))
      // The dashboard's `say` is `t` with a prefix.
      .filter(({ key }) => key !== `dashboard.${HOLE}`);
    const keysFor = (key) => [...english.keys()].filter((each) => pattern(key).test(withoutPlural(each)));

    test("both languages have the same keys and placeholders, and no blank", () => {
      const shape = (messages) => Object.fromEntries([...messages].map(([key, text]) => [key, placeholders(text)]));
      assert.deepEqual(shape(spanish), shape(english));
      assert.deepEqual(
        [...english, ...spanish].filter(([, text]) => !text.trim()),
        [],
      );
    });

    test("Spanish questions and exclamations are opened as well as closed", () => {
      const count = (text, mark) => text.split(mark).length;
      const lopsided = (text) => ["¿?", "¡!", "«»"].some(([open, close]) => count(text, open) !== count(text, close));
      assert.deepEqual([...spanish.values()].filter(lopsided), []);
    });

    test("no key that the source asks for is missing", () => {
      assert.ok(lookups.length > 20);
      const missing = lookups.filter(({ key }) => keysFor(key).length === 0);
      assert.deepEqual(
        missing.map(({ file, key }) => `${file}: ${key}`),
        [],
      );
    });

    test("every placeholder is given a value", () => {
      const plain = lookups.filter(({ callee, key, params }) => params && callee !== "Refusal" && !key.includes(HOLE));
      const unfilled = plain.flatMap(({ file, key, params }) =>
        keysFor(key)
          .flatMap((each) => placeholders(english.get(each)))
          .filter((name) => !params.includes(name))
          .map((name) => `${file}: ${key} {${name}}`),
      );
      assert.deepEqual(unfilled, []);
    });

    test("no key is unused", () => {
      const groups = calls.filter(({ callee }) => callee === "term").map(({ text }) => `${text}.${HOLE}`);
      const strings = [...sources.flatMap(({ strings }) => [...strings]), ...groups];
      // A template reaches a key only if the source or the server has the words for its holes.
      const templates = strings.filter((text) => /^[\w.*-]+$/.test(text) && /\w/.test(text) && text !== root + HOLE);
      const patterns = templates.map(pattern);
      const known = (word) => SERVER_WORDS.has(word) || sources.some(({ words }) => words.has(word));
      const filled = (hole) => known(hole) || hole.split(".").every(known);
      const reached = (key) => patterns.some((each) => key.match(each)?.slice(1).every(filled));
      // A key outside the root adds to a group of the shared catalogue, whose code looks it up by its last word.
      const forms = (key) => (key.startsWith(root) ? [key, key.slice(root.length)] : [key.split(".").at(-1)]);
      assert.deepEqual(
        [...english.keys()].filter((key) => !forms(withoutPlural(key)).some(reached)),
        [],
      );
    });
  });
}

for (const language of LANGUAGES) {
  test(`every code, cause, modifier, action, prompt and setting has words in ${language}`, () => {
    const messages = catalogue(`server/recamara/web/lang/${language}.json`);
    for (const [group, values] of Object.entries(VOCABULARY)) {
      assert.ok(values.length > 0, group);
      assert.deepEqual(
        values.map((value) => `${group}.${value}`).filter((key) => !messages.has(key)),
        [],
      );
    }
  });
}
