// Who sent to whom, from the processes' attributes, and its sums over blocks of ranks.

/** @import { Model, Process } from "./types.js" */
import { rankCount, ranksIn } from "./processes.js";

const PEERS = "Coda::messages.peers";
const ENTRY = /^(\*|\d{1,9}):(\d+):(\d+)$/;

/**
 * @typedef {object} Pair
 * @property {Process} from
 * @property {number} to A world rank, or -1 for the receivers beyond the cap.
 * @property {number} messages
 * @property {number} bytes
 */

/**
 * A square part of the matrix.
 *
 * @typedef {object} Area
 * @property {number} from Its first sender.
 * @property {number} to Its first receiver.
 * @property {number} ranks Along each side.
 */

/** @param {Model} model */
export function hasMessageCounts(model) {
  return model.processes.some(({ attributes }) => PEERS in attributes);
}

/**
 * Whether it has a cell. A sum of ranks is no one sender.
 *
 * @param {Pair} pair
 */
export function isPlaced({ from, to }) {
  return to >= 0 && ranksIn(from) === 1;
}

/** @param {Model} model */
export function readPairs(model) {
  /** @type {Pair[]} */
  const pairs = [];
  let ranks = rankCount(model.processes);
  for (const from of model.processes) {
    for (const entry of (from.attributes[PEERS] ?? "").split(" ")) {
      const [, peer, messages, bytes] = ENTRY.exec(entry) ?? [];
      if (!(Number(messages) > 0)) continue;
      const to = peer === "*" ? -1 : Number(peer);
      pairs.push({ from, to, messages: Number(messages), bytes: Number(bytes) });
      // A partial profile lacks some ranks.
      ranks = Math.max(ranks, to + 1, from.rank + 1);
    }
  }
  return { pairs, ranks };
}

/**
 * Adds up an area in at most so many cells a side. Cells run by sender, then by receiver.
 *
 * @param {Pair[]} pairs
 * @param {Area} area
 * @param {number} mostCells
 */
export function blockSums(pairs, area, mostCells) {
  const block = Math.ceil(area.ranks / mostCells);
  const side = Math.ceil(area.ranks / block);
  const messages = new Float64Array(side * side);
  const bytes = new Float64Array(side * side);
  for (const pair of pairs) {
    const [down, across] = [pair.from.rank - area.from, pair.to - area.to];
    if (!isPlaced(pair) || Math.min(down, across) < 0 || Math.max(down, across) >= area.ranks) {
      continue;
    }
    const cell = Math.floor(down / block) * side + Math.floor(across / block);
    messages[cell] += pair.messages;
    bytes[cell] += pair.bytes;
  }
  return { block, side, messages, bytes };
}
