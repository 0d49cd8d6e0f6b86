import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPercent, formatValue } from "../../main/js/format.js";
import { assertReadsAs } from "./support/numbers.js";

test("a value of any size reads as itself, to the digits shown", () => {
  for (const unit of ["sec", "bytes", "occ"]) {
    for (let exponent = -12; exponent <= 16; exponent++) {
      for (const digits of [1, 1.2345, 9.994, 9.9951, 9.99999, -4.567]) {
        const value = digits * 10 ** exponent;
        assertReadsAs(formatValue(value, { unit }), value);
      }
    }
  }
});

test("a share reads as itself, and a tiny one is not called zero", () => {
  for (const fraction of [0, 1e-6, 0.00051, 0.12345, 0.99996, 1, 25.5, -0.3]) {
    assertReadsAs(formatPercent(fraction), fraction);
  }
  assert.notEqual(formatPercent(1e-6), formatPercent(0));
});

test("a missing value shows no digits", () => {
  assert.doesNotMatch(formatValue(NaN, { unit: "sec" }) + formatPercent(NaN), /\d|NaN/);
});
