// The middle pane.

import { CallSearch } from "./call-search.js";
import { adds } from "./cells.js";
import { el } from "./dom.js";
import { isEstimate } from "./estimates.js";
import { GroupingChoice } from "./grouping-choice.js";
import { hotLines } from "./hot-lines.js";
import { isUncounted, marked } from "./lower-bounds.js";
import { callBadges, isInferred, threadCount } from "./marks.js";
import { chooser, MODE_NAMES, Pane } from "./pane.js";
import { colourOf, figure, SHARE_COLUMN, SPREAD_COLUMNS, spreadFigures } from "./tree-row.js";
import { ordering } from "./tree.js";

/** @typedef {import("./path-values.js").PathValues} PathValues */
/** @typedef {import("./call-trees.js").Calls} Calls */
/** @typedef {import("./tree.js").TreeNode<Calls>} CallNode */

const TREE_TABS = [
  { id: "call", title: "Call tree" },
  { id: "flat", title: "Flat" },
  { id: "callers", title: "Callers" },
];

const ENTITY_TAB = { id: "entities", title: "Entities" };

const SORT_NAMES = {
  value: "By inclusive",
  self: "By exclusive",
  name: "By name",
  file: "File order",
};

export class CallPane {
  #page;
  #mode;
  #sort;
  #grouping;
  /** @type {PathValues | undefined} */
  #values;
  #order = { sort: "", of: ordering("file", (/** @type {CallNode} */ node) => node.depth) };

