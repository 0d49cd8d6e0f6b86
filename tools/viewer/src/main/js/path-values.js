// Values along the call tree.

import { adds, Cells, largest } from "./cells.js";

/** @typedef {import("./types.js").Model} Model */
/** @typedef {import("./types.js").Metric} Metric */
/** @typedef {import("./types.js").PathSelection} PathSelection */

/**
 * The call paths at and below these, depth first.
 *
 * @param {Model} model
 * @param {number[]} tops
 */
export function pathsFrom(model, tops) {
  const order = [];
  const stack = tops.toReversed();
  for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
    order.push(id);
    const { children } = model.callPaths[id];
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
  }
  return order;
}

/**
 * All that the selections cover, each call path once and in as few entries as possible.
 *
 * @param {Model} model
 * @param {PathSelection[]} selections
 * @returns {PathSelection}
 */
export function unite(model, selections) {
  const [first] = selections;
  if (selections.length === 1 && first.inclusive.length + first.exclusive.length === 1)
    return first;
  const { callPaths } = model;
  const order = pathsFrom(model, model.roots);
  const whole = new Uint8Array(callPaths.length);
  const alone = new Uint8Array(callPaths.length);
  for (const { inclusive, exclusive } of selections) {
    for (const id of inclusive) whole[id] = 1;
    for (const id of exclusive) alone[id] = 1;
  }
  for (const id of order) if (whole[callPaths[id].parent]) whole[id] = 1;
  for (const id of order.toReversed()) {
    if (alone[id] && callPaths[id].children.every((child) => whole[child])) whole[id] = 1;
  }
  return {
    inclusive: order.filter((id) => whole[id] && !whole[callPaths[id].parent]),
    exclusive: order.filter((id) => alone[id] && !whole[id]),
  };
}

/**
 * Whether the metric has a value for so many call paths together. A count of threads has none.
 *
 * @param {Metric} metric
 * @param {number} paths
 */
export function merges(metric, paths) {
  return metric.alongTree || paths < 2 || metric.kind === "minimum" || metric.kind === "maximum";
}

/** A metric for each call path, over all locations. */
export class PathValues {
  /**
   * @param {Model} model
   * @param {Metric} metric
   * @param {Cells} exclusive
   */
  constructor(model, metric, exclusive) {
    this.model = model;
    this.metric = metric;
    this.exclusive = exclusive;
    this.inclusive = metric.alongTree ? exclusive.copy() : exclusive;
    if (metric.alongTree) {
      for (const id of pathsFrom(model, model.roots).reverse()) {
        const { parent } = model.callPaths[id];
        if (parent >= 0) this.inclusive.merge(parent, this.inclusive, id);
      }
    }
    this.total = this.of({ inclusive: model.roots, exclusive: [] });
    /** The value at the end of the colour scale. */
    this.scale =
      adds(metric.kind) && metric.alongTree && !metric.signed
        ? this.total.value()
        : largest([largest(this.inclusive.values()), largest(exclusive.values())]);
  }

  /**
   * @param {PathSelection} paths
   * @returns {Cells} One cell.
   */
  of({ inclusive, exclusive }) {
    if (!merges(this.metric, inclusive.length + exclusive.length)) {
      return Cells.neutral("unsupported", 1);
    }
    const cell = this.inclusive.merged(inclusive);
    for (const id of exclusive) cell.merge(0, this.exclusive, id);
    return cell;
  }

  /**
   * Follows the costliest callee for as long as it costs more than its caller does itself.
   *
   * @param {number[]} starts The costliest of these begins the path.
   * @returns {number | undefined} Where the path ends.
   */
  hotPath(starts) {
    const size = (/** @type {number} */ id) => Math.abs(this.inclusive.value(id)) || 0;
    const costliest = (/** @type {number[]} */ ids) =>
      ids.reduce((best, id) => (size(id) > size(best) ? id : best));
    if (starts.length === 0) return undefined;
    let id = costliest(starts);
    while (this.model.callPaths[id].children.length > 0) {
      const callee = costliest(this.model.callPaths[id].children);
      const isRoot = this.model.callPaths[id].parent < 0;
      if (!isRoot && !(size(callee) > Math.abs(this.exclusive.value(id)))) break;
      id = callee;
    }
    return id;
  }
}
