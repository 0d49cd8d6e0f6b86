// Every screen as a new user meets it: narrow and wide, light and dark, and by keys alone.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { longNames, manyThreads, oneThread } from "./support/awkward-profiles.js";
import { settled, withPage } from "./support/browser.js";
import { exportPage, serve } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { assertNothingCut, assertSound, forEachTab } from "./support/screens.js";
import { openTab, press, trees } from "./support/trees.js";

const narrow = { viewport: { width: 700, height: 900 } };

/** For each row of a tree: the parts of its name that are shown in full. */
const wholeParts = (page, pane) =>
  page
    .locator(`#${pane}-tree .name`)
    .evaluateAll((names) =>
      names.map((name) =>
        [...name.children]
          .map((part) => (part.scrollWidth <= part.clientWidth ? part.textContent : "…"))
          .join(""),
      ),
    );

describe("a profile with very long names", needs("browser"), () => {
  let server;
  before(async () => (server = await serve(longNames())));
  after(() => server?.stop());
  const at = (hash, use, options) => withPage(`${server.url}#${hash}`, use, options);

  test("is accessible on every screen in both themes, and loses no mark when narrow", () =>
    at(
      "call=3&call.all=0&system.all=node-0&search=flux",
      async (page) => {
        await page.locator("#findings a").first().waitFor();
        await assertSound(page, "the first screen");
        const calls = await wholeParts(page, "call");
        assert.equal(new Set(calls).size, calls.length, calls.join("\n"));
        assert.ok(
          calls.some((name) => /….*fluid.*Fluxes/.test(name)),
          calls.join("\n"),
        );
        const places = (await wholeParts(page, "system")).map((name) => /\d/.exec(name)?.[0]);
        assert.equal(places.join(""), "001101201301");

        await page.locator("#findings a").first().click();
        await settled(page);
        await assertSound(page, "a finding", "#diagnosis, #evidence");
        for (const pane of ["#chart-pane", "#call-pane"]) {
          await forEachTab(page, pane, (title) => assertSound(page, title, pane));
        }
        await page.setViewportSize({ width: 1160, height: 900 });
        await forEachTab(page, "#chart-pane", (title) => assertNothingCut(page, `${title}, wide`));
        await press(page, "?");
        await assertSound(page, "the wide page with its help");
      },
      narrow,
    ));

  test("shows an estimate as one in every tree and chart, and a measurement not", () =>
    at("call=3&system.all=node-0", async (page) => {
      const { calls, system } = trees(page);
      const chart = page.locator("#chart .chart");
      const slowest = system.row("location-7").locator(".value");
      assert.equal(await calls.row(3).locator(".value").textContent(), "~30.0 s");
      assert.equal(await slowest.textContent(), "~9.00 s");
      assert.match(await chart.textContent(), /~30.0 s.*estimate/);
      for (const title of ["Box plot", "Heat map"]) {
        await openTab(page, title);
        assert.match(await chart.textContent(), /estimate.*~9.00 s/);
      }
      await calls.select(1);
      assert.equal(await slowest.textContent(), "27.0 s");
      assert.doesNotMatch(await chart.textContent(), /estimate|~/);
      assert.equal(await page.locator("#system-tree .inferred").count(), 0);
    }));

  test("works by keys alone, and keeps a chart's state through Back and a reload", () =>
    at("call=2", async (page) => {
      const zoom = () => page.locator('[data-chart="flame"]').getAttribute("data-zoom");
      await press(page, "c", "Enter");
      assert.equal(await zoom(), "2");
      await page.reload();
      await settled(page);
      assert.equal(await zoom(), "2");
      await page.goBack();
      await settled(page);
      assert.equal(await zoom(), "-1");

      await page.getByRole("tab", { name: "Course" }).press("Enter");
      await settled(page);
      await press(page, "c", "ArrowDown", "ArrowDown", "ArrowRight");
      assert.match(await page.locator(".chart-status").textContent(), /^rank 1, 500 ms to 1.00 s/);

      const width = async () => (await page.locator("#metric-pane").boundingBox()).width;
      const before = await width();
      await page.getByRole("separator", { name: "Metrics" }).press("ArrowRight");
      assert.ok((await width()) > before + 30);
    }));
});

test("with one thread, each chart says how to get its data", needs("browser"), async () =>
  withPage(await exportPage(oneThread()), async (page) => {
    for (const title of [
      "Source",
      "Box plot",
      "Heat map",
      "Visits",
      "Course",
      "Messages",
      "Timeline",
    ]) {
      await openTab(page, title);
      assert.match(await page.locator("#chart-body").innerText(), /coda run/, title);
    }
    await assertSound(page, "an exported page");
  }),
);

test("with 16,384 threads, every chart fits and the last is in reach", needs("browser"), async () =>
  withPage(
    await exportPage(manyThreads()),
    async (page) => {
      await forEachTab(page, "#chart-pane", async (title) => {
        await assertNothingCut(page, title);
        if ((await page.locator("#chart canvas").count()) === 0) return;
        assert.ok(await page.locator("#chart .chart-legend").first().isVisible(), title);
        const chart = page.locator("#chart .chart");
        assert.ok(await chart.evaluate((it) => it.scrollWidth <= it.clientWidth), title);
      });
      await press(page, "3", "Home", "*", "End");
      assert.deepEqual(await trees(page).system.selected(), ["location-16383"]);
    },
    narrow,
  ),
);
