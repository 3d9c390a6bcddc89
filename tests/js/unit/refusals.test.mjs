import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../../server/recamara/web/kit/client/refusal.mjs";
import { refusalText } from "../../../server/recamara/web/kit/i18n.mjs";
import { rulebooks, speak } from "./support/words.mjs";

const table = { rulebook: rulebooks().hardboiled, state: { characters: { sam: { name: "Sam" } } } };

for (const [what, code, details, expected] of [
  ["who cannot act", "incapacitated", { character: "sam" }, "Sam: No está en condiciones de actuar."],
  [
    "the skill that is lacking",
    "unknown_trait",
    { character: "sam", value: "shooting" },
    "Sam: La ficha no tiene «Disparar».",
  ],
  [
    "the gun that is empty",
    "no_magazines",
    { character: "sam", value: "Colt" },
    "Sam: No quedan cargadores para Colt.",
  ],
  ["dice as they are typed", "invalid", { field: "roll", cause: "bad_faces", value: "[7, 8]" }, /un d100 .*«7 8»/],
  [
    "no game by its id",
    "invalid",
    { cause: "wrong_game", value: "hardboiled" },
    "Es de un juego distinto al de esta mesa.",
  ],
  ["an optional rule", "invalid", { cause: "extra_off", value: "bursts" }, /«Ráfagas»/],
  [
    "nothing of the server's English",
    "invalid",
    { field: "minutes", message: "Expected `int` >= 1" },
    "Minutos: El servidor no lo acepta.",
  ],
]) {
  test(`a refusal in Spanish names ${what}`, async (t) => {
    await speak(t, "es");
    const text = refusalText(new Refusal(code, details), table);
    (typeof expected === "string" ? assert.equal : assert.match)(text, expected);
  });
}
