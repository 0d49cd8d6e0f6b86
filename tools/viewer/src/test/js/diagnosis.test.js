// The first screen, the way from a finding to its evidence, and the sources.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { hold, settled, withPage, withViewer } from "./support/browser.js";
import { exportPage, scratch, serve } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { openTab, press, trees } from "./support/trees.js";

const MARKUP = '</script><img src="x" onerror="console.log(1)">';

const chart = (page) => page.locator('#chart-tabs [aria-selected="true"]').innerText();

async function follow(page, title) {
  await page.locator("#findings a", { hasText: title }).first().click();
  await settled(page);
}

/** `kernel` begins in line 12. */
async function assertShowsKernel(page) {
  await openTab(page, "Source");
  const line = page.locator('#chart .source-line[aria-current="true"] code');
  assert.equal(await line.innerText(), `line 12 ${MARKUP}`);
  assert.match(await page.locator("#chart .source-warning").innerText(), /newer than the run/);
}

describe("the diagnosis", needs("browser"), () => {
  let [server, profile, folder] = [];
  before(async () => {
    profile = writeProfile(solver);
    utimesSync(profile, 1e9, 1e9);
    folder = scratch("project");
    mkdirSync(path.join(folder, "src/main/java"), { recursive: true });
    const lines = Array.from({ length: 30 }, (_, index) => `line ${index + 1} ${MARKUP}`);
    writeFileSync(path.join(folder, "src/main/java/Solver.java"), lines.join("\r\n"));
    server = await serve(profile, "--source", folder);
  });
  after(() => server?.stop());

  test("a finding's evidence has its figures, and lasts as long as its selection", () =>
    withPage(server.url, async (page) => {
      const { calls, system } = trees(page);
      assert.match(await page.locator("#verdict").innerText(), /^Uneven \w+: ~\S+ s .*saved/);
      await follow(page, "kernel costs most: 132");
      assert.deepEqual(await calls.selected(), ["4", "2"]);
      assert.deepEqual(await system.locations(), [23, 23, 23, 63]);
      await follow(page, "Uneven threads");
      assert.equal(await chart(page), "Heat map");
      assert.deepEqual(await system.selected(), ["location-3"]);
      await page.reload();
      await settled(page);
      assert.match(await page.locator("#evidence").innerText(), /Uneven threads Time in kernel/);
      await calls.select(0);
      assert.ok(await page.locator("#evidence").isHidden());
      await page.goBack();
      await settled(page);
      assert.ok(await page.locator("#evidence").isVisible());
      await assertShowsKernel(page);
    }));

  test("Back returns to a finding's evidence after keys in a tree", () =>
    withPage(server.url, async (page) => {
      const { calls, system } = trees(page);
      await follow(page, "Uneven threads");
      for (const pane of ["2", "3"]) {
        await press(page, pane, "ArrowUp", "ArrowUp");
        await page.goBack();
        await settled(page);
        assert.ok(await page.locator("#evidence").isVisible());
        assert.deepEqual(
          [await calls.selected(), await system.selected()],
          [["4"], ["location-3"]],
        );
      }
    }));

  test("a slow worker's evidence has the time of its items' callees, but not their visits", () => {
    const file = writeProfile([
      { name: "main", parent: -1, time: [0, 0] },
      { name: "item", parent: 0, time: [4, 4], visits: [80, 20] },
      { name: "step", parent: 1, time: [6, 6], visits: 1000 },
    ]);
    return withViewer(file, async (page) => {
      await follow(page, "Slow worker");
      assert.deepEqual(await trees(page).system.locations(), [10, 10]);
      assert.match(await page.locator("#chart").innerText(), /10.0 s · 20 visits · 500 ms a visit/);
    });
  });

  test("a method whose file is missing shows its call, past a lambda, and names that file", () => {
    const file = writeProfile([
      { name: "main", parent: -1, time: [1, 1] },
      { name: "lambda$main$0", parent: 0, time: [1, 1] },
      { name: "Grid.sweep", parent: 0, time: [9, 9] },
    ]);
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace('Solver.java" begin="12', 'Grid.java" begin="12'),
    );
    const sources = scratch("sources");
    mkdirSync(sources);
    writeFileSync(path.join(sources, "Solver.java"), `${"\n".repeat(14)}grid.sweep();`);
    return withViewer([file, "--source", sources], async (page) => {
      await openTab(page, "Source");
      const line = page.locator('#chart .source-line[aria-current="true"] code');
      assert.equal(await line.innerText(), "grid.sweep();");
      assert.match(await page.locator("#chart .source-legend").innerText(), /not have Grid.java/);
    });
  });

  test("the trees are drawn before the findings are ready", () =>
    withPage(server.url, async (page) => {
      const findings = await hold(page, "**/diagnosis");
      await page.reload();
      await trees(page).calls.row(4).waitFor();
      assert.match(await page.locator("#verdict").innerText(), /Looking for causes/);
      await findings.release();
      await page.locator("#findings a").first().waitFor();
    }));

  test("the URLs of released viewers open their chart or finding", () =>
    withPage(`${server.url}#finding=1`, async (page) => {
      assert.equal(await page.locator('#findings [aria-current="true"]').count(), 1);
      const older = {
        "system.tab=box": "Box plot",
        "call.tab=course": "Course",
        "timeline=on": "Timeline",
      };
      for (const [hash, title] of Object.entries(older)) {
        await page.goto(`${server.url}#${hash}`);
        await settled(page);
        assert.equal(await chart(page), title);
      }
    }));

  test("on a narrow screen, keys lead to the evidence and back, and nothing lies to the side", () =>
    withPage(
      server.url,
      async (page) => {
        await press(page, "d", "Enter");
        assert.ok((await page.locator("#evidence").boundingBox()).y < 20);
        await page.getByRole("button", { name: "Back to the findings" }).click();
        assert.equal(await page.evaluate(() => document.activeElement.ariaCurrent), "true");
        for (const width of [700, 400]) {
          await page.setViewportSize({ width, height: 700 });
          await settled(page);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
          assert.ok((await page.locator("#system-tree").boundingBox()).width > 340);
        }
      },
      { viewport: { width: 700, height: 700 } },
    ));

  test("an exported page holds the sources that it was given, and says so", async () =>
    withPage(await exportPage(profile, "--source", folder), async (page) => {
      assert.match(await page.locator("#page-notes").innerText(), /holds source code.* 1 of the 1/);
      await assertShowsKernel(page);
    }));
});
