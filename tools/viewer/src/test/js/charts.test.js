import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { settled, withPage } from "./support/browser.js";
import { coda, exportPage, scratch } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";

let plainPage;
const withSolver = async (use) =>
  withPage(await (plainPage ??= exportPage(writeProfile(solver))), use);

async function open(page, title, name) {
  await page.getByRole("tab", { name: title }).click();
  await settled(page);
  return page.locator(`[data-chart="${name}"]`);
}

const status = (chart) => chart.locator(".chart-status").textContent();

/** Clicks the widest bar of a row. */
async function clickBar(page, depth) {
  const flame = await open(page, "Flame graph", "flame");
  await flame.locator("canvas").click({ position: { x: 20, y: 22 * depth + 10 } });
  await settled(page);
  return flame;
}

async function withAggregated(strategy, use) {
  const file = scratch("aggregated.cubex");
  await coda("aggregate", writeProfile(solver), "--aggregation", strategy, "-o", file);
  await withPage(await exportPage(file), async (page) => {
    await clickBar(page, 2);
    await use(await open(page, "Aggregation", "aggregation"));
    await assertSound(page, strategy, "#chart-pane");
  });
}

describe("the charts", needs("browser"), () => {
  test("the flame graph selects by click and key, and zooms", () =>
    withSolver(async (page) => {
      const flame = await clickBar(page, 1);
      assert.match(await status(flame), /^solve · 76.0% of all: 152 s, itself 16.0 s/);
      for (const [key, name] of [
        ["ArrowDown", "kernel"],
        ["ArrowRight", "MPI_Allreduce"],
      ]) {
        await page.keyboard.press(key);
        await settled(page);
        assert.ok((await status(flame)).startsWith(name));
      }
      await flame.locator("canvas").dblclick({ position: { x: 20, y: 32 }, delay: 40 });
      await settled(page);
      assert.equal(await flame.getAttribute("data-zoom"), "3");
      await flame.getByRole("button", { name: "Show all" }).click();
      await settled(page);
      assert.equal(await flame.getAttribute("data-zoom"), "-1");
    }));

  test("the charts over locations find the slow thread of the selected path", () =>
    withSolver(async (page) => {
      await clickBar(page, 2);
      const box = await open(page, "Box plot", "box");
      assert.equal(await box.getAttribute("data-median"), "20");
      assert.match(
        await box.getByRole("row", { name: "Maximum" }).textContent(),
        /60.0 s\s*rank 1, thread 1/,
      );

      const heat = await open(page, "Heat map", "heat");
      await heat.locator("canvas").click({ position: { x: 150, y: 55 } });
      await settled(page);
      assert.equal(await status(heat), "rank 1, thread 1 · 60.0 s");
      await page.keyboard.press("ArrowUp");
      await settled(page);
      assert.equal(await status(heat), "rank 0, thread 1 · 20.0 s");

      const visits = await open(page, "Visits", "visits");
      assert.match(await visits.innerText(), /3.00× the median time.*slower work/);
    }));

  test("set shows the threads' statistics", () =>
    withAggregated("set", async (chart) => {
      const row = chart.getByRole("row", { name: "kernel" }).first();
      assert.match(await row.innerText(), /4 of 4 threads\s+30.0 s\s+17.3 s\s+20.0 s\s+60.0 s/);
    }));

  test("callpath lists each cluster with its size and members", () =>
    withAggregated("callpath", async (chart) => {
      assert.match(await chart.innerText(), /2 threads[\s\S]*main[\s\S]*thread 1/);
    }));

  test("key shows the slowest thread of each rank and their average", () =>
    withAggregated("key", async (chart) => {
      assert.deepEqual(await chart.locator('[data-kind="slowest"]').allTextContents(), [
        "40.0 s",
        "60.0 s",
        "20.0 s",
      ]);
    }));
});
