// What CubeLib's cube_dump printed for the reference files.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { shared } from "./prerequisites.js";

/** One column: a tuple with its deviation, or text whose commas are all in brackets. */
const column = /,(\(\d+,[^, ]+,[^, ]+\):[^,]+,[^,]+|(?:\([^)]*\)|[^,])*)/g;

export const referenceFile = (name) => shared(`cube/files/${name}`);

function readDump(file, kind) {
  const dump = shared(`cube/expected/${file.replace(/\.cube.*/, "")}.${kind}.csv.gz`);
  const [header, ...lines] = gunzipSync(readFileSync(dump))
    .toString("latin1")
    .trimEnd()
    .split("\n")
    .map((line) => [...`,${line}`.matchAll(column)].map((match) => match[1]));
  const byPath = [];
  for (const line of lines) (byPath[line[0]] ??= [])[line[1]] = line;
  return { header, byPath };
}

/** The cells of a reference file: `inclusive(metric, callPath)` has one for each location. */
export function cubeLib(file) {
  const [inclusive, exclusive] = ["incl", "excl"].map((kind) => readDump(file, kind));
  const reader =
    ({ header, byPath }) =>
    (metric, callPath) =>
      byPath[callPath].map((line) => Number(line[header.indexOf(metric)]));
  return {
    inclusive: reader(inclusive),
    exclusive: reader(exclusive),
  };
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
