/** @import { Panel, Process } from "./types.js" */
import { makeInteractive, stepAlong } from "./chart-input.js";
import { addCanvas, chartFrame, innerWidth, note, swatchLegend } from "./chart-parts.js";
import { formatPercent, formatValue } from "./format.js";
import { processLabel, ranksIn } from "./processes.js";

/** @type {[string, string][]} In the stored order. */
const SHARES = [
  ["work", "#f0be64"],
  ["waiting", "#b0609b"],
  ["other MPI", "#6eb9eb"],
  ["collections", "#1f7a5c"],
];
const SECONDS = { unit: "sec" };
const MOST_ROWS = 256;
const LEFT = 72;
const AXIS = 34;

/**
 * Reads what `RunCourse` encodes: four digits for each part of the run, in thirty-seconds.
 *
 * @param {Process} process
 */
function courseOf(process) {
  const match = /^1 ([\d.E-]+) ((?:[0-9a-w]{4})+)$/.exec(process.attributes["Coda::course"] ?? "");
  if (!match) return [];
  const shares = Array.from(match[2], (digit) => parseInt(digit, 33) / 32);
  return [{ process, seconds: Number(match[1]), shares }];
}

/**
 * One row for each process, or the mean of neighbours if there are too many.
 *
 * @param {ReturnType<typeof courseOf>} courses
 */
function rowsOf(courses) {
  const each = Math.ceil(courses.length / MOST_ROWS);
  return Array.from({ length: Math.ceil(courses.length / each) }, (_, row) => {
    const members = courses.slice(row * each, (row + 1) * each);
    const ranks = members.reduce((sum, { process }) => sum + ranksIn(process), 0);
    const [first] = members;
    return {
      process: first.process,
      label: processLabel(first.process) + (members.length > 1 ? ` +${members.length - 1}` : ""),
      shares: first.shares.map(
        (_, at) =>
          members.reduce((sum, it) => sum + ranksIn(it.process) * it.shares[at], 0) / ranks,
      ),
    };
  });
}

/** @type {Panel} */
export const coursePanel = {
  id: "course",
  title: "Course",
  applies: (model) => !model.comparison,
  render(container, view) {
    const frame = chartFrame(container, "course", "The course of the run, on each initial thread");
    const courses = view.model.processes.flatMap(courseOf);
    if (courses.length === 0) {
      frame.append(
        note(
          "This file has no course. That needs a complete run on several ranks, under the agent of this Coda.",
        ),
      );
      return;
    }
    const rows = rowsOf(courses);
    const { seconds } = courses[0];
    const bins = courses[0].shares.length / SHARES.length;
    const width = innerWidth(frame);
    const across = (width - LEFT) / bins;
    const down = Math.max(3, Math.min(44, Math.floor(400 / rows.length)));
    const bottom = rows.length * down;
    frame.append(swatchLegend(SHARES));
    const { canvas, pen, theme } = addCanvas(frame, width, bottom + AXIS, "Ranks over time");
    const gap = down > 8 ? 3 : 0;
    rows.forEach(({ label, shares }, row) => {
      for (let bin = 0; bin < bins; bin++) {
        let y = (row + 1) * down - gap;
        const x = Math.round(LEFT + bin * across);
        SHARES.forEach(([, colour], kind) => {
          const height = shares[bin * SHARES.length + kind] * (down - gap);
          y -= height;
          pen.fillStyle = colour;
          pen.fillRect(x, y, Math.round(LEFT + (bin + 1) * across) - x, height);
        });
      }
      pen.fillStyle = theme.muted;
      if (row % Math.ceil(14 / down) === 0) {
        pen.fillText(label, 0, row * down + Math.max(6, (down - gap) / 2), LEFT - 4);
      }
    });
    for (let quarter = 0; quarter <= 4; quarter++) {
      pen.textAlign = quarter === 0 ? "left" : quarter === 4 ? "right" : "center";
      const x = LEFT + (quarter / 4) * (width - LEFT);
      pen.fillText(formatValue((seconds * quarter) / 4, SECONDS), x, bottom + 9);
    }
    pen.textAlign = "center";
    pen.fillText("Time since start-up", (LEFT + width) / 2, bottom + 25);
    const selected = rows.findIndex(({ process }) =>
      process.locations.includes(view.selectedLocations[0]),
    );
    const step = stepAlong(rows.map((_, row) => row * bins).reverse());
    makeInteractive(frame, canvas, {
      at: (x, y) =>
        x < LEFT || x >= width || y < 0 || y >= bottom
          ? -1
          : Math.floor(y / down) * bins + Math.floor((x - LEFT) / across),
      describe(mark) {
        const { label, shares } = rows[Math.floor(mark / bins)];
        const bin = mark % bins;
        const [from, to] = [bin, bin + 1].map((at) => formatValue((seconds * at) / bins, SECONDS));
        const parts = SHARES.map(
          ([name], kind) => `${name} ${formatPercent(shares[bin * SHARES.length + kind])}`,
        );
        return [`${label}, ${from} to ${to}`, ...parts];
      },
      choose: (mark) => view.selectLocation(rows[Math.floor(mark / bins)].process.locations[0]),
      current: selected < 0 ? -1 : selected * bins,
      step,
    });
    const missing =
      courses.length < view.model.processes.length ? " Some ranks have no course." : "";
    frame.append(note(`Heights are estimated shares of time. A gap was not measured.${missing}`));
  },
};
