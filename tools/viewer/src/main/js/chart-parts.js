import { el } from "./dom.js";
import { nameElement } from "./name-element.js";
import { nameParts } from "./name-parts.js";

/** For the line below a picture that spells out the current mark. */
const STATUS_ROOM = 36;

/** @param {string} text */
export function note(text) {
  return el("p", "chart-note", text);
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function linkButton(text, action) {
  const button = el("button", "chart-link", text);
  button.title = text;
  button.addEventListener("click", action);
  return button;
}

/**
 * A link on one line, for a name that may be long.
 *
 * @param {string} name
 * @param {() => void} action
 * @param {string[]} [others] The names that it must not be mistaken for.
 */
export function nameButton(name, action, others) {
  const button = Object.assign(linkButton(name, action), { ariaLabel: name });
  button.replaceChildren(nameElement(name, nameParts(name, others)));
  return button;
}

/**
 * A table whose first column heads the rows.
 *
 * @param {string} caption
 * @param {string[]} heads
 * @param {(string | Node)[][]} rows
 */
export function chartTable(caption, heads, rows) {
  const body = rows.map((row) =>
    el("tr", "", ...row.map((cell, i) => el(i ? "td" : "th", "", cell))),
  );
  return el(
    "table",
    "chart-table",
    el("caption", "", caption),
    el("thead", "", el("tr", "", ...heads.map((head) => el("th", "", head)))),
    el("tbody", "", ...body),
  );
}

/**
 * Adds a panel's frame and heading to its container.
 *
 * @param {HTMLElement} container
 * @param {string} name
 * @param {...(string | Node)} heading
 */
export function chartFrame(container, name, ...heading) {
  const frame = el("div", "chart", el("p", "chart-heading", ...heading));
  // It may have to be scrolled, also by keys.
  frame.tabIndex = 0;
  frame.dataset.chart = name;
  container.append(frame);
  return frame;
}

/**
 * Adds a place for a picture and one for what explains it, side by side if the frame is wide.
 *
 * @param {HTMLElement} frame
 */
export function chartColumns(frame) {
  const [picture, words] = [el("div", "chart-picture"), el("div", "chart-words")];
  frame.append(el("div", "chart-columns", picture, words));
  const below = frame.getBoundingClientRect().bottom - picture.getBoundingClientRect().top;
  return {
    picture,
    words,
    width: Math.max(160, picture.clientWidth),
    /** What is in sight without scrolling. */
    height: Math.max(180, Math.floor(below) - STATUS_ROOM),
  };
}

/**
 * The width inside a frame's padding.
 *
 * @param {HTMLElement} frame
 */
export function innerWidth(frame) {
  return Math.max(160, frame.firstElementChild?.clientWidth ?? 0);
}

/**
 * Adds a canvas that is sharp on dense screens, and is drawn on in CSS pixels.
 *
 * @param {HTMLElement} parent
 * @param {number} width
 * @param {number} height
 * @param {string} label
 */
export function addCanvas(parent, width, height, label) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", label);
  parent.append(canvas);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(parent);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${style.fontFamily}`;
  pen.textBaseline = "middle";
  const theme = {
    text: style.getPropertyValue("--text"),
    muted: style.getPropertyValue("--muted"),
    border: style.getPropertyValue("--border"),
    accent: style.getPropertyValue("--accent"),
  };
  return { canvas, pen, theme };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {[number, number, number, number]} ends
 */
export function drawLine(pen, colour, [x1, y1, x2, y2]) {
  pen.strokeStyle = colour;
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

/**
 * A colour scale between two labels.
 *
 * @param {string} low
 * @param {string} high
 * @param {(fraction: number) => string} colour
 */
export function colourLegend(low, high, colour) {
  const ramp = el("span", "chart-ramp");
  const stops = Array.from({ length: 11 }, (_, i) => colour(i / 10));
  ramp.style.background = `linear-gradient(to right, ${stops.join()})`;
  return el("div", "chart-legend", low, ramp, high);
}

export const HATCHED_KEY = ["estimate", "var(--hatching), #8a93a3"];

/** @param {string[][]} keys Each a sign and its meaning. */
export function signLegend(keys) {
  const entries = keys.map(([sign, text]) => el("span", "", el("span", "chart-sign", sign), text));
  return el("div", "chart-legend", ...entries);
}

/** @param {string[][]} keys Each a name and its colour. */
export function swatchLegend(keys) {
  const entries = keys.map(([name, colour]) => {
    const swatch = el("span", "chart-swatch");
    swatch.style.background = colour;
    return el("span", "", swatch, name);
  });
  return el("div", "chart-legend", ...entries);
}
