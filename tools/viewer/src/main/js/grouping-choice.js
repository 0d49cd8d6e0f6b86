// The lists that choose the attributes of the tab Entities.

import { el } from "./dom.js";

const LABELS = ["Group by", "Then by"];

export class GroupingChoice {
  #page;
  #lists;
  element = el("div", "pane-tools");

  /** @param {import("./pane.js").Page} page */
  constructor(page) {
    this.#page = page;
    const { attributes } = page.state;
    this.#lists = LABELS.map((label, level) => {
      // Options are known by their place, since an attribute may have any name.
      const options = attributes.map((name, index) => new Option(name, String(index)));
      if (level > 0) options.unshift(new Option("(nothing)", "-1"));
      const list = Object.assign(el("select", "", ...options), { ariaLabel: label });
      list.addEventListener("change", () => {
        page.state.groupBy(this.#lists.flatMap(({ value }) => attributes[Number(value)] ?? []));
        page.changed();
      });
      this.element.append(el("span", "", label), list);
      return list;
    });
  }

  draw() {
    const { attributes, grouping, middleName } = this.#page.state;
    this.element.hidden = middleName !== "entities";
    this.#lists.forEach((list, level) => {
      list.value = String(attributes.indexOf(grouping[level]));
    });
  }
}
