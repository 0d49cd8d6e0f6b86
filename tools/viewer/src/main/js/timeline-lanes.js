// The lanes in sight: asks for their picture and draws it.

/** @import { Outline, Picture, PictureQuery, Span, TimelineSource } from "./timeline-types.js" */
import { addCanvas, swatchLegend } from "./chart-parts.js";
import { el } from "./dom.js";
import { ACTIVITIES } from "./flame-style.js";
import { formatValue } from "./format.js";
import { nameElement } from "./name-element.js";
import { nameParts } from "./name-parts.js";
import { listen } from "./timeline-input.js";
import { AXIS, imageOf, Painter, ROW, STRIPS } from "./timeline-paint.js";
import { SHORTEST_NANOS, within } from "./timeline-place.js";
import { IntervalTable } from "./timeline-profile.js";
import { rowFinder, rowsOf } from "./timeline-rows.js";

/**
 * @typedef {object} TimelineParts
 * @property {import("./pane.js").Page} page
 * @property {TimelineSource} source
 * @property {Outline} outline
 * @property {import("./url-writer.js").UrlWriter} url
 * @property {(error: unknown) => void} fail
 */

/**
 * The latest picture. `places` has the row of each of its rows, while the lanes `open` are open.
 *
 * @typedef {{query: PictureQuery, picture: Picture, image: OffscreenCanvas, places: number[], open: string}} Drawn
 */

const MOST_BINS = 4096;

