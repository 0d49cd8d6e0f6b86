// Comparisons, aggregated files, and names that look like markup.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { settled, withPage, withViewer } from "./support/browser.js";
import { coda, exportPage, scratch } from "./support/coda.js";
import { sum } from "./support/cubelib.js";
import { needs } from "./support/prerequisites.js";
import { solver, writeProfile } from "./support/profiles.js";
import { assertSound } from "./support/screens.js";
import { trees } from "./support/trees.js";

const awkwardNames = [
  "Grid.<init>(int[])",
  "a&b &amp; \"double\" 'single' \\",
  "]]> <!-- <script>",
  '</script><img src="x" onerror="console.log(1)">',
  "größe 😀 ${x} $& %s",
];

async function assertNamesStayText(page) {
  const { calls, system } = trees(page);
  assert.deepEqual(
    (await calls.rows()).map(({ name }) => name),
    awkwardNames,
  );
  assert.ok((await system.rows()).every(({ name }) => name.endsWith(awkwardNames[3])));
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    assert.equal(await page.locator("img, init").count(), 0);
  }
}

describe("subjects", needs("browser"), () => {
  const awkward = () =>
    writeProfile(
      awkwardNames.map((name, id) => ({ name, parent: id - 1, time: [1, 1, 1, 10 ** id] })),
      awkwardNames[3],
    );

  test("awkward names stay text when served", () => withViewer(awkward(), assertNamesStayText));

  test("awkward names stay text when exported", async () =>
    withPage(await exportPage(awkward()), assertNamesStayText));

  test("a comparison shows B less A, and paths that one file lacks", () => {
    const faster = solver.with(4, { ...solver[4], time: [20, 20, 20, 20] }).slice(0, -1);
    return withViewer([writeProfile(solver), writeProfile(faster)], async (page) => {
      const { metrics, calls } = trees(page);
      assert.equal((await metrics.rows()).find((row) => row.selected).text, "−64.0 s");
      const rows = await calls.rows();
      assert.equal(rows.find((row) => row.selected).value, -40);
      const archive = rows.find(({ name }) => name === "archive");
      assert.equal(archive.value, -24);
      assert.match(await calls.row(archive.id).innerText(), /only in A/);
      assert.match(await page.locator(".verdict-lead").innerText(), /^Time, .*\(-32.0%\)$/);
      assert.deepEqual(await page.locator("#findings strong").allInnerTexts(), [
        "kernel",
        "archive",
      ]);
      await assertSound(page, "a comparison");
    });
  });

  test("a comparison of sums does not count them as threads", () =>
    withViewer([writeProfile(solver), writeProfile(solver, " renamed")], async (page) => {
      const details = await page.locator("#system-pane .pane-details").innerText();
      assert.match(details, /over all their threads$/);
    }));

  test("a prediction is marked, also beside a measured run", async () => {
    const file = writeProfile(solver);
    const mark =
      '<attr key="Coda::prediction" value="&lt;b>torus"/>' +
      '<attr key="Coda::prediction.caveat" value="Do not rely on it."/>';
    writeFileSync(file, readFileSync(file, "utf8").replace("<metrics>", `${mark}<metrics>`));
    for (const subject of [file, [file, writeProfile(solver)]]) {
      await withViewer(subject, async (page) => {
        assert.equal(await page.locator("#prediction").innerText(), "Prediction for <b>torus");
        const warning = `${subject === file ? "This profile" : "A"} rests on a replay. Do not rely on it.`;
        assert.equal(await page.locator("#warnings").innerText(), warning);
        const figures = trees(page).calls.row(0).locator(".value, .column");
        const tildes = (await figures.allTextContents()).map((text) => text.startsWith("~"));
        // A difference of 0 has no tilde, and neither has the measured B.
        assert.deepEqual(tildes, subject === file ? [true, true] : [false, true, false]);
      });
    }
  });

  test("a sampled file shows estimates as such, and a method's hot lines", () => {
    const file = writeProfile(solver.with(6, { ...solver[6], inferred: true, visits: 0 }));
    const cpu = `<metric id="2"><disp_name>CPU</disp_name><uniq_name>cpu_time</uniq_name>
      <dtype>FLOAT</dtype><uom>sec</uom><url></url><descr></descr></metric>`;
    const text = readFileSync(file, "utf8")
      .replace("<metrics>", '<attr key="Coda::format" value="2"/><metrics>')
      .replace("</metrics>", `${cpu}</metrics>`)
      .replace(
        "</severity>",
        '<matrix metricId="2"><row cnodeId="6">1 2 3 4</row></matrix></severity>',
      )
      .replaceAll("</process>", '<attr key="Coda::hot_line.0" value="1.5 31 archive"/></process>');
    writeFileSync(file, text);
    return withViewer(file, async (page) => {
      const { metrics } = trees(page);
      const inferred = page.locator("#call-pane .row.inferred");
      assert.match(await inferred.innerText(), /archive\s+inferred/);
      await inferred.click();
      await settled(page);
      assert.match(await page.locator("#call-pane .pane-details").innerText(), /line 31 ~3.00 s/);

      await page.locator('#metric-pane [aria-busy="false"]').waitFor();
      const states = (await metrics.rows()).find(({ name }) => name === "Time by state");
      assert.equal(states.text, "~10.0 s");
      await metrics.row(states.id).click({ modifiers: ["Control"] });
      await settled(page);
      assert.equal((await metrics.rows()).filter((row) => row.selected).length, 1);
    });
  });

  for (const strategy of ["sum", "set", "key", "callpath"]) {
    test(`a file aggregated by ${strategy} says so, and keeps its time`, async () => {
      const file = scratch("aggregated.cubex");
      await coda("aggregate", writeProfile(solver), "--aggregation", strategy, "-o", file);
      await withViewer(file, async (page) => {
        const { calls, system } = trees(page);
        assert.match(await page.locator("#strategy").innerText(), new RegExp(strategy, "i"));
        assert.match(await page.locator("#strategy").getAttribute("title"), /thread/i);
        assert.ok((await calls.lines()).includes("kernel 120 s"));
        assert.equal(sum((await system.rows()).map(({ value }) => value)), 120);
      });
    });
  }
});
