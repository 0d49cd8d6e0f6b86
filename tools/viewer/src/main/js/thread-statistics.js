// The statistics of `set`, whose values are the threads' own ones on a single call path.

import { Cells } from "./cells.js";

/** @import { Metric, Model, PathSelection } from "./types.js" */

/** Below these, threads run that need not have visited the caller. */
const OTHER_THREADS = new Set(["THREADS", "ASYNC"]);

/**
 * Another producer's tuples count events, and so merge along the call tree.
 *
 * @param {Metric} metric
 */
export function isPerThread({ kind, name }) {
  return kind === "tuple" && name.endsWith("_stats");
}

/**
 * For each call path, whether its visitors are all the threads that have a value at or below it.
 *
 * @param {Model} model
 * @param {Cells} own
 * @param {number[]} calleesFirst
 */
export function visitedByAll(model, own, calleesFirst) {
  const all = new Uint8Array(own.length).fill(1);
  for (const id of calleesFirst) {
    const { parent, region } = model.callPaths[id];
    if (parent < 0) continue;
    const others = OTHER_THREADS.has(model.regions[region].name);
    if (!all[id] || others || own.data[5 * id] > own.data[5 * parent]) all[parent] = 0;
  }
  return all;
}

/**
 * What a selection is to these statistics: one call path's own values, the whole program, one
 * subtree, or a mix whose threads nobody counted.
 *
 * @param {Model} model
 * @param {PathSelection} paths
 */
export function extentOf(model, { inclusive, exclusive }) {
  const single = inclusive.length + exclusive.length === 1;
  if (single && !model.callPaths[inclusive[0]]?.children.length) return "own";
  if (!single) return "mix";
  return model.roots.length === 1 && inclusive[0] === model.roots[0] ? "program" : "subtree";
}

/**
 * Sums over several call paths as means per thread. One thread's sum was not recorded, so they
 * have no extremes and no deviation.
 *
 * @param {Cells} merged
 * @param {(index: number) => number} threads NaN if unknown.
 */
export function meansOf(merged, threads) {
  const means = Cells.neutral("tuple", merged.length);
  for (let index = 0; index < merged.length; index++) {
    const count = threads(index);
    if (count > 0) means.data.set([count, NaN, NaN, merged.data[5 * index + 3], NaN], 5 * index);
  }
  return means;
}
