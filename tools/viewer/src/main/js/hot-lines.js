// The source lines in which samples found the most CPU time.

import { formatValue } from "./format.js";

/** @import { Model } from "./types.js" */

const MOST_SHOWN = 5;

/** Seconds, the line's number and its method. */
const HOT_LINE = /^(\d[\d.E-]*) (\d+) (.+)$/;

/**
 * The hottest lines of a method on all processes and call paths, in words, or nothing.
 *
 * @param {Model} model
 * @param {string} name Its overloads share their lines.
 */
export function hotLines(model, name) {
  const time = model.metrics.find((metric) => metric.name === "time");
  const method = name.split("(")[0];
  /** @type {Map<string, number>} */
  const lines = new Map();
  for (const { attributes } of model.processes) {
    for (let i = 0; `Coda::hot_line.${i}` in attributes; i++) {
      const [, seconds, line, owner] = HOT_LINE.exec(attributes[`Coda::hot_line.${i}`]) ?? [];
      if (owner === method) lines.set(line, (lines.get(line) ?? 0) + Number(seconds));
    }
  }
  if (!time || lines.size === 0) return "";
  const hottest = [...lines].sort(([, a], [, b]) => b - a).slice(0, MOST_SHOWN);
  const parts = hottest.map(([line, seconds]) => `line ${line} ~${formatValue(seconds, time)}`);
  return `CPU time, from all callers: ${parts.join(" · ")}`;
}
