import assert from "node:assert/strict";
import { test } from "node:test";
import { FIELDS, LAYOUT } from "../../../server/recamara/web/screens/sheet/fields.mjs";
import { schema } from "./support/words.mjs";

test("every field that a person can change on a sheet has one place in the editor", () => {
  const typed = Object.keys(schema().SheetChanges.properties).filter((name) => name !== "actor_uuid");
  assert.deepEqual(Object.keys(FIELDS).sort(), typed.sort());
  assert.deepEqual(LAYOUT.flat().sort(), typed);
});