  /** @param {import("./pane.js").Page} page */
  constructor(page) {
    this.#page = page;
    const cost = (/** @type {number} */ id) => Math.abs(this.#values?.inclusive.value(id) ?? 0);
    const entityTabs = page.state.attributes.length > 0 ? [ENTITY_TAB] : [];
    /** @type {Pane<Calls>} */
    this.pane = new Pane(page, "call", [...TREE_TABS, ...entityTabs], (tab) =>
      page.state.showCallTab(tab, cost),
    );
    this.search = new CallSearch(page);
    this.#mode = chooser(page, "call-mode", "Values of calls", MODE_NAMES, () => "call.mode");
    this.#sort = chooser(page, "call-sort", "Order of calls", SORT_NAMES, () => this.#sortChoice());
    const hot = Object.assign(el("button", "", "Hot path"), { id: "hot-path" });
    hot.title = "Follow the costliest calls from the top (h: from the selected row)";
    hot.addEventListener("click", () => this.followHotPath(page.model.roots));
    this.pane.tools.append(this.#mode, this.#sort, hot, this.search.field, this.search.count);
    this.#grouping = new GroupingChoice(page);
    if (entityTabs.length > 0) this.pane.tools.after(this.#grouping.element);
  }

  /** @param {number[]} starts */
  followHotPath(starts) {
    const end = this.#values?.hotPath(starts);
    if (end === undefined) return;
    this.#page.state.selectPath(end);
    this.#page.changed();
  }

  /** What each selected row stands for. */
  selectedRows() {
    const tree = this.#page.state.middle;
    return tree.selected.map((node) => node.data.paths(tree.expanded.has(node)));
  }

  /** The selected rows in a few words. */
  label() {
    const { middle, middleName } = this.#page.state;
    const [node, ...others] = middle.selected;
    if (others.length > 0) {
      const alike = middleName === "call" && others.every(({ name }) => name === node.name);
      return `${middle.selected.length} rows${alike ? ` of ${node.name}` : ""}`;
    }
    if (middleName === "entities") {
      const names = [node.name];
      for (let above = node.parent; above; above = above.parent) names.unshift(above.name);
      return names.join(" › ");
    }
    if (node.data.region < 0) return `Callees of ${node.parent?.name}`;
    if (middleName !== "callers") {
      return middle.expanded.has(node) ? `${node.name} without callees` : node.name;
    }
    let top = node;
    while (top.parent) top = top.parent;
    return top === node ? node.name : `${top.name} under ${node.name}`;
  }

  /**
   * @param {PathValues} values
   * @param {PathValues[]} sides Those of files A and B, for a difference.
   * @param {number} grandTotal 100% in the mode "of total".
   */
  draw(values, sides, grandTotal) {
    const { state, model } = this.#page;
    const { metric } = values;
    const tree = state.middle;
    const inclusive = (/** @type {CallNode} */ node) => values.of(node.data.paths(false)).value();
    const exclusive = (/** @type {CallNode} */ { data }) =>
      values
        .of(data.region < 0 ? data.paths(true) : { inclusive: [], exclusive: data.own })
        .value();
    const sort = state.get(this.#sortChoice());
    if (values !== this.#values || sort !== this.#order.sort) {
      this.#order = { sort, of: ordering(sort, sort === "self" ? exclusive : inclusive) };
    }
    this.#values = values;

    const shares = (sides.at(0) ?? values).hasShares && !Number.isNaN(grandTotal);
    const mode = shares ? state.get("call.mode") : "absolute";
    const selectedTotal = (sides.at(0) ?? values).total.value();
    const whole = { total: grandTotal, selection: selectedTotal }[mode];
    this.#mode.value = mode;
    this.#sort.value = sort;
    this.#mode.disabled = !shares;
    this.pane.showTab(state.middleName);
    this.#grouping.draw();
    const matches = this.search.update(inclusive);

    const flat = state.middleName === "flat";
    const tuple = metric.kind === "tuple";
    const withOwn = flat && adds(metric.kind) && metric.alongTree;
    let columns = [...(withOwn ? ["Exclusive"] : []), ...(shares ? [SHARE_COLUMN] : [])];
    if (tuple) columns = SPREAD_COLUMNS;
    if (sides.length > 0) columns = ["A", "B"];
    const name = {
      call: "Call path",
      flat: "Region",
      callers: "Region and its callers",
      entities: "Attribute and region",
    };
    const headings = [tuple ? "Mean" : "Value", name[state.middleName], ...columns];
    this.pane.view.show(tree, tree.rows(this.#order.of), headings, (node) => {
      const paths = node.data.paths(tree.expanded.has(node));
      const cell = values.of(paths);
      const uncounted = isUncounted(model, metric, paths);
      let figures = sides.map(
        /** @returns {import("./tree-row.js").Figure} */ (side) => ({
          ...figure(side.of(paths).value(), side.metric),
          estimate: isEstimate(model, side.metric, paths),
        }),
      );
      if (tuple) figures = spreadFigures(cell, metric);
      else if (sides.length === 0) {
        if (withOwn) figures.push(figure(exclusive(node), metric, whole));
        if (shares) figures.push(figure(inclusive(node), metric, selectedTotal));
      }
      return {
        figure: marked(figure(cell.value(), metric, whole), uncounted),
        colour: colourOf(cell.value(), metric, values.scale),
        columns: figures.map((each) => marked(each, uncounted)),
        badges: callBadges(model, node.data),
        inferred: isEstimate(model, metric, paths),
        match: matches.has(node),
      };
    });
    const end = (/** @type {number} */ value) => figure(value, metric, whole).text;
    this.pane.showLegend(metric.signed, end(metric.signed ? -values.scale : 0), end(values.scale));
  }

  /**
   * @param {PathValues} values
   * @param {number} [visitors] How many threads visited the selected call path.
   */
  drawDetails(values, visitors) {
    const { state, model, values: loader } = this.#page;
    const { metric } = values;
    const [node, ...others] = state.middle.selected;
    const text = (/** @type {import("./types.js").PathSelection} */ paths) =>
      marked(
        figure(values.of(paths).value(), metric),
        isUncounted(model, metric, paths) || isEstimate(model, metric, paths),
      ).text;
    if (others.length > 0 || node.data.region < 0 || state.middleName === "entities") {
      const together = text(loader.selection(metric, this.selectedRows()));
      this.pane.showDetails(this.label(), [`Together ${together}`]);
      return;
    }
    const { name, file, line } = model.regions[node.data.region];
    const threads = model.locations.reduce((sum, location) => sum + location.threads, 0);
    const own = text({ inclusive: [], exclusive: node.data.own });
    const came = isInferred(model, node.data.region) ? "Seen on" : "Visited by";
    const trusted = metric.signed || !values.belowZero;
    const facts = [
      metric.alongTree ? `Inclusive ${text(node.data.paths(false))}` : own,
      metric.alongTree && trusted ? `Exclusive ${own}` : "",
      visitors === undefined ? "" : `${came} ${threadCount(threads, visitors)}`,
      file && (line > 0 ? `${file}:${line}` : file),
    ];
    const marks = callBadges(model, node.data).map(({ title }) => title);
    const title = state.middleName === "callers" ? this.label() : node.name;
    this.pane.showDetails(title, [
      facts.filter(Boolean).join(" · "),
      hotLines(model, name),
      marks.join(" "),
    ]);
  }

  /** @returns {import("./state.js").Choice} */
  #sortChoice() {
    return `${this.#page.state.middleName}.sort`;
  }
}
