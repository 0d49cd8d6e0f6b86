// What attributes say about regions and locations, in words.

import { formatPercent } from "./format.js";

/** @typedef {import("./types.js").Model} Model */
/** @typedef {import("./tree-row.js").Badge} Badge */

const MOST_MEMBERS = 12;

/** An attribute, the value that earns a badge, the badge and its meaning. */
const REGION_MARKS = [
  ["Coda::inferred", "true", "inferred", "Estimated from samples, so it has no visits."],
  [
    "Coda::throttled",
    "true",
    "throttled",
    "It stopped being timed; the rest is inferred, or in its callers.",
  ],
  [
    "Coda::counted",
    "true",
    "counted",
    "It was counted without being timed, so its time is an estimate.",
  ],
  ["Coda::sampled", "true", "sampled", "Part of its time is an estimate."],
  ["Coda::visits_exact", "false", "more visits", "It was visited more often than was counted."],
];

/**
 * @param {Model} model
 * @param {number} region An index into the regions, or -1.
 */
export function isInferred(model, region) {
  return model.regions[region]?.attributes["Coda::inferred"] === "true";
}

/**
 * @param {Model} model
 * @param {import("./call-trees.js").Calls} calls
 * @returns {Badge[]}
 */
export function callBadges(model, { region, own }) {
  if (region < 0) return [];
  const { attributes } = model.regions[region];
  const badges = REGION_MARKS.filter(([key, value]) => attributes[key] === value).map(
    ([, , text, title]) => ({ text, title }),
  );
  const { only } = model.callPaths[own[0]];
  if (only && own.every((id) => model.callPaths[id].only === only)) {
    const title = `Only ${model.comparison?.[only]} has it.`;
    badges.push({ text: `only in ${only.toUpperCase()}`, title });
  }
  return badges;
}

/**
 * @param {number} threads
 * @param {number} [visitors] How many of them visited the selected call path.
 */
export function threadCount(threads, visitors) {
  const all = `${threads.toLocaleString("en-US")} ${threads === 1 ? "thread" : "threads"}`;
  return visitors === undefined ? all : `${visitors.toLocaleString("en-US")} of ${all}`;
}

/**
 * How close a cluster's threads are to their mean, or nothing.
 *
 * @param {import("./types.js").Location} location
 */
export function spreadText({ attributes, threads }) {
  const spread = Number(attributes["Coda::spread"]);
  return threads > 1 && spread >= 0 ? `within ${formatPercent(spread)}` : "";
}

/**
 * The threads that an aggregated location is known to hold, or nothing.
 *
 * @param {import("./types.js").Location} location
 */
export function members({ attributes, threads }) {
  const names = [];
  while (names.length < MOST_MEMBERS && `Coda::member.${names.length}` in attributes) {
    names.push(attributes[`Coda::member.${names.length}`]);
  }
  if (names.length === 0) return attributes["Coda::thread_name"] ?? "";
  return names.join(", ") + (threads > names.length ? ` and ${threads - names.length} more` : "");
}
