import assert from "node:assert/strict";
import { test } from "node:test";
import { cardRulebook, entrySummary, entryText } from "../../../server/recamara/web/screens/cards/cards.mjs";
import { NARRATORS } from "../../../server/recamara/web/screens/cards/narration.mjs";
import { rulebooks, speak } from "./support/words.mjs";

const { hardboiled, sombra } = rulebooks();
const entryOf = (...events) => ({ seq: 1, events, names: { sam: "Sam", wilmer: "Wilmer" } });
const told = (event, rulebook = hardboiled) => entryText(entryOf(event), { rulebook });

const BURST = { type: "wounded", character: "wilmer", amount: 74, dice: [{ sides: 10, faces: [8, 4] }] };
const SHOT = [
  { type: "shot", character: "sam", weapon_name: "Colt", target: "wilmer", band: "double" },
  {
    ...{ type: "rolled", character: "sam", trait: "shooting", purpose: "shot", faces: [47], success: true },
    ...{ grade: "normal", modifiers: [{ reason: "cover_some", value: -10 }] },
  },
];
const NEW_DAMAGE = {
  type: "character_saved",
  character: "sam",
  changes: [{ field: "weapons", key: "a1", part: "damage", name: "Fusil", before: "high", after: "high+shadow" }],
};

test("the numbers of a hit add up, whether or not the reader is told its parts", async (t) => {
  await speak(t, "en");
  const parts = [
    { reason: "weapon", value: 2 },
    { reason: "burst_full", value: 60 },
  ];
  assert.match(told({ ...BURST, parts }), /74 damage \(2d10: 8, 4; Weapon \+2; Full burst \+60\)/);
  assert.match(told(BURST), /74 damage \(2d10: 8, 4; Added to the dice \+62\)/);
  assert.match(told({ ...BURST, amount: 12 }), /12 damage \(2d10: 8, 4\)/);
});

test("healing that heals nothing says so", async (t) => {
  await speak(t, "en");
  assert.equal(told({ type: "hp_adjusted", character: "sam", amount: 0, hp: 12 }), "Sam's hit points do not change");
});

test("first aid that came in time is not called medical treatment", async (t) => {
  await speak(t, "en");
  assert.equal(told({ type: "treated", character: "sam", peril: "no_first_aid" }), "First aid reaches Sam in time");
  assert.equal(told({ type: "treated", character: "sam" }), "Sam gets medical treatment");
});

test("a roll that is asked for gives its reason", async (t) => {
  await speak(t, "en");
  const asked = { type: "prompted", character: "sam", kind: "roll", trait: "luck", text: "The ice is thin." };
  assert.match(told(asked), /“The ice is thin.”/);
});

test("only an attacker who is seen can be called unarmed", async (t) => {
  await speak(t, "en");
  assert.equal(told({ type: "strike_declared", target: "sam" }), "Someone attacks Sam");
  assert.equal(told({ type: "strike_declared", character: "wilmer", target: "sam" }), "Wilmer attacks Sam (Unarmed)");
});

test("formulas and Foundry's own fields are told in Spanish", async (t) => {
  await speak(t, "es");
  assert.match(told(NEW_DAMAGE, sombra), /Fusil · Daño: dado mayor → dado mayor\+dado sombra/);
  const left_out = ["profession", "homeTown"].map((name) => ({ name, reason: "no_place" }));
  assert.doesNotMatch(
    told({ type: "actor_imported", character: "sam", left_out, needs_trait: [] }),
    /profession|homeTown/,
  );
});

test("a card reads the same from its own part of the rulebook, which is a small one", async (t) => {
  const clue = { type: "clue_found", character: "sam", place: "", text: "Ash", talent: "Química" };
  for (const language of ["es", "en"]) {
    await speak(t, language);
    for (const [rulebook, entry] of [
      [hardboiled, entryOf(...SHOT, clue)],
      [sombra, entryOf(NEW_DAMAGE)],
    ]) {
      const part = JSON.parse(JSON.stringify(cardRulebook(entry, rulebook)));
      assert.equal(entryText(entry, { rulebook: part }), entryText(entry, { rulebook }));
      assert.ok(Object.keys(part.words.es).length < Object.keys(rulebook.words.es).length / 4);
    }
  }
});

test("a card that was stored with nothing but traits is still told", async (t) => {
  await speak(t, "en");
  const text = entryText(entryOf(...SHOT), { rulebook: { traits: hardboiled.traits } });
  assert.match(text, /Sam · Shooting \(47: Success; cover some −10\)/);
});

test("an entry is summed up by what was done, and not by what led up to it", async (t) => {
  await speak(t, "en");
  const reloaded = { type: "reloaded", character: "sam", weapon_name: "Colt" };
  assert.equal(entrySummary(entryOf(reloaded, ...SHOT)), "Sam shoots at Wilmer");
});

test("a hit that armour has stopped is no damage, and has no figure", async (t) => {
  await speak(t, "en");
  const stopped = { type: "wounded", character: "wilmer", amount: 0 };
  assert.equal(NARRATORS.wounded(stopped, { rulebook: sombra }).figure, undefined);
  assert.equal(told(stopped), "Wilmer takes no damage");
});

test("someone who does something to themselves is named once", async (t) => {
  const aid = [{}, { saved: true }, { healed: 2 }, { stanched: true }].map((how) => ({ type: "aided", ...how }));
  for (const language of ["es", "en"]) {
    await speak(t, language);
    for (const event of [...aid, { type: "shot" }, { type: "aimed" }]) {
      const said = told({ kind: "first_aid", character: "sam", target: "sam", ...event });
      assert.equal(said.match(/Sam/g).length, 1, said);
    }
  }
});
