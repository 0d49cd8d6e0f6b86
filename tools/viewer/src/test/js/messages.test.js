import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { settled, withPage } from "./support/browser.js";
import { exportPage } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { writeProfile } from "./support/profiles.js";

/** Opens the matrix of an exported page, in which each rank has the entries that `sent` gives. */
async function withMatrix(ranks, sent, use) {
  const file = writeProfile([{ name: "main", parent: -1, time: Array(2 * ranks).fill(1) }]);
  const counted = readFileSync(file, "utf8").replace(/<process Id="(\d+)">/g, (tag, rank) =>
    sent ? `${tag}<attr key="Coda::messages.peers" value="${sent(Number(rank))}"/>` : tag,
  );
  writeFileSync(file, counted);
  await withPage(await exportPage(file), async (page) => {
    await page.getByRole("tab", { name: "Messages" }).click();
    await settled(page);
    await use(page.locator('[data-chart="messages"]'), page);
  });
}

const status = (chart) => chart.locator(".chart-status").textContent();

describe("the matrix of messages", needs("browser"), () => {
  test("adds up blocks of thousands of ranks, and zooms to single pairs", () =>
    withMatrix(
      3000,
      (rank) => `${(rank + 1) % 3000}:5:4000${rank === 7 ? " *:12:96" : ""}`,
      async (chart, page) => {
        const block = Number(await chart.getAttribute("data-block"));
        assert.ok(block > 1);
        assert.equal(Number(await chart.getAttribute("data-high")), (block - 1) * 4000);
        assert.match(await chart.textContent(), /12 messages have no cell/);
        await chart.locator("canvas").dblclick({ position: { x: 46, y: 32 }, delay: 40 });
        await settled(page);
        await page.keyboard.press("ArrowRight");
        await settled(page);
        assert.equal(await status(chart), "rank 0 to rank 1 · 5 messages · 4.00 kB");
        await chart.getByRole("combobox").selectOption("messages");
        await settled(page);
        assert.equal(await chart.locator(".chart-legend").textContent(), "05 messages");
        await chart.getByRole("button", { name: "Show all ranks" }).click();
        await settled(page);
        assert.equal(Number(await chart.getAttribute("data-block")), block);
      },
    ));

  test("says what a file without counts lacks", () =>
    withMatrix(2, undefined, async (chart) => {
      assert.match(await chart.textContent(), /does not say who sent to whom/);
    }));
});
