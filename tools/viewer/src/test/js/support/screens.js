// What must hold on every screen: axe-core's rules, and nothing important cut off.

import assert from "node:assert/strict";
import axe from "axe-core";
import { settled } from "./browser.js";

/** Runs in the page. The marks and telling words that an element around them cuts off. */
function cutOff() {
  const important = ".badge, .name-kept, .timeline-mark, .chip.warning, .timeline-warning";
  const cut = [...document.querySelectorAll(important)].filter((element) => {
    const { left, right, width } = element.getBoundingClientRect();
    if (width === 0) return false;
    if (element.scrollWidth > element.clientWidth + 2) return true;
    for (let around = element.parentElement; around; around = around.parentElement) {
      const { overflowX } = getComputedStyle(around);
      // A name may be scrolled to, but a mark must be seen without looking for it.
      if (overflowX === "auto" && element.matches(".name-kept")) return false;
      const box = around.getBoundingClientRect();
      if (overflowX !== "visible" && (left < box.left - 1 || right > box.right + 1)) return true;
    }
    return false;
  });
  const texts = cut.map(
    ({ textContent: text, parentElement }) => `${text} in ${parentElement.textContent}`,
  );
  return document.documentElement.scrollWidth > innerWidth ? ["the page", ...texts] : texts;
}

export async function assertNothingCut(page, screen) {
  assert.deepEqual(await page.evaluate(cutOff), [], `cut off on ${screen}`);
}

/** Runs in the page. Only contrast depends on the theme, so the other rules run once. */
async function seriousViolations(within) {
  const root = document.documentElement;
  const { theme } = root.dataset;
  const found = [];
  for (const [each, rules] of [
    ["light", {}],
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
  ]) {
    root.dataset.theme = each;
    const { violations } = await window.axe.run(within, { ...rules, resultTypes: ["violations"] });
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      found.push(`${each}, ${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
    }
  }
  root.dataset.theme = theme;
  return found;
}

/** Asserts that axe-core finds nothing serious or critical in either theme, and that nothing is cut. */
export async function assertSound(page, screen, within = "html") {
  // Rows that are replaced while axe looks at them have no colours.
  await page.locator('#metric-tree[aria-busy="true"]').waitFor({ state: "detached" });
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(seriousViolations, within), [], screen);
  await assertNothingCut(page, screen);
}

/** Opens each of a pane's tabs in turn, and calls `use` with its title. */
export async function forEachTab(page, pane, use) {
  for (const tab of await page.locator(pane).getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    await use(await tab.textContent());
  }
}
