// Typos are planted in the real source, in memory, and tsc must point at each of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { ROOT } from "./support/words.mjs";

const HARM = "screens/fight/harm.mjs";
const FOLDER = "screens/casebook/folder-view.mjs";

/** Each has a file, the text that is right, and the same with the typo. */
const TYPOS = {
  "a draft's field": [HARM, 'draft.required("damage")', 'draft.required("damgae")'],
  "a draft's field, read as another kind": [HARM, 'draft.flag("unnoticed")', 'draft.flag("resist")'],
  "a limit's path": [HARM, '"harm.modifier"', '"harm.modifer"'],
  "a limit that the field does not have": [HARM, '"harm.characters"', '"harm.resist"'],
  "a command's field": [HARM, "resisted_damage: draft", "resisted_damge: draft"],
  "a command that a sender builds": [
    FOLDER,
    '() => ({ type: "reopen_case", case: id })',
    '() => ({ type: "reopen_case", case: id, froce: true })',
  ],
  "a command that a button reads": [
    "screens/casebook/findings.mjs",
    "() => ({ clue: id })",
    "() => ({ clue: id, froce: true })",
  ],
  "a handler's name": [FOLDER, "=== page, onclick }", "=== page, onclik: onclick }"],
  "a property of an event's element": [FOLDER, "currentTarget.value", "currentTarget.valeu"],
  "an attribute": ["kit/forms/form-state.mjs", "{ value: each }", "{ valeu: each }"],
};

const path = (name) => fileURLToPath(new URL(name, ROOT)).replaceAll("\\", "/");
const source = (file) => path(`server/recamara/web/${file}`);

const planted = new Map();
for (const [file, right, wrong] of Object.values(TYPOS)) {
  const text = planted.get(source(file)) ?? ts.sys.readFile(source(file));
  assert.equal(text.split(right).length, 2, `${file} should have ${right} once`);
  planted.set(source(file), text.replace(right, wrong));
}

const config = ts.readConfigFile(path("tests/js/tsconfig.base.json"), ts.sys.readFile).config;
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, path("tests/js"));
const host = ts.createCompilerHost(options);
host.readFile = (name) => planted.get(name) ?? ts.sys.readFile(name);
const program = ts.createProgram([path("tests/js/generated/wire.d.ts"), ...planted.keys()], options, host);

for (const [name, [file, , wrong]] of Object.entries(TYPOS)) {
  test(`tsc catches a typo in ${name}`, () => {
    const at = planted.get(source(file)).indexOf(wrong);
    const errors = program.getSemanticDiagnostics(program.getSourceFile(source(file)));
    assert.ok(errors.some(({ start }) => start >= at && start < at + wrong.length));
  });
}
