/** @import { Panel, View } from "./types.js" */
import { chartTable, linkButton, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { viewFrame } from "./location-chart.js";
import { comparable, isSum, keyAverage, keyThreads, locationLabel } from "./location-values.js";
import { members, spreadText } from "./marks.js";
import { ranksAt } from "./processes.js";
import { showTuples } from "./tuple-tables.js";

const MOST_ROWS = 128;
const KEY_KINDS = ["slowest", "fastest", "initial"];

/** @type {Panel} */
export const aggregationPanel = {
  id: "aggregation",
  title: "Aggregation",
  applies: (model) =>
    (model.attributes["Coda::aggregation"] ?? "none") !== "none" ||
    model.locations.some((location, id) => location.threads > ranksAt(model, id)),
  async render(container, view) {
    const { model } = view;
    const strategy = model.attributes["Coda::aggregation"];
    const { frame, format } = viewFrame(container, "aggregation", view);
    if (strategy === "set" && model.metrics.some((metric) => metric.kind === "tuple"))
      await showTuples(frame, view);
    else if (strategy === "key" && isSum(view.metric)) showKeyThreads(frame, view, format);
    else showGroups(frame, view, format);
  },
};

/**
 * @param {HTMLElement} frame
 * @param {View} view
 * @param {(value: number) => string} format
 */
function showKeyThreads(frame, view, format) {
  const { model, metric } = view;
  const { values } = comparable(model, metric, view.perLocation);
  const ranks = keyThreads(model, values);
  /**
   * @param {string | Node} head
   * @param {typeof ranks} group
   */
  const row = (head, group) => {
    const others = keyAverage(group, "other");
    const cells = [...KEY_KINDS, "other"].map((kind) => {
      const value = keyAverage(group, kind);
      if (Number.isNaN(value)) return "–";
      const text = format(value);
      const id = group === ranks ? undefined : group[0].kinds.get(kind)?.id;
      const shown =
        id === undefined ? el("span", "", text) : linkButton(text, () => view.selectLocation(id));
      if (id !== undefined) shown.title = locationLabel(model, id);
      Object.assign(shown.dataset, { kind, value });
      const ratio =
        kind !== "other" && others > 0 && value > 0 ? `${(value / others).toFixed(2)}×` : "";
      return el("div", "", shown, el("small", "", ratio));
    });
    return [head, ...cells];
  };
  /** @param {(typeof ranks)[number]} rank */
  const slowest = (rank) => rank.kinds.get("slowest")?.value ?? 0;
  const listed = [...ranks].sort((a, b) => slowest(b) - slowest(a)).slice(0, MOST_ROWS);
  /** @param {(typeof ranks)[number]} rank */
  const head = ({ rank, kinds }) => {
    const id = kinds.get("slowest")?.id;
    return el(
      "div",
      "",
      `rank ${rank}`,
      el(
        "small",
        "",
        id === undefined ? "" : (model.locations[id].attributes["Coda::thread_name"] ?? ""),
      ),
    );
  };
  frame.append(
    chartTable(
      "Key threads against the others' average",
      ["Rank", "Slowest", "Fastest", "Initial", "Others"],
      [row("Average", ranks), ...listed.map((rank) => row(head(rank), [rank]))],
    ),
    note(
      "Each rank names its slowest thread. Threads are ranked by their work in the whole run, so here the order may differ.",
    ),
  );
  if (ranks.length < model.processes.length)
    frame.append(note("Summed ranks have no key threads, and are left out."));
  if (listed.length < ranks.length)
    frame.append(note(`These are the greatest ${listed.length} of ${ranks.length} ranks.`));
}

/**
 * @param {HTMLElement} frame
 * @param {View} view
 * @param {(value: number) => string} format
 */
function showGroups(frame, view, format) {
  const { model, metric, perLocation } = view;
  const { values } = comparable(model, metric, perLocation);
  const ids = [...model.locations.keys()].sort((a, b) => (values[b] || 0) - (values[a] || 0));
  const rows = ids.slice(0, MOST_ROWS).map((id) => {
    const location = model.locations[id];
    const link = linkButton(locationLabel(model, id), () => view.selectLocation(id));
    return [
      el("div", "", link, el("small", "", members(location))),
      el("div", "", String(location.threads), el("small", "", spreadText(location))),
      format(perLocation[id]),
      isSum(metric) ? format(perLocation[id] / location.threads) : "–",
    ];
  });
  const threads = model.locations.reduce((sum, location) => sum + location.threads, 0);
  frame.append(
    chartTable(
      `${threads} threads in ${ids.length} locations`,
      ["Location", "Threads", "Value", "Average"],
      rows,
    ),
  );
  if (rows.length < ids.length) frame.append(note(`These are the greatest ${rows.length}.`));
  frame.append(
    note(
      model.locations.some(spreadText)
        ? "The average is over all threads of a location. “Within” is how far the times of a cluster's farthest thread lie from its mean, over the whole run."
        : "The average is over all threads of a location. Differences among them were not recorded.",
    ),
  );
}
