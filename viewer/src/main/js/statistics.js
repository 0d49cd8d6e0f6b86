/**
 * Interpolates between neighbours, as R and NumPy do.
 *
 * @param {ArrayLike<number>} sorted
 * @param {number} fraction
 */
export function quantile(sorted, fraction) {
  const position = (sorted.length - 1) * fraction;
  const low = sorted[Math.floor(position)];
  return low + (sorted[Math.ceil(position)] - low) * (position % 1);
}

/** @param {number[]} values NaN if there are none. */
export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/**
 * The deviation is that of the whole population.
 *
 * @param {number[]} values At least one.
 */
export function summarise(values) {
  const sorted = Float64Array.from(values).sort();
  const average = mean(values);
  return {
    minimum: sorted[0],
    lower: quantile(sorted, 0.25),
    median: quantile(sorted, 0.5),
    upper: quantile(sorted, 0.75),
    maximum: sorted[sorted.length - 1],
    mean: average,
    deviation: Math.sqrt(mean(values.map((value) => (value - average) ** 2))),
  };
}

/**
 * @param {Float64Array} cells Five numbers each.
 * @param {number} index
 */
export function tupleAt(cells, index) {
  const [count, minimum, maximum, sum, squares] = cells.subarray(5 * index, 5 * index + 5);
  const average = sum / count;
  // Rounding can leave equal values a variance just off zero.
  const variance = minimum === maximum ? 0 : Math.max(0, squares / count - average ** 2);
  return { count, minimum, maximum, sum, mean: average, deviation: Math.sqrt(variance) };
}

/**
 * Round numbers that enclose a range.
 *
 * @param {number} low
 * @param {number} high
 */
export function axisTicks(low, high) {
  const span = high - low || Math.abs(high) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * ([1, 2, 5].find((factor) => span / (factor * power) <= 5) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/**
 * Maps the range of the ticks to pixels.
 *
 * @param {number[]} ticks
 * @param {number} from
 * @param {number} to
 */
export function axisScale(ticks, from, to) {
  const span = ticks[ticks.length - 1] - ticks[0] || 1;
  return (/** @type {number} */ value) => from + ((value - ticks[0]) / span) * (to - from);
}

const NOTABLE = 1.1;

/**
 * Splits the slowest point's excess over the medians into visits and time per visit.
 *
 * @param {{id: number, visits: number, time: number}[]} points At least one, all visited.
 */
export function explainSlowest(points) {
  const slowest = points.reduce((a, b) => (b.time > a.time ? b : a));
  const time = slowest.time / summarise(points.map((point) => point.time)).median;
  const visits = slowest.visits / summarise(points.map((point) => point.visits)).median;
  const pace = time / visits;
  let cause = visits > pace ? "more work" : "slower work";
  if (visits >= NOTABLE && pace >= NOTABLE) cause = "more and slower work";
  if (!(time >= NOTABLE)) cause = "even";
  return { id: slowest.id, time, visits, pace, cause };
}
