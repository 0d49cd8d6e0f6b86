/** @import { Model, Panel } from "./types.js" */
import { makeInteractive } from "./chart-input.js";
import {
  addCanvas,
  chartColumns,
  colourLegend,
  HATCHED_KEY,
  nameButton,
  note,
  swatchLegend,
} from "./chart-parts.js";
import { diverging, sequential, textOn } from "./colour.js";
import { el } from "./dom.js";
import { hatching } from "./estimates.js";
import { GUTTER, HEADER, heatLayout } from "./heat-layout.js";
import { nothingSelected, onlyOneLocation, viewFrame } from "./location-chart.js";
import { ascendingIds, comparable, locationLabel, threadsSuffix } from "./location-values.js";
import { ranksIn } from "./processes.js";

const SHADES = 128;
const ROUNDING = 1e-9;

/** @type {Panel} */
export const heatPanel = {
  id: "heat",
  title: "Heat map",
  applies: () => true,
  render(container, view) {
    const { model, metric } = view;
    const { processes } = model;
    const { frame, estimate, format: text } = viewFrame(container, "heat", view);
    const compared = comparable(model, metric, view.perLocation);
    const { values, weights, remark } = compared;
    // Zeros stay off the scale, or one absent thread would flatten the differences among the rest.
    const ids = ascendingIds(values).filter((id) => values[id] !== 0);
    const lone = onlyOneLocation(view);
    if (lone || !ids.length) {
      frame.append(lone ?? nothingSelected("No location has a value other than 0 here."));
      return;
    }
    const greatest = ids[ids.length - 1];
    const bound = Math.max(-values[ids[0]], values[greatest]);
    const [low, high] = metric.signed ? [-bound, bound] : [values[ids[0]], values[greatest]];
    /** @param {number} fraction */
    const colour = (fraction) =>
      metric.signed
        ? diverging(2 * fraction - 1)
        : sequential(high - low > bound * ROUNDING ? fraction : 0.5);
    const shades = Array.from({ length: SHADES + 1 }, (_, i) => colour(i / SHADES));
    /** @param {number} id */
    const format = (id) => (Number.isNaN(values[id]) ? "no value" : text(values[id]));

    const { picture, words, width, height } = chartColumns(frame);
    const threads = processes.reduce(
      (most, process) => Math.max(most, process.locations.length),
      1,
    );
    const layout = heatLayout(processes.length, threads, width - 2, height);
    const { cellWidth, cellHeight } = layout;
    const { canvas, pen, theme } = addCanvas(
      picture,
      width,
      layout.height + 2,
      "Heat map. Arrow keys move between ranks and threads.",
    );
    pen.fillStyle = theme.muted;
    drawLabels(pen, layout, model, threads);
    const gap = Math.min(cellWidth, cellHeight) >= 7 ? 1 : 0;
    // Reading this from the window for each cell would cost more than the drawing.
    const density = devicePixelRatio;
    /** @param {number} position */
    const snap = (position) => Math.round(position * density) / density;
    /**
     * @param {number} rank
     * @param {number} thread
     * @returns {[number, number, number, number]}
     */
    const cell = (rank, thread) => {
      const [x, y] = layout.corner(rank, thread);
      return [
        snap(x),
        snap(y),
        Math.max(1, snap(x + cellWidth) - snap(x) - gap),
        Math.max(1, snap(y + cellHeight) - snap(y) - gap),
      ];
    };
    /** @param {number} id */
    const place = (id) => {
      const rank = model.locations[id].process;
      return [rank, processes[rank].locations.indexOf(id)];
    };
    const threadOf = new Int32Array(values.length);
    pen.fillStyle = theme.border;
    processes.forEach((process, rank) =>
      process.locations.forEach((id, thread) => {
        threadOf[id] = thread;
        if (!values[id]) pen.fillRect(...cell(rank, thread));
      }),
    );
    // In ascending order the colour rarely changes, and the greatest wins a shared pixel.
    let current = "";
    /** @param {number} id */
    const shadeOf = (id) => shades[Math.round(((values[id] - low) / (high - low || 1)) * SHADES)];
    for (const id of ids) {
      const shade = shadeOf(id);
      if (shade !== current) pen.fillStyle = current = shade;
      pen.fillRect(...cell(model.locations[id].process, threadOf[id]));
    }
    if (estimate) {
      pen.globalCompositeOperation = "source-atop";
      pen.fillStyle = hatching(pen);
      pen.fillRect(GUTTER, HEADER, width, layout.height);
      pen.globalCompositeOperation = "source-over";
    }
    pen.textAlign = "center";
    for (const id of cellWidth >= 52 && cellHeight >= 14 ? ids : []) {
      const [x, y, w, h] = cell(model.locations[id].process, threadOf[id]);
      if (estimate) {
        // Stripes through the digits would make them hard to read.
        const wide = Math.min(w, pen.measureText(format(id)).width + 6);
        pen.fillStyle = shadeOf(id);
        pen.fillRect(x + (w - wide) / 2, y + h / 2 - 7, wide, 14);
      }
      pen.fillStyle = textOn(shadeOf(id));
      pen.fillText(format(id), x + w / 2, y + h / 2 + 1, w - 4);
    }
    pen.strokeStyle = theme.text;
    pen.lineWidth = 2;
    for (const id of view.selectedLocations.length < values.length ? view.selectedLocations : []) {
      const [x, y, w, h] = cell(model.locations[id].process, threadOf[id]);
      pen.strokeRect(x - 1, y - 1, w + 2, h + 2);
    }

    Object.assign(frame.dataset, { low, high, cellWidth, cellHeight });
    const keys = [
      ...(ids.length < values.length ? [["0 or no value", "var(--border)"]] : []),
      ...(estimate ? [HATCHED_KEY] : []),
    ];
    const link = nameButton(locationLabel(model, greatest), () => view.selectLocation(greatest));
    words.append(
      colourLegend(text(low), text(high), colour),
      keys.length > 0 ? swatchLegend(keys) : "",
      el(
        "p",
        "",
        `Greatest: ${format(greatest)} ${weights[greatest] > 1 ? "on average over" : "on"} `,
        link,
      ),
      note(`${arrangement(layout, threads)} ${remark}`),
    );
    makeInteractive(frame, canvas, {
      at(x, y) {
        const found = layout.cellAt(x, y);
        return (found && processes[found[0]]?.locations[found[1]]) ?? -1;
      },
      describe: (id) => [locationLabel(model, id), format(id) + threadsSuffix(model, id, compared)],
      choose: (id) => view.selectLocation(id),
      current: view.selectedLocations[0] ?? -1,
      step(id, key) {
        if (id < 0) return greatest;
        const [rank, thread] = place(id);
        const by = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
        const sideways = key === "ArrowLeft" || key === "ArrowRight";
        if (sideways && !layout.wrapped) return processes[rank].locations[thread + by];
        const next =
          processes[rank + (layout.wrapped && !sideways ? by * layout.bands : by)]?.locations;
        return next?.[Math.min(thread, next.length - 1)];
      },
    });
  },
};

