// The efficiencies in the header, and the plots of a scaling study.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { settled, withPage } from "./support/browser.js";
import { exportPage } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";

/** 8 s of work that the ranks share, and 1 s of MPI for each rank there is. */
const run = (ranks) =>
  writeProfile([
    { name: "solve", parent: -1, time: Array(2 * ranks).fill(8 / ranks) },
    { name: "MPI_Allreduce", parent: 0, time: Array(2 * ranks).fill(ranks) },
  ]);

describe("scaling", needs("browser"), () => {
  test("a study opens on its plots, with the largest run behind them", async () => {
    await withPage(await exportPage("--strong", run(4), run(1), run(2)), async (page) => {
      assert.match(await page.locator("#efficiency").innerText(), /ranks 33\.3%/);
      const chart = page.locator('[data-chart="scaling"]');
      assert.equal(await chart.locator("canvas").count(), 3);
      assert.match(await chart.innerText(), /Speed-up\s+1×\s+1\.5×\s+1\.5×/);
      assert.match(await chart.innerText(), /solve > MPI_Allreduce\s+1\.50 s\s+3\.75 s/);
      await assertSound(page, "a study");
      await page.getByRole("tab", { name: "Course" }).click();
      await settled(page);
      assert.match(await page.locator('[data-chart="course"]').innerText(), /has no course/);
    });
  });
});
