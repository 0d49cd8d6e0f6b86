/**
 * Interpolates between neighbours, as R and NumPy do.
 *
 * @param {number[]} sorted
 * @param {number} fraction
 * @param {number[]} [counts] How many times each value occurs.
 */
export function quantile(sorted, fraction, counts = sorted.map(() => 1)) {
  let passed = 0;
  const ends = counts.map((count) => (passed += count));
  /** @param {number} place */
  const at = (place) => sorted[ends.findIndex((end) => end > place)];
  const position = (passed - 1) * fraction;
  const low = at(Math.floor(position));
  return low + (at(Math.ceil(position)) - low) * (position % 1);
}

/**
 * @param {number[]} values NaN if there are none.
 * @param {number[]} [weights]
 */
export function mean(values, weights = values.map(() => 1)) {
  const total = values.reduce((sum, value, index) => sum + value * weights[index], 0);
  return total / weights.reduce((sum, weight) => sum + weight, 0);
}

/**
 * The deviation is that of the whole population.
 *
 * @param {number[]} values At least one.
 * @param {number[]} [weights] How many times each value counts: whole numbers from 1.
 */
export function summarise(values, weights = values.map(() => 1)) {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const sorted = order.map((index) => values[index]);
  const counts = order.map((index) => weights[index]);
  const average = mean(values, weights);
  return {
    minimum: sorted[0],
    lower: quantile(sorted, 0.25, counts),
    median: quantile(sorted, 0.5, counts),
    upper: quantile(sorted, 0.75, counts),
    maximum: sorted[sorted.length - 1],
    mean: average,
    deviation: Math.sqrt(
      mean(
        values.map((value) => (value - average) ** 2),
        weights,
      ),
    ),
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
 * @param {{id: number, visits: number, time: number, weight?: number, summed?: boolean}[]} points
 *   At least one, all visited. A sum of ranks is chosen only if there is nothing else.
 */
export function explainSlowest(points) {
  const single = points.filter((point) => !point.summed);
  const slowest = (single.length ? single : points).reduce((a, b) => (b.time > a.time ? b : a));
  const weights = points.map((point) => point.weight ?? 1);
  const time =
    slowest.time /
    summarise(
      points.map((point) => point.time),
      weights,
    ).median;
  const visits =
    slowest.visits /
    summarise(
      points.map((point) => point.visits),
      weights,
    ).median;
  const pace = time / visits;
  let cause = visits > pace ? "more work" : "slower work";
  if (visits >= NOTABLE && pace >= NOTABLE) cause = "more and slower work";
  if (!(time >= NOTABLE)) cause = "even";
  return { id: slowest.id, time, visits, pace, cause };
}
