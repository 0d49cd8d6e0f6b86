// Opens the viewer in Chromium, and fails a test whose page complains or reaches outside.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { serve } from "./coda.js";
import { chromiumPath } from "./prerequisites.js";

// Playwright's own flags turn background networking off. These stop whatever is left.
const loopbackOnly = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--no-proxy-server",
  "--disable-quic",
];
const laptop = { width: 1440, height: 900 };
const enoughOnABusyMachineMs = 90_000;

let browser;
after(async () => (await browser)?.close());

/** Waits until the page has drawn the result of the last action. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  await page.waitForFunction(
    () =>
      document.body?.dataset.busy === "false" &&
      !document.querySelector("#diagnosis[aria-busy=true]"),
  );
}

/**
 * Holds back the page's requests for these URLs until `release`. `asked` gives the first one's route.
 *
 * @param {number} [most] Any further requests pass.
 */
export async function hold(page, urls, most = Infinity) {
  const routes = [];
  let first;
  const asked = new Promise((resolve, reject) => {
    first = resolve;
    const late = () => reject(new Error(`the page did not ask for ${urls}`));
    setTimeout(late, enoughOnABusyMachineMs).unref();
  });
  // Playwright's `finished` never settles for an answer that Chromium reports as aborted.
  const ended = new Set();
  for (const event of ["requestfinished", "requestfailed"]) {
    page.on(event, (request) => ended.add(request));
  }
  await page.route(urls, (route) => {
    if (routes.length >= most) return route.fallback();
    routes.push(route);
    first(route);
  });
  async function release() {
    await asked;
    most = 0;
    for (const route of routes) {
      await route.continue();
      const deadline = Date.now() + enoughOnABusyMachineMs;
      while (!ended.has(route.request())) {
        assert.ok(Date.now() < deadline, `no answer to ${route.request().url()}`);
        await sleep(10);
      }
    }
  }
  return { asked, release };
}

/** Opens the page anew, and holds its requests, but none that the old page still makes. */
export async function reopenHolding(page, urls) {
  const url = page.url();
  await page.goto("about:blank");
  const held = await hold(page, urls);
  await page.goto(url);
  return held;
}

/**
 * Calls `use` with a Playwright page that shows the URL. A `file:` URL is opened offline.
 *
 * @param {object} [options] For Playwright's `newContext`, such as `colorScheme`.
 */
export async function withPage(url, use, options = {}) {
  browser ??= chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", ...loopbackOnly],
  });
  const offline = url.startsWith("file:");
  const own = offline ? url.split("#")[0] : `${new URL(url).origin}/`;
  const context = await (
    await browser
  ).newContext({ viewport: laptop, locale: "en-US", offline, ...options });
  const problems = [];
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(enoughOnABusyMachineMs);
    page.on("console", (message) => problems.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => problems.push(`uncaught: ${error.stack}`));
    page.on("requestfailed", (request) => {
      const { errorText } = request.failure();
      // A reload cancels what is under way.
      if (errorText !== "net::ERR_ABORTED") problems.push(`${errorText}: ${request.url()}`);
    });
    page.on("request", (request) => {
      if (![own, "data:", "blob:"].some((start) => request.url().startsWith(start))) {
        problems.push(`foreign request: ${request.url()}`);
      }
    });
    await page.goto(url);
    await settled(page);
    await page.waitForFunction(
      () =>
        document.body.dataset.findings === "ready" || !document.getElementById("message").hidden,
    );
    await use(page);
  } catch (error) {
    throw problems.length > 0 ? new Error(problems.join("\n"), { cause: error }) : error;
  } finally {
    await context.close();
  }
  assert.deepEqual(problems, []);
}

/** Serves one file, or an array of two, for as long as `use` works with its page. */
export async function withViewer(profiles, use, options) {
  const server = await serve(...[profiles].flat());
  try {
    await withPage(server.url, use, options);
  } finally {
    await server.stop();
  }
}
