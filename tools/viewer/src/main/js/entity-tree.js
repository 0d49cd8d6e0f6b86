// The call paths, grouped by the attributes of the entities that they lie in.

import { pathsFrom } from "./path-values.js";
import { Tree, TreeNode } from "./tree.js";

/** @typedef {import("./types.js").Model} Model */
/** @typedef {import("./call-trees.js").Calls} Calls */
/** @typedef {string | typeof REST | typeof OVERFLOW} Value */

const ANY_ENTITY = "entity";
const REST = Symbol("none");
const OVERFLOW = Symbol("overflow");

/** @param {import("./types.js").Region} region */
const isEntity = ({ attributes }) => attributes["Coda::entity"] === "true";

/** @param {import("./types.js").Region} region */
const isOverflow = (region) => region.name === "ENTITY_OVERFLOW" && !isEntity(region);

/**
 * What a file can be grouped by, as in `coda report --by`. Where names clash, the first kind wins.
 *
 * @param {Model} model
 * @returns {Map<string, (path: import("./types.js").CallPath) => string | undefined>} For each
 *   name, the value that a call path gives it.
 */
export function attributesOf(model) {
  /** @type {ReturnType<typeof attributesOf>} */
  const readers = new Map();
  /** @type {Set<string>} */
  const entities = new Set();
  for (const id of pathsFrom(model, model.roots)) {
    const { region, parameters } = model.callPaths[id];
    for (const [name] of parameters) {
      readers.set(name, (path) => path.parameters.find(([key]) => key === name)?.[1]);
    }
    if (isEntity(model.regions[region])) entities.add(model.regions[region].name);
  }
  const entityAt = (/** @type {import("./types.js").CallPath} */ { region }) =>
    isEntity(model.regions[region]) ? model.regions[region].name : undefined;
  for (const name of [...entities].filter((each) => !readers.has(each))) {
    readers.set(name, (path) =>
      entityAt(path) === name
        ? path.parameters.map(([key, value]) => `${key}=${value}`).join(", ") || name
        : undefined,
    );
  }
  if (entities.size > 0 && !readers.has(ANY_ENTITY)) readers.set(ANY_ENTITY, entityAt);
  return readers;
}

/**
 * For each call path, the attribute's innermost value.
 *
 * @param {Model} model
 * @param {string} attribute
 */
function valuesOf(model, attribute) {
  const read = attributesOf(model).get(attribute);
  /** @type {Value[]} */
  const values = new Array(model.callPaths.length);
  for (const id of pathsFrom(model, model.roots)) {
    const path = model.callPaths[id];
    const outer = values[path.parent] ?? REST;
    const lost =
      isOverflow(model.regions[path.region]) && (outer === REST || attribute === ANY_ENTITY);
    values[id] = read?.(path) ?? (lost ? OVERFLOW : outer);
  }
  return values;
}

/**
 * A level of rows for each attribute, and one of regions. Each level holds each call path once.
 *
 * @param {Model} model
 * @param {string[]} attributes
 */
export function entityTree(model, attributes) {
  /** @type {Tree<Calls>} */
  const tree = new Tree();
  const levels = attributes.map((attribute) => valuesOf(model, attribute));

  /**
   * @param {TreeNode<Calls> | undefined} parent
   * @param {number[]} ids
   * @param {number} depth
   */
  function addRows(parent, ids, depth) {
    /** @type {Map<Value | number, number[]>} */
    const groups = new Map();
    for (const id of ids) {
      const key = levels[depth]?.[id] ?? model.callPaths[id].region;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(id);
    }
    [...groups].forEach(([key, own], index) => {
      const region = typeof key === "number" ? key : -1;
      const value = typeof key === "symbol" ? `(${key.description})` : key;
      const name = region < 0 ? `${attributes[depth]}: ${value}` : model.regions[region].name;
      const data = { region, own, paths: () => ({ inclusive: [], exclusive: own }) };
      const id = parent ? `${parent.id}-${index}` : `${index}`;
      const node = tree.add(new TreeNode(id, name, parent, data));
      if (region < 0) addRows(node, own, depth + 1);
    });
  }

  addRows(undefined, pathsFrom(model, model.roots), 0);
  return tree;
}
