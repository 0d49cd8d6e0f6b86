import assert from "node:assert/strict";
import { test } from "node:test";
import { explainSlowest, summarise } from "../../main/js/statistics.js";
import { settled, withPage } from "./support/browser.js";
import { coda, exportPage, scratch } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";

test("a weight counts as that many equal values", () => {
  assert.deepEqual(summarise([9, 1, 5], [1, 4, 3]), summarise([9, 1, 1, 1, 1, 5, 5, 5]));
});

test("a sum of ranks sets the median, but is never the slowest", () => {
  const { id, time } = explainSlowest([
    { id: 0, time: 3, visits: 1 },
    { id: 1, time: 4, visits: 1, weight: 57, summed: true },
    { id: 2, time: 1, visits: 1 },
  ]);
  assert.deepEqual({ id, time }, { id: 0, time: 0.75 });
});

test("a sum of ranks is shown as its ranks, and an outlier as one", needs("browser"), async () => {
  // Forty ranks of two threads, which take 1 s each, and 21 s on rank 7.
  const time = Array.from({ length: 80 }, (_, id) => (id >> 1 === 7 ? 21 : 1));
  const file = scratch("few.cubex");
  const full = writeProfile([{ name: "main", parent: -1, time }]);
  await coda("aggregate", full, "--aggregation", "sum", "--keep-processes", "5", "-o", file);
  await withPage(await exportPage(file), async (page) => {
    const open = async (title, name) => {
      await page.getByRole("tab", { name: title }).click();
      await settled(page);
      return page.locator(`[data-chart="${name}"]`);
    };
    assert.equal(await page.locator("#size").innerText(), "40 ranks, 80 threads");
    assert.equal(await page.locator("#selection").innerText(), "5 ranks in full");
    assert.match(await page.getByRole("treeitem", { name: "rank 7" }).innerText(), /outlier/);
    assert.equal(await page.getByRole("treeitem", { name: "35 ranks of cluster" }).count(), 1);

    const box = await open("Box plot", "box");
    assert.equal(await box.getAttribute("data-median"), "2");
    assert.equal(await box.getAttribute("data-mean"), "3");
    assert.match(await box.getByRole("row", { name: "Maximum" }).textContent(), /42.0 s\s*rank 7/);
    assert.match(
      await (await open("Heat map", "heat")).textContent(),
      /Greatest: 42.0 s on rank 7/,
    );
    assert.match(
      await (await open("Visits", "visits")).textContent(),
      /rank 7.*21.00× the median/s,
    );
    const ranks = await (await open("Ranks", "processes")).innerText();
    assert.match(ranks, /Outliers: 1 rank.*rank 7.*40.0 s\s+1,333%.*Summed: 35 ranks/s);
    await assertSound(page, "Ranks", "#chart-pane");
  });
});
