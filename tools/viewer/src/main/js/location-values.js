/** @import { Metric, Model } from "./types.js" */
import { isKept, processLabel, ranksAt, ranksIn, ranksText } from "./processes.js";

/**
 * @param {Model} model
 * @param {number} id
 */
export function locationLabel(model, id) {
  const location = model.locations[id];
  const process = model.processes[location.process];
  if (ranksIn(process) > 1) return processLabel(process);
  const { "Coda::kind": kind, "Coda::member.0": member } = location.attributes;
  const alone = kind === "cluster" && location.threads === 1 && member;
  return `${processLabel(process)}, ${alone || location.name}`;
}

/** @param {Metric} metric */
export function isSum(metric) {
  return metric.kind === "integer" || metric.kind === "real";
}

/**
 * Makes locations comparable. One that holds several threads is divided by their number, unless
 * every location is a whole process: dividing would spread the initial thread's time over workers.
 * A sum of ranks is then divided by its ranks. Each value weighs as much as it was divided by.
 *
 * @param {Model} model
 * @param {Metric} metric
 * @param {Float64Array} values
 * @returns {{values: Float64Array, weights: number[], divided: boolean, remark: string}}
 */
export function comparable(model, metric, values) {
  const { locations, processes } = model;
  const divided = isSum(metric);
  const byRank = processes.every((process) => process.locations.length <= 1);
  const weights = locations.map(({ threads }, id) => {
    if (!divided) return 1;
    return byRank ? ranksAt(model, id) : Math.max(1, threads);
  });
  const remarks = [];
  if (locations.some(({ threads }, id) => threads > ranksAt(model, id))) {
    if (byRank) remarks.push("Each location is a whole rank, with all its threads merged.");
    else if (!divided) remarks.push("Some locations merge several threads.");
    else
      remarks.push(
        "A location that holds several threads shows their average and counts once for each, so it may hide extremes.",
      );
  }
  if (processes.some((process) => ranksIn(process) > 1)) {
    remarks.push(
      divided
        ? "A sum of ranks shows their average and counts for all of them. Their spread was not recorded."
        : "Some locations merge several ranks.",
    );
  }
  return {
    values: values.map((value, id) => value / weights[id]),
    weights,
    divided: divided && !byRank,
    remark: remarks.join(" "),
  };
}

/**
 * What to put after a location's value.
 *
 * @param {Model} model
 * @param {number} id
 * @param {{divided: boolean, weights: number[]}} compared
 */
export function threadsSuffix(model, id, { divided, weights }) {
  const { threads } = model.locations[id];
  if (!divided && weights[id] > 1) return ` (average of ${ranksText(weights[id])})`;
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
 * For each kept process, the location and value of each kind of key thread.
 *
 * @param {Model} model
 * @param {Float64Array} values
 */
export function keyThreads(model, values) {
  return model.processes.filter(isKept).map((process) => {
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
