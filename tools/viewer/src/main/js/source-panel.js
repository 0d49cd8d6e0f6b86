// The source of the selected method, with its hot lines.

import { chartTable, linkButton, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { allHotLines, methodOf, sampledTime } from "./hot-lines.js";
import { withoutPackage } from "./short-names.js";
import { linesOf, sourceListing } from "./source-listing.js";

/** @import { HotLine } from "./hot-lines.js" */
/** @import { Model, Region, SourceFile, View } from "./types.js" */

const MOST_LINES = 8;

/** @type {import("./types.js").Panel} */
export const sourcePanel = {
  id: "source",
  title: "Source",
  applies: () => true,
  async render(container, view) {
    const frame = el("div", "source");
    frame.dataset.chart = "source";
    container.append(frame);
    const callers = regionsUpwards(view);
    const named = callers.filter(({ file }) => file);
    if (!(await view.source.contents()).sources) {
      const place = named.length > 0 ? `The selection lies in ${placeOf(named[0])}. ` : "";
      const remedy = "To see the code, give coda view the folder of the sources: --source DIR.";
      frame.append(note(place + remedy), ...hottest(view));
      return;
    }
    const { region, file } = await nearestSource(view, named);
    if (!region || file?.text === undefined) {
      const why = file?.problem ?? "The profile names no source file for the selection.";
      frame.append(note(why), ...hottest(view));
      return;
    }
    const [selected] = callers;
    const instead = region === selected ? "" : `, which leads to ${withoutPackage(selected.name)}`;
    const heading = el(
      "p",
      "source-heading",
      el("strong", "", withoutPackage(region.name)),
      instead,
    );
    heading.append(" · ", el("span", "source-path", file.path ?? region.file));
    frame.append(heading);
    if (file.newer) {
      const text = "This file is newer than the run, so its lines may have moved or changed.";
      frame.append(el("p", "source-warning", text));
    }
    const lines = allHotLines(view.model).filter((hot) => hot.file === region.file);
    const own = lines.find(({ method }) => method === methodOf(region.name));
    const first = firstLine(view.model, region);
    const callee = callers[callers.indexOf(region) - 1];
    const call = callee && lineOfCall(view.model, file.text, { ...region, line: first }, callee);
    const focus = call || (own?.line ?? first);
    sourceListing(frame, file.text, lines, focus);
    const passed =
      named[0] === region ? "" : ` --source does not have ${placeOf({ ...named[0], line: 0 })}.`;
    frame.append(el("p", "source-legend", legend(view.model, lines) + passed));
  },
};

/**
 * @param {Model} model
 * @param {HotLine[]} lines
 */
function legend({ comparison }, lines) {
  if (lines.length > 0) {
    return `Bars: CPU time${comparison ? " in B" : ""} from samples, over all ranks and callers.`;
  }
  return comparison?.sums
    ? "For the hot lines, view one of the two runs."
    : "The profile has no hot lines in this file.";
}

/** @param {View} view The selected region, and then its callers. */
function regionsUpwards({ model, selectedPaths, inclusive }) {
  const regions = [];
  for (let id = costliest(selectedPaths, inclusive); id >= 0; id = model.callPaths[id].parent) {
    regions.push(model.regions[model.callPaths[id].region]);
  }
  return regions;
}

/**
 * @param {number[]} paths
 * @param {Float64Array} values
 * @returns {number} -1 if there is none.
 */
function costliest(paths, values) {
  const size = (/** @type {number} */ id) => Math.abs(values[id]);
  return paths.reduce((best, id) => (size(id) > size(best) ? id : best), paths[0] ?? -1);
}

/**
 * Passes over libraries, whose files are not in the folder, but not over a file that is there and
 * cannot be shown.
 *
 * @param {View} view
 * @param {Region[]} regions
 * @returns {Promise<{region?: Region, file?: SourceFile}>}
 */
async function nearestSource({ source }, regions) {
  let first;
  for (const region of regions) {
    const file = await source.sourceFile(region.file);
    if (!file.absent) return { region, file };
    first ??= file;
  }
  return { file: first };
}

/**
 * @param {Model} model
 * @param {Region} region If it is inferred, only its measured namesake knows the line.
 */
function firstLine(model, region) {
  const same = (/** @type {Region} */ other) =>
    other.line > 0 && other.file === region.file && methodOf(other.name) === methodOf(region.name);
  return region.line > 0 ? region.line : (model.regions.find(same)?.line ?? 0);
}

/**
 * The first line of a method that names its callee, or 0. Profiles do not record a call's line.
 *
 * @param {Model} model
 * @param {string} text
 * @param {Region} caller
 * @param {Region} callee
 */
function lineOfCall(model, text, { file, line }, callee) {
  const word = /\w+$/.exec(methodOf(callee.name).replace(/^MPI_/, ""))?.[0];
  if (!word || line <= 0) return 0;
  // A lambda begins inside the method, and does not end it.
  const later = model.regions.filter(
    (other) => other.file === file && other.line > line && !other.name.includes("lambda$"),
  );
  const end = Math.min(...later.map((other) => other.line - 1));
  const call = new RegExp(`\\b${word}\\s*\\(`);
  const offset = linesOf(text)
    .slice(line - 1, end)
    .findIndex((each) => call.test(each));
  return offset < 0 ? 0 : line + offset;
}

/** @param {{file: string, line: number}} place */
function placeOf({ file, line }) {
  return file.replace(/.*\//, "") + (line > 0 ? `:${line}` : "");
}

/** @param {View} view */
function hottest(view) {
  const { model } = view;
  const lines = allHotLines(model).slice(0, MOST_LINES);
  if (lines.length === 0) {
    return [
      note(
        "There are no hot lines. They come from samples: view one run of coda run, with CODA_SAMPLING=on.",
      ),
    ];
  }
  const row = (/** @type {HotLine} */ hot) => {
    const regions = model.regions.map(({ name }) => methodOf(name) === hot.method);
    const paths = model.callPaths.flatMap(({ region }, id) => (regions[region] ? [id] : []));
    const name = withoutPackage(hot.method);
    const select = () => view.selectPath(costliest(paths, view.inclusive));
    const time = el("span", "estimate", sampledTime(hot.seconds));
    return [placeOf(hot), paths.length > 0 ? linkButton(name, select) : name, time];
  };
  return [
    chartTable("The hottest lines of the run", ["Line", "Method", "CPU time"], lines.map(row)),
  ];
}
