/** @import { Model } from "./types.js" */

/** @typedef {{id: number, depth: number, x: number, width: number}} Bar */

const NARROWEST = 0.5;

/**
 * For each call path, the sum of an amount over it and all below it.
 *
 * @param {Pick<Model, "callPaths" | "roots">} model
 * @param {(id: number) => number} own
 */
export function subtreeSums({ callPaths, roots }, own) {
  const order = [...roots];
  for (const id of order) {
    for (const child of callPaths[id].children) order.push(child);
  }
  const sums = new Float64Array(callPaths.length);
  for (const id of order.reverse()) {
    sums[id] += own(id) || 0;
    if (callPaths[id].parent >= 0) sums[callPaths[id].parent] += sums[id];
  }
  return sums;
}

/**
 * A path's callers from the root down, and itself.
 *
 * @param {Pick<Model, "callPaths">} model
 * @param {number} id
 */
export function lineage({ callPaths }, id) {
  const ids = [];
  for (let at = id; at >= 0; at = callPaths[at].parent) ids.push(at);
  return ids.reverse();
}

/**
 * The bars that are wide enough to see, row by row, the widest sibling first.
 *
 * @param {Pick<Model, "callPaths" | "roots">} model
 * @param {Float64Array} weights
 * @param {number} zoom The path that fills the width, or -1.
 * @param {number} width
 * @returns {Bar[][]}
 */
export function flameRows(model, weights, zoom, width) {
  const tops = zoom < 0 ? model.roots : [zoom];
  const scale = width / tops.reduce((sum, id) => sum + weights[id], 0);
  const rows = lineage(model, zoom)
    .slice(0, -1)
    .map((id, depth) => [{ id, depth, x: 0, width }]);
  /**
   * @param {number[]} ids
   * @param {number} x
   */
  const place = (ids, x) =>
    ids
      .filter((id) => weights[id] * scale >= NARROWEST)
      .sort((a, b) => weights[b] - weights[a])
      .map((id) => {
        const bar = { id, depth: rows.length, x, width: weights[id] * scale };
        x += bar.width;
        return bar;
      });
  let row = place(tops, 0);
  while (row.length) {
    rows.push(row);
    row = row.flatMap((bar) => place(model.callPaths[bar.id].children, bar.x));
  }
  return rows;
}

/**
 * @param {Model} model
 * @param {number} id
 */
export function pathName(model, id) {
  const { region, parameters } = model.callPaths[id];
  return (
    model.regions[region].name + parameters.map(([name, value]) => ` ${name}=${value}`).join("")
  );
}
