import assert from "node:assert/strict";
import { test } from "node:test";
import { merge } from "../../../server/recamara/web/kit/client/state.mjs";

const STATE = {
  game: "hardboiled",
  clock: 0,
  settings: { ammo: "narrative", player_dice: true },
  characters: { sam: { hp: 20, aiming_at: "wilmer" }, wilmer: { hp: 9 }, effie: { hp: 12 } },
  prompts: { p1: { kind: "roll" } },
  encounter: { round: 1 },
  clues: { ash: { shared: false }, key: { shared: false } },
};

/** Without the collections that are empty, which a merge always has. */
const plain = (state) =>
  JSON.parse(JSON.stringify(state, (key, value) => (key && JSON.stringify(value) === "{}" ? undefined : value)));

test("characters and prompts are replaced whole by id, and removed on null", () => {
  const changes = { characters: { sam: { hp: 15 }, wilmer: null }, prompts: { p1: null, p2: { kind: "help" } } };
  assert.deepEqual(plain(merge(STATE, changes)), {
    ...STATE,
    characters: { sam: { hp: 15 }, effie: { hp: 12 } },
    prompts: { p2: { kind: "help" } },
  });
});

test("any other key is replaced whole, null included", () => {
  const changes = { clock: 5, settings: { ammo: "off" }, encounter: null, clues: { key: { shared: true } } };
  assert.deepEqual(plain(merge(STATE, changes)), { ...STATE, ...changes });
});

test("the old state is left alone, and what has not changed is the same object", () => {
  const before = structuredClone(STATE);
  const merged = merge(STATE, { characters: { sam: null } });
  assert.deepEqual(STATE, before);
  assert.equal(merged.characters.effie, STATE.characters.effie);
});

test("an id is never mistaken for a part of JavaScript", () => {
  const merged = merge(STATE, JSON.parse('{"characters": {"__proto__": {"hp": 1}}}'));
  assert.deepEqual(Object.keys(merged.characters), ["sam", "wilmer", "effie", "__proto__"]);
  for (const part of ["characters", "prompts", "clues"]) assert.equal(merged[part].constructor, undefined);
});
