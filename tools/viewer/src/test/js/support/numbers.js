// Reads numbers as a person would, without the viewer's own code.

import assert from "node:assert/strict";

const factors = { ms: 1e-3, µs: 1e-6, ns: 1e-9, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, "%": 0.01 };
const shown = /^(<|−|\+)?([\d,]+)(?:\.(\d+))?(?:e([+-]\d+))? ?(.*)$/;

/** Asserts that the text, with its unit, is the value rounded to the digits that it has. */
export function assertReadsAs(text, value) {
  const message = `"${text}" should stand for ${value}`;
  if (!Number.isFinite(value)) return assert.equal(text, "–", message);
  const [, sign, whole, fraction = "", exponent = 0, unit] =
    shown.exec(text) ?? assert.fail(message);
  const scale = (factors[unit] ?? 1) * 10 ** Number(exponent);
  const size = Number(`${whole.replaceAll(",", "")}.${fraction}`) * scale;
  if (sign === "<") return assert.ok(value > 0 && value < size, message);
  const halfDigit = whole === "0" && !fraction ? 0 : 0.500001 * 10 ** -fraction.length * scale;
  assert.ok(Math.abs((sign === "−" ? -size : size) - value) <= halfDigit, message);
}
