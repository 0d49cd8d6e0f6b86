// All that the user has chosen, and its form in the URL.

import { callerTree, callTree, flatTree } from "./call-trees.js";
import { attributesOf, entityTree } from "./entity-tree.js";
import { compatible, metricTree } from "./metric-values.js";
import { expandToFit, systemTree } from "./system-tree.js";
import { TimelinePlace } from "./timeline-place.js";

/** @typedef {import("./call-trees.js").Calls} Calls */
/** @template Data @typedef {import("./tree.js").Tree<Data>} Tree */

const MODES = ["absolute", "total", "selection"];
const CALL_TABS = ["call", "flat", "callers", "entities"];
const SORTS = ["value", "self", "name", "file"];

/** The choices besides the trees. The first value of each is its default. */
const CHOICES = {
  "metric.mode": MODES.slice(0, 2),
  "call.mode": MODES,
  "system.mode": MODES,
  "call.sort": SORTS,
  "flat.sort": ["self", "value", "name", "file"],
  "callers.sort": SORTS,
  "entities.sort": SORTS,
  "system.sort": ["file", "value", "name"],
  theme: ["auto", "light", "dark"],
};

/** @typedef {keyof typeof CHOICES} Choice */

export class State {
  /** @type {Map<string, string>} */
  #chosen = new Map();
  /** @type {Tree<Calls> | undefined} */
  #byRegion;
  callTab = "call";
  /** The id of a chart. Any other text stands for the one to open on. */
  chartTab = "";
  /** The finding whose evidence is selected, from 1, or 0. */
  finding = 0;
  search = "";
  /** @type {string[]} The attributes of the tab Entities, the outermost first. */
  grouping = [];
  timeline = new TimelinePlace();
  /** @type {Map<string, string>} The charts' zooms and options, by keys that start with "chart.". */
  charts = new Map();

  /** @param {import("./types.js").Model} model */
  constructor(model) {
    this.model = model;
    this.metrics = metricTree(model);
    this.calls = callTree(model);
    this.system = systemTree(model);
    this.attributes = [...attributesOf(model).keys()];
  }

