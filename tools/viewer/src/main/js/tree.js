// A tree with what is expanded and selected in it. Nothing here recurses: call trees can be deep.

/** @template Data */
export class TreeNode {
  /** @type {TreeNode<Data>[] | undefined} */
  #children;
  #grow;

  /**
   * @param {string} id Unique in its tree, and its name in the URL.
   * @param {string} name
   * @param {TreeNode<Data> | undefined} parent
   * @param {Data} data
   * @param {(node: TreeNode<Data>) => TreeNode<Data>[]} [grow] Makes the children when needed.
   */
  constructor(id, name, parent, data, grow) {
    this.id = id;
    this.name = name;
    this.parent = parent;
    this.data = data;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    this.#grow = grow;
  }

  /** @returns {TreeNode<Data>[]} */
  get children() {
    return (this.#children ??= this.#grow?.(this) ?? []);
  }
}

/** Bounds expanding a whole caller tree, which can be far larger than the call tree. */
const MOST_EXPANDED = 250_000;

/** @template Data */
export class Tree {
  /** @type {TreeNode<Data>[]} */
  roots = [];
  /** @type {Set<TreeNode<Data>>} */
  expanded = new Set();
  /**
   * Always in sight, so that the values of two selected rows never contain each other.
   *
   * @type {TreeNode<Data>[]}
   */
  selected = [];
  /** @type {Map<string, TreeNode<Data>>} */
  #nodes = new Map();

  /** @param {TreeNode<Data>} node */
  add(node) {
    (node.parent?.children ?? this.roots).push(node);
    this.#nodes.set(node.id, node);
    return node;
  }

  /**
   * A node that was not added but grown has the id of its parent, a dot and more.
   *
   * @param {string} id
   */
  find(id) {
    const added = this.#nodes.get(id);
    if (added) return added;
    const [first, ...rest] = id.split(".");
    let node = this.#nodes.get(first);
    for (const part of rest) {
      const wanted = `${node?.id}.${part}`;
      node = node?.children.find((child) => child.id === wanted);
    }
    return node;
  }

  /** @param {TreeNode<Data>[]} nodes */
  select(nodes) {
    this.selected = [...new Set(nodes)];
    for (const node of nodes) {
      for (let above = node.parent; above; above = above.parent) this.expanded.add(above);
    }
  }

  /** @param {TreeNode<Data>} node */
  expand(node) {
    if (node.children.length > 0) this.expanded.add(node);
  }

  /** @param {TreeNode<Data>} node */
  expandAll(node) {
    const queue = [node];
    for (let next = 0; next < queue.length && next < MOST_EXPANDED; next++) {
      this.expand(queue[next]);
      for (const child of queue[next].children) queue.push(child);
    }
  }

  /**
   * The node takes the place of selected rows that it hides.
   *
   * @param {TreeNode<Data>} node
   */
  collapse(node) {
    this.expanded.delete(node);
    const shown = this.selected.map((selected) => {
      let above = selected;
      while (above.parent && above.depth > node.depth) above = above.parent;
      return above === node ? node : selected;
    });
    this.selected = [...new Set(shown)];
  }

  /**
   * The rows in sight, from the top.
   *
   * @param {(siblings: TreeNode<Data>[]) => TreeNode<Data>[]} [order]
   */
  rows(order = (siblings) => siblings) {
    const rows = [];
    const stack = order(this.roots).toReversed();
    for (let node = stack.pop(); node; node = stack.pop()) {
      rows.push(node);
      if (!this.expanded.has(node)) continue;
      const children = order(node.children);
      for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
    }
    return rows;
  }

  /** What is expanded, in few words: nodes expanded with all below them, and single ones. */
  outline() {
    const open = this.rows().filter((node) => this.expanded.has(node));
    /** @type {Set<TreeNode<Data> | undefined>} */
    const whole = new Set();
    for (const node of open.toReversed()) {
      if (node.children.every((child) => whole.has(child) || child.children.length === 0)) {
        whole.add(node);
      }
    }
    return {
      whole: open.filter((node) => whole.has(node) && !whole.has(node.parent)),
      single: open.filter((node) => !whole.has(node)),
    };
  }
}

const NAMES = new Intl.Collator("en", { numeric: true });

/**
 * An order for `Tree.rows` that sorts each list of siblings once.
 *
 * @template Data
 * @param {string} sort `name`, `file`, or anything else for the largest first.
 * @param {(node: TreeNode<Data>) => number} value
 * @returns {(siblings: TreeNode<Data>[]) => TreeNode<Data>[]}
 */
export function ordering(sort, value) {
  /** @type {Map<TreeNode<Data>[], TreeNode<Data>[]>} */
  const known = new Map();
  /** @param {TreeNode<Data>[]} siblings */
  const sorted = (siblings) => {
    if (sort === "name") return siblings.toSorted((a, b) => NAMES.compare(a.name, b.name));
    return siblings
      .map((node) => ({ node, size: Math.abs(value(node)) || 0 }))
      .sort((a, b) => b.size - a.size)
      .map(({ node }) => node);
  };
  return (siblings) => {
    if (sort === "file" || siblings.length < 2) return siblings;
    const result = known.get(siblings) ?? sorted(siblings);
    known.set(siblings, result);
    return result;
  };
}
