// Visits that were not all counted.

import { subtreeSums } from "./flame-layout.js";

/** @import { Metric, Model, PathSelection } from "./types.js" */

/** @type {WeakMap<Model, Float64Array>} */
const uncountedBelow = new WeakMap();

/** @type {WeakMap<Model, Map<number, number[]>>} */
const splitPaths = new WeakMap();

/** @param {Record<string, string>} marks */
function isInexact(marks) {
  return marks["Coda::visits_exact"] === "false" || marks["Coda::throttled"] === "true";
}

/**
 * For each call path that shares the visits of one call, all that do. Once a method's visits are no
 * longer recorded, those of its callees appear below its caller. The class SplitPaths agrees.
 *
 * @param {Model} model
 */
function findSplits({ roots, callPaths, regions }) {
  /** @type {Map<number, number[]>} */
  const parts = new Map();
  const hides = regions.map(
    ({ attributes }) => isInexact(attributes) && !attributes["Coda::entity"],
  );
  if (!hides.includes(true)) return parts;
  /** @type {Map<string, number[]>} */
  const calls = new Map();
  const pending = roots.map((id) => ({ id, caller: -1 }));
  for (const { id, caller } of pending) {
    const { region, parameters, children } = callPaths[id];
    let call = caller;
    if (!hides[region] && regions[region].attributes["Coda::inferred"] !== "true") {
      const key = JSON.stringify([caller, region, parameters]);
      const same = calls.get(key) ?? [];
      same.push(id);
      calls.set(key, same);
      call = same[0];
    }
    for (const child of children) pending.push({ id: child, caller: call });
  }
  for (const same of calls.values()) {
    // Other tools give each call site a path of its own.
    if (same.some((id) => callPaths[id].parent !== callPaths[same[0]].parent)) {
      for (const id of same) parts.set(id, same);
    }
  }
  return parts;
}

/**
 * Whether these call paths have only some of the parts of a call.
 *
 * @param {Model} model
 * @param {number[]} ids
 */
function cutsCall(model, ids) {
  const parts = splitPaths.get(model) ?? findSplits(model);
  splitPaths.set(model, parts);
  const chosen = new Set(ids);
  const calls = new Set(ids.map((id) => parts.get(id)));
  return [...calls].some((same) => same?.some((id) => !chosen.has(id)));
}

/**
 * Whether a metric's value for these call paths rests on visits that are lower bounds.
 *
 * @param {Model} model
 * @param {Pick<Metric, "name">} metric
 * @param {PathSelection} [paths] By default all.
 */
export function isUncounted(model, metric, paths = { inclusive: model.roots, exclusive: [] }) {
  if (!/^visits(_|$)/.test(metric.name)) return false;
  const own = (/** @type {number} */ id) =>
    isInexact(model.regions[model.callPaths[id].region].attributes);
  const below = uncountedBelow.get(model) ?? subtreeSums(model, (id) => Number(own(id)));
  uncountedBelow.set(model, below);
  return (
    paths.exclusive.some(own) ||
    paths.inclusive.some((id) => below[id] > 0) ||
    cutsCall(model, paths.exclusive) ||
    cutsCall(model, paths.inclusive)
  );
}

/**
 * The figure, after a tilde if it is not exact.
 *
 * @param {import("./tree-row.js").Figure} figure
 * @param {boolean} uncounted
 */
export function marked(figure, uncounted) {
  return uncounted ? { ...figure, text: `~${figure.text}` } : figure;
}