  /** The tree whose selection the system pane shows. */
  get middle() {
    if (this.middleName === "call") return this.calls;
    if (this.middleName === "entities") {
      return (this.#byRegion ??= entityTree(this.model, this.grouping));
    }
    return (this.#byRegion ??= (this.callTab === "flat" ? flatTree : callerTree)(this.model));
  }

  get middleName() {
    if (this.callTab === "entities" && this.attributes.length > 0) return this.callTab;
    return this.callTab === "flat" || this.callTab === "callers" ? this.callTab : "call";
  }

  /** @param {Choice} choice */
  get(choice) {
    return this.#chosen.get(choice) ?? CHOICES[choice][0];
  }

  /**
   * @param {Choice} choice
   * @param {string | null} value An unknown one stands for the default.
   */
  set(choice, value) {
    if (value && CHOICES[choice].indexOf(value) > 0) this.#chosen.set(choice, value);
    else this.#chosen.delete(choice);
  }

  /**
   * Changes the middle pane's tab, and stays with the selected region.
   *
   * @param {string} tab
   * @param {(callPath: number) => number} cost Decides among a region's call paths.
   */
  showCallTab(tab, cost) {
    if (tab === this.callTab) return;
    const row = this.middle.selected.at(0);
    const own = (row?.data.own.length === 0 ? row.parent : row)?.data.own ?? [];
    if (own.length > 0 && !own.includes(this.calls.selected[0].data.own[0])) {
      this.#selectCall(own.reduce((best, id) => (cost(id) > cost(best) ? id : best)));
    }
    this.callTab = tab;
    this.#byRegion = undefined;
    this.#selectRegion();
  }

  /** @param {string[]} attributes Without a known one, the file's first is taken. */
  groupBy(attributes) {
    this.#setGrouping(attributes);
    this.#selectRegion();
  }

  /** @param {number} id Becomes the only selected call path, in the call tree. */
  selectPath(id) {
    if (this.middleName !== "call") this.callTab = "call";
    this.#selectCall(id);
  }

  /** @param {number} id The call path to start with, in whichever tab is shown. */
  openOn(id) {
    this.#selectCall(id);
    this.#selectRegion();
  }

  /** @param {number} id */
  selectLocation(id) {
    selectById(this.system, `location-${id}`);
  }

  /** @param {import("./types.js").Finding} finding */
  follow(finding) {
    const { metric, callPath, withCallees, locations = [], worst } = finding;
    if (worst) this.timeline.jumpTo(worst);
    const node = this.#metricOf(metric);
    if (node) {
      this.metrics.select([node]);
      this.metrics.collapse(node);
    }
    this.callTab = "call";
    this.calls.select(this.#callsOf(finding));
    for (const row of this.calls.selected) {
      if (withCallees || callPath === undefined) this.calls.collapse(row);
      else this.calls.expand(row);
    }
    // The tree scrolls to the row that was selected last, and a rank's work is often in its first.
    const places = locations.flatMap((id) => this.system.find(`location-${id}`) ?? []);
    this.system.select(places.reverse());
  }

  /** @param {import("./types.js").Finding} finding Whether its metric and call path are selected. */
  shows(finding) {
    const calls = this.#callsOf(finding);
    return (
      this.metrics.selected.every((node) => node === this.#metricOf(finding.metric)) &&
      this.middleName === "call" &&
      this.calls.selected.length === calls.length &&
      this.calls.selected.every((node) => calls.includes(node))
    );
  }

  toHash() {
    const params = new URLSearchParams([...this.#chosen, ...this.charts]);
    if (this.callTab !== "call") params.set("call.tab", this.callTab);
    if (this.chartTab) params.set("chart", this.chartTab);
    if (this.finding) params.set("evidence", String(this.finding));
    if (this.search) params.set("search", this.search);
    if (this.middleName === "entities") for (const name of this.grouping) params.append("by", name);
    writeTree(params, "metric", this.metrics);
    writeTree(params, "call", this.calls);
    if (this.middleName !== "call") writeTree(params, this.middleName, this.middle);
    writeTree(params, "system", this.system);
    this.timeline.write(params);
    return `#${params.toString().replaceAll("%2C", ",")}`;
  }

  /**
   * Takes what makes sense from a URL's hash, and defaults for the rest.
   *
   * @param {string} hash
   * @returns {boolean} Whether it names a call path.
   */
  restore(hash) {
    const params = new URLSearchParams(hash.replace(/^#/, ""));
    for (const choice of /** @type {Choice[]} */ (Object.keys(CHOICES))) {
      this.set(choice, params.get(choice));
    }
    this.callTab = CALL_TABS.find((tab) => tab === params.get("call.tab")) ?? "call";
    this.chartTab = params.get("chart") ?? chartOfOlderUrl(params);
    this.finding = parseInt(params.get("evidence") ?? "", 10) || 0;
    this.search = params.get("search") ?? "";
    this.#setGrouping(params.getAll("by"));
    this.timeline.read(params);
    this.charts = new Map([...params].filter(([key]) => key.startsWith("chart.")));

    if (!readTree(params, "metric", this.metrics)) {
      this.metrics.select(this.metrics.roots.slice(0, 1));
      selectById(this.metrics, this.model.firstMetric);
    }
    this.dropIncompatibleMetrics();
    const named = readTree(params, "call", this.calls);
    if (!named) this.calls.select(this.calls.roots.slice(0, 1));
    const regionNamed =
      this.middleName !== "call" && readTree(params, this.middleName, this.middle);
    if (!regionNamed) this.#selectRegion();
    readTree(params, "system", this.system);
    if (!named) expandToFit(this.system);
    return named || regionNamed;
  }

  /** Seconds and bytes have no sum: the metric that was selected last decides which stay. */
  dropIncompatibleMetrics() {
    const { selected } = this.metrics;
    const last = selected[selected.length - 1];
    this.metrics.selected = selected.filter((node) => compatible(this.model, node.data, last.data));
  }

  /** @param {import("./types.js").Finding} finding */
  #callsOf({ callPath, otherPaths = [] }) {
    if (callPath === undefined) return this.calls.roots;
    return [...otherPaths, callPath].flatMap((id) => this.calls.find(String(id)) ?? []);
  }

  /** @param {string | undefined} name */
  #metricOf(name) {
    return this.metrics.find(name ?? "") ?? this.metrics.find(this.model.firstMetric);
  }

  /** @param {number} id */
  #selectCall(id) {
    selectById(this.calls, String(id));
  }

  /** @param {string[]} attributes */
  #setGrouping(attributes) {
    const known = [...new Set(attributes)].filter((name) => this.attributes.includes(name));
    this.grouping = known.length > 0 ? known.slice(0, 2) : this.attributes.slice(0, 1);
    this.#byRegion = undefined;
  }

  #selectRegion() {
    if (this.middleName === "call") return;
    if (this.middleName === "entities") {
      const path = this.calls.selected.at(0)?.data.own[0] ?? -1;
      const { roots } = this.middle;
      this.middle.select([roots.find(({ data }) => data.own.includes(path)) ?? roots[0]]);
      return;
    }
    selectById(this.middle, String(this.calls.selected.at(0)?.data.region));
  }
}

/** @param {URLSearchParams} params Released viewers had the charts in the trees' panes. */
function chartOfOlderUrl(params) {
  const tabs = [params.get("system.tab"), params.get("call.tab")];
  const chart = tabs.find((tab) => tab && tab !== "system" && !CALL_TABS.includes(tab));
  return chart ?? { on: "timeline", off: "flame" }[params.get("timeline") ?? ""] ?? "";
}

/**
 * @template Data
 * @param {Tree<Data>} tree
 * @param {string} id
 */
function selectById(tree, id) {
  const node = tree.find(id);
  if (node) tree.select([node]);
}

/**
 * @template Data
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {Tree<Data>} tree
 */
function writeTree(params, name, tree) {
  const { whole, single } = tree.outline();
  const lists = { [name]: tree.selected, [`${name}.open`]: single, [`${name}.all`]: whole };
  for (const [key, nodes] of Object.entries(lists)) {
    if (nodes.length > 0) params.set(key, nodes.map(({ id }) => urlId(id)).join(","));
  }
}

/** @param {string} id A metric's may hold commas. */
function urlId(id) {
  return id.replaceAll("~", "~0").replaceAll(",", "~1");
}

/**
 * @template Data
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {Tree<Data>} tree
 * @returns {boolean} Whether anything is selected.
 */
function readTree(params, name, tree) {
  const nodes = (/** @type {string} */ key) =>
    [...new Set(params.get(key)?.split(","))].flatMap(
      (id) => tree.find(id.replaceAll("~1", ",").replaceAll("~0", "~")) ?? [],
    );
  tree.expanded.clear();
  for (const node of nodes(`${name}.all`)) if (!tree.expanded.has(node)) tree.expandAll(node);
  for (const node of nodes(`${name}.open`)) tree.expand(node);
  tree.select(nodes(name));
  return tree.selected.length > 0;
}
