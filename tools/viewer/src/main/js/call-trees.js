// The three trees of the middle pane. Each row stands for a set of call paths.

import { pathsFrom } from "./path-values.js";
import { Tree, TreeNode } from "./tree.js";

/** @typedef {import("./types.js").Model} Model */
/** @typedef {import("./types.js").PathSelection} PathSelection */

/**
 * @typedef {object} Calls
 * @property {number} region An index into the regions, or -1 for a region's callees or a value.
 * @property {number[]} own The call paths that the row names.
 * @property {(expanded: boolean) => PathSelection} paths What its value is made of.
 */

/** @param {Model} model */
export function callTree(model) {
  /** @type {Tree<Calls>} */
  const tree = new Tree();
  for (const id of pathsFrom(model, model.roots)) {
    const { parent, region, parameters } = model.callPaths[id];
    const values = parameters.map(([key, value]) => `${key}=${value}`).join(", ");
    const name = model.regions[region].name + (values ? ` [${values}]` : "");
    const own = [id];
    /** @type {Calls["paths"]} */
    const paths = (expanded) =>
      expanded ? { inclusive: [], exclusive: own } : { inclusive: own, exclusive: [] };
    tree.add(new TreeNode(String(id), name, tree.find(String(parent)), { region, own, paths }));
  }
  return tree;
}

/**
 * The call paths of each region that is called, depth first.
 *
 * @param {Model} model
 */
function activations(model) {
  /** @type {Map<number, number[]>} */
  const result = new Map();
  for (const id of pathsFrom(model, model.roots)) {
    const { region } = model.callPaths[id];
    const paths = result.get(region) ?? [];
    result.set(region, paths);
    paths.push(id);
  }
  return result;
}

/**
 * Regions wherever they are called from, each with one row for all that it calls.
 *
 * @param {Model} model
 */
export function flatTree(model) {
  /** @type {Tree<Calls>} */
  const tree = new Tree();
  const outermostOf = outermostFinder(model);
  for (const [region, all] of activations(model)) {
    const outermost = outermostOf(all);
    /** @type {Calls["paths"]} */
    const paths = (expanded) =>
      expanded ? { inclusive: [], exclusive: all } : { inclusive: outermost, exclusive: [] };
    const other = (/** @type {number} */ id) => model.callPaths[id].region !== region;
    const callees = () => ({ inclusive: [], exclusive: pathsFrom(model, outermost).filter(other) });
    const { name } = model.regions[region];
    const node = tree.add(new TreeNode(`${region}`, name, undefined, { region, own: all, paths }));
    if (all.some((id) => model.callPaths[id].children.some(other))) {
      /** @type {Calls} */
      const data = { region: -1, own: [], paths: callees };
      tree.add(new TreeNode(`${region}-callees`, "Callees", node, data));
    }
  }
  return tree;
}

/**
 * @param {Model} model
 * @returns {(paths: number[]) => number[]} Of paths in depth-first order, those inside no other.
 */
function outermostFinder(model) {
  const order = pathsFrom(model, model.roots);
  const starts = new Int32Array(model.callPaths.length);
  order.forEach((id, index) => (starts[id] = index));
  const ends = starts.slice();
  for (const id of order.toReversed()) {
    const { parent } = model.callPaths[id];
    if (parent >= 0) ends[parent] = Math.max(ends[parent], ends[id]);
  }
  return (paths) => {
    let covered = -1;
    return paths.filter((id) => {
      if (starts[id] <= covered) return false;
      covered = ends[id];
      return true;
    });
  };
}

/**
 * Regions, and below each its callers with the part of the region's value that they caused.
 * Under recursion these parts overlap, as in coda report.
 *
 * @param {Model} model
 */
export function callerTree(model) {
  const outermostOf = outermostFinder(model);
  /**
   * @param {TreeNode<Calls> | undefined} parent
   * @param {number} region
   * @param {number[]} own Call paths of the region at the top.
   * @param {number[]} reached For each of them, the ancestor that this row is.
   * @returns {TreeNode<Calls>}
   */
  function row(parent, region, own, reached) {
    const id = parent ? `${parent.id}.${region}` : `${region}`;
    const inclusive = outermostOf(own);
    const data = { region, own, paths: () => ({ inclusive, exclusive: [] }) };
    return new TreeNode(id, model.regions[region].name, parent, data, (node) => {
      /** @type {Map<number, {own: number[], reached: number[]}>} */
      const callers = new Map();
      reached.forEach((path, index) => {
        const above = model.callPaths[path].parent;
        if (above < 0) return;
        const caller = callers.get(model.callPaths[above].region) ?? { own: [], reached: [] };
        callers.set(model.callPaths[above].region, caller);
        caller.own.push(own[index]);
        caller.reached.push(above);
      });
      return [...callers].map(([caller, calls]) => row(node, caller, calls.own, calls.reached));
    });
  }

  /** @type {Tree<Calls>} */
  const tree = new Tree();
  for (const [region, all] of activations(model)) tree.add(row(undefined, region, all, all));
  return tree;
}
