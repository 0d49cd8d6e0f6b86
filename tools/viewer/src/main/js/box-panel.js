/** @import { ChartOptions, Panel, View } from "./types.js" */
import { makeInteractive, stepAlong } from "./chart-input.js";
import {
  addCanvas,
  chartColumns,
  chartTable,
  drawLine,
  nameButton,
  note,
  signLegend,
} from "./chart-parts.js";
import { dotKeys, drawDots, nearestDot } from "./chart-dots.js";
import { el } from "./dom.js";
import { hatching } from "./estimates.js";
import { formatValue } from "./format.js";
import { nothingSelected, onlyOneLocation, viewFrame } from "./location-chart.js";
import { ascendingIds, comparable, locationLabel, threadsSuffix } from "./location-values.js";
import { ranksAt } from "./processes.js";
import { axisScale, axisTicks, summarise } from "./statistics.js";

const HEIGHT = 146;

/** @type {Panel} */
export const boxPanel = {
  id: "box",
  title: "Box plot",
  applies: () => true,
  render,
};

/**
 * @param {HTMLElement} container
 * @param {View} view
 * @param {ChartOptions} options
 */
function render(container, view, options) {
  const { model, metric } = view;
  const { frame, estimate, format } = viewFrame(container, "box", view);
  const compared = comparable(model, metric, view.perLocation);
  const { values, weights, remark } = compared;
  const all = ascendingIds(values);
  const lone = onlyOneLocation(view);
  if (lone || !all.length) {
    frame.append(lone ?? nothingSelected("No location has a value here."));
    return;
  }
  const nonZero = all.filter((id) => values[id] !== 0);
  const ids = options.get("zeros") && nonZero.length ? nonZero : all;
  const box = summarise(
    ids.map((id) => values[id]),
    ids.map((id) => weights[id]),
  );
  for (const [name, value] of Object.entries(box)) frame.dataset[name] = String(value);

  const { picture, words, width } = chartColumns(frame);
  const { canvas, pen, theme } = addCanvas(
    picture,
    width,
    HEIGHT,
    "Box plot. Arrow keys step through the locations.",
  );
  const ticks = axisTicks(box.minimum, box.maximum);
  const x = axisScale(ticks, 28, width - 28);
  pen.textAlign = "center";
  pen.fillStyle = theme.muted;
  let free = -Infinity;
  for (const tick of ticks) {
    drawLine(pen, theme.border, [x(tick), 4, x(tick), 110]);
    const label = formatValue(tick, metric);
    const half = pen.measureText(label).width / 2;
    const middle = Math.max(half, Math.min(width - half, x(tick)));
    if (middle - half < free) continue;
    pen.fillText(label, middle, 121);
    free = middle + half + 6;
  }
  pen.fillText(metric.displayName, width / 2, 138, width);
  drawLine(pen, theme.text, [x(box.minimum), 34, x(box.lower), 34]);
  drawLine(pen, theme.text, [x(box.upper), 34, x(box.maximum), 34]);
  for (const end of [box.minimum, box.maximum]) drawLine(pen, theme.text, [x(end), 25, x(end), 43]);
  pen.strokeRect(x(box.lower), 16, x(box.upper) - x(box.lower), 36);
  pen.fillStyle = theme.accent;
  pen.globalAlpha = 0.3;
  pen.fillRect(x(box.lower), 16, x(box.upper) - x(box.lower), 36);
  pen.globalAlpha = 1;
  pen.fillStyle = hatching(pen);
  if (estimate) pen.fillRect(x(box.lower), 16, x(box.upper) - x(box.lower), 36);
  pen.lineWidth = 2.5;
  drawLine(pen, theme.text, [x(box.median), 16, x(box.median), 52]);
  pen.fillStyle = theme.text;
  pen.fillText("◆", x(box.mean), 34);
  // The golden ratio spreads the dots evenly, and the same way each time.
  const dots = ids.map((id) => ({
    id,
    x: x(values[id]),
    y: 68 + ((id * 0.618034) % 1) * 34,
    summed: ranksAt(model, id) > 1,
  }));
  drawDots(pen, theme, dots, view.selectedLocations, estimate);

  const ends = [ids[0], ids[ids.length - 1]].map((id) => locationLabel(model, id));
  /** @param {number} id */
  const link = (id) =>
    nameButton(
      (weights[id] > 1 ? "average of " : "") + locationLabel(model, id),
      () => view.selectLocation(id),
      ends,
    );
  picture.append(
    signLegend([["▭", "middle half"], ["┃", "median"], ["◆", "mean"], ...dotKeys(dots, estimate)]),
  );
  words.append(
    chartTable(
      `Over ${ids.length.toLocaleString("en-US")} of ${values.length.toLocaleString("en-US")} locations`,
      ["Statistic", "Value", "Where"],
      [
        ["Maximum", format(box.maximum), link(ids[ids.length - 1])],
        ["Upper quartile", format(box.upper), ""],
        ["Median", format(box.median), ""],
        ["Lower quartile", format(box.lower), ""],
        ["Minimum", format(box.minimum), link(ids[0])],
        ["Mean ◆", format(box.mean), ""],
        ["Deviation", format(box.deviation), ""],
      ],
    ),
  );
  if (nonZero.length && nonZero.length < all.length) {
    picture.append(zeroSwitch(options, all.length - nonZero.length));
  }
  if (remark) picture.append(note(remark));
  makeInteractive(frame, canvas, {
    at: (left, top) => nearestDot(dots, left, top),
    describe: (id) => [
      locationLabel(model, id),
      format(values[id]) + threadsSuffix(model, id, compared),
    ],
    choose: (id) => view.selectLocation(id),
    current: view.selectedLocations[0] ?? -1,
    step: stepAlong(ids),
  });
}

/**
 * @param {ChartOptions} options
 * @param {number} zeros
 */
function zeroSwitch(options, zeros) {
  const input = document.createElement("input");
  input.type = "checkbox";
  input.checked = !!options.get("zeros");
  input.addEventListener("change", () => options.set("zeros", input.checked ? "out" : ""));
  return el("label", "chart-note", input, ` Leave out locations with 0 (${zeros})`);
}
