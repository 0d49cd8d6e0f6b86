// The first thing on the page: the verdict, the ranked findings, and the limits of the profile.

import { el } from "./dom.js";
import { formatPercent, formatValue } from "./format.js";
import { rankCount } from "./processes.js";

/** @import { Diagnosis, Factors, Finding, Model } from "./types.js" */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} seconds */
const estimate = (seconds) => el("span", "estimate", `~${formatValue(seconds, { unit: "sec" })}`);

/** @param {string} text No line of it will begin with a number's unit. */
const unitsKept = (text) => text.replace(/(?<=\d) (?=(?:m?s|MB)\b)/g, "\u00a0");

/** @param {Finding} finding */
const hasEvidence = ({ callPath, charts }) => callPath !== undefined || !!charts?.length;

/** @param {Diagnosis} diagnosis */
function verdict({ findings, reports: { efficiency, run } }) {
  const first = findings.find(({ saving }) => saving);
  const words = efficiency?.text ? [el("p", "", efficiency.text)] : [];
  if (!first?.saving) {
    return words.map((each) => Object.assign(each, { className: "verdict-lead" }));
  }
  const ofRun = run?.wall ? ` of the run's ${formatValue(run.wall, { unit: "sec" })}` : "";
  const lead = [`${first.title}: `, estimate(first.saving), `${ofRun} could be saved.`];
  // Ranks and threads may be efficient while all of them lose time, as to collections.
  return [el("p", "verdict-lead", ...lead), ...(efficiency?.problem === "none" ? [] : words)];
}

/**
 * What `coda diff` says above its table. Its last percentage is the fairest, if no run is partial.
 *
 * @param {Model} model
 * @param {Finding[]} findings
 */
function comparisonVerdict({ reports: { runs = [] } }, findings) {
  const texts = findings.filter((finding) => !hasEvidence(finding)).map(({ text }) => text);
  const fairest = texts.findLastIndex((text) => text.endsWith("%)"));
  const lead = runs.some((run) => run.partial) ? 0 : Math.max(0, fairest);
  return texts.map((text, index) => el("p", index === lead ? "verdict-lead" : "", unitsKept(text)));
}

/**
 * @param {string} level
 * @param {Factors} factors
 */
function efficiencyRow(level, { parallel_efficiency, load_balance, communication_efficiency }) {
  if (parallel_efficiency === undefined) return [];
  const bar = Object.assign(el("span", "efficiency-bar"), { ariaHidden: "true" });
  bar.style.setProperty("--share", `${100 * parallel_efficiency}%`);
  const figure = el("b", "", `${level} ${formatPercent(parallel_efficiency)}`);
  const factors =
    load_balance === undefined
      ? ""
      : `load balance ${formatPercent(load_balance)} × communication ${formatPercent(communication_efficiency ?? NaN)}`;
  return [el("div", "efficiency-row", figure, bar, el("small", "", factors))];
}

/**
 * @param {Model} model
 * @param {Diagnosis} diagnosis
 */
function efficiencies({ processes }, { reports: { efficiency } }) {
  if (!efficiency) return [];
  const rows = [
    ...(rankCount(processes) > 1 ? efficiencyRow("ranks", efficiency.ranks) : []),
    ...efficiencyRow("threads", efficiency.threads),
  ];
  const notes = efficiency.notes.map((text) => el("p", "", text));
  return rows.length + notes.length > 0
    ? [el("h2", "", "Parallel efficiency"), ...rows, ...notes]
    : [];
}

/**
 * @param {Finding} finding
 * @param {number} number Its place among all findings, from 1.
 * @param {(number: number) => void} follow
 */
function card(finding, number, follow) {
  const { title, text, facts = text, remedy, saving } = finding;
  const parts = [el("span", "finding-text", unitsKept(facts))];
  if (title) {
    const gain = saving ? [el("span", "finding-saving", "saves ", estimate(saving))] : [];
    parts.unshift(el("span", "finding-head", el("strong", "", title), " ", ...gain, " "));
  }
  if (remedy) parts.push(el("span", "finding-remedy", ` ${unitsKept(remedy)}`));
  if (!hasEvidence(finding)) return el("li", "", el("div", "finding", ...parts));
  const link = Object.assign(el("a", "finding", ...parts), { href: `#finding=${number}` });
  link.dataset.finding = String(number);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(number);
  });
  return el("li", "", link);
}

/**
 * @param {string} id Of a list, whose section is hidden while it is empty.
 * @param {HTMLElement[]} items
 */
function fillList(id, items) {
  byId(id).replaceChildren(...items);
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = items.length === 0;
}

/**
 * @param {Model} model
 * @param {Diagnosis} diagnosis
 * @param {(number: number) => void} follow
 */
export function drawDiagnosis(model, diagnosis, follow) {
  const { findings } = diagnosis;
  const cards = findings.map((finding, index) => card(finding, index + 1, follow));
  const isLimit = (/** @type {number} */ index) => findings[index].kind === "caveat";
  const ranked = cards.filter((_, index) =>
    model.comparison ? hasEvidence(findings[index]) : !isLimit(index),
  );
  const lead = model.comparison ? comparisonVerdict(model, findings) : verdict(diagnosis);
  if (model.comparison) byId("findings-name").textContent = "Largest changes";
  else if (ranked.length === 0) lead.push(el("p", "", "Coda makes no finding from this file."));
  byId("verdict").replaceChildren(...lead);
  byId("efficiency").replaceChildren(...efficiencies(model, diagnosis));
  fillList("findings", ranked);
  fillList(
    "limits",
    cards.filter((_, index) => isLimit(index)),
  );
  byId("diagnosis").ariaBusy = "false";
}

/**
 * @param {string} cause
 * @param {() => void} retry
 */
export function drawNoDiagnosis(cause, retry) {
  const again = Object.assign(el("button", "", "Try again"), { onclick: retry });
  byId("verdict").replaceChildren(el("p", "", `The findings could not be loaded. ${cause}`), again);
  byId("diagnosis").ariaBusy = "false";
}

/** @param {string[]} sentences What an exported page holds and lacks. */
export function drawPageNotes(sentences) {
  fillList(
    "page-notes",
    sentences.map((text) => el("li", "", text)),
  );
}
