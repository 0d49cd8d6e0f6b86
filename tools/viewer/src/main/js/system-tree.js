// The tree from the machine down to locations.

import { Cells } from "./cells.js";
import { processLabel, ranksIn } from "./processes.js";
import { Tree, TreeNode } from "./tree.js";

/** @typedef {import("./types.js").Model} Model */

/**
 * @typedef {object} Place
 * @property {"node" | "process" | "location"} level
 * @property {number} index Into the model's list for that level.
 * @property {number[]} locations All at or below it.
 */

/** @param {Model} model */
export function systemTree(model) {
  /** @type {Tree<Place>} */
  const tree = new Tree();
  /**
   * @param {Place["level"]} level
   * @param {number} index
   * @param {string} name
   * @param {string} parent
   */
  const add = (level, index, name, parent) => {
    /** @type {Place} */
    const place = { level, index, locations: [] };
    return tree.add(new TreeNode(`${level}-${index}`, name, tree.find(parent), place));
  };
  model.systemNodes.forEach((node, index) => add("node", index, node.name, `node-${node.parent}`));
  model.processes.forEach((process, index) => {
    const name = ranksIn(process) > 1 ? processLabel(process) : process.name;
    const parent = add("process", index, name, `node-${process.node}`);
    for (const id of process.locations) {
      /** @type {TreeNode<Place> | undefined} */
      let node = add("location", id, model.locations[id].name, parent.id);
      for (; node; node = node.parent) node.data.locations.push(id);
    }
  });
  return tree;
}

/**
 * Expands whole levels for as long as they fit on a screen, and the top one in any case.
 *
 * @param {Tree<Place>} tree
 */
export function expandToFit(tree) {
  let level = tree.roots;
  while (level.length > 0) {
    const below = level.flatMap((node) => node.children);
    const ranks = level.every((node) => node.data.level === "process");
    if (ranks && below.length === level.length) return;
    if (level.length > 1 && below.length > (ranks ? 20 : 64)) return;
    for (const node of level) tree.expand(node);
    level = below;
  }
}

/**
 * Only locations have values of their own, so an expanded row has none.
 *
 * @param {Cells} perLocation
 * @param {TreeNode<Place>} node
 * @param {boolean} expanded
 */
export function placeCell(perLocation, node, expanded) {
  return expanded ? Cells.neutral(perLocation.kind, 1) : perLocation.merged(node.data.locations);
}
