// What happened in an interval: in a selected one as a flat profile, and in a pixel as a tooltip.

/** @import { IntervalProfile, Outline, Span } from "./timeline-types.js" */
import { chartTable, linkButton, nameButton, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { formatPercent, formatValue } from "./format.js";
import { STRIPS, timeText } from "./timeline-paint.js";
import { pathLabel } from "./timeline-rows.js";

const MOST_REGIONS = 200;
const MOST_IN_TIP = 5;

/** @param {number} nanos */
const duration = (nanos) => formatValue(nanos / 1e9, { unit: "sec" });

/** @param {Span} span */
function spanText({ from, to }) {
  const [first, last] = [from, to].map((at) => timeText(at, (to - from) / 10, to));
  return `${first} to ${last}`;
}

/** @param {IntervalProfile} profile */
function stripLines(profile) {
  return Object.entries(STRIPS).flatMap(([key, [name]]) => {
    const nanos = profile[/** @type {keyof STRIPS} */ (key)];
    return nanos > 0 ? [`${name}: ${duration(nanos)}`] : [];
  });
}

/**
 * Regions by exclusive time. Under recursion, the inclusive time counts the outermost call only.
 *
 * @param {Outline} outline
 * @param {IntervalProfile} profile
 */
export function flatProfile({ paths }, profile) {
  /** @type {Map<number, {path: number, exclusive: number, inclusive: number, visits: number}>} */
  const regions = new Map();
  // The costliest paths come first, so each region keeps one that matters.
  for (const { path, nanos, visits } of profile.paths.toSorted((a, b) => b.nanos - a.nanos)) {
    const seen = new Set();
    for (let at = path; at >= 0; at = paths[at].parent) {
      const { region } = paths[at];
      if (seen.has(region)) continue;
      seen.add(region);
      const sums = regions.get(region) ?? { path: at, exclusive: 0, inclusive: 0, visits: 0 };
      regions.set(region, sums);
      sums.inclusive += nanos;
      if (at !== path) continue;
      sums.exclusive += nanos;
      sums.visits += visits;
    }
  }
  return [...regions.values()].sort((a, b) => b.exclusive - a.exclusive);
}

/**
 * The calls in one pixel of a row, and the profile's call path for the longest.
 *
 * @param {import("./timeline-lanes.js").TimelineParts} parts
 * @param {import("./timeline-rows.js").Row} row
 * @param {Span} pixel
 */
export async function inspect({ source, outline }, { thread, depth }, pixel) {
  if (thread < 0) return undefined;
  const { paths, threads } = outline;
  const profile = await source.profile({ ...pixel, thread });
  /** @type {Map<number, number>} */
  const times = new Map();
  for (const { path, nanos } of profile.paths) {
    let at = path;
    while (depth >= 0 && paths[at].depth > depth) at = paths[at].parent;
    if (paths[at].depth >= depth) times.set(at, (times.get(at) ?? 0) + nanos);
  }
  const calls = [...times].sort((a, b) => b[1] - a[1]);
  if (calls.length === 0) return undefined;
  const share = (/** @type {number} */ nanos) => formatPercent(nanos / (pixel.to - pixel.from));
  const lines = [
    ...calls
      .slice(0, MOST_IN_TIP)
      .map(([at, nanos]) => `${pathLabel(paths[at])} · ${share(nanos)}`),
    ...(calls.length > MOST_IN_TIP ? [`and ${calls.length - MOST_IN_TIP} more`] : []),
    `rank ${threads[thread].rank}, ${threads[thread].name}, ${spanText(pixel)}`,
    ...stripLines(profile),
  ];
  return { lines, callPath: paths[calls[0][0]].callPath };
}

/** The flat profile beside the lanes. */
export class IntervalTable {
  element = el("div", "chart timeline-profile");
  #lanes;
  #asked = "";

  /** @param {import("./timeline-lanes.js").TimelineLanes} lanes */
  constructor(lanes) {
    this.#lanes = lanes;
    this.element.tabIndex = 0;
  }

  async draw() {
    const { place, parts, selectedRow } = this.#lanes;
    const { interval } = place;
    this.element.hidden = !interval;
    const thread = selectedRow?.thread ?? -1;
    const key = JSON.stringify([interval, thread, place.laneOnly]);
    if (key === this.#asked) return;
    this.#asked = key;
    this.element.ariaBusy = String(!!interval);
    if (!interval) return;
    const query = { ...interval, thread: place.laneOnly ? thread : -1 };
    const profile = await parts.source.profile(query).catch(parts.fail);
    if (!profile || key !== this.#asked) return;
    this.element.ariaBusy = "false";
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(this.#tools(interval, thread), ...this.#table(interval, profile));
    if (hadFocus) this.element.querySelector("select")?.focus();
  }

  /**
   * @param {Span} interval
   * @param {number} thread That of the selected lane, or -1.
   */
  #tools(interval, thread) {
    const lanes = this.#lanes;
    const { place } = lanes;
    const scope = Object.assign(el("select", "", new Option("All threads")), {
      ariaLabel: "Threads",
    });
    if (thread >= 0) {
      const { rank, name } = lanes.parts.outline.threads[thread];
      scope.append(new Option(`rank ${rank}, ${name}`, "lane", false, place.laneOnly));
    }
    scope.addEventListener("change", () => {
      place.laneOnly = scope.value === "lane";
      lanes.moved(false);
    });
    const close = () => {
      place.interval = undefined;
      lanes.scroller.focus();
      lanes.moved(false);
    };
    const zoom = linkButton("Zoom to it", () => lanes.show(interval));
    return el("div", "timeline-tools", scope, zoom, linkButton("Close", close));
  }

  /**
   * @param {Span} interval
   * @param {IntervalProfile} profile
   */
  #table(interval, profile) {
    const { outline, page } = this.#lanes.parts;
    const regions = flatProfile(outline, profile);
    /** @param {number} value @param {string} text */
    const cell = (value, text) => Object.assign(el("data", "", text), { value: String(value) });
    const listed = regions.slice(0, MOST_REGIONS);
    const names = listed.map(({ path }) => outline.paths[path].name);
    const rows = listed.map(({ path, exclusive, inclusive, visits }) => {
      const { name, callPath } = outline.paths[path];
      const select = () => {
        page.state.selectPath(callPath);
        page.changed();
      };
      return [
        callPath < 0 ? name : nameButton(name, select, names),
        cell(exclusive, duration(exclusive)),
        cell(inclusive, duration(inclusive)),
        cell(visits, formatValue(visits, { unit: "" })),
      ];
    });
    const caption = `${spanText(interval)} (${duration(interval.to - interval.from)})`;
    const left = regions.length - rows.length;
    return [
      chartTable(caption, ["Region", "Exclusive", "Inclusive", "Entered"], rows),
      ...(left > 0 ? [note(`${left} regions with less time are left out.`)] : []),
      ...stripLines(profile).map(note),
    ];
  }
}
