// Turns the server's bins into pixels.

/** @import { Outline, Picture, RowPicture, Span } from "./timeline-types.js" */
import { drawLine } from "./chart-parts.js";
import { ACTIVITIES } from "./flame-style.js";
import { fitLabel } from "./short-names.js";

export const ROW = 20;
export const AXIS = 20;
const BAR = ROW - 2;
const STRIP = 3;
const ARROW_HEAD = 6;
const MOST_BOLD_ARROWS = 150;

/** For what lies on the bars, which are light in both themes. */
const INK = "#1b2029";

/** In the order of Activity.java. */
const COLOURS = /** @type {const} */ (["startup", "computation", "mpi", "waiting", "io"]).map(
  (activity) => ACTIVITIES[activity][1],
);

/** The strips of a lane: name, colour, and whether it lies at the top. */
export const STRIPS = /** @type {const} */ ({
  pauses: ["collection pause", "#00875a", true],
  flushes: ["flushing the trace", "#7a4de0", true],
  critical: ["critical path", "#e0281e", false],
});

/** @param {string} colour As #rrggbb. @returns {number} An opaque pixel of an ImageData. */
function pixelOf(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

/** @param {number} pixel @param {number} opacity */
const faded = (pixel, opacity) => (pixel & 0xffffff) | (Math.round(255 * opacity) << 24);

/**
 * Stacks a bin's activities by their share of its time. Each that occurs gets a pixel at least.
 * Strips take their room from the stack, and are fainter where they fill less of the bin.
 *
 * @param {Uint32Array} pixels Of this row and those below.
 * @param {RowPicture} row
 * @param {number} bins
 */
function paintRow(pixels, row, bins) {
  const colours = COLOURS.map(pixelOf);
  const shares = atob(row.shares);
  const single = new Uint8Array(bins);
  for (let at = 0; at < row.calls.length; at += 3) {
    single.fill(1, row.calls[at], row.calls[at] + row.calls[at + 1]);
  }
  const heights = colours.map(() => 0);
  const strips = Object.entries(STRIPS).map(([key, [, colour, atTop]]) => ({
    marks: atob(row[/** @type {keyof STRIPS} */ (key)] ?? ""),
    solid: pixelOf(colour),
    atTop,
  }));
  for (let bin = 0; bin < bins; bin++) {
    let [top, bottom] = [0, BAR];
    for (const { marks, solid, atTop } of strips) {
      if (bin >= marks.length || marks.charCodeAt(bin) === 0) continue;
      const pixel = faded(solid, 0.35 + (0.65 * marks.charCodeAt(bin)) / 255);
      for (let left = STRIP; left > 0; left--)
        pixels[(atTop ? top++ : --bottom) * bins + bin] = pixel;
    }
    let [sum, tallest] = [0, 0];
    for (let kind = 0; kind < colours.length; kind++) {
      const share = shares.charCodeAt(bin * colours.length + kind);
      heights[kind] = share && Math.max(1, Math.round((share * (bottom - top)) / 255));
      sum += heights[kind];
      if (heights[kind] > heights[tallest]) tallest = kind;
    }
    heights[tallest] -= Math.max(0, sum - (bottom - top));
    for (let kind = 0, y = bottom; kind < colours.length; kind++) {
      const pixel = single[bin] ? colours[kind] : faded(colours[kind], 0.7);
      for (let left = heights[kind]; left > 0; left--) pixels[--y * bins + bin] = pixel;
    }
  }
}

/**
 * The rows as an image with a column for each bin, which can be stretched until the next one comes.
 *
 * @param {Picture} picture
 * @param {number} bins
 */
export function imageOf({ rows }, bins) {
  const image = new ImageData(bins, Math.max(1, rows.length * ROW));
  const pixels = new Uint32Array(image.data.buffer);
  rows.forEach((row, index) => paintRow(pixels.subarray(index * ROW * bins), row, bins));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * A time with as many digits as tell it from one that is `step` away.
 *
 * @param {number} nanos
 * @param {number} step
 * @param {number} [largest] Decides the unit.
 */
export function timeText(nanos, step, largest = nanos) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, largest)) / 3));
  const digits = Math.max(0, 3 * power - Math.floor(Math.log10(Math.max(1, step))));
  return `${(nanos / 1000 ** power).toFixed(digits)} ${["ns", "µs", "ms", "s"][power]}`;
}

