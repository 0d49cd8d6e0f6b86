// The right pane.

import { adds, largest } from "./cells.js";
import { el } from "./dom.js";
import { withTilde } from "./estimates.js";
import { formatValue } from "./format.js";
import { comparable } from "./location-values.js";
import { members, spreadText, threadCount } from "./marks.js";
import { nameElement } from "./name-element.js";
import { chooser, MODE_NAMES, Pane } from "./pane.js";
import { isKept, rankCount, ranksIn, ranksText, roleOf, summedRanks } from "./processes.js";
import { placeCell } from "./system-tree.js";
import { colourOf, figure, SHARE_COLUMN, SPREAD_COLUMNS, spreadFigures } from "./tree-row.js";
import { ordering } from "./tree.js";

/** @typedef {import("./cells.js").Cells} Cells */
/** @typedef {import("./system-tree.js").Place} Place */
/** @typedef {import("./tree.js").TreeNode<Place>} PlaceNode */

/**
 * @typedef {object} Distribution The selected metrics and call paths over the locations.
 * @property {import("./types.js").Metric} metric
 * @property {string} label
 * @property {Cells} cells
 * @property {boolean} estimate Whether the values are estimates.
 * @property {Cells[]} sides Those of files A and B, for a difference.
 * @property {boolean[]} sideEstimates
 * @property {Cells | undefined} visitors How many threads visited the call path.
 * @property {number} grandTotal 100% in the mode "of total".
 */

/** @type {Record<string, string | undefined>} */
const MERGED_AS = { minimum: "Minimum ", maximum: "Maximum " };

const SORT_NAMES = { file: "By rank", value: "By value", name: "By name" };

export class SystemPane {
  #page;
  #mode;
  #sort;
  #subject = el("span", "pane-subject");

