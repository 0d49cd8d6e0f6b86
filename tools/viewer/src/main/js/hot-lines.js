// The source lines in which samples found the most CPU time.

import { formatValue } from "./format.js";

/** @import { Model } from "./types.js" */
/** @typedef {{method: string, file: string, line: number, seconds: number}} HotLine */

const MOST_SHOWN = 5;

/** Seconds, the line's number and its method. */
const HOT_LINE = /^(\d+(?:\.\d+)?(?:E-?\d)?) (\d+) (.+)$/;

/** @type {WeakMap<Model, HotLine[]>} */
const known = new WeakMap();

/** @param {string} name A region's. Overloads share their lines. */
export const methodOf = (name) => name.split("(")[0];

/** @param {string} method Its top-level class. */
const classOf = (method) => method.replace(/\.[^.]*$/, "").replace(/(?<=\w)\$.*/, "");

/** @param {number} seconds */
export const sampledTime = (seconds) => `~${formatValue(seconds, { unit: "sec" })}`;

/**
 * The lines over all processes and call paths, the hottest first. A comparison has none, since
 * they would be those of one side.
 *
 * @param {Model} model
 */
export function allHotLines(model) {
  let lines = known.get(model);
  if (!lines) known.set(model, (lines = model.comparison ? [] : collect(model)));
  return lines;
}

/** @param {Model} model */
function collect({ processes, regions }) {
  /** @type {Map<string, HotLine>} */
  const lines = new Map();
  for (const { attributes } of processes) {
    for (let i = 0; `Coda::hot_line.${i}` in attributes; i++) {
      const [, seconds, line, method] = HOT_LINE.exec(attributes[`Coda::hot_line.${i}`]) ?? [];
      if (!method) continue;
      const sum = lines.get(`${line} ${method}`) ?? { method, file: "", line: +line, seconds: 0 };
      sum.seconds += Number(seconds);
      lines.set(`${line} ${method}`, sum);
    }
  }
  if (lines.size === 0) return [];
  const files = new Map(
    regions
      .filter(({ file, attributes }) => file && !attributes["Coda::inferred"])
      .map(({ name, file }) => [classOf(methodOf(name)), file]),
  );
  for (const hot of lines.values()) {
    const type = classOf(hot.method);
    hot.file = files.get(type) ?? `${type.replaceAll(".", "/")}.java`;
  }
  return [...lines.values()].sort((a, b) => b.seconds - a.seconds);
}

/**
 * The hottest lines of a method in words, or nothing.
 *
 * @param {Model} model
 * @param {string} name
 */
export function hotLines(model, name) {
  const parts = allHotLines(model)
    .filter(({ method }) => method === methodOf(name))
    .slice(0, MOST_SHOWN)
    .map(({ line, seconds }) => `line ${line} ${sampledTime(seconds)}`);
  return parts.length > 0 ? `CPU time, from all callers: ${parts.join(" · ")}` : "";
}
