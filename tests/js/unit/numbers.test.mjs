import assert from "node:assert/strict";
import { test } from "node:test";
import { parseFaces, parseNumber } from "../../../server/recamara/web/kit/forms/numbers.mjs";

for (const [number, texts] of [
  [12.5, ["12.5", "12,5", " 12,50 ", "+12,5", "\u00a012,5\u202f", "１２，５"]],
  [-10, ["-10", "−10", "–10", "\u201110", "\u201210", "- 10", "-10,"]],
  [0.125, [",125", "0,125", "0.125"]],
  [0, ["0", "-0", "00"]],
  [1500, ["1500"]],
  [null, ["", "  "]],
]) {
  test(`${number} may be typed in ${texts.length} ways`, () => {
    for (const text of texts) assert.equal(parseNumber(text), number, text);
  });
}

for (const [code, texts] of Object.entries({
  ambiguous_number: ["1.500", "1,500", "-12.000"],
  not_a_number: ["diez", "12 m", "1 2", "1,2,3", "1.000,5", "1e3", "0x10", "Infinity", "-", "9".repeat(400)],
})) {
  test(`${code} names the field and what was typed`, () => {
    for (const value of texts) {
      assert.throws(() => parseNumber(value, { field: "distance" }), { code, field: "distance", value });
    }
  });
}

test("limits hold at their edges", () => {
  const limits = { whole: true, min: 1, max: 9 };
  assert.deepEqual([parseNumber("1", limits), parseNumber("9,0", limits)], [1, 9]);
  assert.throws(() => parseNumber("0", limits), { code: "too_low", value: "1" });
  assert.throws(() => parseNumber("10", limits), { code: "too_high", value: "9" });
  assert.throws(() => parseNumber("2,5", limits), { code: "not_whole", value: "2,5" });
});

test("faces may be parted by anything that people use", () => {
  for (const text of ["8 10 3", "8,10,3", " 8, 10; 3 ", "8-10-3", "8+10+3", "8/10/3"]) {
    assert.deepEqual(parseFaces(text, [10, 10, 10]), [8, 10, 3], text);
  }
  assert.deepEqual(
    ["07", "00", "100", " "].map((text) => parseFaces(text, [100])),
    [[7], [0], [100], null],
  );
});

test("what cannot be faces is refused", () => {
  for (const value of ["-5", "101", "1d100", "4.5", "1 2 3 4", "ocho"]) {
    assert.throws(() => parseFaces(value, [100]), { code: "invalid", cause: "bad_faces", field: "roll", value });
  }
});
