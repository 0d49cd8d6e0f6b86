// The search field of the middle pane.

import { el } from "./dom.js";

/** @typedef {import("./tree.js").TreeNode<import("./call-trees.js").Calls>} CallNode */

/**
 * @param {CallNode} node
 * @returns {CallNode[]}
 */
const withAllBelow = (node) => [node, ...node.children.flatMap(withAllBelow)];

export class CallSearch {
  #page;
  /** @type {CallNode[]} The costliest first. */
  #matches = [];
  count = Object.assign(el("span", "search-count"), { id: "search-count", role: "status" });
  field = Object.assign(el("input"), {
    id: "search",
    type: "search",
    placeholder: "Search  /",
    ariaLabel: "Search regions",
    title: "Enter goes to the next match, Shift+Enter to the one before",
  });

  /** @param {import("./pane.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.field.addEventListener("input", () => {
      page.state.search = this.field.value;
      page.changed(true);
    });
    this.field.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#step(event.shiftKey);
    });
  }

  /**
   * @param {(node: CallNode) => number} value
   * @returns {Set<CallNode>} The matches.
   */
  update(value) {
    const { state, model } = this.#page;
    if (this.field.value !== state.search) this.field.value = state.search;
    const wanted = state.search.trim().toLowerCase();
    const candidates = () =>
      state.middleName === "call"
        ? model.callPaths.flatMap((_, id) => state.calls.find(String(id)) ?? [])
        : state.middle.roots.flatMap((root) =>
            state.middleName === "entities" ? withAllBelow(root) : root,
          );
    this.#matches = (wanted ? candidates() : [])
      .filter(({ name }) => name.toLowerCase().includes(wanted))
      .map((node) => ({ node, size: Math.abs(value(node)) || 0 }))
      .sort((a, b) => b.size - a.size)
      .map(({ node }) => node);
    const { length } = this.#matches;
    const at = this.#matches.indexOf(state.middle.selected[0]) + 1;
    const found = at ? `${at} of ${length}` : `${length} ${length === 1 ? "match" : "matches"}`;
    this.count.textContent = wanted ? found : "";
    return new Set(this.#matches);
  }

  /** @param {boolean} backwards */
  #step(backwards) {
    const tree = this.#page.state.middle;
    const at = this.#matches.indexOf(tree.selected[0]);
    const next = this.#matches.at(backwards ? Math.max(at, 0) - 1 : at + 1) ?? this.#matches[0];
    if (!next) return;
    tree.select([next]);
    this.#page.changed();
  }
}