  /** @param {import("./pane.js").Page} page */
  constructor(page) {
    this.#page = page;
    /** @type {Pane<Place>} */
    this.pane = new Pane(page, "system", [{ id: "system", title: "System" }], () => {});
    this.#mode = chooser(page, "system-mode", "Values of places", MODE_NAMES, () => "system.mode");
    this.#sort = chooser(page, "system-sort", "Order of places", SORT_NAMES, () => "system.sort");
    this.pane.tools.append(this.#mode, this.#sort, this.#subject);
  }

  selectedLocations() {
    const ids = this.#page.state.system.selected.flatMap(({ data }) => data.locations);
    return [...new Set(ids)].sort((a, b) => a - b);
  }

  /** @param {Distribution} distribution */
  draw(distribution) {
    const { state } = this.#page;
    const { metric, cells, sides } = distribution;
    const tree = state.system;
    const shares = !Number.isNaN(distribution.grandTotal);
    const mode = shares ? state.get("system.mode") : "absolute";
    const selectedTotal = (sides.at(0) ?? cells).merged().value();
    const whole = { total: distribution.grandTotal, selection: selectedTotal }[mode];
    this.#mode.value = mode;
    this.#sort.value = state.get("system.sort");
    this.#mode.disabled = !shares;
    this.#subject.replaceChildren(nameElement(distribution.label));
    this.pane.showTab("system");
    this.#drawDetails(distribution);

    const inclusive = (/** @type {PlaceNode} */ { data }) =>
      data.level === "location" ? cells.value(data.index) : cells.merged(data.locations).value();
    const divisor = peerDivisor(this.#page.model, metric, cells);
    const asPeer = (/** @type {PlaceNode} */ node) => inclusive(node) / divisor(node.data);
    const scaleOf = peerScales(tree.roots, asPeer);
    const tuple = cells.kind === "tuple";
    let columns = shares ? [SHARE_COLUMN] : [];
    if (tuple) columns = SPREAD_COLUMNS;
    if (sides.length > 0) columns = ["A", "B"];
    const rows = tree.rows(ordering(state.get("system.sort"), asPeer));
    this.pane.view.show(tree, rows, [tuple ? "Mean" : "Value", "Place", ...columns], (node) => {
      const expanded = tree.expanded.has(node);
      const cell = placeCell(cells, node, expanded);
      const unsigned = { ...metric, signed: false };
      let figures = sides.map(
        /** @returns {import("./tree-row.js").Figure} */ (side, at) => ({
          ...figure(placeCell(side, node, expanded).value(), unsigned),
          estimate: distribution.sideEstimates[at],
        }),
      );
      if (tuple) figures = spreadFigures(cell, metric);
      else if (shares && sides.length === 0) {
        figures = [figure(inclusive(node), metric, selectedTotal)];
      }
      return {
        figure: figure(cell.value(), metric, whole),
        colour: colourOf(cell.value() / divisor(node.data), metric, scaleOf(node)),
        columns: figures,
        badges: this.#badges(node.data, distribution.visitors),
        inferred: distribution.estimate,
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
    const { model } = this.#page;
    if (level === "process") {
      const role = roleOf(model.processes[index]);
      return role && role.text !== "root" ? [role] : [];
    }
    if (level !== "location") return [];
    const location = model.locations[index];
    if (location.threads < 2) return [];
    const text = threadCount(location.threads, visitors?.value(index));
    const title = visitors ? `${text} visited the selected call path` : `It holds ${text}`;
    return [{ text, title }];
  }

  /** @param {Distribution} distribution */
  #drawDetails({ metric, cells, estimate }) {
    const { model, state } = this.#page;
    const { selected } = state.system;
    const ids = selected.length > 0 ? this.selectedLocations() : [...model.locations.keys()];
    const text = (/** @type {number} */ value) => withTilde(formatValue(value, metric), estimate);
    const threads = ids.reduce((sum, id) => sum + model.locations[id].threads, 0);
    const merged = cells.merged(ids);
    const total = merged.value();
    const facts = [`${MERGED_AS[cells.kind] ?? ""}${text(total)} on ${threadCount(threads)}`];
    // Two runs need not have as many threads as each other.
    if (model.comparison?.sums) facts[0] = `${text(total)} over all their threads`;
    // A tuple counts only the threads that have a value, or something else than threads.
    if (cells.kind === "tuple") facts[0] = `Mean ${text(total)}, count ${merged.data[0]}`;
    if (adds(cells.kind) && threads > 1 && !model.comparison?.sums)
      facts.push(`${text(total / threads)} per thread`);
    const processes = [...new Set(ids.map((id) => model.processes[model.locations[id].process]))];
    const ranks = rankCount(processes);
    if (adds(cells.kind) && ranks > processes.length) {
      facts.push(`${text(total / ranks)} for each of ${ranksText(ranks)}`);
    }
    let title = selected.length > 0 ? `${selected.length} rows` : "All locations";
    let held = "";
    if (selected.length === 1) {
      const [{ name, parent, data }] = selected;
      title = data.level === "location" ? `${parent?.name}, ${name}` : name;
      if (data.level === "location") {
        held = members(model.locations[data.index]);
        const spread = spreadText(model.locations[data.index]);
        if (spread) facts.push(`all ${spread} of their mean over the run`);
      }
      if (processes.length === 1) held ||= summedRanks(processes[0]);
    }
    this.pane.showDetails(title, [facts.join(" · "), held && `Holds ${held}`]);
  }
}

/**
 * What to divide a row by before it is coloured or sorted, so that a sum of ranks or a large
 * cluster does not pass for a slow one. The node that holds the sums is no node, and drops out.
 *
 * @param {import("./types.js").Model} model
 * @param {import("./types.js").Metric} metric
 * @param {Cells} cells
 * @returns {(place: Place) => number}
 */
function peerDivisor(model, metric, cells) {
  if (!adds(cells.kind)) return () => 1;
  const { weights } = comparable(model, metric, cells.values());
  return ({ level, index, locations }) => {
    if (level === "process") return ranksIn(model.processes[index]);
    if (level === "location") return weights[index];
    const real = locations.some((id) => isKept(model.processes[model.locations[id].process]));
    return real ? 1 : Infinity;
  };
}

/** @param {boolean} signed */
function legendEnd(signed) {
  return signed ? "more in B" : "largest on its level";
}

/**
 * Sums of ranks hang higher in the tree than the ranks that they compare with.
 *
 * @param {PlaceNode} node
 */
function peerLevel({ data, depth }) {
  return data.level === "node" ? depth : data.level;
}

/**
 * The largest value on each level. Against the total, all of many threads would look alike.
 *
 * @param {PlaceNode[]} roots
 * @param {(node: PlaceNode) => number} value
 */
function peerScales(roots, value) {
  /** @type {Map<string | number, number>} */
  const scales = new Map();
  // Only for the levels in sight, since that of the threads can be very long.
  return (/** @type {PlaceNode} */ row) => {
    const wanted = peerLevel(row);
    let scale = scales.get(wanted);
    if (scale === undefined) {
      const peers = [];
      const pending = [...roots];
      for (let node = pending.pop(); node; node = pending.pop()) {
        if (peerLevel(node) === wanted) peers.push(value(node));
        else if (node.data.level === "node" || wanted === "location") {
          for (const child of node.children) pending.push(child);
        }
      }
      scales.set(wanted, (scale = largest(peers)));
    }
    return scale;
  };
}
