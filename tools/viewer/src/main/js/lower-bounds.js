// Visits that were not all counted.

import { subtreeSums } from "./flame-layout.js";

/** @import { Metric, Model, PathSelection } from "./types.js" */

/** @type {WeakMap<Model, Float64Array>} */
const uncountedBelow = new WeakMap();

/** @param {Record<string, string>} marks */
function isInexact(marks) {
  return marks["Coda::visits_exact"] === "false" || marks["Coda::throttled"] === "true";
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
  return paths.exclusive.some(own) || paths.inclusive.some((id) => below[id] > 0);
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
