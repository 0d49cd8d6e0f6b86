/** @import { Metric, Model, Panel } from "./types.js" */
import { dotKeys, drawDots, nearestDot } from "./chart-dots.js";
import { makeInteractive, stepAlong } from "./chart-input.js";
import { addCanvas, chartColumns, drawLine, nameButton, note, signLegend } from "./chart-parts.js";
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { nothingSelected, onlyOneLocation, viewFrame } from "./location-chart.js";
import { ascendingIds, comparable, locationLabel, threadsSuffix } from "./location-values.js";
import { isUncounted } from "./lower-bounds.js";
import { ranksAt } from "./processes.js";
import { axisScale, axisTicks, explainSlowest, summarise } from "./statistics.js";

const TOP = 24;

/** @type {Panel} */
export const scatterPanel = {
  id: "visits",
  title: "Visits",
  applies: (model) => axes(model).length === 2,
  async render(container, view) {
    const { model } = view;
    const [time, visits] = await Promise.all(
      axes(model).map(async (metric, axis) => ({
        metric,
        ...comparable(
          model,
          metric,
          await view.source.locations(metric.name, axis === 0 ? view.paths : view.visitedPaths),
        ),
      })),
    );
    const { frame, estimate, format } = viewFrame(
      container,
      "visits",
      view,
      time.metric,
      "Time against visits",
    );
    const lone = onlyOneLocation(view);
    if (lone) {
      frame.append(lone);
      return;
    }
    if (isUncounted(model, visits.metric, view.visitedPaths)) {
      frame.append(
        note(
          "Not all visits of this selection were counted, so they cannot be compared. Select a region without the badge “more visits”, and expand it.",
        ),
      );
      return;
    }
    const ids = ascendingIds(time.values).filter((id) => visits.values[id] > 0);
    if (!ids.length) {
      frame.append(nothingSelected("No location has visits here. Inferred call paths never do."));
      return;
    }
    const points = ids.map((id) => ({
      id,
      time: time.values[id],
      visits: visits.values[id],
      weight: time.weights[id],
      summed: ranksAt(model, id) > 1,
    }));
    const slowest = explainSlowest(points);
    if (slowest.cause.includes("slower") && model.attributes["Coda::agent"] === "false") {
      slowest.cause += ", or waiting that was not measured";
    }
    frame.dataset.cause = slowest.cause;
    const { picture, words, width, height } = chartColumns(frame);
    words.append(
      verdict(
        slowest,
        nameButton(
          (time.weights[slowest.id] > 1 ? "The average of " : "") +
            locationLabel(model, slowest.id),
          () => view.selectLocation(slowest.id),
        ),
        points.some((point) => point.summed),
      ),
    );

    const { canvas, pen, theme } = addCanvas(
      picture,
      width,
      height,
      "Time against visits. Arrow keys step through the locations.",
    );
    const mostVisits = points.reduce((most, point) => Math.max(most, point.visits), 0);
    const xTicks = axisTicks(0, Math.max(3, mostVisits));
    const yTicks = axisTicks(0, time.values[ids[ids.length - 1]]);
    const x = axisScale(xTicks, 58, width - 24);
    const y = axisScale(yTicks, height - 34, TOP);
    pen.fillStyle = theme.muted;
    pen.textAlign = "right";
    pen.fillText("time", x(0) - 6, 7);
    for (const tick of yTicks) {
      drawLine(pen, theme.border, [x(0), y(tick), width - 24, y(tick)]);
      pen.fillText(formatValue(tick, time.metric), x(0) - 6, y(tick), 52);
    }
    pen.textAlign = "center";
    const compact = new Intl.NumberFormat("en", { notation: "compact" });
    for (const tick of xTicks) {
      drawLine(pen, theme.border, [x(tick), TOP, x(tick), y(0)]);
      pen.fillText(compact.format(tick), x(tick), y(0) + 12);
    }
    pen.fillText("visits", (x(0) + width - 24) / 2, height - 7);
    const pace = summarise(
      points.map((point) => point.time / point.visits),
      points.map((point) => point.weight),
    ).median;
    const reach = Math.min(xTicks[xTicks.length - 1], yTicks[yTicks.length - 1] / pace);
    pen.setLineDash([4, 4]);
    drawLine(pen, theme.muted, [x(0), y(0), x(reach), y(reach * pace)]);
    pen.setLineDash([]);
    const dots = points.map((point) => ({ ...point, x: x(point.visits), y: y(point.time) }));
    drawDots(pen, theme, dots, view.selectedLocations, estimate);

    const remarks = [
      `${ids.length.toLocaleString("en-US")} of ${model.locations.length.toLocaleString("en-US")} locations came here.`,
      view.paths.inclusive.some((id) => model.callPaths[id].children.length)
        ? "Time and visits include callees."
        : "",
      time.remark,
    ];
    words.append(
      signLegend([...dotKeys(dots, estimate), ["╌", "median time of a visit"]]),
      note(remarks.join(" ")),
    );
    makeInteractive(frame, canvas, {
      at: (left, top) => nearestDot(dots, left, top),
      describe: (id) => [
        locationLabel(model, id),
        format(time.values[id]) + threadsSuffix(model, id, time),
        `${formatValue(visits.values[id], visits.metric)} visits`,
        visits.values[id] ? `${format(time.values[id] / visits.values[id])} a visit` : "",
      ],
      choose: (id) => view.selectLocation(id),
      current: view.selectedLocations[0] ?? -1,
      step: stepAlong(ids),
    });
  },
};

/**
 * @param {Model} model
 * @returns {Metric[]}
 */
function axes(model) {
  return ["time", "visits"].flatMap((name) =>
    model.metrics.filter((metric) => metric.name === name && metric.kind !== "unsupported"),
  );
}

/**
 * @param {ReturnType<typeof explainSlowest>} slowest
 * @param {HTMLElement} link
 * @param {boolean} someSummed
 */
function verdict({ cause, time, visits, pace }, link, someSummed) {
  if (cause === "even")
    return el(
      "p",
      "",
      `No location ${someSummed ? "of a kept rank " : ""}takes 10% longer than the median.`,
    );
  if (!Number.isFinite(time)) return el("p", "", "Most time: ", link, ". The median is 0.");
  return el(
    "p",
    "",
    link,
    ` takes ${time.toFixed(2)}× the median time, with ${visits.toFixed(2)}× the visits, each ${pace.toFixed(2)}× as long: `,
    el("strong", "", cause),
    ".",
  );
}
