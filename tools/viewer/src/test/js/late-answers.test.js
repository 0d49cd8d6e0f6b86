// An answer of the server that comes after the user's next action loses none, and undoes none.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { hold, reopenHolding, settled, withPage } from "./support/browser.js";
import { serve } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { openTab, press, trees } from "./support/trees.js";

describe("late answers", needs("browser"), () => {
  let server;
  before(async () => (server = await serve(writeProfile(solver))));
  after(() => server?.stop());
  const inPage = (name, use) =>
    test(name, () => withPage(server.url, (page) => use({ page, ...trees(page) })));
  const focus = (page) => page.evaluate(() => document.activeElement.ariaLabel);

  inPage("a row that changes under the pointer is clicked", async ({ page, calls, system }) => {
    const answers = await hold(page, "**/locations/*");
    await calls.row(6).click();
    await system.row("location-3").locator(".value").hover();
    await page.mouse.down();
    await answers.release();
    await settled(page);
    await page.mouse.up();
    await settled(page);
    assert.deepEqual(await system.selected(), ["location-3"]);
  });

  inPage("a chart that changes under the pointer is double-clicked", async ({ page }) => {
    const flame = page.locator('[data-chart="flame"]');
    const answers = await hold(page, "**/locations/*");
    await flame.locator("canvas").click({ position: { x: 20, y: 32 } });
    await page.mouse.down({ clickCount: 2 });
    await answers.release();
    await settled(page);
    await page.mouse.up({ clickCount: 2 });
    await settled(page);
    assert.equal(await flame.getAttribute("data-zoom"), "3");
  });

  inPage("keys in a chart go on from the last one", async ({ page, calls }) => {
    await press(page, "c");
    const answers = await hold(page, "**/locations/*");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await answers.release();
    await settled(page);
    assert.deepEqual(await calls.selected(), ["0"]);
  });

  inPage("a chart that loads keeps the focus, but does not take it back", async ({ page }) => {
    await openTab(page, "Visits");
    await press(page, "c");
    const chart = await focus(page);
    async function whileLoading(action) {
      const answers = await hold(page, "**/locations/*");
      await page.evaluate(() => dispatchEvent(new Event("resize")));
      await answers.asked;
      await action();
      await answers.release();
      await settled(page);
    }
    await whileLoading(() => page.evaluate(() => dispatchEvent(new Event("resize"))));
    assert.equal(await focus(page), chart);
    await whileLoading(() => page.keyboard.press("/"));
    assert.equal(await focus(page), "Search regions");
  });

  inPage("the URL follows a hot path that opens after a click", async ({ page, calls }) => {
    const answers = await reopenHolding(page, "**/totals/*");
    await page.getByRole("tab", { name: "Box plot" }).click();
    await answers.release();
    await settled(page);
    assert.deepEqual(await calls.selected(), ["4"]);
    await page.reload();
    await settled(page);
    assert.deepEqual(await calls.selected(), ["4"]);
  });

  inPage("the failure of an earlier selection is not reported", async ({ page, calls }) => {
    const answers = await hold(page, "**/locations/*");
    await calls.row(6).click();
    const route = await answers.asked;
    await calls.select(4);
    await Promise.all([page.waitForEvent("requestfailed"), route.abort("aborted")]);
    await settled(page);
    assert.ok(await page.locator("#message").isHidden());
  });
});
