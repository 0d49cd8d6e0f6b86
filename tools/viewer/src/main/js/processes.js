// What a process stands for in a file that keeps only some ranks in full.

/** @import { Model, Process } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const ROLES = {
  root: "Rank 0 is always kept.",
  representative: "One of the nearest to its cluster's centre.",
  outlier: "One of the farthest from usual behaviour. In an even job that is only noise.",
  aggregated: "The ranks of a cluster that were not kept, added up.",
};

/**
 * How many ranks it holds; 1 unless it is a sum.
 *
 * @param {Process} process
 */
export function ranksIn({ attributes }) {
  const count = Number(attributes["Coda::processes"]);
  return Number.isInteger(count) && count > 1 ? count : 1;
}

/** @param {Process[]} processes */
export function rankCount(processes) {
  return processes.reduce((sum, process) => sum + ranksIn(process), 0);
}

/** @param {number} count */
export function ranksText(count) {
  return `${count.toLocaleString("en-US")} rank${count === 1 ? "" : "s"}`;
}

/**
 * How many ranks a location covers.
 *
 * @param {Model} model
 * @param {number} id
 */
export function ranksAt(model, id) {
  return ranksIn(model.processes[model.locations[id].process]);
}

/** @param {Process} process */
export function roleOf({ attributes }) {
  const text = attributes["Coda::role"];
  return Object.hasOwn(ROLES, text) ? { text, title: ROLES[text] ?? "" } : undefined;
}

/** @param {Process} process */
export function isKept(process) {
  return roleOf(process)?.text !== "aggregated";
}

/**
 * A sum bears its lowest member's rank, which would pass for that rank.
 *
 * @param {Process} process
 */
export function processLabel(process) {
  if (ranksIn(process) === 1) return `rank ${process.rank}`;
  const cluster = process.attributes["Coda::cluster"];
  return ranksText(ranksIn(process)) + (cluster ? ` of cluster ${cluster}` : "");
}

/**
 * The ranks that a sum is known to hold, or nothing. The file lists only the lowest.
 *
 * @param {Process} process
 */
export function summedRanks(process) {
  const ranges = process.attributes["Coda::ranks"]?.split(",") ?? [];
  let unnamed = ranksIn(process);
  for (const range of ranges) {
    const [first, last = first] = range.split("-").map(Number);
    unnamed -= last - first + 1;
  }
  if (ranges.length === 0) return "";
  return `ranks ${ranges.join(", ")}${unnamed > 0 ? ` and ${unnamed} more` : ""}`;
}
