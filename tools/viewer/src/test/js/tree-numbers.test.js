import assert from "node:assert/strict";
import { test } from "node:test";
import { callerTree, flatTree } from "../../main/js/call-trees.js";
import { Cells } from "../../main/js/cells.js";
import { PathValues, unite } from "../../main/js/path-values.js";

// main calls f and g; f calls g, which calls f again.
const model = {
  regions: ["main", "f", "g"].map((name) => ({ name })),
  roots: [0],
  callPaths: [
    { parent: -1, children: [1, 4], region: 0 },
    { parent: 0, children: [2], region: 1 },
    { parent: 1, children: [3], region: 2 },
    { parent: 2, children: [], region: 1 },
    { parent: 0, children: [], region: 2 },
  ],
};

function valuesOf(kind, data, alongTree = true) {
  return new PathValues(
    model,
    { name: "metric", kind, alongTree },
    new Cells(kind, Float64Array.from(data)),
  );
}

function shown(values, tree, id, expanded = false) {
  return values.of(tree.find(id).data.paths(expanded)).value();
}

const time = valuesOf("real", [1, 2, 4, 8, 16]);

test("the flat view counts a recursive region once", () => {
  const flat = flatTree(model);
  assert.equal(shown(time, flat, "1"), 14);
  assert.equal(shown(time, flat, "1", true), 10);
  assert.equal(shown(time, flat, "1-callees"), 4);
});

test("callers divide a region's inclusive value", () => {
  const callers = callerTree(model);
  assert.deepEqual(
    ["2", "2.0", "2.1", "2.1.0"].map((id) => shown(time, callers, id)),
    [28, 16, 12, 12],
  );
});

test("a recursive call is listed under its caller, and counts once in each row", () => {
  const callers = callerTree(model);
  assert.deepEqual(
    ["1", "1.0", "1.2", "1.2.1"].map((id) => shown(time, callers, id)),
    [14, 14, 8, 8],
  );
  assert.equal(time.of({ inclusive: [], exclusive: callers.find("1").data.own }).value(), 10);
});

test("selected rows that overlap count once", () => {
  const rows = flatTree(model)
    .roots.slice(1)
    .map((node) => node.data.paths(false));
  assert.equal(time.of(unite(model, rows)).value(), 30);
});

test("minima skip unvisited paths, and counts of threads are not summed", () => {
  assert.equal(valuesOf("minimum", [9, NaN, 3, 5, NaN]).total.value(), 3);
  const threads = valuesOf("integer", [4, 3, 2, 1, 2], false);
  assert.equal(threads.total.value(), 4);
  assert.equal(shown(threads, flatTree(model), "2"), NaN);
});
