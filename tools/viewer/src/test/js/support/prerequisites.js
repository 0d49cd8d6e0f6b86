// Things outside the checkout that some tests need.

import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../../../../../..", import.meta.url));

/** A path in the reference material beside the checkout, such as `cube/files`. */
export const shared = (relative) => path.resolve(checkout, "../shared", relative);

export const chromiumPath = [
  ...(process.env.PATH ?? "").split(path.delimiter),
  path.join(checkout, ".tools/bin"),
]
  .map((directory) => path.resolve(directory, "chromium"))
  .find(existsSync);

const requirements = {
  browser: [chromiumPath !== undefined, "needs chromium on PATH; scripts/setup-tools fetches it"],
  shared: [existsSync(shared("cube")), "needs ../shared/cube"],
};

/**
 * The options that skip a test or suite if something is missing; with TEST_NO_SKIPS set, throws.
 *
 * @param {...("browser" | "shared")} names
 */
export function needs(...names) {
  const [, reason] = names.map((name) => requirements[name]).find(([met]) => !met) ?? [];
  if (reason && process.env.TEST_NO_SKIPS !== undefined) {
    throw new Error(`TEST_NO_SKIPS is set, and this test ${reason}`);
  }
  return { skip: reason ?? false };
}
