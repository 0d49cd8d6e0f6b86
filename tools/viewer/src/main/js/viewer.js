// Links the panes: each change of state flows from left to right.

import { CallPane } from "./call-pane.js";
import { ChartPane } from "./chart-pane.js";
import { isEstimate } from "./estimates.js";
import { Evidence } from "./evidence.js";
import { MetricPane } from "./metric-pane.js";
import { alone, MetricValues, sidesOf, termsOf, wholeOf } from "./metric-values.js";
import { State } from "./state.js";
import { SystemPane } from "./system-pane.js";

export class Viewer {
  /** Counts the draws, so that answers to an earlier one are dropped. */
  #turn = 0;
  #wantsHotPath = false;
  /** Is called when the hot path is selected, which has to wait for the values. */
  onHotPath = () => {};

  /**
   * @param {import("./types.js").Model} model
   * @param {import("./types.js").Source} source
   * @param {(minor?: boolean) => void} changed
   * @param {{traced: boolean, hasSources: boolean}} offers
   */
  constructor(model, source, changed, offers) {
    this.source = source;
    this.page = {
      model,
      state: new State(model),
      values: new MetricValues(model, source),
      changed,
    };
    this.metrics = new MetricPane(this.page);
    this.calls = new CallPane(this.page);
    this.system = new SystemPane(this.page);
    this.charts = new ChartPane(this.page, offers);
    this.evidence = new Evidence(this.page, this.charts);
  }

  /** @param {string} hash */
  restore(hash) {
    const named = this.page.state.restore(hash);
    const finding = parseInt(new URLSearchParams(hash.slice(1)).get("finding") ?? "", 10);
    this.#wantsHotPath = !this.evidence.select(finding) && !named;
  }

  /** @param {number} finding Its place, from 1. */
  follow(finding) {
    this.evidence.select(finding);
    this.#wantsHotPath = false;
    this.page.changed();
    this.evidence.reveal();
  }

  /** @returns {Promise<boolean>} False if a later draw has taken over. */
  async draw() {
    const turn = ++this.#turn;
    const { model, state, values } = this.page;
    state.dropIncompatibleMetrics();
    this.metrics.draw();

    const terms = termsOf(state.metrics, state.metrics.selected);
    const sides = sidesOf(model, terms);
    const whole = wholeOf(model, state.metrics.selected);
    const [, along, ...alongSides] = await Promise.all(
      [whole, terms, ...sides].map((each) => values.alongPaths(each)),
    );
    if (turn !== this.#turn) return false;
    if (this.#wantsHotPath) {
      this.#wantsHotPath = false;
      state.openOn(along.hotPath(model.roots) ?? -1);
      this.onHotPath();
    }
    const grandTotal = values.whole(whole);
    this.metrics.draw();
    this.calls.draw(along, alongSides, grandTotal);

    const rows = this.calls.selectedRows();
    const [visitors, cells, ...sideCells] = await Promise.all([
      this.#visitors(),
      ...[terms, ...sides].map((each) => values.overLocations(each, rows)),
    ]);
    if (turn !== this.#turn) return false;
    const { metric } = along;
    const label = this.calls.label();
    this.calls.drawDetails(along, visitors?.merged().value());
    const [estimate, ...sideEstimates] = [along, ...alongSides].map((each) =>
      isEstimate(model, each.metric, values.selection(metric, rows)),
    );
    this.system.draw({
      metric,
      label,
      cells,
      estimate,
      sides: sideCells,
      sideEstimates,
      visitors,
      grandTotal,
    });
    await this.#drawChart(along, cells);
    return turn === this.#turn;
  }

  /** Fills in the other metrics one by one, so that a click never waits behind many. */
  async loadOtherMetrics() {
    const turn = this.#turn;
    // What an earlier turn asked for may have come since the pane was drawn.
    this.metrics.draw();
    for (const metric of this.metrics.missing()) {
      await this.page.values.alongPaths(alone(metric));
      if (turn !== this.#turn) return;
      this.metrics.draw();
    }
  }

  /** In an aggregated file: how many of each location's threads visited the selected call path. */
  async #visitors() {
    const { model, state, values } = this.page;
    const metric = model.metrics.find(({ name }) => name === "num_threads");
    const [node, ...others] = state.middle.selected;
    if (!metric || metric.alongTree || others.length > 0 || node.data.own.length !== 1) {
      return undefined;
    }
    return values.overLocations(alone(metric), [{ inclusive: [], exclusive: node.data.own }]);
  }

  /**
   * @param {import("./path-values.js").PathValues} along
   * @param {import("./cells.js").Cells} cells
   */
  async #drawChart(along, cells) {
    const { model, state, values, changed } = this.page;
    const selectedPaths = state.middle.selected.flatMap(({ data }) => data.own);
    const paths = values.selection(along.metric, this.calls.selectedRows());
    /** @type {import("./types.js").View} */
    const view = {
      model,
      source: this.source,
      metric: along.metric,
      hasShares: along.hasShares,
      exclusive: along.exclusive.values(),
      inclusive: along.inclusive.values(),
      selectedPaths,
      paths,
      // A worker's items take the time of their callees too, but those are no further items.
      visitedPaths:
        this.evidence.shown?.kind === "slow_worker"
          ? values.selection(along.metric, [{ inclusive: [], exclusive: selectedPaths }])
          : paths,
      pathLabel: this.calls.label(),
      perLocation: cells.values(),
      selectedLocations: this.system.selectedLocations(),
      search: state.search,
      selectPath: (id) => {
        state.selectPath(id);
        changed();
      },
      selectLocation: (id) => {
        state.selectLocation(id);
        changed();
      },
    };
    await this.charts.draw(view);
  }
}
