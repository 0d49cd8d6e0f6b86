/** @import { Metric, View } from "./types.js" */
import { chartTable, linkButton, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { isEstimate, withTilde } from "./estimates.js";
import { pathName } from "./flame-layout.js";
import { formatValue } from "./format.js";
import { processLabel } from "./processes.js";
import { fitLabel } from "./short-names.js";
import { tupleAt } from "./statistics.js";

const MOST_PATHS = 6;
const MOST_RANKS = 128;
const COLUMNS = ["Mean", "Deviation", "Min", "Max"];

/**
 * Shows the statistics of `set`. Tuples merge over ranks but not over call paths, so each path of
 * the selection has its own row.
 *
 * @param {HTMLElement} frame
 * @param {View} view
 */
export async function showTuples(frame, view) {
  const { model, source } = view;
  const metric = statisticsOf(view);
  const ids = [...view.paths.inclusive];
  for (const id of ids) {
    for (const child of model.callPaths[id].children) ids.push(child);
  }
  const totals = metric && (await source.totals(metric.name));
  const paths = totals ? ids.concat(view.paths.exclusive).filter((id) => totals[5 * id] > 0) : [];
  if (!metric || !totals || !paths.length) {
    frame.append(
      note(
        "There are no statistics for this metric and selection. Select time or visits, and a call path that was visited.",
      ),
    );
    return;
  }
  paths.sort((a, b) => totals[5 * b + 3] - totals[5 * a + 3]);
  const cells = await source.locations(metric.name, { inclusive: [], exclusive: [paths[0]] });

  /**
   * @param {HTMLElement} link
   * @param {ReturnType<typeof tupleAt>} tuple
   * @param {number} threads
   * @param {number} path
   */
  const row = (link, tuple, threads, path) => {
    const estimate = isEstimate(model, metric, { inclusive: [], exclusive: [path] });
    const head = el("div", "", link, el("small", "", `${tuple.count} of ${threads} threads`));
    Object.assign(head.dataset, tuple);
    const numbers = [tuple.mean, tuple.deviation, tuple.minimum, tuple.maximum];
    return [
      head,
      ...numbers.map((value) =>
        tuple.count ? withTilde(formatValue(value, metric), estimate) : "–",
      ),
    ];
  };
  /** @param {number} id */
  const shortName = (id) => fitLabel(model, pathName(model, id), (text) => text.length <= 28);
  const threads = model.locations.reduce((sum, location) => sum + location.threads, 0);
  const pathRows = paths.slice(0, MOST_PATHS).map((id) => {
    const link = linkButton(shortName(id), () => view.selectPath(id));
    link.title = pathName(model, id);
    return row(link, tupleAt(totals, id), threads, id);
  });
  const rankRows = [...model.locations.keys()]
    .sort((a, b) => (cells[5 * b + 2] || 0) - (cells[5 * a + 2] || 0))
    .slice(0, MOST_RANKS)
    .map((id) => {
      const location = model.locations[id];
      const link = linkButton(processLabel(model.processes[location.process]), () =>
        view.selectLocation(id),
      );
      return row(link, tupleAt(cells, id), location.threads, paths[0]);
    });
  frame.append(
    chartTable(
      `${metric.displayName}${cut(pathRows.length, paths.length)}`,
      ["Call path", ...COLUMNS],
      pathRows,
    ),
    note("Values are per thread and without callees. Only threads that visited the path count."),
    chartTable(
      `${shortName(paths[0])} by rank${cut(rankRows.length, model.locations.length)}`,
      ["Rank", ...COLUMNS],
      rankRows,
    ),
  );
}

/**
 * @param {number} shown
 * @param {number} all
 */
function cut(shown, all) {
  return shown < all ? `: the greatest ${shown} of ${all}` : "";
}

/**
 * @param {View} view
 * @returns {Metric | undefined}
 */
function statisticsOf({ model, metric }) {
  if (metric.kind === "tuple") return metric;
  let root = metric;
  while (root.parent >= 0) root = model.metrics[root.parent];
  return model.metrics.find((other) => other.name === `${root.name}_stats`);
}
