// Draws a tree, only as far as it is in sight if it is long, and turns clicks and keys into changes.

import { onClick } from "./clicks.js";
import { el } from "./dom.js";
import { nameParts } from "./name-parts.js";
import { rowElement, SHARE_COLUMN } from "./tree-row.js";

/** @template Data @typedef {import("./tree.js").Tree<Data>} Tree */
/** @template Data @typedef {import("./tree.js").TreeNode<Data>} TreeNode */
/** @typedef {import("./tree-row.js").RowContent} RowContent */

/** In pixels, as in trees.css. */
const ROW_HEIGHT = 24;
const INDENT = 14;
/** What a row needs besides its indentation. */
const ROW_WIDTH = 320;
const DRAWN_IN_FULL = 200;
const ROWS_BEYOND_SIGHT = 10;

/** @param {string} figure Its separators are half as wide as digits, and a sign or an m is wider. */
const widthInDigits = (figure) =>
  figure.length + (figure.split(/[~+−m%MG]/).length - figure.split(/[,. ]/).length) / 2;

/** @template Data */
export class TreeView {
  /** @type {{tree: Tree<Data>, describe: (node: TreeNode<Data>) => RowContent} | undefined} */
  #shown;
  /** @type {TreeNode<Data>[]} */
  #rows = [];
  /** @type {Map<TreeNode<Data>, {element: HTMLElement, content: string}>} */
  #drawn = new Map();
  /** @type {TreeNode<Data> | undefined} The row that keys act on. */
  #cursor;
  /** @type {TreeNode<Data> | undefined} Where a range starts. */
  #anchor;
  /** @type {TreeNode<Data> | undefined} */
  #lastSelected;
  /** @type {Map<string, import("./name-parts.js").NamePart[]>} */
  #parts = new Map();
  #head = el("div", "tree-head");
  #canvas = el("div", "tree-rows");
  #changed;

