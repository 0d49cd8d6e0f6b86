// Values along the call tree.

import { adds, Cells, largest } from "./cells.js";
import { isUncounted } from "./lower-bounds.js";
import { isPerThread, meansOf, visitedByAll } from "./thread-statistics.js";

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
  if (mixesValues(metric)) return paths < 2;
  return metric.alongTree || paths < 2 || metric.kind === "minimum" || metric.kind === "maximum";
}

/**
 * Whether the metric holds several values that a program captured, each another quantity.
 *
 * @param {Metric} metric
 */
export function mixesValues(metric) {
  return !metric.alongTree && metric.name.startsWith("captured_");
}

/** As in Inconsistency.java: the part of the total that an own value may lie below zero. */
const NOISE = 1e-3;

/** A metric for each call path, over all locations. */
export class PathValues {
  /** @type {Uint8Array | undefined} Only for statistics per thread. */
  visitedByAll;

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
    const calleesFirst = metric.alongTree ? pathsFrom(model, model.roots).reverse() : [];
    for (const id of calleesFirst) {
      const { parent } = model.callPaths[id];
      if (parent >= 0) this.inclusive.merge(parent, this.inclusive, id);
    }
    if (isPerThread(metric)) this.#divideByThreads(calleesFirst);
    const rate = metric.kind === "tuple" && !metric.alongTree;
    this.total =
      rate || mixesValues(metric)
        ? Cells.neutral(rate ? "tuple" : "unsupported", 1)
        : this.of({ inclusive: model.roots, exclusive: [] });
    const sums = adds(metric.kind) && metric.alongTree;
    const floor = -NOISE * Math.abs(this.total.value());
    this.belowZero = sums && exclusive.data.some((value) => value < floor);
    /** Whether the total can be 100%, which takes parts of one sign that are all known. */
    this.hasShares = sums && !this.belowZero && !isUncounted(model, metric);
    /** The value at the end of the colour scale. */
    this.scale =
      sums && !metric.signed && !this.belowZero
        ? this.total.value()
        : largest([largest(this.inclusive.values()), largest(exclusive.values())]);
  }

  /** @param {number[]} calleesFirst */
  #divideByThreads(calleesFirst) {
    const { model, exclusive } = this;
    const known = visitedByAll(model, exclusive, calleesFirst);
    const all = model.locations.reduce((sum, { threads }) => sum + threads, 0);
    const means = meansOf(this.inclusive, (id) => {
      if (model.roots.length === 1 && id === model.roots[0]) return all;
      return known[id] ? exclusive.data[5 * id] : NaN;
    });
    for (const id of calleesFirst.filter((each) => model.callPaths[each].children.length > 0)) {
      this.inclusive.data.set(means.data.subarray(5 * id, 5 * id + 5), 5 * id);
    }
    this.visitedByAll = known;
  }

  /**
   * @param {PathSelection} paths
   * @returns {Cells} One cell.
   */
  of({ inclusive, exclusive }) {
    const count = inclusive.length + exclusive.length;
    if (isPerThread(this.metric) && count > 1) return Cells.neutral("tuple", 1);
    if (!merges(this.metric, count)) {
      return Cells.neutral(this.metric.kind === "tuple" ? "tuple" : "unsupported", 1);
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
    if (starts.length === 0 || (this.belowZero && !this.metric.signed)) return undefined;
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
