// Reads the data inside an exported page. Export.java writes and describes it.

import { cached, storedMetric } from "./source-cache.js";

/** @typedef {(a: number, b: number) => number} Merge */

/** @type {Merge} */
const add = (a, b) => a + b;
/** @type {Merge} */
const least = (a, b) => (b < a || Number.isNaN(a) ? b : a);
/** @type {Merge} */
const greatest = (a, b) => (b > a || Number.isNaN(a) ? b : a);

/**
 * How each number of a cell merges.
 *
 * @param {import("./types.js").Metric} metric
 * @returns {Merge[]}
 */
function mergesOf({ kind }) {
  if (kind === "tuple") {
    return [add, least, greatest, add, add];
  }
  return [kind === "minimum" ? least : kind === "maximum" ? greatest : add];
}

/**
 * @param {Merge[]} merges
 * @param {number} cells
 */
function neutralRow(merges, cells) {
  const row = new Float64Array(cells * merges.length);
  return row.map((_, i) => (merges[i % merges.length] === add ? 0 : NaN));
}

/**
 * Merges a row into the target: cell by cell, or all into one cell if that is given.
 *
 * @param {Merge[]} merges
 * @param {Float64Array} target
 * @param {Float64Array} row
 * @param {number} [cell]
 */
function mergeRow(merges, target, row, cell) {
  merges.forEach((merge, word) => {
    for (let from = word; from < row.length; from += merges.length) {
      const to = cell === undefined ? from : cell * merges.length + word;
      target[to] = merge(target[to], row[from]);
    }
  });
}

/** @param {string} id */
function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export function hasEmbeddedData() {
  return document.getElementById("coda-model") !== null;
}

/** @returns {import("./types.js").Source} */
export function embeddedSource() {
  /** @type {Promise<import("./types.js").Model>} */
  const loading = unpack("coda-model").json();
  const contents = unpack("coda-contents").json();

  const load = cached(async (/** @type {string} */ name) => {
    const model = await loading;
    const { index, metric } = storedMetric(model, name);
    const merges = mergesOf(metric);
    const numbers = new Float64Array(await unpack(`coda-metric-${index}`).arrayBuffer());
    const count = numbers[0];
    const length = model.locations.length * merges.length;
    /** @type {Map<number, Float64Array>} */
    const rows = new Map();
    const totals = neutralRow(merges, model.callPaths.length);
    numbers.subarray(1, 1 + count).forEach((path, i) => {
      const start = 1 + count + i * length;
      const row = numbers.subarray(start, start + length);
      rows.set(path, row);
      mergeRow(merges, totals, row, path);
    });
    return { model, metric, merges, rows, totals };
  });

  return {
    model: () => loading,
    contents: () => contents,
    sourceFile: async (name) => (await contents).files[name],
    totals: async (name) => (await load(name)).totals.slice(),
    async locations(name, { inclusive, exclusive }) {
      const { model, metric, merges, rows } = await load(name);
      const paths = new Set(inclusive);
      if (metric.alongTree) {
        // Iterating over a set also visits what is added meanwhile.
        for (const path of paths) {
          model.callPaths[path].children.forEach((child) => paths.add(child));
        }
      }
      exclusive.forEach((path) => paths.add(path));
      const merged = neutralRow(merges, model.locations.length);
      for (const path of paths) {
        const row = rows.get(path);
        if (row) {
          mergeRow(merges, merged, row);
        }
      }
      return merged;
    },
  };
}
