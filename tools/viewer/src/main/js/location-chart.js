// What the charts over ranks and threads share.

/** @import { Metric, View } from "./types.js" */
import { chartFrame, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { isEstimate, withTilde } from "./estimates.js";
import { formatValue } from "./format.js";
import { isUncounted } from "./lower-bounds.js";
import { nameElement } from "./name-element.js";

/**
 * Adds a frame whose heading names the selection, and says if its values are not exact.
 *
 * @param {HTMLElement} container
 * @param {string} name
 * @param {View} view
 * @param {Metric} [metric]
 * @param {string} [title]
 */
export function viewFrame(container, name, view, metric = view.metric, title = metric.displayName) {
  const estimate = isEstimate(view.model, metric, view.paths);
  const uncounted = isUncounted(view.model, metric, view.paths);
  const frame = chartFrame(
    container,
    name,
    el("span", "", `${title} ·`),
    nameElement(view.pathLabel),
    ...(estimate || uncounted ? [el("span", "badge", estimate ? "estimate" : "lower bound")] : []),
  );
  frame.classList.toggle("of-estimates", estimate);
  /** @param {number} value */
  const format = (value) => withTilde(formatValue(value, metric), estimate || uncounted);
  return { frame, estimate, format };
}

/** @param {View} view @returns {HTMLElement | undefined} Why there is nothing to compare, if so. */
export function onlyOneLocation({ model: { locations } }) {
  if (locations.length > 1) return undefined;
  return note(
    locations[0]?.threads > 1
      ? "This chart compares ranks and threads, and this file merges all into one location. Run with CODA_AGGREGATION=none to keep each thread."
      : "This chart compares ranks and threads, and this run had only one. Run on more, as with coda run -np 4.",
  );
}

/** @param {string} lack */
export function nothingSelected(lack) {
  return note(
    `${lack} Select another metric or call path, or collapse the selected row to include its callees.`,
  );
}
