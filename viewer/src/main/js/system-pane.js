// The right pane.

import { adds, largest } from "./cells.js";
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { members, threadCount } from "./marks.js";
import { chooser, MODE_NAMES, Pane } from "./pane.js";
import { placeCell } from "./system-tree.js";
import { colourOf, figure, SPREAD_COLUMNS, spreadFigures } from "./tree-row.js";
import { ordering } from "./tree.js";

/** @typedef {import("./cells.js").Cells} Cells */
/** @typedef {import("./system-tree.js").Place} Place */
/** @typedef {import("./tree.js").TreeNode<Place>} PlaceNode */

/**
 * @typedef {object} Distribution The selected metrics and call paths over the locations.
 * @property {import("./types.js").Metric} metric
 * @property {string} label
 * @property {Cells} cells
 * @property {Cells[]} sides Those of files A and B, for a difference.
 * @property {Cells | undefined} visitors How many threads visited the call path.
 * @property {number} grandTotal 100% in the mode "of total".
 */

const SORT_NAMES = { file: "By rank", value: "By value", name: "By name" };

export class SystemPane {
  #page;
  #mode;
  #sort;
  #subject = el("span", "pane-subject");

  /**
   * @param {import("./pane.js").Page} page
   * @param {import("./types.js").Panel[]} panels
   */
  constructor(page, panels) {
    this.#page = page;
    this.panels = panels;
    /** @type {Pane<Place>} */
    this.pane = new Pane(page, "system", [{ id: "system", title: "System" }, ...panels], (tab) => {
      page.state.systemTab = tab;
    });
    this.#mode = chooser(page, "system-mode", "Values of places", MODE_NAMES, () => "system.mode");
    this.#sort = chooser(page, "system-sort", "Order of places", SORT_NAMES, () => "system.sort");
    this.pane.tools.append(this.#mode, this.#sort, this.#subject);
  }

  get panel() {
    return this.panels.find(({ id }) => id === this.#page.state.systemTab);
  }

  selectedLocations() {
    return [...new Set(this.#page.state.system.selected.flatMap(({ data }) => data.locations))];
  }

  /** @param {Distribution} distribution */
  draw(distribution) {
    const { state } = this.#page;
    const { metric, cells, sides } = distribution;
    const tree = state.system;
    const mode = adds(metric.kind) ? state.get("system.mode") : "absolute";
    const selectedTotal = (sides.at(0) ?? cells).merged().value();
    const whole = { total: distribution.grandTotal, selection: selectedTotal }[mode];
    this.#mode.value = mode;
    this.#sort.value = state.get("system.sort");
    this.#mode.disabled = !adds(metric.kind);
    this.#mode.hidden = this.#sort.hidden = !!this.panel;
    this.#subject.textContent = this.#subject.title = distribution.label;
    this.pane.showTab(this.panel?.id ?? "system", !!this.panel);
    this.#drawDetails(distribution);
    if (this.panel) return;

    const inclusive = (/** @type {PlaceNode} */ { data }) =>
      data.level === "location" ? cells.value(data.index) : cells.merged(data.locations).value();
    const scales = peerScales(tree.roots, inclusive);
    const tuple = cells.kind === "tuple";
    let columns = adds(metric.kind) ? ["Incl. share"] : [];
    if (tuple) columns = SPREAD_COLUMNS;
    if (sides.length > 0) columns = ["A", "B"];
    const rows = tree.rows(ordering(state.get("system.sort"), inclusive));
    this.pane.view.show(tree, rows, [tuple ? "Mean" : "Value", "Place", ...columns], (node) => {
      const expanded = tree.expanded.has(node);
      const cell = placeCell(cells, node, expanded);
      const unsigned = { ...metric, signed: false };
      let figures = sides.map((side) => figure(placeCell(side, node, expanded).value(), unsigned));
      if (tuple) figures = spreadFigures(cell, metric);
      else if (adds(metric.kind) && sides.length === 0) {
        figures = [figure(inclusive(node), metric, selectedTotal)];
      }
      return {
        figure: figure(cell.value(), metric, whole),
        colour: colourOf(cell.value(), metric, scales[node.depth]),
        columns: figures,
        // The three further columns of a tuple leave no room for badges.
        badges: tuple ? [] : this.#badges(node.data, distribution.visitors),
      };
    });
    this.pane.showLegend(
      metric.signed,
      metric.signed ? "less in B" : "0",
      legendEnd(metric.signed),
    );
  }

  /**
   * @param {Place} place
   * @param {Cells | undefined} visitors
   */
  #badges({ level, index }, visitors) {
    if (level !== "location") return [];
    const location = this.#page.model.locations[index];
    if (location.threads < 2) return [];
    const text = threadCount(location.threads, visitors?.value(index));
    const title = visitors ? `${text} visited the selected call path` : `It holds ${text}`;
    return [{ text, title }];
  }

  /** @param {Distribution} distribution */
  #drawDetails({ metric, cells }) {
    const { model, state } = this.#page;
    const { selected } = state.system;
    const ids = selected.length > 0 ? this.selectedLocations() : [...model.locations.keys()];
    const text = (/** @type {number} */ value) => formatValue(value, metric);
    const threads = ids.reduce((sum, id) => sum + model.locations[id].threads, 0);
    const total = cells.merged(ids).value();
    const facts = [`${text(total)} on ${threadCount(threads)}`];
    if (adds(cells.kind) && threads > 1) facts.push(`${text(total / threads)} per thread`);
    let title = selected.length > 0 ? `${selected.length} rows` : "All locations";
    let held = "";
    if (selected.length === 1) {
      const [{ name, parent, data }] = selected;
      title = data.level === "location" ? `${parent?.name}, ${name}` : name;
      if (data.level === "location") held = members(model.locations[data.index]);
    }
    this.pane.showDetails(title, [facts.join(" · "), held && `Holds ${held}`]);
  }
}

/** @param {boolean} signed */
function legendEnd(signed) {
  return signed ? "more in B" : "largest on its level";
}

/**
 * The largest value at each depth. Against the total, all of many threads would look alike.
 *
 * @param {PlaceNode[]} roots
 * @param {(node: PlaceNode) => number} value
 */
function peerScales(roots, value) {
  const scales = [];
  for (let level = roots; level.length > 0; level = level.flatMap((node) => node.children)) {
    scales.push(largest(level.map(value)));
  }
  return scales;
}
