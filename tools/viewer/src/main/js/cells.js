// Merging values as their kind demands: sums add, minima and maxima compare, tuples do both.

/** @typedef {import("./types.js").Metric["kind"]} Kind */

/** @param {Kind} kind */
export function adds(kind) {
  return kind === "integer" || kind === "real";
}

/**
 * @param {number} a
 * @param {number} b
 * @param {(a: number, b: number) => number} pick
 */
function extreme(a, b, pick) {
  if (Number.isNaN(a)) return b;
  return Number.isNaN(b) ? a : pick(a, b);
}

/** A row of cells of one kind, laid out as a Source delivers them. */
export class Cells {
  /**
   * @param {Kind} kind
   * @param {Float64Array} data
   */
  constructor(kind, data) {
    this.kind = kind;
    this.data = data;
    this.width = kind === "tuple" ? 5 : 1;
    this.length = data.length / this.width;
  }

  /**
   * Cells that change nothing when merged.
   *
   * @param {Kind} kind
   * @param {number} length
   */
  static neutral(kind, length) {
    if (kind === "tuple") return new Cells(kind, new Float64Array(5 * length));
    return new Cells(kind, new Float64Array(length).fill(adds(kind) ? 0 : NaN));
  }

  copy() {
    return new Cells(this.kind, this.data.slice());
  }

  /**
   * @param {number} index The cell to change.
   * @param {Cells} other
   * @param {number} otherIndex
   */
  merge(index, other, otherIndex) {
    const to = this.data;
    const from = other.data;
    const t = index * this.width;
    const f = otherIndex * this.width;
    if (this.kind === "minimum") to[t] = extreme(to[t], from[f], Math.min);
    else if (this.kind === "maximum") to[t] = extreme(to[t], from[f], Math.max);
    else if (this.kind !== "tuple") to[t] += from[f];
    else if (from[f] > 0) {
      to[t + 1] = to[t] > 0 ? Math.min(to[t + 1], from[f + 1]) : from[f + 1];
      to[t + 2] = to[t] > 0 ? Math.max(to[t + 2], from[f + 2]) : from[f + 2];
      to[t] += from[f];
      to[t + 3] += from[f + 3];
      to[t + 4] += from[f + 4];
    }
  }

  /**
   * One cell that merges these.
   *
   * @param {number[]} [indices] All by default.
   */
  merged(indices) {
    const result = Cells.neutral(this.kind, 1);
    const count = indices?.length ?? this.length;
    for (let at = 0; at < count; at++) result.merge(0, this, indices ? indices[at] : at);
    return result;
  }

  /** A cell as one number, which for a tuple is its mean. */
  value(index = 0) {
    if (this.kind !== "tuple") return this.data[index];
    return this.data[5 * index + 3] / this.data[5 * index];
  }

  values() {
    if (this.kind !== "tuple") return this.data;
    return Float64Array.from({ length: this.length }, (_, index) => this.value(index));
  }

  /** The first tuple's standard deviation, minimum and maximum. */
  spread() {
    const [count, minimum, maximum, sum, squares] = this.data;
    if (!(count > 0)) return [NaN, NaN, NaN];
    const variance = minimum === maximum ? 0 : squares / count - (sum / count) ** 2;
    return [Math.sqrt(Math.max(0, variance)), minimum, maximum];
  }
}

/** The relative error that sums of doubles may have gathered. */
const ROUNDING = 1e-12;

/**
 * Merges rows cell by cell, and takes others away.
 *
 * @param {Cells[]} plus At least one.
 * @param {Cells[]} minus Only of kinds that add.
 */
export function combine(plus, minus) {
  if (plus.length === 1 && minus.length === 0) return plus[0];
  const result = plus[0].copy();
  for (let index = 0; index < result.length; index++) {
    for (let row = 1; row < plus.length; row++) result.merge(index, plus[row], index);
    if (minus.length === 0) continue;
    const whole = result.data[index];
    const rest = minus.reduce((left, row) => left - row.data[index], whole);
    result.data[index] = Math.abs(rest) < Math.abs(whole) * ROUNDING ? 0 : rest;
  }
  return result;
}

/**
 * The greatest size among the values that are numbers, or 0.
 *
 * @param {Iterable<number>} values
 */
export function largest(values) {
  let result = 0;
  for (const value of values) if (Math.abs(value) > result) result = Math.abs(value);
  return result;
}
