// Small profiles whose every number is known, written as CUBE 3 because that is one XML file.

import { writeFileSync } from "node:fs";
import { scratch } from "./coda.js";

const escaped = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {number} parent The index of an earlier call, or -1. Calls are in depth-first order.
 * @property {number[]} time Exclusive seconds, for each of two threads on each rank.
 * @property {boolean} [inferred]
 * @property {number | number[]} [visits] On each thread.
 * @property {Record<string, string>} [attributes] They make it an entity.
 */

/**
 * Gives the path of a new file. A call's id is its index.
 *
 * @param {Call[]} calls
 * @param {string} [suffix] Added to every other name in the file.
 */
export function writeProfile(calls, suffix = "") {
  const name = (text) => `<name>${escaped(text + suffix)}</name>`;
  const regions = [...new Set(calls.map((call) => call.name))];
  const metric = (id, unique, display, type, unit) =>
    `<metric id="${id}"><disp_name>${escaped(display + suffix)}</disp_name>
    <uniq_name>${unique}</uniq_name><dtype>${type}</dtype><uom>${unit}</uom><url></url>
    <descr>${escaped(suffix)}</descr></metric>`;
  const mark = (text) =>
    calls.some((call) => call.name === text && call.attributes)
      ? '<attr key="Coda::entity" value="true"/>'
      : "";
  const inferred = (text) =>
    calls.some((call) => call.name === text && call.inferred)
      ? '<attr key="Coda::inferred" value="true"/>'
      : "";
  const region = (text, id) =>
    `<region id="${id}" mod="${escaped(`Solver${suffix}.java`)}" begin="${10 + id}" end="99">
    <name>${escaped(text)}</name><url></url><descr></descr>${mark(text)}${inferred(text)}</region>`;
  const parameters = ({ attributes = {} }) =>
    Object.entries(attributes)
      .map(
        ([key, value]) =>
          `<parameter partype="string" parkey="${escaped(key)}" parvalue="${escaped(value)}"/>`,
      )
      .join("");
  const below = (parent) =>
    calls
      .map((call, id) =>
        call.parent === parent
          ? `<cnode id="${id}" calleeId="${regions.indexOf(call.name)}">${parameters(call)}${below(id)}</cnode>`
          : "",
      )
      .join("");
  const thread = (id) =>
    `<thread Id="${id}">${name(`thread ${id % 2}`)}<rank>${id % 2}</rank></thread>`;
  const rank = (id) =>
    `<process Id="${id}">${name(`rank ${id}`)}<rank>${id}</rank>
    ${thread(2 * id)}${thread(2 * id + 1)}</process>`;
  const matrix = (id, cells) =>
    `<matrix metricId="${id}">
    ${calls.map((call, i) => `<row cnodeId="${i}">${cells(call).join("\n")}</row>`).join("")}
    </matrix>`;

  const file = scratch("profile.cube");
  writeFileSync(
    file,
    `<?xml version="1.0" encoding="UTF-8"?>
    <cube version="3.0">
    <metrics>
    ${metric(0, "visits", "Visits", "INTEGER", "occ")}${metric(1, "time", "Time", "FLOAT", "sec")}
    </metrics>
    <program>${regions.map(region).join("")}${below(-1)}</program>
    <system><machine Id="0">${name("machine")}<node Id="0">${name("node")}
    ${Array.from({ length: calls[0].time.length / 2 }, (_, id) => rank(id)).join("")}
    </node></machine></system>
    <severity>
    ${matrix(0, (call) => call.time.map((_, id) => call.visits?.[id] ?? call.visits ?? 1))}${matrix(1, (call) => call.time)}
    </severity>
    </cube>`,
  );
  return file;
}

/** 200 s in all. `kernel` has two callers, and the last thread is slow in it. */
export const solver = [
  { name: "main", parent: -1, time: [1, 1, 1, 1] },
  { name: "setup", parent: 0, time: [2, 2, 2, 2] },
  { name: "kernel", parent: 1, time: [3, 3, 3, 3], visits: 5 },
  { name: "solve", parent: 0, time: [4, 4, 4, 4] },
  { name: "kernel", parent: 3, time: [20, 20, 20, 60], visits: 100 },
  { name: "MPI_Allreduce", parent: 3, time: [16, 0, 0, 0], visits: 10 },
  { name: "archive", parent: 0, time: [6, 6, 6, 6] },
];
