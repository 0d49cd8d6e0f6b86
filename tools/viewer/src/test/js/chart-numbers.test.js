import assert from "node:assert/strict";
import { test } from "node:test";
import { flameRows, subtreeSums } from "../../main/js/flame-layout.js";
import { isUncounted } from "../../main/js/lower-bounds.js";
import { nameParts } from "../../main/js/name-parts.js";
import { fitLabel } from "../../main/js/short-names.js";
import { heatLayout } from "../../main/js/heat-layout.js";
import { comparable, keyAverage, keyThreads } from "../../main/js/location-values.js";
import { axisTicks, explainSlowest, summarise, tupleAt } from "../../main/js/statistics.js";

function tree(parents) {
  const callPaths = parents.map((parent) => ({ parent, children: [] }));
  parents.forEach((parent, id) => callPaths[parent]?.children.push(id));
  return { callPaths, roots: [...parents.keys()].filter((id) => parents[id] < 0) };
}

/** Each rank is an object from kinds of location to their numbers of threads. */
function system(...ranks) {
  const locations = [];
  const processes = ranks.map((kinds, rank) => ({
    rank,
    attributes: {},
    locations: Object.entries(kinds).map(
      ([kind, threads]) =>
        locations.push({ threads, process: rank, attributes: { "Coda::kind": kind } }) - 1,
    ),
  }));
  return { locations, processes };
}

test("quartiles interpolate, and the deviation is the population's", () => {
  assert.deepEqual(summarise([9, 2, 4, 5, 4, 7, 4, 5]), {
    minimum: 2,
    lower: 4,
    median: 4.5,
    upper: 5.5,
    maximum: 9,
    mean: 5,
    deviation: 2,
  });
});

test("a tuple gives its mean and deviation, which is 0 for equal values", () => {
  const cells = Float64Array.of(8, 2, 9, 40, 232, 3, 0.1, 0.1, 0.3, 0.030000001);
  assert.deepEqual(tupleAt(cells, 0), {
    count: 8,
    minimum: 2,
    maximum: 9,
    sum: 40,
    mean: 5,
    deviation: 2,
  });
  assert.equal(tupleAt(cells, 1).deviation, 0);
});

test("ticks are round and enclose even an empty range", () => {
  assert.deepEqual(axisTicks(-0.13, 0.27), [-0.2, -0.1, 0, 0.1, 0.2, 0.3]);
  for (const value of [0, 7, -3e-9]) {
    const ticks = axisTicks(value, value);
    assert.ok(ticks[0] <= value && value <= ticks.at(-1) && ticks[0] < ticks.at(-1));
  }
});

test("more work is told from slower work", () => {
  const usual = { id: 0, visits: 10, time: 1 };
  const cause = (visits, time) => explainSlowest([usual, usual, { id: 1, visits, time }]).cause;
  assert.equal(cause(20, 2), "more work");
  assert.equal(cause(10, 2), "slower work");
  assert.equal(cause(20, 4), "more and slower work");
  assert.equal(cause(10, 1.05), "even");
});

test("groups of threads are divided, but not whole ranks or maxima", () => {
  const values = Float64Array.of(9, 12);
  const grouped = system({ slowest: 1, other: 3 });
  assert.deepEqual([...comparable(grouped, { kind: "real" }, values).values], [9, 4]);
  for (const [model, kind] of [
    [grouped, "maximum"],
    [system({ sum: 2 }, { sum: 3 }), "real"],
  ]) {
    const result = comparable(model, { kind }, values);
    assert.deepEqual([...result.values], [9, 12]);
    assert.match(result.remark, /threads/);
  }
});

test("the others' average weighs ranks by their threads", () => {
  const ranks = keyThreads(system({ other: 3 }, { other: 1 }, { initial: 1 }), [2, 6, 50]);
  assert.equal(keyAverage(ranks, "other"), 3);
  assert.equal(keyAverage(ranks, "slowest"), NaN);
});

test("every cell of a heat map is in sight and found again", () => {
  for (const [ranks, threads] of [
    [1, 300],
    [4, 5],
    [100, 1],
    [1000, 3],
    [1024, 16],
    [16384, 1],
  ]) {
    const layout = heatLayout(ranks, threads, 370, 400);
    assert.ok(Math.min(layout.cellWidth, layout.cellHeight) >= (ranks > 1 ? 2 : 1));
    for (let rank = 0; rank < ranks; rank++) {
      const [x, y] = layout.corner(rank, threads - 1);
      assert.ok(x + layout.cellWidth <= 370.01 && y + layout.cellHeight <= 400.01);
      assert.deepEqual(layout.cellAt(x + 0.5, y + 0.5), [rank, threads - 1]);
    }
  }
});

