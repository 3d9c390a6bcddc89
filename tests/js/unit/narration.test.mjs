import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../../server/recamara/web/kit/client/refusal.mjs";
import { clockText, duration, language, percent, refusalText } from "../../../server/recamara/web/kit/i18n.mjs";
import { entryText } from "../../../server/recamara/web/screens/cards/cards.mjs";
import { modifierText } from "../../../server/recamara/web/screens/cards/narration.mjs";
import { LANGUAGES, rulebooks, schema, speak } from "./support/words.mjs";

const DEFS = schema();
const { hardboiled } = rulebooks();
const TEXTS = { code: "not_your_turn", field: "max_hp" };

/** Values that a schema allows: one for each choice that it offers. */
function samples(shape, name) {
  if (shape.$ref) return samples(DEFS[shape.$ref.split("/").pop()]);
  if (shape.anyOf) return shape.anyOf.flatMap((each) => samples(each, name));
  if (shape.enum) return shape.enum;
  if (shape.type === "array") return samples(shape.items, name).map((item) => [item]);
  if (!shape.properties) {
    const text = [TEXTS[name] ?? "sam"];
    return { string: text, integer: [0, 7], number: [2.5], boolean: [false, true], null: [null], object: [{}] }[
      shape.type
    ];
  }
  const choices = Object.entries(shape.properties).map(([field, each]) => [field, samples(each, field)]);
  const firsts = choices.map(([field, [first]]) => [field, first]);
  const bare = Object.fromEntries(firsts.filter(([field]) => shape.required.includes(field)));
  const bases = [bare, Object.fromEntries(firsts)];
  return bases.flatMap((base) =>
    choices.flatMap(([field, values]) => values.map((each) => ({ ...base, [field]: each }))),
  );
}

const told = (events, more) =>
  entryText({ seq: 1, events, names: { sam: "Sam", wilmer: "Wilmer" }, ...more }, { rulebook: hardboiled });

for (const tag of LANGUAGES) {
  test(`every event that the schema allows is a whole sentence in ${tag}`, async (t) => {
    await speak(t, tag);
    const events = samples(DEFS.AnyEvent);
    assert.equal(new Set(events.map(({ type }) => type)).size, DEFS.AnyEvent.anyOf.length);
    for (const event of events) {
      const [text, source] = [told([event]), JSON.stringify(event)];
      assert.match(text, /\p{L}{3}/u, source);
      assert.doesNotMatch(text, /undefined|null|NaN|object|false|true|[{}_]|[a-z]\.[a-z]/, source);
    }
  });
}

test("what a newer server adds is passed over, or shown as it comes", async (t) => {
  await speak(t, "en");
  const events = [
    { type: "eclipse" },
    { type: "constructor" },
    { type: "condition_changed", character: "sam", condition: "cursed" },
    { type: "acted", character: "sam", action: "whistle", mood: "merry" },
  ];
  assert.equal(told(events), "Sam: whistle");
  assert.equal(modifierText({ reason: "fog", value: -10 }), "fog −10");
  assert.equal(refusalText(new Refusal("too_foggy", { message: "It is too foggy." })), "It is too foggy.");
});

test("a shot reads as it would be told", async (t) => {
  await speak(t, "es-MX");
  const modifiers = [
    { reason: "range_double", value: -10 },
    { reason: "burst_short", value: 10 },
    { reason: "cover_some", value: -10 },
  ];
  const roll = {
    purpose: "shot",
    faces: [47],
    success: true,
    grade: "critical",
    supplied: true,
    target: 50,
    modifiers,
  };
  const events = [
    { type: "shot", character: "sam", weapon_name: "Colt", target: "wilmer", distance: 18.5 },
    { type: "rolled", character: "sam", trait: "Disparar", ...roll },
    { type: "wounded", character: "lurker", amount: 4 },
  ];
  assert.equal(language(), "es");
  assert.deepEqual(told(events).split("\n"), [
    "Sam dispara a Wilmer (Colt; 18,5 m)",
    "Sam · Disparar (47: Crítico; Necesita 50 o menos; Doble del alcance −10; Ráfaga corta +10; Algo de cobertura −10) [Dados físicos]",
    "Alguien sufre 4 de daño",
  ]);
});

test("a name is never read as a placeholder", async (t) => {
  await speak(t, "en");
  const names = { sam: "{target} $&", wilmer: "{character}" };
  assert.equal(
    told([{ type: "aimed", character: "sam", target: "wilmer" }], { names }),
    "{target} $& aims at {character}",
  );
});

test("a refusal names the field, the cause and what was typed", async (t) => {
  await speak(t, "es");
  const formula = new Refusal("invalid", { field: "character.weapons[2].damage", cause: "bad_formula", value: "2x" });
  assert.match(refusalText(formula), /^Daño: No es una fórmula.*«2x»/);
  const rulebook = { traits: { dodge: { en: "Dodge", es: "Esquivar" } } };
  assert.equal(
    refusalText(new Refusal("unknown_trait", { value: "dodge" }), { rulebook }),
    "La ficha no tiene «Esquivar».",
  );
});

test("times and chances are written the language's way", async (t) => {
  await speak(t, "es");
  assert.deepEqual([0, 1, 60, 1_501, 2_880].map(duration), ["0 min", "1 min", "1 h", "1 día 1 h 1 min", "2 días"]);
  assert.deepEqual([clockText(0), clockText(1_505)], ["Día 1, 00:00", "Día 2, 01:05"]);
  assert.equal(percent(0.215), "21,5\u00a0%");
  const nearTheEnds = [0, 0.00001, 0.99999, 1].map((chance) => percent(chance).split("\u00a0")[0]);
  assert.deepEqual(nearTheEnds, ["0", "0,1", "99,9", "100"]);
});
