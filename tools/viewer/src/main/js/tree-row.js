// One row of a tree: value, colour box, twisty, name, badges and further columns.

import { diverging, sequential } from "./colour.js";
import { el } from "./dom.js";
import { withTilde } from "./estimates.js";
import { formatPercent, formatValue } from "./format.js";
import { leastLetters, nameElement } from "./name-element.js";

/** @typedef {import("./types.js").Metric} Metric */
/** @typedef {{text: string, value?: number, estimate?: boolean}} Figure A number as shown, and exactly. It is an estimate if its row is, unless it says otherwise. */
/** @typedef {{text: string, title: string}} Badge */

/**
 * @typedef {object} RowContent
 * @property {Figure} figure
 * @property {string} colour Empty for none.
 * @property {Figure[]} columns
 * @property {Badge[]} badges
 * @property {boolean} [inferred] Whether its values are estimates.
 * @property {boolean} [match] Whether the search finds it.
 */

/**
 * @param {number} value
 * @param {Metric} metric
 * @param {number} [whole] If given, the value is shown as a percentage of it.
 * @returns {Figure}
 */
export function figure(value, metric, whole) {
  if (whole === undefined) return { text: formatValue(value, metric), value };
  const fraction = value === 0 ? 0 : value / whole;
  return { text: formatPercent(fraction, metric.signed), value: 100 * fraction };
}

/**
 * @param {number} value
 * @param {Metric} metric
 * @param {number} scale The value at the end of the legend.
 */
export function colourOf(value, metric, scale) {
  if (!value || !scale) return "";
  return (metric.signed ? diverging : sequential)(value / scale);
}

export const SHARE_COLUMN = "Incl. share";
export const SPREAD_COLUMNS = ["Deviation", "Minimum", "Maximum"];

/**
 * @param {import("./cells.js").Cells} cell A tuple.
 * @param {Metric} metric
 */
export function spreadFigures(cell, metric) {
  return cell.spread().map((value) => figure(value, metric));
}

/** Beyond this, even the telling part of a name is cut rather than make the tree scroll sideways. */
const MOST_LETTERS = 30;

/**
 * @param {string} className
 * @param {Figure} shown
 * @param {boolean} inEstimatedRow
 */
function figureElement(className, { text, value, estimate }, inEstimatedRow) {
  estimate ??= inEstimatedRow;
  const shown = withTilde(text, estimate && !!value);
  const element = el("span", value ? className : `${className} nothing`, shown);
  element.classList.toggle("estimate", estimate);
  if (value !== undefined) element.dataset.value = String(value);
  return element;
}

/**
 * @param {string} name
 * @param {import("./name-parts.js").NamePart[]} parts
 * @param {RowContent} content
 */
export function rowElement(name, parts, content) {
  const estimate = !!content.inferred;
  const box = el("span", "row-colour");
  box.style.backgroundColor = content.colour;
  box.classList.toggle("hatched", estimate && !!content.colour);
  const badges = content.badges.map(({ text, title }) =>
    Object.assign(el("span", "badge", text), { title }),
  );
  const label = el("span", "row-label", nameElement(name, parts));
  if (badges.length > 0) label.append(el("span", "badges", ...badges));
  const widths = content.badges.map(({ text }) => 0.75 * text.length + 2);
  // Stacked badges are smaller, and stand in columns of two.
  const stacked = widths.map((width, at) =>
    at % 2 ? 0 : Math.max(width, widths[at + 1] ?? 0) - 1,
  );
  const least = (/** @type {number[]} */ beside) =>
    `${beside.reduce((sum, width) => sum + width, Math.min(MOST_LETTERS, leastLetters(parts)))}ch`;
  label.style.setProperty("--least", least(widths));
  label.style.setProperty("--least-stacked", least(widths.length > 1 ? stacked : widths));
  const row = el(
    "div",
    content.match ? "row match" : "row",
    figureElement("value", content.figure, estimate),
    box,
    el("span", "twisty"),
    label,
    ...content.columns.map((column) => figureElement("column", column, estimate)),
  );
  row.classList.toggle("inferred", estimate);
  row.setAttribute("role", "treeitem");
  if (content.figure.value !== undefined) row.dataset.value = String(content.figure.value);
  return row;
}
