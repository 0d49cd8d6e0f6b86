// Runs the checkout's `coda`, which builds itself if it is stale.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { checkout } from "./prerequisites.js";

const command = path.join(checkout, "bin/coda");
const enoughToBuildMs = 300_000;
const directory = mkdtempSync(path.join(tmpdir(), "coda-viewer-"));
const servers = new Set();
let files = 0;

process.on("exit", () => {
  servers.forEach((server) => server.kill());
  rmSync(directory, { recursive: true, force: true });
});

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new path that is removed when the tests end. */
export const scratch = (name) => path.join(directory, `${++files}-${name}`);

/** Runs a subcommand to its end, and rejects unless it succeeds. */
export const coda = (...args) => promisify(execFile)(command, args, { timeout: enoughToBuildMs });

/** Exports one file or a comparison of two, and gives the page's `file:` URL. */
export async function exportPage(...profiles) {
  const page = scratch("page.html");
  await coda("view", ...profiles, "--export", page);
  return pathToFileURL(page).href;
}

/** Starts `coda view`, and gives `{url, stop}` once it listens. */
export async function serve(...profiles) {
  // Without a display, Coda has no reason to open the user's own browser.
  const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  const server = spawn(command, ["view", ...profiles], { env, stdio: ["ignore", "pipe", "pipe"] });
  servers.add(server);
  const closed = once(server, "close");
  const watchdog = setTimeout(() => server.kill(), enoughToBuildMs);
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const match = /http:\/\/(127\.0\.0\.1|localhost):\d+\/\S*(?=\s)/.exec(output);
        if (match) resolve(match[0]);
      });
    }
    closed.then(() => reject(new Error(`coda view printed no URL:\n${output}`)), reject);
  }).finally(() => clearTimeout(watchdog));
  return {
    url,
    async stop() {
      server.kill();
      await closed;
      servers.delete(server);
    },
  };
}
