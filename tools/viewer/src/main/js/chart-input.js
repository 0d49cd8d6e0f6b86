import { onClick } from "./clicks.js";
import { el } from "./dom.js";

/**
 * What the marks on a canvas mean. Marks are numbered; -1 is none.
 *
 * @typedef {object} Marks
 * @property {(x: number, y: number) => number} at
 * @property {(mark: number) => string[]} describe Lines of text.
 * @property {(mark: number, twice: boolean) => void} choose `twice` for a double click or Enter.
 * @property {number} current
 * @property {(mark: number, key: string) => number | undefined} step Where an arrow key leads.
 */

// Choosing a mark replaces the canvas, and its successor must take over the focus.
/** @type {HTMLCanvasElement | undefined} */
let lastUsed;

/**
 * Gives a canvas tooltips, clicks and keys, and adds a line that spells out the current mark.
 *
 * @param {HTMLElement} frame
 * @param {HTMLCanvasElement} canvas
 * @param {Marks} marks
 */
export function makeInteractive(frame, canvas, marks) {
  const tip = el("div", "chart-tip");
  tip.hidden = true;
  const status = el(
    "p",
    "chart-status",
    marks.current < 0 ? "" : marks.describe(marks.current).join(" · "),
  );
  status.id = `chart-status-${frame.dataset.chart}`;
  (canvas.closest(".chart > *, .chart-picture > *") ?? canvas).after(status);
  frame.append(tip);
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-describedby", status.id);
  canvas.dataset.marks = frame.dataset.chart;

  // The next key may come before the values that replace this canvas.
  let { current } = marks;
  /**
   * @param {number} mark
   * @param {boolean} twice
   */
  const choose = (mark, twice) => {
    lastUsed = canvas;
    if (mark < 0) return;
    current = mark;
    marks.choose(mark, twice);
  };
  canvas.addEventListener("mousemove", (event) => {
    const mark = marks.at(event.offsetX, event.offsetY);
    tip.hidden = mark < 0;
    canvas.style.cursor = mark < 0 ? "" : "pointer";
    if (mark >= 0) showTip(tip, marks.describe(mark), event);
  });
  canvas.addEventListener("mouseleave", () => (tip.hidden = true));
  onClick(
    canvas,
    () => frame.dataset.chart,
    (event) => choose(marks.at(event.offsetX, event.offsetY), event.detail === 2),
  );
  canvas.addEventListener("keydown", (event) => {
    const enter = event.key === "Enter";
    if (event.altKey || (!enter && !event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    event.stopPropagation();
    choose(enter ? current : (marks.step(current, event.key) ?? -1), enter);
  });

  if (lastUsed?.dataset.marks === canvas.dataset.marks) {
    if (document.activeElement === lastUsed || document.activeElement === document.body) {
      canvas.focus({ preventScroll: true });
    }
    lastUsed = undefined;
  }
}

/**
 * Steps through marks in a given order.
 *
 * @param {number[]} order
 * @returns {Marks["step"]}
 */
export function stepAlong(order) {
  return (mark, key) => {
    const index = order.indexOf(mark);
    return order[index < 0 ? 0 : index + (key === "ArrowRight" || key === "ArrowUp" ? 1 : -1)];
  };
}

/**
 * @param {HTMLElement} tip
 * @param {string[]} lines
 * @param {MouseEvent} event Tells where.
 */
export function showTip(tip, lines, event) {
  tip.hidden = false;
  tip.replaceChildren(...lines.map((line) => el("div", "", line)));
  const below = event.clientY + 16;
  const fits = below + tip.offsetHeight < window.innerHeight;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, window.innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${fits ? below : event.clientY - tip.offsetHeight - 8}px`;
}