export class TimelineLanes {
  #element;
  #names = el("div", "timeline-names");
  #plot = el("div", "timeline-plot");
  #sight = el("div", "timeline-sight", this.#names, this.#plot);
  #filler = el("div");
  #status = el("span", "timeline-status");
  #table;
  #regions;
  /** @type {ReturnType<typeof addCanvas> | undefined} */
  #surface;
  /** @type {Drawn | undefined} */
  #drawn;
  /** @type {string | undefined} */
  #open;
  #rowOf = (/** @type {number} */ thread) => thread;
  #asking = false;
  #asked = "";
  /** @type {import("./timeline-rows.js").Row[]} */
  rows = [];
  /** While an interval is dragged out, its profile waits, since that takes room from the lanes. */
  selecting = false;
  scroller = el("div", "timeline-scroller", this.#sight, this.#filler);

  /**
   * @param {HTMLElement} element
   * @param {TimelineParts} parts
   */
  constructor(element, parts) {
    this.#element = element;
    this.parts = parts;
    this.place = parts.page.state.timeline;
    this.#regions = { regions: parts.outline.paths };
    this.#table = new IntervalTable(this);
    const button = (/** @type {string} */ text, /** @type {string} */ title, factor = 1) =>
      Object.assign(el("button", "", text), {
        title,
        ariaLabel: title,
        onclick: () => this.zoom(factor),
      });
    const present = new Set(parts.outline.paths.map(({ activity }) => String(activity)));
    const legend = swatchLegend([
      ...Object.entries(ACTIVITIES).flatMap(([name, key]) => (present.has(name) ? [key] : [])),
      ...Object.values(STRIPS).map(([name, colour]) => [name, colour]),
    ]);
    legend.append(
      el("span", "", "→ message"),
      el("span", "", "faded: several calls, stacked by share"),
    );
    element.append(
      el(
        "div",
        "timeline-tools",
        button("+", "Zoom in", 0.5),
        button("−", "Zoom out", 2),
        button("All", "All of the run", Infinity),
        legend,
        this.#status,
      ),
      ...parts.outline.notes.map((text) => el("p", "timeline-warning", text)),
      el("div", "timeline-body", this.scroller, this.#table.element),
    );
    this.scroller.tabIndex = 0;
    this.scroller.setAttribute("role", "application");
    this.scroller.ariaLabel = "Lanes of the timeline";
    this.scroller.addEventListener("scroll", () => {
      this.place.top = Math.round(this.scroller.scrollTop / ROW);
      this.draw();
      parts.url.amend();
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.scroller);
    listen(this, this.#plot, this.#names);
  }

  /** What is in sight. */
  get span() {
    const { end } = this.parts.outline;
    return within(this.place.span ?? { from: 0, to: end }, end);
  }

  /** The row of the selected rank or thread. */
  get selectedRow() {
    return this.rows.find(({ lane }) => lane === this.place.lane);
  }

  /**
   * @param {number} factor By which the span grows.
   * @param {number} [fixed] The place that stays, as a fraction of the width.
   */
  zoom(factor, fixed = 0.5) {
    const { from, to } = this.span;
    const length = Math.min(this.parts.outline.end, Math.max(SHORTEST_NANOS, (to - from) * factor));
    const first = from + fixed * (to - from - length);
    this.show({ from: first, to: first + length });
  }

  /** @param {Span} span */
  show(span) {
    const { end } = this.parts.outline;
    const next = within(span, end);
    this.place.span = next.to - next.from < end ? next : undefined;
    this.moved();
  }

  /** @param {boolean} [minor] Whether it may share an entry in the browser's history. */
  moved(minor = true) {
    this.draw();
    this.parts.url.record(minor);
  }

  draw() {
    if (!this.scroller.isConnected || this.scroller.clientHeight === 0) return;
    this.#findRows();
    if (!this.selecting) this.#table.draw();
    this.#layOut();
    const first = Math.floor(this.scroller.scrollTop / ROW);
    const inSight = this.rows.slice(first, first + Math.ceil(this.scroller.clientHeight / ROW));
    this.#drawNames(inSight, first);
    this.#paint();
    const places = inSight.flatMap(({ thread }, index) => (thread < 0 ? [] : [first + index]));
    this.#ask(places);
  }

  #findRows() {
    const { place } = this;
    const open = [...place.open].join();
    if (open !== this.#open) {
      this.#open = open;
      this.rows = rowsOf(this.parts.outline, place.open);
      this.#rowOf = rowFinder(this.parts.outline, this.rows);
    }
  }

  #layOut() {
    const { place, scroller } = this;
    const height = scroller.clientHeight;
    this.#sight.style.height = `${height}px`;
    this.#filler.style.height = `${Math.max(0, AXIS + this.rows.length * ROW - height)}px`;
    if (place.seeking) {
      const row = this.rows.findIndex(({ lane }) => lane === place.lane);
      const fitting = Math.floor((height - AXIS) / ROW);
      if (row < place.top || row >= place.top + fitting)
        place.top = Math.max(0, row - (fitting >> 1));
      place.seeking = false;
    }
    if (Math.round(scroller.scrollTop / ROW) !== place.top) scroller.scrollTop = place.top * ROW;
    const width = this.#plot.clientWidth;
    const { canvas, theme } = this.#surface ?? {};
    const themed = theme?.text === getComputedStyle(this.#plot).getPropertyValue("--text");
    if (!themed || canvas?.clientWidth !== width || canvas.clientHeight !== height) {
      canvas?.remove();
      this.#surface = addCanvas(this.#plot, width, height, "Ranks and threads over time");
    }
  }

  /**
   * @param {import("./timeline-rows.js").Row[]} rows
   * @param {number} first
   */
  #drawNames(rows, first) {
    const labels = rows.map(({ label }) => label);
    this.scroller.removeAttribute("aria-activedescendant");
    const names = rows.map(({ lane, kind, label, mark, thread }, index) => {
      const name = el("div", `timeline-${kind}`, nameElement(label, nameParts(label, labels)));
      if (mark) name.append(el("span", "timeline-mark", ` (${mark})`));
      name.dataset.lane = lane;
      name.style.top = `${AXIS + (first + index) * ROW - this.scroller.scrollTop}px`;
      if (kind !== "stack" && thread >= 0) {
        name.role = "button";
        name.ariaExpanded = String(this.place.open.has(lane));
      }
      if (kind !== "stack" && lane === this.place.lane) {
        name.id = "timeline-lane";
        this.scroller.setAttribute("aria-activedescendant", name.id);
      }
      name.ariaCurrent = String(lane === this.place.lane);
      return name;
    });
    this.#names.replaceChildren(...names);
  }

  #paint() {
    if (!this.#surface) return;
    const { outline, page } = this.parts;
    const { from, to } = this.span;
    const painter = new Painter(this.#surface, outline, { from, to }, this.scroller.scrollTop);
    const drawn = this.#drawn;
    let messages = " · loading…";
    if (drawn && drawn.open === this.#open) {
      const selected = new Set(page.state.middle.selected.flatMap(({ data }) => data.own));
      painter.bars(drawn, this.#regions, (path) => selected.has(outline.paths[path].callPath));
      const { arrows, thinning } = drawn.picture;
      painter.arrows(arrows, this.#rowOf);
      messages =
        thinning > 1
          ? ` · arrows for 1 in ${formatValue(thinning, { unit: "" })} messages; zoom in for all`
          : ` · ${arrows.length} message${arrows.length === 1 ? "" : "s"}`;
    }
    painter.axis();
    if (this.place.interval) painter.interval(this.place.interval);
    this.#status.textContent = formatValue((to - from) / 1e9, { unit: "sec" }) + messages;
  }

  /** @param {number[]} places The rows to ask for. Only one question is under way at a time. */
  async #ask(places) {
    const { from, to } = this.span;
    const query = {
      from,
      to,
      bins: Math.max(1, Math.min(MOST_BINS, to - from, this.#plot.clientWidth)),
      rows: places
        .map((row) => this.rows[row])
        .map(({ thread, depth, kind }) => ({ thread, depth, wholeRank: kind === "rank" })),
    };
    const open = this.#open ?? "";
    const key = JSON.stringify([query, open, places]);
    if (this.#asking) return;
    this.#element.dataset.busy = String(key !== this.#asked);
    if (key === this.#asked) return;
    this.#asking = true;
    try {
      const picture = await this.parts.source.picture(query);
      this.#drawn = { query, picture, image: imageOf(picture, query.bins), places, open };
    } catch (error) {
      this.parts.fail(error);
      return;
    }
    this.#asked = key;
    this.#asking = false;
    this.draw();
  }
}
