// From rows of the metric tree to their values.

import { adds, Cells, combine } from "./cells.js";
import { merges, PathValues, unite } from "./path-values.js";
import { extentOf, isPerThread, meansOf } from "./thread-statistics.js";
import { Tree, TreeNode } from "./tree.js";

/** @typedef {import("./types.js").Model} Model */
/** @typedef {import("./types.js").Metric} Metric */
/** @typedef {import("./types.js").PathSelection} PathSelection */
/** @typedef {{plus: Metric[], minus: Metric[]}} Terms Metrics to merge, and to take away. */

/** @param {Model} model */
export function metricTree(model) {
  /** @type {Tree<Metric>} */
  const tree = new Tree();
  for (const metric of model.metrics) {
    const parent = metric.parent < 0 ? undefined : tree.find(model.metrics[metric.parent].name);
    tree.add(new TreeNode(metric.name, metric.displayName || metric.name, parent, metric));
  }
  return tree;
}

/** Bytes that go different ways, so that none is counted twice. */
const TRAFFIC = /^(io_)?bytes_(sent|received|put|get|read|written)$/;

/**
 * Whether the two can be selected together: only the parts of one whole can. Wall time and CPU
 * time have one unit, but hold the same seconds.
 *
 * @param {Model} model
 * @param {Metric} a
 * @param {Metric} b
 */
export function compatible(model, a, b) {
  const parts =
    rootOf(model, a) === rootOf(model, b) || (TRAFFIC.test(a.name) && TRAFFIC.test(b.name));
  return a === b || (parts && a.kind !== "tuple" && alike(a, b));
}

/**
 * @param {Metric} a
 * @param {Metric} b
 */
function alike(a, b) {
  const sameKind = a.kind === b.kind || (adds(a.kind) && adds(b.kind));
  const sameScale = a.unit === b.unit && a.estimate === b.estimate;
  return sameKind && sameScale && a.alongTree === b.alongTree && a.signed === b.signed;
}

/**
 * An expanded metric is what its children leave, if it is of a kind that can be taken apart.
 *
 * @param {Tree<Metric>} tree
 * @param {TreeNode<Metric>[]} selected
 * @returns {Terms}
 */
export function termsOf(tree, selected) {
  /** @type {(node: TreeNode<Metric> | undefined) => boolean} */
  const holdsItsParts = (node) =>
    !!node && ((selected.includes(node) && !tree.expanded.has(node)) || holdsItsParts(node.parent));
  const nodes = selected.filter((node) => !holdsItsParts(node.parent));
  const minus = nodes
    .filter((node) => tree.expanded.has(node) && adds(node.data.kind))
    .flatMap((node) =>
      // An estimate of a part, such as waiting in MPI, is taken out of the measured whole too.
      node.children.filter(({ data }) =>
        alike({ ...data, estimate: node.data.estimate }, node.data),
      ),
    );
  return { plus: nodes.map((node) => node.data), minus: minus.map((node) => node.data) };
}

/**
 * @param {Metric} metric
 * @returns {Terms}
 */
export function alone(metric) {
  return { plus: [metric], minus: [] };
}

/**
 * For a difference, the same terms in file A and in file B. Otherwise nothing.
 *
 * @param {Model} model
 * @param {Terms} terms
 * @returns {Terms[]}
 */
export function sidesOf(model, { plus, minus }) {
  if (!model.comparison || !plus[0].signed) return [];
  const sides = ["_a", "_b"].map((side) => {
    const twin = (/** @type {Metric} */ { name }) =>
      model.metrics.filter((metric) => metric.name === name.replace(/_diff$/, side));
    return { plus: plus.flatMap(twin), minus: minus.flatMap(twin) };
  });
  const complete = (/** @type {Terms} */ side) =>
    side.plus.length === plus.length && side.minus.length === minus.length;
  return sides.every(complete) ? sides : [];
}

/**
 * The metrics whose total is 100%: the topmost above these, and for a difference its file A.
 *
 * @param {Model} model
 * @param {TreeNode<Metric>[]} nodes
 * @returns {Terms}
 */
export function wholeOf(model, nodes) {
  const roots = { plus: [...new Set(nodes.map(({ data }) => rootOf(model, data)))], minus: [] };
  return sidesOf(model, roots).at(0) ?? roots;
}

/**
 * @param {Model} model
 * @param {Metric} metric
 * @returns {Metric}
 */
function rootOf(model, metric) {
  return metric.parent < 0 ? metric : rootOf(model, model.metrics[metric.parent]);
}

/** @param {Terms} terms */
function keyOf({ plus, minus }) {
  return JSON.stringify([plus, minus].map((metrics) => metrics.map(({ name }) => name)));
}

/** How many recent answers to keep: enough that expanding or sorting asks for nothing. */
const KEPT = 32;

/**
 * @template T
 * @param {Map<string, Promise<T>>} cache
 * @param {string} key
 * @param {() => Promise<T>} load
 * @param {number} capacity
 */
