// The rows of the timeline: ranks, their threads, and the levels of a thread's call stack.

/** @import { Outline, TracePath } from "./timeline-types.js" */

/**
 * @typedef {object} Row
 * @property {string} lane The rank or thread that it belongs to.
 * @property {"rank" | "thread" | "stack"} kind
 * @property {string} label
 * @property {string} [mark] What must be said after the label, however long that is.
 * @property {number} thread An index into the outline's threads, or -1 if the rank has no log.
 * @property {number} depth The level of the stack, or -1 for whatever is innermost.
 */

/**
 * @param {Outline} outline
 * @param {Set<string>} open
 */
export function rowsOf({ ranks, threads }, open) {
  /** @type {Row[]} */
  const rows = [];
  let thread = 0;
  ranks.forEach((ending, rank) => {
    rows.push({
      lane: String(rank),
      kind: "rank",
      label: `rank ${rank}`,
      mark: ending,
      thread: threads[thread]?.rank === rank ? thread : -1,
      depth: -1,
    });
    for (; threads[thread]?.rank === rank; thread++) {
      if (!open.has(String(rank))) continue;
      const { number, name, depth: levels } = threads[thread];
      const lane = `${rank}.${number}`;
      rows.push({
        lane,
        kind: "thread",
        label: name,
        mark: number === 0 ? "initial" : "",
        thread,
        depth: -1,
      });
      for (let depth = 0; open.has(lane) && depth < levels; depth++) {
        rows.push({ lane, kind: "stack", label: "", thread, depth });
      }
    }
  });
  return rows;
}

/**
 * Where a thread's messages begin and end: on its own row, or else on its rank's.
 *
 * @param {Outline} outline
 * @param {Row[]} rows
 * @returns {(thread: number) => number}
 */
export function rowFinder({ threads }, rows) {
  const byLane = new Map();
  rows.forEach(({ kind, lane }, index) => kind !== "stack" && byLane.set(lane, index));
  return (thread) => {
    const { rank, number } = threads[thread];
    return byLane.get(`${rank}.${number}`) ?? byLane.get(String(rank));
  };
}

/** @param {TracePath} path */
export function pathLabel({ name, parameters }) {
  const text = parameters.map((pair) => pair.join("=")).join(", ");
  return text ? `${name} [${text}]` : name;
}
