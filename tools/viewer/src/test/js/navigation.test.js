// Working the trees, on a profile small enough to add up by hand.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { hold, reopenHolding, settled, withPage } from "./support/browser.js";
import { serve } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { choose, openTab, press, trees } from "./support/trees.js";

describe("navigation", needs("browser"), () => {
  let server;
  before(async () => (server = await serve(writeProfile(solver))));
  after(() => server?.stop());
  const inPage = (name, use, options) =>
    test(name, () => withPage(server.url, (page) => use({ page, ...trees(page) }), options));

  inPage("it opens on time and the hot path", async ({ page, metrics, calls, system }) => {
    assert.deepEqual(await metrics.selected(), ["time"]);
    assert.deepEqual(await calls.selected(), ["4"]);
    assert.deepEqual(await calls.lines(), [
      "main 4.00 s",
      "solve 16.0 s",
      "kernel 120 s",
      "MPI_Allreduce 16.0 s",
      "archive 24.0 s",
      "setup 20.0 s",
    ]);
    assert.deepEqual(await system.locations(), [20, 20, 20, 60]);
    assert.match(await page.locator("#call-pane").innerText(), /Solver\.java:12/);
  });

  inPage(
    "a metric that arrives during a click gets its value",
    async ({ page, metrics, calls }) => {
      const visits = await reopenHolding(page, "**/totals/0");
      await visits.asked;
      await settled(page);

      const locations = await hold(page, "**/locations/*");
      await calls.row(1).locator(".value").click();
      await locations.asked;
      await visits.release();
      await locations.release();
      await page.locator('#metric-pane [aria-busy="false"]').waitFor();
      assert.deepEqual(await metrics.lines(), ["Visits 476", "Time 200 s"]);
    },
  );

  inPage("a part of time narrows the other panes", async ({ page, metrics, calls }) => {
    await metrics.expandAll("time");
    await metrics.select((await metrics.rows()).find(({ name }) => /^MPI/.test(name)).id);
    if ((await metrics.rows()).find((row) => row.selected).expanded) await press(page, "Enter");
    const costly = (await calls.rows()).filter(({ value }) => value > 0);
    assert.deepEqual(
      costly.map(({ name, value }) => [name, value]),
      [["MPI_Allreduce", 16]],
    );
  });

  inPage("percentages are of the total or of the selection", async ({ page, calls, system }) => {
    await choose(page, "Values of calls", "% of total");
    assert.ok((await calls.lines()).includes("kernel 60.0%"));
    await choose(page, "Values of places", "% of total");
    assert.deepEqual(await system.locations(), [10, 10, 10, 30]);
    await choose(page, "Values of places", "% of selection");
    assert.equal((await system.locations())[3], 50);
  });

  inPage("several selected rows add up", async ({ calls, system }) => {
    await calls.select(6, "Control");
    assert.deepEqual(await system.locations(), [26, 26, 26, 66]);
    await calls.select(3);
    await calls.select(5, "Shift");
    assert.deepEqual(await calls.selected(), ["3", "4", "5"]);
    assert.deepEqual(await system.locations(), [40, 24, 24, 64]);
  });

  inPage("flat and caller views merge a region's paths", async ({ page, calls, system }) => {
    await openTab(page, "Flat");
    const [kernel] = await calls.rows();
    assert.deepEqual([kernel.name, kernel.value], ["kernel", 132]);
    assert.deepEqual(await system.locations(), [23, 23, 23, 63]);
    await openTab(page, "Callers");
    await calls.toggle(kernel.id);
    const callers = (await calls.rows()).filter(({ level }) => level === 2);
    assert.deepEqual(
      callers.map(({ name, value }) => [name, value]),
      [
        ["solve", 120],
        ["setup", 12],
      ],
    );
  });

  inPage("rows sort by value, name or the file's order", async ({ page, calls, system }) => {
    const callees = async () =>
      (await calls.rows()).filter(({ level }) => level === 2).map(({ name }) => name);
    await choose(page, "Order of calls", "By name");
    assert.deepEqual(await callees(), ["archive", "setup", "solve"]);
    await choose(page, "Order of calls", "File order");
    assert.deepEqual(await callees(), ["setup", "solve", "archive"]);
    await choose(page, "Order of places", "By value");
    assert.deepEqual(await system.locations(), [60, 20, 20, 20]);
  });

  inPage("search reveals a match in a collapsed row", async ({ page, calls }) => {
    await press(page, "/");
    await page.keyboard.type("KERN");
    await press(page, "Enter");
    assert.deepEqual(await calls.selected(), ["2"]);
    assert.equal(await page.locator("#search-count").innerText(), "2 of 2");
  });

  inPage("a finding leads to the slow thread", async ({ page, calls, system }) => {
    await calls.select(6);
    await page
      .locator("#findings a", { hasText: /rank 1/i })
      .first()
      .click();
    await settled(page);
    assert.deepEqual(await calls.selected(), ["4"]);
    assert.match((await system.selected()).join(), /^location-[23]$/);
  });

  inPage("keys move, collapse and expand", async ({ page, calls, system }) => {
    await press(page, "2", "ArrowLeft", "ArrowLeft");
    assert.deepEqual(await calls.selected(), ["3"]);
    assert.deepEqual(await system.locations(), [40, 24, 24, 64]);
    await press(page, "End", "ArrowRight", "ArrowRight");
    assert.deepEqual(await calls.selected(), ["2"]);
    await press(page, "Home", "h");
    assert.deepEqual(await calls.selected(), ["4"]);
  });

  inPage("a reload and Back keep the state", async ({ page, metrics, calls, system }) => {
    const screen = async () => [await metrics.selected(), await calls.rows(), await system.rows()];
    await metrics.select("visits");
    await calls.toggle(1);
    await calls.select(2, "Control");
    await system.toggle("process-1");
    await choose(page, "Values of calls", "% of total");
    const chosen = await screen();
    await page.reload();
    await settled(page);
    assert.deepEqual(await screen(), chosen);
    await openTab(page, "Flat");
    await page.goBack();
    await settled(page);
    assert.deepEqual(await screen(), chosen);
  });

  test("a URL that makes no sense opens on the defaults", () =>
    withPage(`${server.url}#metric=gone&call=999,-1&call.mode=%&finding=x`, async (page) => {
      assert.deepEqual(await trees(page).calls.selected(), ["4"]);
    }));

  inPage(
    "the theme follows the system until one is chosen",
    async ({ page }) => {
      const red = () =>
        page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
      assert.ok((await red()) < 64);
      await choose(page, "Theme", "Light");
      assert.ok((await red()) > 192);
    },
    { colorScheme: "dark" },
  );
});
