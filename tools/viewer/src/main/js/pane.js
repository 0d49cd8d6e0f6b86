// What the three panes share: tabs, tools, a tree, a legend and details.

import { diverging, sequential } from "./colour.js";
import { el } from "./dom.js";
import { TreeView } from "./tree-view.js";

/** @typedef {import("./state.js").Choice} Choice */

/**
 * What a pane needs of the page.
 *
 * @typedef {object} Page
 * @property {import("./types.js").Model} model
 * @property {import("./state.js").State} state
 * @property {import("./metric-values.js").MetricValues} values
 * @property {(minor?: boolean) => void} changed Records the state in the URL and draws it.
 */

export const MODE_NAMES = {
  absolute: "Absolute",
  total: "% of total",
  selection: "% of selection",
};

/**
 * A drop-down list for one of the state's choices.
 *
 * @param {Page} page
 * @param {string} id
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {() => Choice} choice
 */
export function chooser(page, id, label, options, choice) {
  const items = Object.entries(options).map(([value, text]) => new Option(text, value));
  const select = Object.assign(el("select", "", ...items), { id, title: label, ariaLabel: label });
  select.addEventListener("change", () => {
    page.state.set(choice(), select.value);
    page.changed();
  });
  return select;
}

/** @template Data */
export class Pane {
  #tabs = el("div", "pane-tabs");
  #body = el("div", "pane-body");
  #legend = el("div", "pane-legend");
  #details = el("div", "pane-details");
  tools = el("div", "pane-tools");

  /**
   * @param {Page} page
   * @param {string} name
   * @param {{id: string, title: string}[]} tabs
   * @param {(tab: string) => void} pick
   */
  constructor(page, name, tabs, pick) {
    /** @type {TreeView<Data>} */
    this.view = new TreeView(`${name}-tree`, tabs[0].title, page.changed);
    this.#tabs.setAttribute("role", "tablist");
    tabs.forEach(({ id, title }, index) => {
      const tab = el("button", "", title);
      tab.setAttribute("role", "tab");
      tab.dataset.id = id;
      tab.id = `${name}-tab-${id}`;
      tab.addEventListener("click", () => {
        pick(id);
        page.changed();
      });
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1, Home: -index, End: -index - 1 }[event.key];
        if (!step || event.altKey) return;
        event.preventDefault();
        const next =
          this.#tabs.querySelectorAll("button")[(index + step + tabs.length) % tabs.length];
        next.focus();
        next.click();
      });
      this.#tabs.append(tab);
    });
    // Long details scroll, also by keys.
    this.#details.tabIndex = 0;
    this.#body.setAttribute("role", "tabpanel");
    this.#body.append(this.view.element);
    this.element = /** @type {HTMLElement} */ (document.getElementById(`${name}-pane`));
    this.element.replaceChildren(this.#tabs, this.tools, this.#body, this.#legend, this.#details);
  }

  /** @param {string} id */
  showTab(id) {
    for (const tab of this.#tabs.querySelectorAll("button")) {
      tab.ariaSelected = String(tab.dataset.id === id);
      tab.tabIndex = tab.dataset.id === id ? 0 : -1;
      if (tab.dataset.id === id) this.#body.setAttribute("aria-labelledby", tab.id);
    }
  }

  focus() {
    this.view.list.focus();
  }

  /**
   * @param {boolean} signed
   * @param {string} low
   * @param {string} high
   */
  showLegend(signed, low, high) {
    const stops = [0, 0.25, 0.5, 0.75, 1].map((at) =>
      signed ? diverging(2 * at - 1) : sequential(at),
    );
    const ramp = el("span", "pane-ramp");
    ramp.style.backgroundImage = `linear-gradient(to right, ${stops.join(", ")})`;
    this.#legend.replaceChildren(el("span", "", low), ramp, el("span", "", high));
  }

  /**
   * @param {string} title
   * @param {string[]} lines Empty ones are left out.
   */
  showDetails(title, lines) {
    const shown = lines.filter(Boolean).map((line) => el("div", "", line));
    this.#details.replaceChildren(el("strong", "", title), ...shown);
  }
}
