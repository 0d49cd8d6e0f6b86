// The browser's part of `scripts/bench viewer`: node speed.js FILE RUNS

import { chromium } from "playwright-core";
import { serve } from "./support/coda.js";
import { chromiumPath } from "./support/prerequisites.js";
import { printTimes } from "./support/times.js";

const [file, runs] = process.argv.slice(2);
const CLICKS_PER_TREE = 8;

/** Runs in the page. Each promise resolves in the task after the first frame that has it. */
function watchClicks() {
  const frameWith = (key, value) =>
    function check(resolve) {
      requestAnimationFrame(() =>
        document.body?.dataset[key] === value ? setTimeout(resolve) : check(resolve),
      );
    };
  const drawn = frameWith("busy", "false");
  const now = () => performance.timeOrigin + performance.now();
  window.trees = new Promise(drawn).then(now);
  window.diagnosed = new Promise(frameWith("findings", "ready")).then(now);
  addEventListener(
    "mouseup",
    ({ timeStamp }) => {
      window.lastClick = new Promise(drawn).then(() => performance.now() - timeStamp);
    },
    true,
  );
}

/** Clicks rows from the last to the first, so that each click changes the selection. */
async function clickRows(page, tree) {
  const rows = page.locator("[role=tree]").nth(tree).locator("[role=treeitem]");
  const times = [];
  for (let row = Math.min(CLICKS_PER_TREE, await rows.count()) - 1; row >= 0; row--) {
    await rows.nth(row).click();
    times.push(await page.evaluate(() => window.lastClick));
  }
  if (times.length === 0) throw new Error(`Tree ${tree} has no rows.`);
  return times;
}

const [trees, findings, pathClicks, metricClicks] = [[], [], [], []];
const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu"] });
try {
  for (let run = 0; run < Number(runs); run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(watchClicks);
    const start = performance.timeOrigin + performance.now();
    const server = await serve(file);
    try {
      await page.goto(server.url);
      trees.push((await page.evaluate(() => window.trees)) - start);
      pathClicks.push(...(await clickRows(page, 1)));
      metricClicks.push(...(await clickRows(page, 0)));
      findings.push((await page.evaluate(() => window.diagnosed)) - start);
    } finally {
      await page.close();
      await server.stop();
    }
  }
} finally {
  await browser.close();
}

printTimes([
  ["Start to the trees", trees, 2000],
  ["Start to the findings", findings, 2000],
  ["Click on a call path", pathClicks, 200],
  ["Click on a metric", metricClicks, 200],
]);
