// Which values are estimates. They get a tilde, and their colours are hatched.

/** @import { Metric, Model, PathSelection } from "./types.js" */

const REGION_MARKS = ["Coda::inferred", "Coda::counted", "Coda::sampled"];

/**
 * In a comparison with a prediction, the other side's own metrics are still measured.
 *
 * @param {Model} model
 * @param {string} metric Its name.
 */
function isPredicted(model, metric) {
  const side = model.comparison ? ["_a", "_b"].findIndex((end) => metric.endsWith(end)) : -1;
  return model.reports.runs?.[side]?.predicted ?? "Coda::prediction" in model.attributes;
}

/**
 * Whether a metric's value for these call paths is an estimate. The estimated time of a call path
 * is taken out of its caller's, so the two together are as measured.
 *
 * @param {Model} model
 * @param {Pick<Metric, "name" | "unit" | "estimate">} metric
 * @param {PathSelection} [paths] By default all.
 */
export function isEstimate(
  model,
  metric,
  { inclusive, exclusive } = { inclusive: [], exclusive: [] },
) {
  if (metric.estimate) return true;
  if (metric.unit !== "sec") return false;
  if (isPredicted(model, metric.name)) return true;
  const estimated = (/** @type {number} */ id) => {
    const { attributes } = model.regions[model.callPaths[id].region];
    return REGION_MARKS.some((key) => attributes[key] === "true");
  };
  if (inclusive.some(estimated)) return true;
  const found = exclusive.filter(estimated);
  const callers = new Set(found.length > 0 ? exclusive : []);
  return found.some((id) => !callers.has(model.callPaths[id].parent));
}

/**
 * @param {string} text A value as shown.
 * @param {boolean} estimate
 */
export function withTilde(text, estimate) {
  return estimate && /^[^~–…]/.test(text) ? `~${text}` : text;
}

/**
 * Diagonal stripes that show on any colour, and under which a label stays readable.
 *
 * @param {CanvasRenderingContext2D} pen
 */
export function hatching(pen) {
  const side = 8;
  const tile = new OffscreenCanvas(side, side);
  const stripes = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext("2d"));
  ["#ffffff90", "#ffffff90", "#00000030"].forEach((colour, offset) => {
    stripes.fillStyle = colour;
    for (let x = 0; x < side; x++) stripes.fillRect((x + offset) % side, side - 1 - x, 1, 1);
  });
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}
