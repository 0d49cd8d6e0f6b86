// Grouping by the attributes of entities.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { settled, withPage, withViewer } from "./support/browser.js";
import { exportPage } from "./support/coda.js";
import { needs } from "./support/prerequisites.js";
import { writeProfile } from "./support/profiles.js";
import { choose, openTab, trees } from "./support/trees.js";

const markup = '<img src="x">, &b';

/** 255 s in all. A patch lies in a task, and once in another patch. */
const tasks = [
  { name: "main", parent: -1, time: [1, 0] },
  { name: "step", parent: 0, time: [2, 0], attributes: { task: "solve" } },
  { name: "tile", parent: 1, time: [0, 4], attributes: { patch: "1" } },
  { name: "kernel", parent: 2, time: [100, 28] },
  { name: "tile", parent: 2, time: [8, 0], attributes: { patch: markup } },
  { name: "ENTITY_OVERFLOW", parent: 1, time: [16, 0] },
  { name: "step", parent: 0, time: [32, 0], attributes: { task: "write" } },
  { name: "tile", parent: 6, time: [0, 64], attributes: { patch: "1" } },
];

async function assertGroups(page) {
  const { calls, system } = trees(page);
  const level = async (depth) =>
    (await calls.rows()).filter((row) => row.level === depth).map((row) => [row.name, row.value]);
  assert.ok((await calls.rows()).some(({ name }) => name === `tile [patch=${markup}]`));

  await openTab(page, "Entities");
  assert.deepEqual(await level(1), [
    ["task: solve", 158],
    ["task: write", 96],
    ["task: (none)", 1],
  ]);
  assert.deepEqual(await system.locations(), [126, 32]);

  await choose(page, "Then by", "patch");
  await calls.toggle((await calls.selected())[0]);
  const patches = [
    ["patch: 1", 132],
    ["patch: (overflow)", 16],
    [`patch: ${markup}`, 8],
    ["patch: (none)", 2],
  ];
  assert.deepEqual(await level(2), patches);
  await page.reload();
  await settled(page);
  assert.deepEqual(await level(2), patches);
  assert.equal(await page.locator("img").count(), 0);

  await choose(page, "Then by", "(nothing)");
  await choose(page, "Group by", "entity");
  await calls.toggle((await calls.selected())[0]);
  assert.deepEqual(await level(1), [
    ["entity: tile", 204],
    ["entity: step", 34],
    ["entity: (overflow)", 16],
    ["entity: (none)", 1],
  ]);
  assert.deepEqual(await level(2), [
    ["kernel", 128],
    ["tile", 76],
  ]);

  await openTab(page, "Call tree");
  assert.ok(await page.getByLabel("Group by").isHidden());
}

describe("entities", needs("browser"), () => {
  test("a served page groups by attributes", () => withViewer(writeProfile(tasks), assertGroups));

  test("an exported page groups by attributes", async () =>
    withPage(await exportPage(writeProfile(tasks)), assertGroups));

  test("the URL keeps an event's metric", () => {
    const file = writeProfile(tasks);
    const event = "sde:::Pool::steals";
    writeFileSync(file, readFileSync(file, "utf8").replace(">visits<", `>${event}<`));
    return withViewer(file, async (page) => {
      const { metrics } = trees(page);
      await metrics.select(event);
      await page.reload();
      await settled(page);
      assert.deepEqual(await metrics.selected(), [event]);
    });
  });
});
