/** @import { Panel, View } from "./types.js" */
import { makeInteractive, stepAlong } from "./chart-input.js";
import {
  addCanvas,
  chartFrame,
  chartTable,
  drawLine,
  innerWidth,
  linkButton,
  note,
} from "./chart-parts.js";
import { drawDots, nearestDot } from "./chart-dots.js";
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { ascendingIds, comparable, locationLabel, threadsSuffix } from "./location-values.js";
import { ranksAt } from "./processes.js";
import { axisScale, axisTicks, summarise } from "./statistics.js";

const HEIGHT = 130;
let withoutZeros = false;

/** @type {Panel} */
export const boxPanel = {
  id: "box",
  title: "Box plot",
  applies: (model) => model.locations.length > 1,
  render,
};

/**
 * @param {HTMLElement} container
 * @param {View} view
 */
function render(container, view) {
  const { model, metric } = view;
  const frame = chartFrame(container, "box", `${view.metric.displayName} · ${view.pathLabel}`);
  const compared = comparable(model, metric, view.perLocation);
  const { values, weights, remark } = compared;
  const all = ascendingIds(values);
  if (!all.length) {
    frame.append(note("No location has a value here."));
    return;
  }
  const nonZero = all.filter((id) => values[id] !== 0);
  const ids = withoutZeros && nonZero.length ? nonZero : all;
  const box = summarise(
    ids.map((id) => values[id]),
    ids.map((id) => weights[id]),
  );
  for (const [name, value] of Object.entries(box)) frame.dataset[name] = String(value);
  /** @param {number} value */
  const format = (value) => formatValue(value, metric);

  const width = innerWidth(frame);
  const { canvas, pen, theme } = addCanvas(
    frame,
    width,
    HEIGHT,
    "Box plot. Arrow keys step through the locations.",
  );
  const ticks = axisTicks(box.minimum, box.maximum);
  const x = axisScale(ticks, 28, width - 28);
  pen.textAlign = "center";
  pen.fillStyle = theme.muted;
  for (const tick of ticks) {
    drawLine(pen, theme.border, [x(tick), 4, x(tick), 110]);
    pen.fillText(format(tick), x(tick), 121);
  }
  drawLine(pen, theme.text, [x(box.minimum), 34, x(box.lower), 34]);
  drawLine(pen, theme.text, [x(box.upper), 34, x(box.maximum), 34]);
  for (const end of [box.minimum, box.maximum]) drawLine(pen, theme.text, [x(end), 25, x(end), 43]);
  pen.strokeRect(x(box.lower), 16, x(box.upper) - x(box.lower), 36);
  pen.fillStyle = theme.accent;
  pen.globalAlpha = 0.3;
  pen.fillRect(x(box.lower), 16, x(box.upper) - x(box.lower), 36);
  pen.globalAlpha = 1;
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
  drawDots(pen, theme, dots, view.selectedLocations);

  /** @param {number} id */
  const link = (id) =>
    linkButton((weights[id] > 1 ? "average of " : "") + locationLabel(model, id), () =>
      view.selectLocation(id),
    );
  frame.append(
    chartTable(
      `Over ${ids.length} of ${values.length} locations`,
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
    frame.append(zeroSwitch(container, view, all.length - nonZero.length));
  }
  if (remark) frame.append(note(remark));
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
 * @param {HTMLElement} container
 * @param {View} view
 * @param {number} zeros
 */
function zeroSwitch(container, view, zeros) {
  const input = document.createElement("input");
  input.type = "checkbox";
  input.checked = withoutZeros;
  input.addEventListener("change", () => {
    withoutZeros = input.checked;
    container.replaceChildren();
    render(container, view);
    container.querySelector("input")?.focus();
  });
  return el("label", "chart-note", input, ` Leave out locations with 0 (${zeros})`);
}
