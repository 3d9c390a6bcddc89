import assert from "node:assert/strict";
import { test } from "node:test";
import { FormState } from "../../../server/recamara/web/kit/forms/form-state.mjs";
import { drawing } from "../../../server/recamara/web/kit/forms/form-values.mjs";

const CHANGES = {
  set: (draft) => draft.set("name", "Effie"),
  tick: (draft) => draft.tick("owners", "ana", true),
  forget: (draft) => draft.forget("name"),
  follow: (draft) => draft.follow("target", "wilmer", []),
  startFrom: (draft) => draft.startFrom({}),
  "set, in a row": (draft) => draft.row("weapons", "colt", 0).set("damage", "1d6"),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`drawing cannot change a draft by ${name}`, () => {
    const draft = new FormState(() => {}, { name: "Sam" });
    const before = draft.snapshot();
    assert.throws(() => drawing(() => change(draft)), /while it is drawn/);
    assert.deepEqual([draft.snapshot(), draft.text("name")], [before, "Sam"]);
    assert.doesNotThrow(() => change(draft));
  });
}

test("a row leaves no trace until it is typed in, and then is kept with what it began with", () => {
  const draft = new FormState(() => {});
  const colt = () => draft.row("weapons", "colt", 0, { name: "Colt" });
  assert.deepEqual([drawing(colt).text("name"), draft.snapshot().rows, draft.touched], ["Colt", {}, false]);

  colt().set("damage", "1d6");
  const reloaded = new FormState(() => {});
  reloaded.restore(JSON.parse(JSON.stringify(draft.snapshot())));
  const row = reloaded.row("weapons", "colt", 0);
  assert.deepEqual([row.text("name"), row.text("damage"), reloaded.touched], ["Colt", "1d6", true]);
});