/** One frame of the timeline's canvas. */
export class Painter {
  /**
   * @param {ReturnType<typeof import("./chart-parts.js").addCanvas>} surface
   * @param {Outline} outline
   * @param {Span} span
   * @param {number} scrolled In pixels.
   */
  constructor({ canvas, pen, theme }, outline, span, scrolled) {
    this.pen = pen;
    this.theme = theme;
    this.outline = outline;
    this.span = span;
    this.scrolled = scrolled;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    pen.clearRect(0, 0, this.width, this.height);
  }

  /** @param {number} time */
  x(time) {
    return ((time - this.span.from) / (this.span.to - this.span.from)) * this.width;
  }

  /** @param {number} row */
  y(row) {
    return AXIS + 1 + row * ROW - this.scrolled;
  }

  /**
   * @param {import("./timeline-lanes.js").Drawn} drawn
   * @param {import("./short-names.js").Named} names
   * @param {(path: number) => boolean} isSelected
   */
  bars({ query, picture, image, places }, names, isSelected) {
    const { pen } = this;
    const left = this.x(query.from);
    const across = (this.x(query.to) - left) / query.bins;
    pen.imageSmoothingEnabled = false;
    pen.textAlign = "left";
    pen.fillStyle = pen.strokeStyle = INK;
    picture.rows.forEach(({ calls }, index) => {
      const y = this.y(places[index]);
      pen.drawImage(image, 0, index * ROW, query.bins, BAR, left, y, across * query.bins, BAR);
      for (let at = 0; at < calls.length; at += 3) {
        const from = Math.max(0, left + calls[at] * across);
        const room = Math.min(this.width, left + (calls[at] + calls[at + 1]) * across) - from;
        if (room > 3 && isSelected(calls[at + 2]))
          pen.strokeRect(from + 0.5, y + 0.5, room - 1, BAR - 1);
        if (room < 36) continue;
        const { name } = this.outline.paths[calls[at + 2]];
        const fits = (/** @type {string} */ text) =>
          text.length * 3 < room && pen.measureText(text).width < room - 6;
        pen.fillText(fitLabel(names, name, fits), from + 3, y + BAR / 2);
      }
    });
  }

  /**
   * @param {Picture["arrows"]} arrows
   * @param {(thread: number) => number} rowOf
   */
  arrows(arrows, rowOf) {
    const { pen } = this;
    const bold = arrows.length <= MOST_BOLD_ARROWS;
    pen.globalAlpha = bold ? 0.85 : 0.4;
    pen.fillStyle = INK;
    for (const { sender, sent, receiver, received } of arrows) {
      const [x1, y1] = [this.x(sent), this.y(rowOf(sender)) + BAR / 2];
      const [x2, y2] = [this.x(received), this.y(rowOf(receiver)) + BAR / 2];
      if (this.theme.text !== INK) drawLine(pen, this.theme.text, [x1 + 1, y1, x2 + 1, y2]);
      drawLine(pen, INK, [x1, y1, x2, y2]);
      const angle = Math.atan2(y2 - y1, x2 - x1);
      pen.beginPath();
      pen.moveTo(x2, y2);
      for (const side of [angle - 0.4, angle + 0.4]) {
        pen.lineTo(x2 - ARROW_HEAD * Math.cos(side), y2 - ARROW_HEAD * Math.sin(side));
      }
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  axis() {
    const { pen, span } = this;
    const least = ((span.to - span.from) * 110) / this.width;
    const decade = 10 ** Math.floor(Math.log10(Math.max(1, least)));
    const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    pen.clearRect(0, 0, this.width, AXIS);
    pen.fillStyle = this.theme.muted;
    pen.textAlign = "left";
    for (let time = Math.ceil(span.from / step) * step; time < span.to; time += step) {
      const x = Math.round(this.x(time)) + 0.5;
      drawLine(pen, this.theme.muted, [x, 4, x, AXIS]);
      pen.fillText(timeText(time, step, span.to), x + 4, AXIS / 2);
    }
  }

  /** @param {Span} interval */
  interval({ from, to }) {
    const { pen } = this;
    const [left, right] = [from, to].map((time) =>
      Math.max(-1, Math.min(this.width + 1, this.x(time))),
    );
    pen.fillStyle = this.theme.accent;
    pen.globalAlpha = 0.14;
    pen.fillRect(left, 0, right - left, this.height);
    pen.globalAlpha = 1;
    for (const x of [left, right]) drawLine(pen, this.theme.accent, [x, 0, x, this.height]);
  }
}
