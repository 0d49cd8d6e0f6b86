// The browser's part of `scripts/bench timeline`: node timeline-speed.js DIRECTORY RUNS

import { chromium } from "playwright-core";
import { serve } from "./support/coda.js";
import { chromiumPath } from "./support/prerequisites.js";
import { printTimes } from "./support/times.js";

const [directory, runs] = process.argv.slice(2);
const ZOOMS = 10;

/** Runs in the page. Resolves in the task after the first frame with the server's picture. */
function watchKeys() {
  const drawn = (resolve) =>
    requestAnimationFrame(() =>
      document.querySelector('#timeline[data-state="ready"][data-busy="false"]')
        ? setTimeout(resolve)
        : drawn(resolve),
    );
  window.firstPicture = new Promise(drawn);
  addEventListener("keydown", ({ timeStamp }) => {
    window.lastKey = new Promise(drawn).then(() => performance.now() - timeStamp);
  });
}

const [unindexed, firstPictures, zooms, stackZooms] = [[], [], [], []];
const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu"] });
try {
  for (let run = 0; run <= Number(runs); run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(watchKeys);
    const start = performance.now();
    const server = await serve(directory);
    try {
      await page.goto(server.url);
      await page.evaluate(() => window.firstPicture);
      (run === 0 ? unindexed : firstPictures).push(performance.now() - start);
      await page.locator(".timeline-scroller").focus();
      const press = async (key) => {
        await page.keyboard.press(key);
        return page.evaluate(() => window.lastKey);
      };
      if (run === 0) continue;
      for (let zoom = 0; zoom < ZOOMS; zoom++) zooms.push(await press("+"));
      for (const key of ["Enter", "ArrowDown", "Enter"]) await press(key);
      for (let zoom = 0; zoom < ZOOMS; zoom++) stackZooms.push(await press("-"));
    } finally {
      await page.close();
      await server.stop();
    }
  }
} finally {
  await browser.close();
}

printTimes([
  ["Start to first picture, with indexing", unindexed, "none"],
  ["Start to first picture, once indexed", firstPictures, 3000],
  ["Zoom in", zooms, 200],
  ["Zoom out, with an open call stack", stackZooms, 200],
]);