/**
 * @param {ReturnType<typeof heatLayout>} layout
 * @param {number} threads
 */
function arrangement({ wrapped, bands, rows }, threads) {
  if (wrapped) return `Ranks run from left to right, ${bands} to a row.`;
  if (bands > 1) return `Each band holds ${rows} ranks downwards, and ${threads} locations across.`;
  return "Ranks run downwards, their locations across.";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {ReturnType<typeof heatLayout>} layout
 * @param {Model} model
 * @param {number} threads
 */
function drawLabels(pen, layout, { processes }, threads) {
  /**
   * @param {number} size
   * @param {number} needed
   */
  const every = (size, needed) => 2 ** Math.max(0, Math.ceil(Math.log2(needed / size)));
  const banded = layout.bands > 1 && !layout.wrapped;
  // An offset tells a rank only if none is skipped.
  const gapless = processes.every(({ rank }, index) => rank === processes[0].rank + index);
  /** @param {number} count */
  const offset = (count) => (gapless ? `+${count}` : "");
  /** @param {number} index */
  const name = (index) => {
    const process = processes.at(index);
    if (!process) return "";
    return ranksIn(process) > 1 ? `Σ${ranksIn(process)}` : String(process.rank);
  };
  pen.textAlign = "right";
  pen.fillText("rank", GUTTER - 5, HEADER / 2 - 1);
  for (let row = 0; row < layout.rows; row += every(layout.cellHeight, 14)) {
    const label = banded ? offset(row) : name(layout.rankAt(0, row));
    pen.fillText(label, GUTTER - 5, HEADER + (row + 0.5) * layout.cellHeight + 2);
  }
  if (layout.bands === 1) {
    pen.textAlign = "center";
    for (let thread = 0; threads > 1 && thread < threads; thread += every(layout.cellWidth, 28)) {
      pen.fillText(String(thread), GUTTER + (thread + 0.5) * layout.cellWidth, HEADER / 2 - 1);
    }
    return;
  }
  pen.textAlign = "left";
  for (let band = 0; band < layout.bands; band += every(layout.bandWidth, 34)) {
    const label = banded ? name(layout.rankAt(band, 0)) : offset(band);
    pen.fillText(label, GUTTER + band * layout.bandWidth, HEADER / 2 - 1);
  }
}
