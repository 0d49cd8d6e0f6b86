// Where the user is in the timeline, and its form in the URL.

/** @import { Span } from "./timeline-types.js" */

export const SHORTEST_NANOS = 100;

/** @param {string | null} text */
function spanOf(text) {
  const [from, to] = (text ?? "").split(",").map((part) => Math.round(parseFloat(part)));
  return from >= 0 && from < to && Number.isSafeInteger(to) ? { from, to } : undefined;
}

/**
 * The span moved, and if need be cut, to lie within the run.
 *
 * @param {Span} span
 * @param {number} end That of the run.
 */
export function within({ from, to }, end) {
  const length = Math.min(end, Math.max(SHORTEST_NANOS, Math.round(to - from)));
  const first = Math.max(0, Math.min(end - length, Math.round((from + to - length) / 2)));
  return { from: first, to: first + length };
}

/** Lanes are named "3" for a rank, and "3.1" for one of its threads. */
export class TimelinePlace {
  /** @type {Span | undefined} What is in sight, if not the whole run. */
  span;
  /** @type {Span | undefined} What the flat profile covers. */
  interval;
  /** Whether that profile covers only the selected lane. */
  laneOnly = false;
  /** @type {Set<string>} */
  open = new Set();
  lane = "";
  /** The first row in sight. */
  top = 0;
  /** Whether the selected lane has yet to be scrolled into sight. */
  seeking = false;

  /** @param {Span & {rank: number, thread: number}} instance Is selected, with its surroundings in sight. */
  jumpTo({ rank, thread, from, to }) {
    this.seeking = this.laneOnly = true;
    this.interval = { from, to: Math.max(to, from + 1) };
    this.span = { from: Math.max(0, from - (to - from)), to: to + (to - from) + 1 };
    this.lane = thread > 0 ? `${rank}.${thread}` : String(rank);
    if (thread > 0) this.open.add(String(rank));
  }

  /** @param {URLSearchParams} params */
  write(params) {
    const text = (/** @type {Span | undefined} */ span) => span && `${span.from},${span.to}`;
    const values = {
      "timeline.ns": text(this.span),
      "timeline.interval": text(this.interval),
      "timeline.of": this.laneOnly && "lane",
      "timeline.open": [...this.open].join(),
      "timeline.lane": this.lane,
      "timeline.top": this.top,
    };
    for (const [key, value] of Object.entries(values)) if (value) params.set(key, String(value));
  }

  /** @param {URLSearchParams} params */
  read(params) {
    this.span = spanOf(params.get("timeline.ns"));
    this.interval = spanOf(params.get("timeline.interval"));
    this.laneOnly = params.get("timeline.of") === "lane";
    this.open = new Set(params.get("timeline.open")?.split(","));
    this.lane = params.get("timeline.lane") ?? "";
    this.top = Math.max(0, parseInt(params.get("timeline.top") ?? "", 10) || 0);
  }
}
