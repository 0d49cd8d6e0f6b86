/** @import { Metric, Model } from "./types.js" */

/**
 * @param {Model} model
 * @param {number} id
 */
export function locationLabel(model, id) {
  const location = model.locations[id];
  return `rank ${model.processes[location.process].rank}, ${location.name}`;
}

/** @param {Metric} metric */
export function isSum(metric) {
  return metric.kind === "integer" || metric.kind === "real";
}

/**
 * Makes locations comparable. One that holds several threads is divided by their number, unless
 * every location is a whole process: dividing would spread the initial thread's time over workers.
 *
 * @param {Model} model
 * @param {Metric} metric
 * @param {Float64Array} values
 * @returns {{values: Float64Array, divided: boolean, remark: string}}
 */
export function comparable(model, metric, values) {
  const whole = { values, divided: false };
  if (model.locations.every((location) => location.threads <= 1)) return { ...whole, remark: "" };
  if (model.processes.every((process) => process.locations.length <= 1)) {
    return { ...whole, remark: "Each location is a whole rank, with all its threads merged." };
  }
  if (!isSum(metric)) return { ...whole, remark: "Some locations merge several threads." };
  return {
    values: values.map((value, id) => value / Math.max(1, model.locations[id].threads)),
    divided: true,
    remark: "A location that holds several threads shows their average, so it may hide extremes.",
  };
}

/**
 * What to put after a location's value.
 *
 * @param {Model} model
 * @param {number} id
 * @param {boolean} divided
 */
export function threadsSuffix(model, id, divided) {
  const { threads } = model.locations[id];
  return threads > 1 ? ` (${divided ? "average of " : ""}${threads} threads)` : "";
}

/**
 * The ids that have a value, from the least to the greatest.
 *
 * @param {Float64Array} values
 */
export function ascendingIds(values) {
  return [...values.keys()]
    .filter((id) => Number.isFinite(values[id]))
    .sort((a, b) => values[a] - values[b]);
}

/**
 * For each process, the location and value of each kind of key thread.
 *
 * @param {Model} model
 * @param {Float64Array} values
 */
export function keyThreads(model, values) {
  return model.processes.map((process) => {
    /** @type {Map<string, {id: number, value: number, threads: number}>} */
    const kinds = new Map();
    for (const id of process.locations) {
      const { attributes, threads } = model.locations[id];
      kinds.set(attributes["Coda::kind"], { id, value: values[id], threads });
    }
    return { rank: process.rank, kinds };
  });
}

/**
 * The average of one kind of key thread, weighted by threads. NaN if no rank has that kind.
 *
 * @param {ReturnType<typeof keyThreads>} ranks
 * @param {string} kind
 */
export function keyAverage(ranks, kind) {
  const found = ranks.flatMap((rank) => rank.kinds.get(kind) ?? []);
  const sum = found.reduce((total, { value, threads }) => total + value * threads, 0);
  return sum / found.reduce((total, { threads }) => total + threads, 0);
}
