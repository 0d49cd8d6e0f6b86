// Numbers as people read them. The exact value travels beside the text, in `data-value`.

/** @typedef {import("./types.js").Metric} Metric */

/** @type {[number, string][]} */
const TIME_UNITS = [
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
];

/** @type {[number, string][]} */
const BYTE_UNITS = [
  [1e12, "TB"],
  [1e9, "GB"],
  [1e6, "MB"],
  [1e3, "kB"],
];

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * Three significant digits, or all those before the point.
 *
 * @param {number} size Not negative.
 */
function digits(size) {
  if (size >= 1e13 || size < 1e-3) return size.toExponential(2);
  return size >= 999.5 ? WHOLE.format(size) : size.toPrecision(3);
}

/**
 * @param {number} size Not negative.
 * @param {string} unit
 */
function withUnit(size, unit) {
  if (size === 0) return "0";
  const scales = unit === "sec" ? TIME_UNITS : unit === "bytes" ? BYTE_UNITS : [];
  // What rounds up to 1,000 belongs to the next unit.
  const scale = scales.find(([factor]) => size >= factor * 0.9995);
  if (scale) return `${digits(size / scale[0])} ${scale[1]}`;
  const text = Number.isInteger(size) && size < 1e13 ? WHOLE.format(size) : digits(size);
  if (unit === "sec") return `${text} s`;
  if (unit === "bytes") return `${text} B`;
  return ["", "occ", "#"].includes(unit) ? text : `${text} ${unit}`;
}

/**
 * @param {number} value
 * @param {boolean} signed
 */
function sign(value, signed) {
  if (value < 0) return "−";
  return signed && value > 0 ? "+" : "";
}

/**
 * A value with its unit, or a dash if there is none.
 *
 * @param {number} value
 * @param {Pick<Metric, "unit"> & {signed?: boolean}} metric
 * @returns {string}
 */
export function formatValue(value, metric) {
  if (!Number.isFinite(value)) return "–";
  return sign(value, metric.signed ?? false) + withUnit(Math.abs(value), metric.unit);
}

/**
 * @param {number} fraction
 * @param {boolean} [signed] Whether to show a plus.
 * @returns {string}
 */
export function formatPercent(fraction, signed = false) {
  if (!Number.isFinite(fraction)) return "–";
  if (fraction === 0) return "0%";
  const size = Math.abs(fraction) * 100;
  if (size < 0.05) return fraction < 0 ? "−0.0%" : "<0.1%";
  return `${sign(fraction, signed)}${size >= 999.95 ? WHOLE.format(size) : size.toFixed(1)}%`;
}
