// The pane above the trees: one chart at a time, with the source beside it where there is room.

import { el } from "./dom.js";
import { QUESTIONS, timelinePanel } from "./panels.js";
import { sourcePanel } from "./source-panel.js";

/** @import { Panel, View } from "./types.js" */

/** In place of a chart's id, it leaves the trees all the room. */
const NONE = "none";

/** From this width of the pane, in pixels, the source fits beside a chart or the timeline. */
const ROOM_FOR_SOURCE = { chart: 1000, timeline: 1500 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class ChartPane {
  #page;
  #traced;
  #hasSources;
  #body = byId("chart-body");
  #chart = byId("chart");
  #beside = byId("source-beside");
  #toggle = byId("chart-toggle");
  /** @type {HTMLButtonElement[]} */
  #tabs = [];
  /** @type {{place: HTMLElement, tag: string, position: number} | undefined} Until it is filled. */
  #lostFocus;
  /** @type {Panel[]} Those that apply to the file. */
  panels = [];

  /**
   * @param {import("./pane.js").Page} page
   * @param {{traced: boolean, hasSources: boolean}} offers
   */
  constructor(page, { traced, hasSources }) {
    this.#page = page;
    this.#traced = traced;
    this.#hasSources = hasSources;
    QUESTIONS.forEach(({ question, panels }, index) => {
      const fitting = panels.filter((panel) => panel.applies(page.model));
      if (fitting.length === 0) return;
      const id = `question-${index}`;
      const caption = Object.assign(el("span", "", question), { id, ariaHidden: "true" });
      const tabs = fitting.map((panel) => this.#addTab(panel, id));
      byId("chart-tabs").append(el("div", "question", caption, el("div", "pane-tabs", ...tabs)));
    });
    let hidden = "";
    this.#toggle.addEventListener("click", () => {
      if (this.panel) hidden = page.state.chartTab;
      this.show(this.panel ? NONE : hidden);
    });
    // The handle in the corner tells nobody that it was dragged.
    this.#body.addEventListener("pointerup", ({ target }) => {
      if (target === this.#body) page.changed(true);
    });
  }

  /** The chart that is shown, if any. */
  get panel() {
    const { chartTab } = this.#page.state;
    if (chartTab === NONE) return undefined;
    return this.among([chartTab, "scaling", this.#traced ? timelinePanel.id : "flame"])[0];
  }

  /** @param {string[]} ids Those that the file has no chart for are dropped. */
  among(ids) {
    return ids.flatMap((wanted) => this.panels.find(({ id }) => id === wanted) ?? []);
  }

  /** @param {string[]} ids Also drops those that could only say that they have nothing. */
  withContent(ids) {
    const { processes } = this.#page.model;
    /** @type {Record<string, boolean | undefined>} */
    const filled = {
      timeline: this.#traced,
      course: processes.some(({ attributes }) => "Coda::course" in attributes),
      messages: processes.some(({ attributes }) => "Coda::messages.peers" in attributes),
    };
    return this.among(ids.filter((id) => filled[id] ?? true));
  }

  get hasSources() {
    return this.#hasSources;
  }

  /** @param {string} id */
  show(id) {
    this.#page.state.chartTab = id;
    this.#page.changed();
  }

  focus() {
    const place = this.#chart.hidden ? byId("timeline") : this.#chart;
    if (!this.panel || !focusIn(place)) this.#tabs.find((tab) => tab.tabIndex === 0)?.focus();
  }

  /** Marks the tab and makes room, which needs no values. */
  arrange() {
    const { panel } = this;
    this.panels.forEach((each, index) => {
      this.#tabs[index].ariaSelected = String(each === panel);
      this.#tabs[index].tabIndex = each === (panel ?? this.panels[0]) ? 0 : -1;
    });
    this.#toggle.textContent = panel ? "Hide" : "Show";
    this.#toggle.ariaExpanded = String(!!panel);
    this.#body.hidden = !panel;
    this.#body.ariaLabel = panel?.title ?? "";
    const isTimeline = panel === timelinePanel;
    byId("timeline").hidden = !isTimeline;
    this.#chart.hidden = !panel || isTimeline;
    const room = this.#body.clientWidth >= ROOM_FOR_SOURCE[isTimeline ? "timeline" : "chart"];
    this.#beside.hidden = !this.#hasSources || !room || panel === sourcePanel;
    for (const part of [this.#chart, this.#beside]) if (part.hidden) part.replaceChildren();
  }

  /** @param {View} view */
  async draw(view) {
    const { panel } = this;
    if (!panel) return;
    await Promise.all([
      this.#fill(this.#chart, panel, view),
      this.#fill(this.#beside, sourcePanel, view),
    ]);
  }

  /**
   * @param {HTMLElement} place It keeps the focus if it had it.
   * @param {Panel} panel
   * @param {View} view
   */
  async #fill(place, panel, view) {
    if (place.hidden) return;
    const alike = (/** @type {string} */ tag) => [...place.querySelectorAll(tag)];
    const focused = document.activeElement;
    if (focused && place.contains(focused)) {
      const tag = focused.tagName;
      this.#lostFocus = { place, tag, position: alike(tag).indexOf(focused) };
    }
    const container = el("div", "pane-chart-content");
    place.replaceChildren(container);
    const { state, changed } = this.#page;
    const key = (/** @type {string} */ name) => `chart.${panel.id}.${name}`;
    await panel.render(container, view, {
      get: (name) => state.charts.get(key(name)) ?? "",
      set(name, value) {
        if (value) state.charts.set(key(name), value);
        else state.charts.delete(key(name));
        changed();
      },
    });
    if (!container.isConnected) return;
    // A keyboard can scroll only what it can reach.
    if (!container.querySelector("[tabindex]")) container.tabIndex = 0;
    if (this.#lostFocus?.place !== place) return;
    const successor = alike(this.#lostFocus.tag)[this.#lostFocus.position];
    this.#lostFocus = undefined;
    // The user may have gone elsewhere while the chart was loading.
    if (document.activeElement !== document.body && !place.contains(document.activeElement)) return;
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
    if (!place.contains(document.activeElement)) focusIn(place);
  }

  /**
   * @param {Panel} panel
   * @param {string} captionId
   */
  #addTab(panel, captionId) {
    const tab = Object.assign(el("button", "", panel.title), { role: "tab" });
    tab.dataset.id = panel.id;
    tab.setAttribute("aria-describedby", captionId);
    tab.addEventListener("click", () => this.show(panel.id));
    const index = this.#tabs.push(tab) - 1;
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, Home: -index, End: -index - 1 }[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      const next = this.#tabs[(index + step + this.#tabs.length) % this.#tabs.length];
      next.focus();
      next.click();
    });
    this.panels.push(panel);
    return tab;
  }
}

/** @param {HTMLElement} place */
function focusIn(place) {
  const targets = ["canvas[tabindex]", "[tabindex='0']"].map((each) => place.querySelector(each));
  const target = targets.find(Boolean);
  if (target instanceof HTMLElement) target.focus();
  return !!target;
}
