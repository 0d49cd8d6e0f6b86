/** @import { Panel } from "./types.js" */
import {
  addCanvas,
  chartFrame,
  chartTable,
  drawLine,
  innerWidth,
  note,
  swatchLegend,
} from "./chart-parts.js";
import { el } from "./dom.js";
import { formatPercent, formatValue } from "./format.js";

/** Okabe and Ito's palette, which colour-blind readers tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const SECONDS = { unit: "sec" };
const PLOTTED_PATHS = 5;
const [LEFT, RIGHT, TOP, BOTTOM, HEIGHT] = [56, 16, 8, 34, 170];
const TICKS = 4;

/** The keys of `coda scaling`'s JSON, and their names. */
const EFFICIENCIES = [
  ["scaling_efficiency", "Scaling"],
  ["computation_scaling", "Computation"],
  ["parallel_efficiency", "Parallel"],
  ["load_balance", "Load balance"],
  ["communication_efficiency", "Communication"],
  ["thread_parallel_efficiency", "Threads"],
];

/** @typedef {{name: string, values: number[], dashed?: boolean}} Series */

/** @param {number} least A round number that is at least this. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 2.5, 5].find((factor) => factor * power >= least * 0.999) ?? 10);
}

/**
 * Lines over the number of ranks, which lies on a logarithmic axis.
 *
 * @param {HTMLElement} frame
 * @param {string} title
 * @param {number[]} ranks
 * @param {Series[]} series
 * @param {(value: number) => string} format
 */
function plot(frame, title, ranks, series, format) {
  frame.append(el("p", "chart-heading", title));
  frame.append(swatchLegend(series.map(({ name }, i) => [name, COLOURS[i]])));
  const width = innerWidth(frame);
  const { pen, theme } = addCanvas(frame, width, HEIGHT, `${title}, against ranks`);
  const known = series.flatMap(({ values }) => values).filter(Number.isFinite);
  const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
  const step = roundStep((most - least || 1) / TICKS);
  const [low, high] = [Math.floor(least / step), Math.max(1, Math.ceil(most / step - 1e-9))];
  const span = Math.log(ranks[ranks.length - 1] / ranks[0]);
  const xs = ranks.map((n) => LEFT + (Math.log(n / ranks[0]) / span) * (width - LEFT - RIGHT));
  const y = (/** @type {number} */ value) =>
    TOP + ((high - value / step) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  pen.fillStyle = theme.muted;
  pen.textAlign = "right";
  for (let tick = low; tick <= high; tick++) {
    drawLine(pen, theme.border, [LEFT, y(tick * step), width - RIGHT, y(tick * step)]);
    pen.fillText(format(tick * step), LEFT - 6, y(tick * step));
  }
  pen.textAlign = "center";
  let free = -Infinity;
  xs.forEach((x, i) => {
    if (x < free) return;
    pen.fillText(String(ranks[i]), x, HEIGHT - BOTTOM + 11);
    free = x + 32;
  });
  pen.fillText("Ranks (logarithmic)", (LEFT + width - RIGHT) / 2, HEIGHT - 7);
  pen.lineWidth = 2;
  series.forEach(({ values, dashed }, index) => {
    pen.fillStyle = COLOURS[index];
    pen.setLineDash(dashed ? [5, 4] : []);
    values.forEach((value, i) => {
      // A canvas draws nothing at NaN.
      if (i > 0) drawLine(pen, COLOURS[index], [xs[i - 1], y(values[i - 1]), xs[i], y(value)]);
      pen.fillRect(xs[i] - 3, y(value) - 3, 6, 6);
    });
  });
}

/**
 * A path's last two steps, or as many as tell it from the others.
 *
 * @param {string} path
 * @param {string[]} all
 */
function shortPath(path, all) {
  const steps = path.split(" > ");
  for (let count = 2; count < steps.length; count++) {
    const end = steps.slice(-count).join(" > ");
    if (!all.some((other) => other !== path && other.endsWith(end))) return end;
  }
  return path;
}

/** @type {Panel} */
export const scalingPanel = {
  id: "scaling",
  title: "Scaling",
  applies: (model) => model.reports.scaling !== undefined,
  render(container, { model }) {
    if (!model.reports.scaling) return;
    const { scaling, text, notes, rows, call_paths: paths } = model.reports.scaling;
    const column = (/** @type {string} */ key) => rows.map((row) => row[key] ?? NaN);
    const ranks = column("ranks");
    const kind = scaling === "weak" ? "Weak" : "Strong";
    const frame = chartFrame(container, "scaling", `${kind} scaling, without start-up`);
    frame.append(el("p", "", text), ...notes.map(note));
    const speedups = [
      { name: "Measured", values: column("speedup") },
      { name: "Ideal", values: column("ideal_speedup"), dashed: true },
    ];
    const times = (/** @type {number} */ value) => `${Number(value.toFixed(2))}×`;
    plot(frame, scaling === "weak" ? "Scaled speed-up" : "Speed-up", ranks, speedups, times);
    const efficiencies = EFFICIENCIES.map(([key, name]) => ({ name, values: column(key) })).filter(
      ({ values }) => values.some(Number.isFinite),
    );
    plot(frame, "Efficiency", ranks, efficiencies, formatPercent);
    const seconds = (/** @type {number} */ value) => formatValue(value, SECONDS);
    const all = paths.map(({ path }) => path);
    const losses = paths.map((it) => ({ name: shortPath(it.path, all), values: it.lost_by_ranks }));
    if (losses.length === 0) frame.append(note("No call path loses time against perfect scaling."));
    else plot(frame, "Time lost by call path", ranks, losses.slice(0, PLOTTED_PATHS), seconds);
    const figures = [
      ["Runs", ...column("runs").map(String)],
      ["Time", ...column("time").map(seconds)],
      ["Speed-up", ...column("speedup").map(times)],
      ...efficiencies.map(({ name, values }) => [name, ...values.map((it) => formatPercent(it))]),
    ];
    frame.append(chartTable("Medians", ["Ranks", ...ranks.map(String)], figures));
    if (losses.length === 0) return;
    const lost = losses.map(({ name, values }) => [name, ...values.slice(1).map(seconds)]);
    frame.append(chartTable("Time lost", ["Ranks", ...ranks.slice(1).map(String)], lost));
  },
};
