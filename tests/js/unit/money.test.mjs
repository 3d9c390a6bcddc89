import assert from "node:assert/strict";
import { test } from "node:test";
import { moneyInBox, parseMoney } from "../../../server/recamara/web/kit/forms/money.mjs";

const HELD = 6000;

for (const [sum, texts] of [
  [5980, ["-20", "− 20", "-$20", "−20 $", "6000-20", "6.000 - 30 + 10", "5980", "=5980"]],
  [7500.5, ["+1.500,50", "+$1,500.5"]],
  [14200.5, ["$14,200.50", "14.200,50 $", "14\u00a0200,5 €", "14200,50"]],
  [13000, ["13.000 $", "$13,000", "13 000"]],
  [1234567, ["1.234.567", "1,234,567.00"]],
  [0.3, ["0.1+0.2", ",30"]],
  [-20, ["=-20", "= −$20", "-6020"]],
  [null, ["", " $ "]],
]) {
  test(`with ${HELD} held, ${sum} may be typed in ${texts.length} ways`, () => {
    for (const text of texts) assert.equal(parseMoney(text, HELD), sum, text);
  });
}

test("what is no sum is refused, and so is one beyond the limits", () => {
  for (const text of ["lots", "-", "=", "20-", "--5", "1,23,456", "1.234.56", "12 34", "1e3"]) {
    assert.throws(() => parseMoney(text, HELD), { code: "not_a_number" }, text);
  }
  assert.throws(() => parseMoney("+1", HELD, { max: HELD }), { code: "too_high" });
  assert.throws(() => parseMoney("-6001", HELD, { min: 0 }), { code: "too_low" });
});

test("a box that is left alone reads as the sum that was put in it", () => {
  for (const sum of [0, 6000, -300, 1.125, -1500.5, null]) assert.equal(parseMoney(moneyInBox(sum), HELD), sum);
});