test("bars go widest first, and a zoom keeps the callers", () => {
  const model = tree([3, 3, 1, -1, 3]);
  const weights = subtreeSums(model, (id) => [2, 2, 4, 2, 0][id]);
  const bars = (zoom) =>
    flameRows(model, weights, zoom, 100).map((row) =>
      row.map(({ id, x, width }) => `${id}:${x}+${width}`).join(" "),
    );
  assert.deepEqual(bars(-1), ["3:0+100", "1:0+60 0:60+20", "2:0+40"]);
  assert.deepEqual(bars(2), ["3:0+100", "1:0+100", "2:0+100"]);
});

test("a tree may be 100,000 deep", () => {
  const model = tree(Array.from({ length: 100_000 }, (_, id) => id - 1));
  const weights = subtreeSums(model, (id) => Number(id === 99_999));
  assert.equal(flameRows(model, weights, -1, 400).length, 100_000);
});

test("a Java name loses its arguments, package and class in turn", () => {
  const name = "org.example.Solver.relax(java.lang.String)";
  const model = { regions: [{ name }] };
  const labels = [99, 30, 15, 8, 4, 1].map((room) =>
    fitLabel(model, name, (text) => text.length <= room),
  );
  assert.deepEqual(labels, [name, "org.example.Solver.relax", "Solver.relax", "relax", "rel…", ""]);
  assert.equal(
    fitLabel(model, "!$omp do @a.f:12", (text) => text.length <= 9),
    "!$omp do…",
  );
});

test("a name keeps what tells it from another", () => {
  const names = [
    "fluid.Solver.step",
    "solid.Solver.step",
    "app.Grid.fill(int)",
    "app.Grid.fill(long)",
  ];
  const model = { regions: names.map((name) => ({ name })) };
  const labels = names.map((name) => fitLabel(model, name, (text) => text.length <= 14));
  assert.deepEqual(labels, ["fluid.Solver.…", "solid.Solver.…", "Grid.fill(int)", "fill(long)"]);

  const twins = ["left", "right"].map((side) => `org.example.numerics.${side}.Solver.step`);
  const alike = { regions: twins.map((name) => ({ name })) };
  assert.deepEqual(
    twins.map((name) => fitLabel(alike, name, (text) => text.length <= 14)),
    ["org.…left…step", "org…right…step"],
  );
});

test("a row keeps its numbers, and the words that tell it from the other rows", () => {
  const kept = (...names) =>
    names.map((name) => {
      const parts = nameParts(name, names);
      assert.equal(parts.map(({ text }) => text).join(""), name);
      return parts.flatMap(({ text, rank }) => (rank === "kept" ? text : [])).join(" ");
    });
  assert.deepEqual(kept("MPI Rank 1", "MPI Rank 11"), ["1", "11"]);
  assert.deepEqual(kept("pool-2-thread-7-of-the-solver", "", "😀\n"), ["2 7", "", ""]);
  assert.deepEqual(kept("reader-1", "writer-1"), ["reader 1", "writer 1"]);
  assert.deepEqual(kept("a.Flux.alongXAxis", "a.Flux.alongYAxis"), ["XAxis", "YAxis"]);
  assert.deepEqual(kept("a.Grid.fill(int)", "a.Grid.fill(int,int)"), ["fill", "fill int"]);
});

test("a sum of visits is a lower bound if a part is", () => {
  const model = {
    roots: [0],
    callPaths: [
      { parent: -1, children: [1], region: 0 },
      { parent: 0, children: [], region: 1 },
    ],
    regions: [{ attributes: {} }, { attributes: { "Coda::visits_exact": "false" } }],
  };
  assert.ok(isUncounted(model, { name: "visits" }));
  assert.ok(!isUncounted(model, { name: "visits" }, { inclusive: [], exclusive: [0] }));
  assert.ok(!isUncounted(model, { name: "time" }));
});

test("the callee of a throttled method is exact only in sums of both its paths", () => {
  const model = {
    roots: [0],
    callPaths: [
      { parent: -1, children: [1, 3, 4], region: 0 },
      { parent: 0, children: [2], region: 1 },
      { parent: 1, children: [], region: 2 },
      { parent: 0, children: [], region: 2 },
      { parent: 0, children: [5], region: 3 },
      { parent: 4, children: [], region: 2 },
    ],
    regions: [{}, { "Coda::throttled": "true" }, {}, {}].map((attributes) => ({ attributes })),
  };
  const selections = [[2], [3], [3, 5], [5], [2, 3], [2, 3, 5]];
  for (const kind of ["inclusive", "exclusive"]) {
    const marks = selections.map((ids) =>
      isUncounted(model, { name: "visits" }, { inclusive: [], exclusive: [], [kind]: ids }),
    );
    assert.deepEqual(marks, [true, true, true, false, false, false]);
  }
});
