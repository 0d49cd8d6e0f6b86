// A source file's numbered lines, with a bar beside each hot one.

import { linkButton } from "./chart-parts.js";
import { el } from "./dom.js";
import { sampledTime } from "./hot-lines.js";

/** A click must stay quick in a huge file, so only this many lines on each side are drawn. */
const REACH = 400;

/** @param {string} text */
export const linesOf = (text) => text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);

/**
 * Adds the listing to a frame that is in the page.
 *
 * @param {HTMLElement} frame
 * @param {string} text
 * @param {import("./hot-lines.js").HotLine[]} hotLines Those of this file.
 * @param {number} focus The line to mark and bring into sight, or 0.
 */
export function sourceListing(frame, text, hotLines, focus) {
  const lines = linesOf(text);
  /** @type {Map<number, number>} A lambda shares its line with the method around it. */
  const times = new Map();
  for (const { line, seconds } of hotLines) times.set(line, (times.get(line) ?? 0) + seconds);
  const most = Math.max(...times.values());
  if (Math.max(focus, ...times.keys()) > lines.length) {
    const warning = "The profile names lines beyond this file's end, so another version ran.";
    frame.append(el("p", "source-warning", warning));
  }
  const listing = el("div", "source-lines");
  Object.assign(listing, { tabIndex: 0, role: "group", ariaLabel: "Source lines" });
  frame.append(listing);

  /** @param {number} number */
  function row(number) {
    const seconds = times.get(number);
    const time = el("span", "source-time estimate", seconds ? sampledTime(seconds) : "");
    if (seconds) time.style.setProperty("--share", `${(100 * seconds) / most}%`);
    const parts = [
      time,
      el("span", "source-number", `${number}`),
      el("code", "", lines[number - 1]),
    ];
    const line = el("div", seconds ? "source-line hot" : "source-line", ...parts);
    if (number === focus) line.ariaCurrent = "true";
    return line;
  }

  /** @param {number} middle */
  function showAround(middle) {
    const [from, to] = [Math.max(1, middle - REACH), Math.min(lines.length, middle + REACH)];
    const rows = Array.from({ length: to - from + 1 }, (_, index) => row(from + index));
    const more = (/** @type {string} */ label, /** @type {number} */ line) =>
      linkButton(label, () => {
        showAround(line);
        listing.focus();
      });
    listing.replaceChildren(...rows);
    if (from > 1) listing.prepend(more("Earlier lines", from));
    if (to < lines.length) listing.append(more("Later lines", to));
    listing.scrollTop = rows[middle - from].offsetTop - listing.clientHeight * 0.4;
  }

  showAround(Math.max(1, Math.min(lines.length, focus)));
}
