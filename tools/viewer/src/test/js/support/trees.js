// Reads and works the three trees as a user does.

import assert from "node:assert/strict";
import { settled } from "./browser.js";
import { assertReadsAs } from "./numbers.js";

/** @param {"metric" | "call" | "system"} pane */
export function tree(page, pane) {
  const all = page.locator(`#${pane}-tree`).getByRole("treeitem");
  const row = (id) => page.locator(`#${pane}-tree [data-id="${id}"]`);
  const click = async (locator, modifiers) => {
    await locator.click({ modifiers });
    await settled(page);
  };

  /** The rows from top to bottom, after checking that each one's text is its value. */
  async function rows() {
    const found = await all.evaluateAll((elements) =>
      elements.map((element) => ({
        id: element.dataset.id,
        name: element.querySelector(".name").textContent,
        text: element.querySelector(".value").textContent,
        value: Number(element.dataset.value),
        level: Number(element.ariaLevel),
        expanded: element.ariaExpanded === "true",
        selected: element.ariaSelected === "true",
      })),
    );
    assert.notEqual(found.length, 0, `the ${pane} tree is empty`);
    for (const { text, value } of found.filter(({ text }) => text !== "…")) {
      assertReadsAs(text.replace(/^~/, ""), text.endsWith("%") ? value / 100 : value);
    }
    return found;
  }

  return {
    row,
    rows,
    select: (id, ...modifiers) => click(row(id).locator(".value"), modifiers),
    toggle: (id) => click(row(id).locator(".twisty"), []),
    expandAll: (id) => click(row(id).locator(".twisty"), ["Shift"]),
    selected: async () => (await rows()).filter((each) => each.selected).map(({ id }) => id),
    /** Each row as "name text". */
    lines: async () => (await rows()).map(({ name, text }) => `${name} ${text}`),
    /** The values of the rows that are locations. */
    locations: async () =>
      (await rows()).filter(({ id }) => id.startsWith("location-")).map(({ value }) => value),
  };
}

export const trees = (page) => ({
  metrics: tree(page, "metric"),
  calls: tree(page, "call"),
  system: tree(page, "system"),
});

export async function choose(page, list, label) {
  await page.getByLabel(list, { exact: true }).selectOption({ label });
  await settled(page);
}

export async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}
