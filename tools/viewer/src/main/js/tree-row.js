// One row of a tree: value, colour box, twisty, name, badges and further columns.

import { diverging, sequential } from "./colour.js";
import { el } from "./dom.js";
import { formatPercent, formatValue } from "./format.js";

/** @typedef {import("./types.js").Metric} Metric */
/** @typedef {{text: string, value?: number}} Figure A number as shown, and exactly. */
/** @typedef {{text: string, title: string}} Badge */

/**
 * @typedef {object} RowContent
 * @property {Figure} figure
 * @property {string} colour Empty for none.
 * @property {Figure[]} columns
 * @property {Badge[]} badges
 * @property {boolean} [inferred] Whether its values are estimates from samples.
 * @property {boolean} [match] Whether the search finds it.
 * @property {boolean} [keepsPackage] Whether only its package tells the name from another.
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

export const SPREAD_COLUMNS = ["Deviation", "Minimum", "Maximum"];

/**
 * @param {import("./cells.js").Cells} cell A tuple.
 * @param {Metric} metric
 */
export function spreadFigures(cell, metric) {
  return cell.spread().map((value) => figure(value, metric));
}

/** A Java name's package, its class and method, and its signature or parameters. */
const JAVA_NAME = /^((?:[a-z_][\w$]*\.)*)([A-Z][^\s(]*)(.*)$/s;

/**
 * A name whose package and signature give way first when space is short.
 *
 * @param {string} name
 * @param {boolean} [keepsPackage]
 */
function nameElement(name, keepsPackage) {
  const [, qualifier = "", core = name, rest = ""] = JAVA_NAME.exec(name) ?? [];
  if (keepsPackage || (!qualifier && !core.includes(".")))
    return el("span", "name", el("span", "name-core", name));
  const parts = { "name-package": qualifier, "name-core": core, "name-rest": rest };
  const shown = Object.entries(parts).filter(([, text]) => text);
  return el("span", "name", ...shown.map(([part, text]) => el("span", part, text)));
}

/**
 * @param {string} className
 * @param {Figure} shown
 */
function figureElement(className, { text, value }) {
  const element = el("span", value ? className : `${className} nothing`, text);
  if (value !== undefined) element.dataset.value = String(value);
  return element;
}

/**
 * @param {string} name
 * @param {RowContent} content
 */
export function rowElement(name, content) {
  const box = el("span", "row-colour");
  box.style.backgroundColor = content.colour;
  const label = nameElement(name, content.keepsPackage);
  label.title = name;
  const badges = content.badges.map(({ text, title }) =>
    Object.assign(el("span", "badge", text), { title }),
  );
  const row = el(
    "div",
    content.match ? "row match" : "row",
    figureElement("value", content.figure),
    box,
    el("span", "twisty"),
    el("span", "row-label", label, ...badges),
    ...content.columns.map((column) => figureElement("column", column)),
  );
  row.classList.toggle("inferred", !!content.inferred);
  row.setAttribute("role", "treeitem");
  if (content.figure.value !== undefined) row.dataset.value = String(content.figure.value);
  return row;
}
