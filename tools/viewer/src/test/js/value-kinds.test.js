import assert from "node:assert/strict";
import { test } from "node:test";
import { Cells } from "../../main/js/cells.js";
import { compatible, metricTree, termsOf } from "../../main/js/metric-values.js";
import { PathValues } from "../../main/js/path-values.js";

const metric = (name, parent, unit = "sec") => ({
  name,
  parent,
  unit,
  kind: "real",
  alongTree: true,
});
const metrics = [
  metric("time", -1),
  metric("time_mpi", 0),
  metric("time_io", 0),
  metric("jvm:::cpu_time", -1),
  metric("bytes_sent", -1, "bytes"),
  metric("bytes_received", -1, "bytes"),
];
const model = {
  metrics,
  regions: ["PROGRAM", "main", "THREADS", "work", "step"].map((name) => ({ name })),
  roots: [0],
  callPaths: [
    { parent: -1, children: [1, 2], region: 0 },
    { parent: 0, children: [], region: 1 },
    { parent: 0, children: [3], region: 2 },
    { parent: 2, children: [4], region: 3 },
    { parent: 3, children: [], region: 4 },
  ],
  locations: [{ threads: 3 }],
};

test("only parts of one whole are added, each once", () => {
  const [time, mpi, io, cpu, sent, received] = metrics;
  assert.equal(compatible(model, time, cpu), false);
  assert.equal(compatible(model, mpi, cpu), false);
  assert.equal(compatible(model, mpi, io), true);
  assert.equal(compatible(model, sent, received), true);
  const tree = metricTree(model);
  assert.deepEqual(termsOf(tree, [tree.find("time"), tree.find("time_mpi")]).plus, [time]);
});

test("a time per thread is divided by threads, and not by threads and call paths", () => {
  const tuples = [
    [1, 1, 1, 1, 1],
    [1, 5, 5, 5, 25],
    [2, 0, 0, 0, 0],
    [2, 1, 3, 4, 10],
    [1, 8, 8, 8, 64],
  ];
  const stats = { name: "time_stats", kind: "tuple", alongTree: true };
  const values = new PathValues(model, stats, new Cells("tuple", Float64Array.from(tuples.flat())));
  assert.equal(values.total.value(), 6);
  const work = values.of({ inclusive: [3], exclusive: [] });
  assert.deepEqual([work.value(), ...work.spread()], [6, NaN, NaN, NaN]);
  const own = values.of({ inclusive: [], exclusive: [3] });
  assert.deepEqual([own.value(), ...own.spread()], [2, 1, 1, 3]);
  assert.equal(values.of({ inclusive: [1, 4], exclusive: [] }).value(), NaN);
});

test("own values below zero leave no shares and no hot path", () => {
  const values = new PathValues(
    model,
    metrics[0],
    new Cells("real", Float64Array.of(-9, 4, 0, 6, 0)),
  );
  assert.deepEqual([values.total.value(), values.hasShares], [1, false]);
  assert.equal(values.hotPath([0]), undefined);
});
