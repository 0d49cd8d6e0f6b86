// Other tools' files: the numbers on screen are CubeLib's.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { withPage, withViewer } from "./support/browser.js";
import { coda, exportPage } from "./support/coda.js";
import { cubeLib, referenceFile, sum } from "./support/cubelib.js";
import { needs } from "./support/prerequisites.js";
import { press, trees } from "./support/trees.js";

const compared = {
  "shuffled-ids.cubex": ["time", "min_time"],
  "dense-eight-roots.cubex": ["time"],
  "kripke.cubex": ["visits", "max_time"],
  "cube3-profile.cube": ["time"],
  "value-types.cubex": ["DOUBLE", "MINDOUBLE"],
};

function merged(metric, cells) {
  const extreme = { min: Math.min, max: Math.max }[metric.slice(0, 3).toLowerCase()];
  if (!extreme) return sum(cells);
  const known = cells.filter((cell) => !Number.isNaN(cell));
  return known.length > 0 ? extreme(...known) : NaN;
}

function assertRow(row, metric, cells) {
  const wanted = merged(metric, cells);
  // cube_dump prints six digits, and leaves rounding noise where it subtracts.
  const tolerance = 6e-6 * merged(metric, cells.map(Math.abs)) + 1e-11;
  assert.ok(
    Object.is(row.value, wanted) || Math.abs(row.value - wanted) <= tolerance,
    `${metric} of ${JSON.stringify(row)}: CubeLib has ${wanted}`,
  );
}

/** The locations at or below each row of a system tree that is expanded in full. */
function locationsBelow(rows) {
  const below = new Map();
  const ancestors = [];
  for (const { id, level } of rows) {
    below.set(id, []);
    ancestors.splice(level - 1, Infinity, id);
    const location = /^location-(\d+)$/.exec(id)?.[1];
    if (location) ancestors.forEach((each) => below.get(each).push(Number(location)));
  }
  return below;
}

/** CubeLib's cells, but for `min_time` without the 0 of the threads that never came. */
async function cellsOfVisitors(file) {
  const stored = cubeLib(file);
  if (!compared[file].includes("min_time")) return stored;
  const { stdout } = await coda("report", referenceFile(file), "--view=tree", "--format=json");
  const subtrees = [];
  const callers = [];
  for (const { depth, call_paths } of JSON.parse(stdout).rows) {
    const [id] = call_paths;
    subtrees[id] = [];
    callers.splice(depth, Infinity, id);
    callers.forEach((each) => subtrees[each].push(id));
  }
  const least = (paths) => {
    const cells = paths.map((id) => stored.exclusive("min_time", id));
    const visits = paths.map((id) => stored.exclusive("visits", id));
    const ofVisitors = (at) => cells.map((row, i) => (visits[i][at] > 0 ? row[at] : NaN));
    return cells[0].map((_, at) => merged("min_time", ofVisitors(at)));
  };
  return {
    exclusive: (metric, id) => (metric === "min_time" ? least([id]) : stored.exclusive(metric, id)),
    inclusive: (metric, id) =>
      metric === "min_time" ? least(subtrees[id]) : stored.inclusive(metric, id),
  };
}

async function compareWithCubeLib(page, file) {
  const expected = await cellsOfVisitors(file);
  const { metrics, calls, system } = trees(page);
  const roots = async (pane) => (await pane.rows()).filter(({ level }) => level === 1);
  for (const { id } of await roots(system)) await system.expandAll(id);
  const below = locationsBelow(await system.rows());
  await system.toggle("process-0");

  async function compare(metric) {
    const cellsOf = (row) => expected[row.expanded ? "exclusive" : "inclusive"](metric, row.id);
    const rows = await calls.rows();
    for (const row of rows) assertRow(row, metric, cellsOf(row));
    const cells = cellsOf(rows.find((row) => row.selected));
    for (const row of (await system.rows()).filter(({ expanded }) => !expanded)) {
      assertRow(
        row,
        metric,
        below.get(row.id).map((id) => cells[id]),
      );
    }
  }

  for (const metric of compared[file]) {
    await metrics.select(metric);
    await compare(metric);
    await press(page, "2", "Home");
    for (const key of ["*", "ArrowDown", "Enter", "Home", "Enter"]) {
      await press(page, key);
      await compare(metric);
    }
    // Only now is the tree short enough for all its roots to be drawn.
    const callRoots = await roots(calls);
    const total = (await metrics.rows()).find(({ id }) => id === metric);
    assertRow(
      total,
      metric,
      callRoots.flatMap(({ id }) => expected.inclusive(metric, id)),
    );
  }
}

const options = needs("browser", "shared");

describe("reference files", options, () => {
  for (const file of Object.keys(compared)) {
    test(`${file} shows CubeLib's numbers`, () =>
      withViewer(referenceFile(file), (page) => compareWithCubeLib(page, file)));
  }

  test("an exported page shows CubeLib's numbers offline", async () => {
    const file = "shuffled-ids.cubex";
    await withPage(await exportPage(referenceFile(file)), (page) => compareWithCubeLib(page, file));
  });

  test("an unsupported metric says why it has no values", () =>
    withViewer(referenceFile("value-types.cubex"), async (page) => {
      const { metrics, calls } = trees(page);
      await metrics.select("COMPLEX");
      assert.match(await metrics.row("COMPLEX").innerText(), /no values/);
      for (const { text } of await calls.rows()) assert.doesNotMatch(text, /\d/);
    }));

  const files = options.skip ? [] : readdirSync(referenceFile(""));
  for (const file of files.filter((name) => !(name in compared))) {
    test(`${file} opens`, () =>
      withViewer(referenceFile(file), async (page) => {
        const { calls, system } = trees(page);
        assert.equal(await page.getByRole("alert").count(), 0);
        assert.equal((await calls.selected()).length, 1);
        assert.ok((await system.rows()).some(({ value }) => Number.isFinite(value)));
      }));
  }
});
