// What the file is, and what it lacks.

import { el } from "./dom.js";
import { threadCount } from "./marks.js";
import { isKept, rankCount, ranksText } from "./processes.js";

/** @type {Record<string, string | undefined>} */
const STRATEGIES = {
  none: "Every thread has its own values.",
  sum: "The threads of each rank are added up.",
  set: "The threads of each rank are added up; the statistics metrics show their spread.",
  key: "Each rank keeps its initial, slowest and fastest thread, and the sum of the others.",
  callpath: "Threads with the same call tree are added up.",
  cluster: "Threads with the same call tree and similar times are added up.",
};

/**
 * @param {string} id
 * @param {string} className
 * @param {string} text
 * @param {string} [title]
 */
function chip(id, className, text, title = text) {
  return Object.assign(el("span", `chip ${className}`, text), { id, title });
}

/** @param {import("./types.js").Run[]} runs */
function dateChip(runs) {
  const dates = runs.map(({ started, saved, predicted }, side) => {
    const date = new Date(started ?? saved).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "medium",
    });
    const label = started !== undefined ? "Run" : predicted ? "Predicted" : "File saved";
    return `${runs.length > 1 ? `${"AB"[side]}: ` : ""}${label} ${date}`;
  });
  return chip("date", "", dates.join(" · "));
}

/** @param {import("./types.js").Model} model */
function facts({ attributes, comparison, processes, locations, reports: { runs = [] } }) {
  const chips = [];
  if (comparison) {
    const text = `A: ${comparison.a} · B: ${comparison.b} · ${comparison.basis}`;
    chips.push(chip("comparison", "", text));
  } else {
    const threads = locations.reduce((sum, location) => sum + location.threads, 0);
    chips.push(chip("size", "", `${ranksText(rankCount(processes))}, ${threadCount(threads)}`));
    const kept = processes.filter(isKept).length;
    if (kept < processes.length) {
      const title = "The other ranks are added up by cluster. The tab Ranks lists them.";
      chips.push(chip("selection", "", `${ranksText(kept)} in full`, title));
    }
  }
  if (runs.length > 0) chips.push(dateChip(runs));
  const strategy = attributes["Coda::aggregation"];
  if (strategy) {
    chips.push(
      chip("strategy", "", `Aggregation: ${strategy}`, STRATEGIES[strategy.toLowerCase()]),
    );
  }
  const partial = runs.flatMap((run) => run.partial ?? []).join(" ");
  if (partial) chips.push(chip("partial", "warning", partial));
  const warnings = runs.flatMap((run) => run.warnings).join(" ");
  if (warnings) chips.push(chip("warnings", "warning", warnings));
  const machine = attributes["Coda::prediction"];
  if (machine !== undefined) {
    const title = attributes["Coda::prediction.description"];
    chips.push(chip("prediction", "warning", `Prediction for ${machine}`, title));
  }
  return chips;
}

/** @param {import("./pane.js").Page} page */
export function drawHeader({ model }) {
  document.title = `${model.title} – Coda`;
  const title = el("h1", "", model.title);
  title.title = model.attributes["Coda::command_line"] ?? model.title;
  document.getElementById("summary")?.replaceChildren(title, ...facts(model));
}