function cached(cache, key, load, capacity) {
  const answer = cache.get(key) ?? load();
  cache.delete(key);
  cache.set(key, answer);
  answer.catch(() => cache.delete(key));
  if (cache.size > capacity) cache.delete(cache.keys().next().value ?? "");
  return answer;
}

/** Asks the source, and remembers. */
export class MetricValues {
  /** @type {Map<string, Promise<Cells>>} */
  #totals = new Map();
  /** @type {Map<string, Promise<Cells>>} */
  #locations = new Map();
  /** @type {Map<string, Promise<PathValues>>} */
  #paths = new Map();
  /** @type {Map<Metric, {total: Cells, hasShares: boolean, belowZero: boolean}>} */
  #grandTotals = new Map();

  /**
   * @param {Model} model
   * @param {import("./types.js").Source} source
   */
  constructor(model, source) {
    this.model = model;
    this.source = source;
  }

  /** @param {Terms} terms */
  alongPaths(terms) {
    const load = async () => {
      const cells = await gather(terms, (metric) => this.#exclusive(metric));
      return new PathValues(this.model, terms.plus[0], cells);
    };
    return cached(this.#paths, keyOf(terms), load, KEPT);
  }

  /**
   * @param {Terms} terms
   * @param {PathSelection[]} rows
   */
  async overLocations(terms, rows) {
    const paths = this.selection(terms.plus[0], rows);
    const count = paths.inclusive.length + paths.exclusive.length;
    if (terms.plus[0].kind === "unsupported" || !merges(terms.plus[0], count)) {
      return Cells.neutral("unsupported", this.model.locations.length);
    }
    if (isPerThread(terms.plus[0])) return this.#perThread(terms.plus[0], paths);
    return gather(terms, (metric) => this.#merged(metric, paths));
  }

  /**
   * @param {Metric} metric
   * @param {PathSelection} paths
   */
  #merged({ name, kind }, paths) {
    const load = async () => new Cells(kind, await this.source.locations(name, paths));
    return cached(this.#locations, JSON.stringify([name, paths]), load, KEPT);
  }

  /**
   * @param {Metric} metric
   * @param {PathSelection} paths
   */
  async #perThread(metric, paths) {
    const extent = extentOf(this.model, paths);
    const merged = await this.#merged(metric, paths);
    if (extent === "own") return merged;
    if (extent === "program") return meansOf(merged, (id) => this.model.locations[id].threads);
    const { visitedByAll } = await this.alongPaths(alone(metric));
    if (extent === "mix" || !visitedByAll?.[paths.inclusive[0]]) return meansOf(merged, () => NaN);
    const visitors = await this.#merged(metric, { inclusive: [], exclusive: paths.inclusive });
    return meansOf(merged, (id) => visitors.data[5 * id]);
  }

  /**
   * What rows of the middle pane stand for together.
   *
   * @param {Metric} metric
   * @param {PathSelection[]} rows
   * @returns {PathSelection}
   */
  selection(metric, rows) {
    if (metric.alongTree) return unite(this.model, rows);
    const named = rows.flatMap(({ inclusive, exclusive }) => inclusive.concat(exclusive));
    return { inclusive: [], exclusive: [...new Set(named)] };
  }

  /**
   * The terms over the whole program, if they have all been loaded.
   *
   * @param {Terms} terms
   */
  total(terms) {
    const known = (/** @type {Metric} */ metric) => this.#grandTotals.get(metric)?.total ?? [];
    const [plus, minus] = [terms.plus.flatMap(known), terms.minus.flatMap(known)];
    const complete = plus.length === terms.plus.length && minus.length === terms.minus.length;
    return complete ? combine(plus, minus) : undefined;
  }

  /**
   * What the terms' values are shares of, or NaN if they have none or are not loaded.
   *
   * @param {Terms} terms
   */
  whole(terms) {
    const shares = terms.plus.every((metric) => this.#grandTotals.get(metric)?.hasShares);
    return shares ? (this.total(terms)?.value() ?? NaN) : NaN;
  }

  /** @param {Metric} metric */
  isBelowZero(metric) {
    return !!this.#grandTotals.get(metric)?.belowZero;
  }

  /** @param {Metric} metric */
  #exclusive(metric) {
    const load = async () => {
      const cells =
        metric.kind === "unsupported"
          ? Cells.neutral(metric.kind, this.model.callPaths.length)
          : new Cells(metric.kind, await this.source.totals(metric.name));
      const { total, hasShares, belowZero } = new PathValues(this.model, metric, cells);
      this.#grandTotals.set(metric, { total, hasShares, belowZero });
      return cells;
    };
    return cached(this.#totals, metric.name, load, Infinity);
  }
}

/**
 * @param {Terms} terms
 * @param {(metric: Metric) => Promise<Cells>} load
 */
async function gather({ plus, minus }, load) {
  const rows = await Promise.all([...plus, ...minus].map(load));
  return combine(rows.slice(0, plus.length), rows.slice(plus.length));
}
