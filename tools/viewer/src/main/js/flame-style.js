/** @import { Activity, View } from "./types.js" */
import { colourLegend, note, swatchLegend } from "./chart-parts.js";
import { diverging, sequential } from "./colour.js";
import { el } from "./dom.js";
import { isEstimate, withTilde } from "./estimates.js";
import { subtreeSums } from "./flame-layout.js";
import { formatPercent, formatValue } from "./format.js";
import { isSum } from "./location-values.js";

/**
 * What the widths and colours of a flame graph stand for.
 *
 * @typedef {object} FlameStyle
 * @property {Float64Array} weights
 * @property {(id: number) => string} colour
 * @property {(id: number) => string} value
 * @property {HTMLElement[]} legend
 */

/** Tints of Okabe and Ito's colour-blind-safe palette. @type {Record<Activity, [string, string]>} */
export const ACTIVITIES = {
  computation: ["computation", "#f0be64"],
  mpi: ["MPI", "#6eb9eb"],
  waiting: ["calls that wait", "#d7a0c3"],
  io: ["I/O", "#5fc3a5"],
  startup: ["start-up", "#b4b9c3"],
};

/**
 * @param {View} view
 * @returns {Promise<FlameStyle>}
 */
export async function flameStyle(view) {
  if (!isSum(view.metric) || !view.metric.alongTree) return overTime(view);
  const { model, metric, inclusive, exclusive } = view;
  const weights = subtreeSums(model, (id) =>
    metric.signed ? Math.abs(exclusive[id]) : Math.max(0, exclusive[id]),
  );
  /** @param {number} id */
  const amounts = (id) => {
    const estimate = isEstimate(model, metric, { inclusive: [id], exclusive: [] });
    const [all, own] = [inclusive, exclusive].map((values) =>
      withTilde(formatValue(values[id], metric), estimate),
    );
    return `${all}, itself ${own}`;
  };
  if (metric.signed) {
    return {
      weights,
      colour: (id) => diverging(Math.max(-1, Math.min(1, inclusive[id] / weights[id]))),
      value: amounts,
      legend: [
        colourLegend("less", "more", (fraction) => diverging(2 * fraction - 1)),
        note(
          "Width is all change in and below a path, in either direction. Colour is its balance.",
        ),
      ],
    };
  }
  const total = model.roots.reduce((sum, id) => sum + inclusive[id], 0);
  const present = new Set(model.regions.map((region) => String(region.activity)));
  const keys = Object.entries(ACTIVITIES)
    .filter(([activity]) => present.has(activity))
    .map(([, key]) => key);
  const legend = swatchLegend(keys);
  legend.append(
    el("span", "", `↔ share of ${formatValue(total, metric)}`),
    el("span", "", "↓ callees"),
  );
  return {
    weights,
    colour: (id) => ACTIVITIES[model.regions[model.callPaths[id].region].activity][1],
    value: (id) =>
      view.hasShares
        ? `${formatPercent(inclusive[id] / total)} of all: ${amounts(id)}`
        : amounts(id),
    legend: [legend],
  };
}

/**
 * A metric that cannot be summed gives no widths, so it colours the graph of time.
 *
 * @param {View} view
 * @returns {Promise<FlameStyle>}
 */
async function overTime({ model, metric, source, exclusive }) {
  const timed = model.metrics.some((other) => other.name === "time" && isSum(other));
  const time = timed ? await source.totals("time") : undefined;
  const most = exclusive.reduce((greatest, value) => (value > greatest ? value : greatest), 0);
  return {
    weights: subtreeSums(model, (id) => (time ? Math.max(0, time[id]) : 1)),
    colour: (id) =>
      Number.isNaN(exclusive[id]) ? ACTIVITIES.startup[1] : sequential(exclusive[id] / (most || 1)),
    value: (id) => formatValue(exclusive[id], metric),
    legend: [
      colourLegend("0", formatValue(most, metric), sequential),
      note(
        `This metric cannot be summed, so it gives the colour. Width is ${time ? "time" : "the number of call paths"}.`,
      ),
    ],
  };
}
