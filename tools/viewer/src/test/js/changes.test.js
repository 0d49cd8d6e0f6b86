// What the header says of a run, and what the page does when its file changes.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { settled, withViewer } from "./support/browser.js";
import { coda, scratch } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";
import { trees } from "./support/trees.js";

/** A CUBE4 file, whose rows are read as they are needed. */
async function run(kernel, attributes = "") {
  const text = writeProfile(solver.with(4, { ...solver[4], time: Array(4).fill(kernel) }));
  writeFileSync(text, readFileSync(text, "utf8").replace("<metrics>", `${attributes}<metrics>`));
  const file = scratch("run.cubex");
  await coda("aggregate", text, "--aggregation", "sum", "-o", file);
  return file;
}

describe("changes", needs("browser"), () => {
  test("a replaced or overwritten file is announced, and the new one offered", async () => {
    const crashed = `<attr key="Coda::partial" value="true"/>
      <attr key="Coda::start_time" value="${Date.UTC(2026, 2, 5, 14, 30)}"/>`;
    const [slow, fast] = await Promise.all([run(30), run(10, crashed)]);
    const file = scratch("served.cubex");
    copyFileSync(slow, file);
    const check = async (page) => {
      const lines = () => trees(page).calls.lines();
      const showNew = async () => {
        const button = page.getByRole("button", { name: "Show the new one" });
        await Promise.all([page.waitForEvent("load"), button.click()]);
        await settled(page);
        assert.equal(await page.locator("#changed").count(), 0);
      };
      assert.match(await page.locator("#date").innerText(), /^File saved /);

      renameSync(fast, file);
      assert.match(await page.locator("#changed").innerText(), /was replaced/);
      assert.ok((await lines()).includes("kernel 120 s"));
      await showNew();
      assert.ok((await lines()).includes("kernel 40.0 s"));
      assert.match(await page.locator("#date").innerText(), /^Run Mar 5, 2026, 2:30:00/);
      assert.match(await page.locator("#partial").innerText(), /partial, since its run had not/);

      // Totals that have not come by then never will.
      await page.locator('#metric-tree[aria-busy="false"]').waitFor();
      // The browser logs each request that the server refuses.
      page.removeAllListeners("console");
      writeFileSync(file, readFileSync(slow));
      assert.match(await page.locator("#changed").innerText(), /was overwritten/);
      assert.equal(await page.locator("[inert] #call-pane").count(), 1);
      await assertSound(page, "an overwritten partial profile");
      await showNew();
      assert.ok((await lines()).includes("kernel 120 s"));
    };
    await withViewer(file, check, { timezoneId: "UTC" });
  });
});