  /**
   * @param {string} id
   * @param {string} label
   * @param {(minor?: boolean) => void} changed Minor changes share an entry in the history.
   */
  constructor(id, label, changed) {
    this.#changed = changed;
    this.list = Object.assign(el("div", "tree", this.#canvas), { id, tabIndex: 0 });
    this.list.setAttribute("role", "tree");
    this.list.setAttribute("aria-label", label);
    this.list.setAttribute("aria-multiselectable", "true");
    this.list.addEventListener("scroll", () => this.#draw());
    onClick(
      this.list,
      (event) => this.#rowAt(event),
      (event, node) => this.#click(event, node),
    );
    this.list.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => {
      this.#scrollToCursor(0);
      this.#draw();
    }).observe(this.list);
    this.element = el("div", "tree-frame", this.#head, this.list);
  }

  /**
   * @param {Tree<Data>} tree
   * @param {TreeNode<Data>[]} rows
   * @param {string[]} headings Of the value, the name and any further columns.
   * @param {(node: TreeNode<Data>) => RowContent} describe
   */
  show(tree, rows, [value, name, ...columns], describe) {
    this.#shown = { tree, describe };
    this.#head.replaceChildren(
      el("span", "value", value),
      el("span", "row-label", name),
      ...columns.map((column) => el("span", "column", column)),
    );
    this.element.classList.toggle("with-share", columns.at(-1) === SHARE_COLUMN);
    this.#canvas.style.height = `${rows.length * ROW_HEIGHT}px`;
    const last = tree.selected.at(-1);
    const moved = last !== this.#lastSelected && last !== this.#cursor;
    const reordered = rows.length === this.#rows.length && rows.some((n, i) => n !== this.#rows[i]);
    this.#rows = rows;
    this.#lastSelected = last;
    if (moved || !this.#cursor || !rows.includes(this.#cursor)) {
      this.#cursor = this.#anchor = last ?? rows[0];
      this.#scrollToCursor(3);
    } else if (reordered && last) this.#scrollToCursor(3);
    this.#draw();
  }

  /** @param {number} margin Rows to show around it. */
  #scrollToCursor(margin) {
    const top = (this.#cursor ? this.#rows.indexOf(this.#cursor) : 0) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.list;
    if (top < scrollTop) this.list.scrollTop = top - margin * ROW_HEIGHT;
    else if (top + ROW_HEIGHT > scrollTop + clientHeight) {
      this.list.scrollTop = top + (margin + 1) * ROW_HEIGHT - clientHeight;
    }
  }

  #draw() {
    if (!this.#shown) return;
    const { tree, describe } = this.#shown;
    const top = Math.floor(this.list.scrollTop / ROW_HEIGHT);
    const bottom = top + Math.ceil(this.list.clientHeight / ROW_HEIGHT);
    const all = this.#rows.length <= DRAWN_IN_FULL;
    const first = all ? 0 : Math.max(0, top - ROWS_BEYOND_SIGHT);
    const nodes = all ? this.#rows : this.#rows.slice(first, bottom + ROWS_BEYOND_SIGHT);
    const indent = indentation(this.#rows.slice(top, bottom + 1), this.list.clientWidth);
    const selected = new Set(tree.selected);
    const parts = this.#partsOf([...new Set(nodes.map(({ name }) => name))]);
    const before = this.#drawn;
    let valueLetters = 0;
    this.#drawn = new Map();
    this.list.removeAttribute("aria-activedescendant");
    nodes.forEach((node, offset) => {
      const described = describe(node);
      valueLetters = Math.max(valueLetters, widthInDigits(described.figure.text));
      const named = parts.get(node.name) ?? [];
      const content = JSON.stringify([described, named]);
      const old = before.get(node);
      const element =
        old?.content === content ? old.element : rowElement(node.name, named, described);
      this.#drawn.set(node, { element, content });
      element.id = `${this.list.id}-row-${first + offset}`;
      element.dataset.id = node.id;
      element.style.setProperty("--indent", `${indent(node.depth)}px`);
      element.classList.toggle("cursor", node === this.#cursor);
      element.setAttribute("aria-level", String(node.depth + 1));
      element.setAttribute("aria-selected", String(selected.has(node)));
      if (node.children.length > 0) element.ariaExpanded = String(tree.expanded.has(node));
      if (node === this.#cursor) this.list.setAttribute("aria-activedescendant", element.id);
    });
    for (const [node, { element }] of before) {
      if (this.#drawn.get(node)?.element !== element) element.remove();
    }
    // A value that is wider than its column would push its row out of its level.
    this.element.style.setProperty("--value-letters", String(valueLetters));
    this.#canvas.style.paddingTop = `${first * ROW_HEIGHT}px`;
    let next = this.#canvas.firstChild;
    for (const { element } of this.#drawn.values()) {
      if (element === next) next = element.nextSibling;
      else this.#canvas.insertBefore(element, next);
    }
  }

  /** @param {string[]} names Most draws change only the values beside them. */
  #partsOf(names) {
    if (names.length !== this.#parts.size || names.some((name) => !this.#parts.has(name))) {
      this.#parts = new Map(names.map((name) => [name, nameParts(name, names)]));
    }
    return this.#parts;
  }

  /** @param {MouseEvent} event */
  #rowAt(event) {
    const target = /** @type {Element} */ (event.target);
    return [...this.#drawn].find(([, { element }]) => element.contains(target))?.[0];
  }

  /**
   * @param {MouseEvent} event
   * @param {TreeNode<Data>} node
   */
  #click(event, node) {
    if (!this.#shown) return;
    const target = /** @type {Element} */ (event.target);
    const adding = event.ctrlKey || event.metaKey;
    const onTwisty = target.matches(".twisty") && node.children.length > 0;
    if (onTwisty && event.shiftKey) this.#shown.tree.expandAll(node);
    else if (onTwisty || (event.detail === 2 && !adding)) this.#toggle(this.#shown.tree, node);
    else this.#choose(this.#shown.tree, node, event.shiftKey, adding);
    this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const node = this.#cursor;
    if (!node || !this.#shown || event.altKey) return;
    const { tree } = this.#shown;
    const adding = event.ctrlKey || event.metaKey;
    const destination = this.#destination(event.key, tree, node);
    if (destination) {
      if (adding) this.#cursor = destination;
      else this.#choose(tree, destination, event.shiftKey, false);
      this.#scrollToCursor(0);
    } else if (event.key === " ") this.#choose(tree, node, event.shiftKey, adding);
    else if (event.key === "Enter") this.#toggle(tree, node);
    else if (event.key === "ArrowRight") tree.expand(node);
    else if (event.key === "ArrowLeft") tree.collapse(node);
    else if (event.key === "*") tree.expandAll(node);
    else return;
    event.preventDefault();
    this.#changed(true);
  }

  /**
   * The row to which a key moves, if it does.
   *
   * @param {string} key
   * @param {Tree<Data>} tree
   * @param {TreeNode<Data>} node
   */
  #destination(key, tree, node) {
    const expanded = tree.expanded.has(node);
    if (key === "ArrowLeft") return expanded ? undefined : node.parent;
    const page = Math.max(1, Math.floor(this.list.clientHeight / ROW_HEIGHT) - 1);
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      ArrowRight: expanded ? 1 : 0,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    }[key];
    if (!step) return undefined;
    const index = this.#rows.indexOf(node) + step;
    return this.#rows[Math.max(0, Math.min(this.#rows.length - 1, index))];
  }

  /**
   * @param {Tree<Data>} tree
   * @param {TreeNode<Data>} node
   */
  #toggle(tree, node) {
    if (tree.expanded.has(node)) tree.collapse(node);
    else tree.expand(node);
  }

  /**
   * @param {Tree<Data>} tree
   * @param {TreeNode<Data>} node
   * @param {boolean} range
   * @param {boolean} adding
   */
  #choose(tree, node, range, adding) {
    const [from, to] = [this.#rows.indexOf(this.#anchor ?? node), this.#rows.indexOf(node)];
    if (range && from >= 0) {
      const rows = this.#rows.slice(Math.min(from, to), Math.max(from, to) + 1);
      tree.select(from <= to ? rows : rows.reverse());
    } else {
      const others = adding ? tree.selected.filter((other) => other !== node) : [];
      const removing = others.length > 0 && tree.selected.includes(node);
      tree.select(removing ? others : [...others, node]);
      this.#anchor = node;
    }
    this.#cursor = node;
    this.#lastSelected = tree.selected.at(-1);
  }
}

/**
 * Deep rows must leave room for their names: levels out of sight go first, then steps shrink.
 *
 * @param {{depth: number}[]} inSight
 * @param {number} width
 * @returns {(depth: number) => number}
 */
function indentation(inSight, width) {
  const room = Math.min(0.3 * width, Math.max(3 * INDENT, 0.5 * (width - ROW_WIDTH)));
  const deepest = Math.max(0, ...inSight.map(({ depth }) => depth));
  const shallowest = Math.min(deepest, ...inSight.map(({ depth }) => depth));
  const hidden = Math.max(0, Math.min(shallowest, deepest - Math.floor(room / INDENT)));
  const step = Math.min(INDENT, room / Math.max(1, deepest - hidden));
  return (depth) => Math.round(Math.max(0, depth - hidden) * step);
}
