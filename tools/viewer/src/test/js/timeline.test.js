import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { hold, reopenHolding, settled, withPage } from "./support/browser.js";
import { coda, exportPage, scratch, serve } from "./support/coda.js";
import { checkout, needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";

async function drawn(page) {
  await settled(page);
  await page.locator('#timeline[data-busy="false"]:not(:has([aria-busy="true"]))').waitFor();
}

const status = (page) => page.locator(".timeline-status").textContent();
const parameter = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
const selectedCall = (page) => page.locator('#call-pane [role=treeitem][aria-selected="true"]');

/** For each region of the interval's table: exclusive and inclusive nanoseconds, and visits. */
const table = (page) =>
  page
    .locator(".timeline-profile tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map((row) => [
          row.querySelector("th").textContent,
          [...row.querySelectorAll("data")].map(({ value }) => Number(value)),
        ]),
      ),
    );

/** The point at a fraction of the width, in a row. */
async function point(page, fraction, row) {
  const { x, y, width } = await page.locator(".timeline-plot").boundingBox();
  return [x + fraction * width, y + 30 + 20 * row];
}

describe("the timeline of a killed job", needs("browser"), () => {
  let server;
  before(async () => {
    const directory = scratch("killed");
    await coda("--version");
    const jar = path.join(checkout, "tools/cli/target/coda-cli.jar");
    const source = path.join(checkout, "tools/viewer/src/test/js/support/KilledRun.java");
    execFileSync("java", ["-XX:TieredStopAtLevel=1", "-cp", jar, source, directory]);
    server = await serve(directory);
  });
  after(() => server?.stop());
  const at = (hash, use) =>
    withPage(`${server.url}#${hash}`, async (page) => {
      await drawn(page);
      await use(page);
    });

  test("says what it lacks, zooms and pans, and keeps the place", () =>
    at("", async (page) => {
      assert.match(await page.locator(".timeline-warning").textContent(), /rank 1/i);
      assert.match(await status(page), /^1.00 s · arrows for 1 in 3 messages/);
      await page.mouse.move(...(await point(page, 0, 0)));
      await page.mouse.wheel(0, -400);
      await page.getByText(/^250 ms · 250 messages/).waitFor();
      await page.getByRole("application", { name: "Lanes" }).press("ArrowRight");
      await page.keyboard.press("+");
      await page.waitForURL(/timeline.ns=1125\d{5},2375\d{5}/);
      await page.mouse.move(...(await point(page, 0.8, 0)));
      await page.mouse.down();
      await page.mouse.move(...(await point(page, 0.4, 0)));
      await page.mouse.up();
      await page.waitForURL(/timeline.ns=162\d{6},287\d{6}/);
      await page.reload();
      await drawn(page);
      assert.match(await status(page), /^125 ms · 125 messages/);
    }));

  test("selects a clicked call in the trees, and profiles an interval", () =>
    at("timeline.ns=0,2000000&timeline.open=0,0.0", async (page) => {
      await page.mouse.click(...(await point(page, 0.1, 0)));
      await selectedCall(page).getByText("<img src=x>").waitFor();
      await page.mouse.click(...(await point(page, 0.1, 2)));
      await selectedCall(page).getByText("main").waitFor();
      await page.keyboard.press("i");
      await drawn(page);
      const all = await table(page);
      assert.deepEqual(all["<img src=x>"], [1_200_000, 1_200_000, 2]);
      assert.deepEqual(all.task, [2000 * 1_000_000, 2000 * 1_000_000, 2000]);
      await page.getByRole("combobox", { name: "Threads" }).selectOption("lane");
      await drawn(page);
      assert.deepEqual((await table(page)).main, [0, 2_000_000, 1]);
      assert.equal(await page.locator("#timeline img").count(), 0);
      await page.setViewportSize({ width: 700, height: 900 });
      await drawn(page);
      await assertSound(page, "the timeline of a partial run");
    }));

  test("drops the answer to a click once something else is selected", () =>
    at("timeline.ns=0,2000000&timeline.open=0,0.0", async (page) => {
      // Unlike the mouse, the key asks for no tooltip.
      const lanes = page.getByRole("application", { name: "Lanes" });
      await lanes.press("Home");
      const answer = await hold(page, "**/timeline/profile", 1);
      await lanes.press(" ");
      await answer.asked;
      await page.locator("#call-pane [role=treeitem]").first().locator(".value").click();
      await drawn(page);
      const chosen = await selectedCall(page).getAttribute("data-id");
      await answer.release();
      await drawn(page);
      assert.equal(await selectedCall(page).getAttribute("data-id"), chosen);
    }));

  test("marks the hot path also if that opens after the lanes", () =>
    at("timeline.ns=0,2000000&timeline.open=0,0.0,1,1.0", async (page) => {
      const picture = () => page.locator(".timeline-plot canvas").evaluate((it) => it.toDataURL());
      const totals = await reopenHolding(page, "**/totals/*");
      await page.locator('#timeline[data-state="ready"][data-busy="false"]').waitFor();
      await page.locator('body[data-findings="ready"]').waitFor();
      await totals.release();
      await drawn(page);
      const first = await picture();
      await page.evaluate(() => dispatchEvent(new Event("resize")));
      await drawn(page);
      assert.ok(first === (await picture()), "drawing it again changes the picture");
    }));

  test("scrolls through thousands of threads, and from there to a finding's worst instance", () =>
    at("", async (page) => {
      await page.getByText("rank 1 (cut short)").click();
      await page.keyboard.press("End");
      await page.locator(".timeline-names").getByText("<b>worker</b> 2000").waitFor();
      assert.ok((await page.locator(".timeline-names > *").count()) < 40);

      await page.locator("#findings a", { hasText: "into the trace" }).first().click();
      await drawn(page);
      const [from, to] = parameter(page, "timeline.interval").split(",").map(Number);
      assert.ok(from >= 499_000_000 && to <= 501_000_000, `${from} to ${to}`);
      assert.match(await status(page), /^\S+ [mµ]s · [1-4] message/);
      assert.ok(await page.locator('.timeline-names [aria-current="true"]').isVisible());
    }));

  test("answers only those who know the address, and only sensible questions", async () => {
    const post = (url, body) => fetch(url, { method: "POST", body: JSON.stringify(body) });
    assert.equal((await post(new URL("/timeline/outline", server.url), {})).status, 404);
    const huge = { from: 0, to: 9, bins: 1e9, rows: [] };
    for (const query of [null, {}, huge, { ...huge, bins: 1, rows: [{ thread: 9999 }] }]) {
      assert.equal((await post(`${server.url}timeline/picture`, query)).status, 400);
    }
  });
});

test("without a trace, the timeline says how to get one", needs("browser"), async () =>
  withPage(await exportPage(writeProfile(solver)), async (page) => {
    assert.ok(await page.locator("#timeline").isHidden());
    await page.getByRole("tab", { name: "Timeline" }).click();
    assert.match(await page.locator("#timeline").innerText(), /coda run --trace/);
  }),
);
