/** @import { Panel, Process } from "./types.js" */
import { makeInteractive } from "./chart-input.js";
import {
  addCanvas,
  chartFrame,
  HATCHED_KEY,
  innerWidth,
  note,
  swatchLegend,
} from "./chart-parts.js";
import { el } from "./dom.js";
import { hatching } from "./estimates.js";
import { formatPercent, formatValue } from "./format.js";
import { processLabel, ranksIn } from "./processes.js";

/** @type {[string, string][]} In the stored order. */
const SHARES = [
  ["work", "#f0be64"],
  ["waiting for ranks", "#b0609b"],
  ["other MPI", "#6eb9eb"],
  ["collections", "#1f7a5c"],
];
const SECONDS = { unit: "sec" };
const MOST_ROWS = 256;
const ROOM_FOR_TEXT = 150;
const LETTER = 6;

/** The part of the run that was chosen last. It outlives the container, which a selection replaces. */
let chosenBin = 0;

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
          "This file has no course. To get one, run the program to its end on several ranks, as with coda run -np 4, and leave the agent on.",
        ),
      );
      return;
    }
    frame.firstElementChild?.append(el("span", "badge", "estimate"));
    const rows = rowsOf(courses);
    const { seconds } = courses[0];
    const bins = courses[0].shares.length / SHARES.length;
    const width = innerWidth(frame);
    const left = Math.min(
      0.4 * width,
      10 + LETTER * Math.max(...rows.map(({ label }) => label.length)),
    );
    const across = (width - left) / bins;
    const down = Math.max(
      4,
      Math.min(44, Math.floor((container.clientHeight - ROOM_FOR_TEXT) / rows.length)),
    );
    const bottom = rows.length * down;
    frame.append(swatchLegend([...SHARES, HATCHED_KEY]));
    const { canvas, pen, theme } = addCanvas(
      frame,
      width,
      bottom,
      "Ranks over time. Arrow keys move between ranks and parts of the run.",
    );
    const gap = down > 8 ? 3 : 0;
    rows.forEach(({ label, shares }, row) => {
      for (let bin = 0; bin < bins; bin++) {
        let y = (row + 1) * down - gap;
        const x = Math.round(left + bin * across);
        SHARES.forEach(([, colour], kind) => {
          const height = shares[bin * SHARES.length + kind] * (down - gap);
          y -= height;
          pen.fillStyle = colour;
          pen.fillRect(x, y, Math.round(left + (bin + 1) * across) - x, height);
        });
      }
      pen.fillStyle = theme.muted;
      if (row % Math.ceil(14 / down) === 0) {
        pen.fillText(label, 0, row * down + Math.max(6, (down - gap) / 2), left - 4);
      }
    });
    pen.globalCompositeOperation = "source-atop";
    pen.fillStyle = hatching(pen);
    pen.fillRect(left, 0, width, bottom);
    pen.globalCompositeOperation = "source-over";
    const ticks = [0, 0.5, 1].map((at) => formatValue(at * seconds, SECONDS));
    const axis = el(
      "div",
      "course-axis",
      ...[...ticks, "Time since start-up"].map((text) => el("span", "", text)),
    );
    axis.style.paddingLeft = `${left}px`;
    const selected = rows.findIndex(({ process }) =>
      process.locations.includes(view.selectedLocations[0]),
    );
    pen.strokeStyle = theme.text;
    pen.lineWidth = 2;
    if (selected >= 0)
      pen.strokeRect(left + chosenBin * across, selected * down, across, down - gap);
    makeInteractive(frame, canvas, {
      at: (x, y) =>
        x < left || x >= width || y < 0 || y >= bottom
          ? -1
          : Math.floor(y / down) * bins + Math.floor((x - left) / across),
      describe(mark) {
        const { label, shares } = rows[Math.floor(mark / bins)];
        const bin = mark % bins;
        const [from, to] = [bin, bin + 1].map((at) => formatValue((seconds * at) / bins, SECONDS));
        const parts = SHARES.map(
          ([name], kind) => `${name} ~${formatPercent(shares[bin * SHARES.length + kind])}`,
        );
        return [`${label}, ${from} to ${to}`, ...parts];
      },
      choose(mark) {
        chosenBin = mark % bins;
        view.selectLocation(rows[Math.floor(mark / bins)].process.locations[0]);
      },
      current: selected < 0 ? -1 : selected * bins + chosenBin,
      step(mark, key) {
        if (mark < 0) return 0;
        const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -bins, ArrowDown: bins }[key] ?? 0;
        return mark + by < rows.length * bins ? mark + by : undefined;
      },
    });
    canvas.after(axis);
    const missing =
      courses.length < view.model.processes.length ? " Some ranks have no course." : "";
    frame.append(note(`Heights are estimated shares of time. A gap was not measured.${missing}`));
  },
};
