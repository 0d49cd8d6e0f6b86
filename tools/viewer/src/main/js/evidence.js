// Shows what proves a finding, and says so for as long as that stays selected.

import { el } from "./dom.js";
import { withoutPackage } from "./short-names.js";

/** @import { Finding } from "./types.js" */

/** @type {Record<string, string | undefined>} What to look at in each chart. */
const HINTS = {
  flame: "The wider a bar, the more of it lies in that call.",
  box: "Each dot is a thread, or a sum of threads. Look for those far from the rest.",
  heat: "Each cell is a thread, or a sum of threads. Compare their colours.",
  visits: "Higher at the same visits means slower work, not more of it.",
  aggregation: "This is what the file keeps of the single threads.",
  processes: "The outliers are listed with their distance from the usual rank.",
  timeline: "Look at who works while the others wait.",
  course: "Look at which rank works while the others wait.",
  messages: "Each cell is what one rank sent to another.",
};

export class Evidence {
  #page;
  #charts;
  #bar = /** @type {HTMLElement} */ (document.getElementById("evidence"));
  /** @type {Finding[]} Empty until they are ready. */
  findings = [];

  /**
   * @param {import("./pane.js").Page} page
   * @param {import("./chart-pane.js").ChartPane} charts
   */
  constructor(page, charts) {
    this.#page = page;
    this.#charts = charts;
  }

  /**
   * Selects the evidence, and draws nothing.
   *
   * @param {number} number The finding's place, from 1.
   * @returns {boolean} Whether there is such a finding.
   */
  select(number) {
    const finding = this.findings[number - 1];
    if (!finding) return false;
    const { state } = this.#page;
    state.follow(finding);
    state.finding = number;
    // A chart may still be zoomed to something else.
    state.charts.clear();
    state.chartTab = this.#chartsOf(finding).at(0)?.id ?? "flame";
    return true;
  }

  draw() {
    const { state } = this.#page;
    const finding = this.findings[state.finding - 1];
    if (finding && !state.shows(finding)) state.finding = 0;
    const shown = finding && state.finding > 0;
    for (const link of document.querySelectorAll("a.finding")) {
      link.ariaCurrent = String(link.getAttribute("data-finding") === String(state.finding));
    }
    const hadFocus = this.#bar.contains(document.activeElement);
    this.#bar.hidden = !shown;
    this.#bar.replaceChildren(...(shown ? this.#content(finding) : []));
    if (hadFocus) this.#bar.querySelector("button")?.focus();
  }

  /** The finding whose evidence is selected, if any. */
  get shown() {
    return /** @type {Finding | undefined} */ (this.findings[this.#page.state.finding - 1]);
  }

  /** On a narrow screen, the evidence lies below the findings. */
  reveal() {
    if (this.#bar.getBoundingClientRect().top > innerHeight / 4) this.#bar.scrollIntoView();
  }

  /** @param {Finding} finding Without the sources, their tab proves least. */
  #chartsOf({ charts = [] }) {
    const late = (/** @type {string} */ id) => Number(id === "source" && !this.#charts.hasSources);
    return this.#charts.withContent([...charts].sort((a, b) => late(a) - late(b)));
  }

  /** @param {Finding} finding */
  #content(finding) {
    const { model, state } = this.#page;
    let subject = state.metrics.selected[0].name;
    if (finding.callPath !== undefined) {
      const { name } = model.regions[model.callPaths[finding.callPath].region];
      const others = finding.otherPaths?.length;
      subject += ` in ${withoutPackage(name)}`;
      if (others) subject += `, on ${others + 1} call paths`;
    }
    const charts = this.#chartsOf(finding);
    const current = charts.find((panel) => panel === this.#charts.panel);
    const hint =
      current?.id === "timeline" && finding.worst
        ? "The marked interval is its worst instance."
        : (HINTS[current?.id ?? ""] ?? "");
    const others = charts
      .filter((panel) => panel !== current)
      .map(({ id, title }) =>
        Object.assign(el("button", "", title), { onclick: () => this.#charts.show(id) }),
      );
    const back = el("button", "evidence-back", "Back to the findings");
    back.addEventListener("click", focusDiagnosis);
    const named = finding.kind && finding.title;
    const title = el("strong", "", named ? `Evidence · ${finding.title}` : "Evidence");
    const advice = [finding.difference, hint].filter(Boolean).join(" ");
    return [
      el("p", "", title, ` ${subject}. `, el("span", "evidence-hint", advice)),
      el("div", "evidence-links", others.length > 0 ? "See also" : "", ...others, back),
    ];
  }
}

/** Goes to the finding whose evidence is shown, or else to the first. */
export function focusDiagnosis() {
  const target = ['a.finding[aria-current="true"]', "a.finding", "#diagnosis"]
    .map((selector) => document.querySelector(selector))
    .find(Boolean);
  if (target instanceof HTMLElement) target.focus();
}
