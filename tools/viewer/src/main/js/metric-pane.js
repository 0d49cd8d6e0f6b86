// The left pane.

import { adds } from "./cells.js";
import { isEstimate } from "./estimates.js";
import { formatPercent, formatValue } from "./format.js";
import { isUncounted, marked } from "./lower-bounds.js";
import { alone, termsOf, wholeOf } from "./metric-values.js";
import { chooser, MODE_NAMES, Pane } from "./pane.js";
import { mixesValues } from "./path-values.js";
import { isPerThread } from "./thread-statistics.js";
import { colourOf, figure, SPREAD_COLUMNS, spreadFigures } from "./tree-row.js";

/** @typedef {import("./types.js").Metric} Metric */
/** @typedef {import("./tree.js").TreeNode<Metric>} MetricNode */

export class MetricPane {
  #page;
  #mode;

  /** @param {import("./pane.js").Page} page */
  constructor(page) {
    this.#page = page;
    /** @type {Pane<Metric>} */
    this.pane = new Pane(page, "metric", [{ id: "metric", title: "Metrics" }], () => {});
    const modes = { absolute: MODE_NAMES.absolute, total: MODE_NAMES.total };
    this.#mode = chooser(page, "metric-mode", "Values of metrics", modes, () => "metric.mode");
    this.pane.tools.append(this.#mode);
    this.pane.showTab("metric");
  }

  /** The metrics that the pane shows or mentions, and whose totals are not loaded yet. */
  missing() {
    const { state, values } = this.#page;
    const nodes = [...state.metrics.selected[0].children, ...state.metrics.rows()];
    return nodes.map(({ data }) => data).filter((metric) => !values.total(alone(metric)));
  }

  draw() {
    const { state } = this.#page;
    const tree = state.metrics;
    this.#mode.value = state.get("metric.mode");
    this.pane.view.list.ariaBusy = String(this.missing().length > 0);
    this.pane.view.show(tree, tree.rows(), ["Value", "Metric"], (node) => this.#describe(node));
    const { signed } = tree.selected[0].data;
    this.pane.showLegend(signed, signed ? "−100%" : "0", signed ? "+100%" : "100%");
    this.pane.showDetails(tree.selected.map(({ name }) => name).join(" + "), this.#details());
  }

  /**
   * @param {MetricNode} node
   * @returns {import("./tree-row.js").RowContent}
   */
  #describe(node) {
    const { model, state, values } = this.#page;
    const metric = node.data;
    const value = values.total(termsOf(state.metrics, [node]))?.value();
    const whole = values.whole(wholeOf(model, [node]));
    const badges = metric.problem ? [{ text: "no values", title: metric.problem }] : [];
    if (value === undefined) return { figure: { text: "…" }, colour: "", columns: [], badges };
    const percent = state.get("metric.mode") === "total" && !Number.isNaN(whole);
    return {
      figure: marked(
        figure(value, metric, percent ? whole : undefined),
        isUncounted(model, metric) || !!metric.estimate,
      ),
      colour: colourOf(value, metric, whole),
      columns: [],
      badges,
      inferred: isEstimate(model, metric),
    };
  }

  #details() {
    const { model, state, values } = this.#page;
    const [node, ...others] = state.metrics.selected;
    const metric = node.data;
    const total = values.total(termsOf(state.metrics, state.metrics.selected));
    if (!total || metric.problem) return [metric.problem ?? ""];
    if (isUncounted(model, metric)) {
      return [
        "Not all visits were counted. Sums with them (~) are lower bounds in every pane, and their differences tell nothing.",
      ];
    }
    if (mixesValues(metric)) return ["Different values have no total. Each VALUE shows its own."];
    if (values.isBelowZero(metric) && !metric.signed) {
      return ["Some own values are below zero, so there are no shares.", metric.description];
    }
    if (others.length > 0) return [`Together ${formatValue(total.value(), metric)}`];
    if (isPerThread(metric)) {
      return [
        "The mean over the threads, with callees. Only a call path's own values have extremes and a deviation: expand it to see them.",
      ];
    }
    if (metric.kind === "tuple" && !metric.alongTree) {
      return ["A rate has no sum. Each call path shows its mean.", metric.description];
    }
    if (metric.kind === "tuple") {
      const spread = spreadFigures(total, metric);
      const parts = spread.map(({ text }, index) => `${SPREAD_COLUMNS[index]} ${text}`);
      return [parts.join(" · "), metric.description];
    }
    if (!adds(metric.kind) || metric.signed) return [metric.description];
    if (state.metrics.expanded.has(node)) {
      return ["Only what its parts leave over. Collapse it to select the whole."];
    }
    const parts = node.children.flatMap(({ name, data }) => {
      const share = (values.total(alone(data))?.value() ?? 0) / total.value();
      return share >= 0.0005 ? `${name} ${formatPercent(share)}` : [];
    });
    return [parts.join(" · "), metric.description];
  }
}
