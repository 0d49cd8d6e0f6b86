/** @import { Area, Pair } from "./message-matrix.js" */
/** @import { ChartOptions, Model, Panel } from "./types.js" */
import { makeInteractive } from "./chart-input.js";
import {
  addCanvas,
  chartColumns,
  chartFrame,
  chartTable,
  colourLegend,
  linkButton,
  note,
} from "./chart-parts.js";
import { sequential, textOn } from "./colour.js";
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { blockSums, hasMessageCounts, isPlaced, readPairs } from "./message-matrix.js";
import { processLabel, ranksIn } from "./processes.js";

const HEADING = "Point-to-point messages · whole run";
const UNITS = { bytes: { unit: "bytes" }, messages: { unit: "occ" } };
const LEFT = 44;
const TOP = 30;
const SMALLEST_CELL = 3;
const LARGEST_CELL = 90;
const MOST_ROWS = 10;

/**
 * What outlasts a redrawing.
 *
 * @typedef {object} Matrix
 * @property {Pair[]} pairs
 * @property {number} ranks
 * @property {keyof typeof UNITS} measure
 * @property {Area} area
 * @property {number} current
 */

/** @type {WeakMap<Model, Matrix>} */
const matrices = new WeakMap();

/** @type {Panel} */
export const messagePanel = {
  id: "messages",
  title: "Messages",
  applies: (model) => hasMessageCounts(model) || !model.comparison,
  render(container, { model }, options) {
    const matrix = matrices.get(model) ?? newMatrix(model);
    matrices.set(model, matrix);
    matrix.measure = options.get("by") === "messages" ? "messages" : "bytes";
    matrix.area = areaOf(options.get("zoom"), matrix.ranks);
    if (matrix.pairs.length > 0) draw(container, matrix, options);
    else chartFrame(container, "messages", HEADING).append(note(whyEmpty(model)));
  },
};

/**
 * @param {Model} model
 * @returns {Matrix}
 */
function newMatrix(model) {
  const { pairs, ranks } = readPairs(model);
  return { pairs, ranks, measure: "bytes", area: { from: 0, to: 0, ranks }, current: -1 };
}

/**
 * @param {string} zoom An area's three numbers. Anything else stands for the whole matrix.
 * @param {number} all
 * @returns {Area}
 */
function areaOf(zoom, all) {
  const [from, to, ranks] = /^\d+,\d+,\d+$/.test(zoom) ? zoom.split(",").map(Number) : [0, 0, 0];
  const inside = ranks > 0 && Math.max(from, to) + ranks <= all;
  return inside ? { from, to, ranks } : { from: 0, to: 0, ranks: all };
}

/** @param {Model} model */
function whyEmpty(model) {
  if (model.processes.length === 1 && ranksIn(model.processes[0]) === 1) {
    return "This chart shows who sent to whom, and this run had one rank. Run on more, as with coda run -np 4.";
  }
  if (hasMessageCounts(model)) {
    return "No rank sent a point-to-point message. The metric bytes_sent has the collectives.";
  }
  return model.attributes["Coda::agent"] === "false"
    ? "The run had no agent, so its messages were not counted. Run it again with coda run, and leave the agent on."
    : "This file does not say who sent to whom. Run the program with coda run to record that.";
}

/**
 * @param {HTMLElement} container
 * @param {Matrix} matrix
 * @param {ChartOptions} options
 */
function draw(container, matrix, options) {
  const frame = chartFrame(container, "messages", HEADING);
  /** @param {number} current */
  const mark = (current) => {
    container.replaceChildren();
    draw(container, Object.assign(matrix, { current }), options);
  };
  /** @param {Area} [area] */
  const zoom = (area) => {
    matrix.current = -1;
    options.set("zoom", area ? `${area.from},${area.to},${area.ranks}` : "");
  };
  const { measure, pairs, ranks } = matrix;
  const choices = [new Option("Bytes", "bytes"), new Option("Messages", "messages")];
  const choice = Object.assign(el("select", "", ...choices), { value: measure });
  choice.ariaLabel = "What colours the matrix";
  choice.addEventListener("change", () => options.set("by", choice.value));
  const zoomed = matrix.area.ranks < ranks;
  const columns = chartColumns(frame);
  const { words } = columns;
  words.append(
    el("div", "", choice, " ", zoomed ? linkButton("Show all ranks", () => zoom()) : ""),
  );
  drawCells(frame, columns, matrix, mark, zoom);

  const unplaced = pairs.reduce((sum, pair) => sum + (isPlaced(pair) ? 0 : pair.messages), 0);
  if (unplaced > 0) {
    const count = formatValue(unplaced, UNITS.messages);
    words.append(
      note(
        `${count} messages have no cell: summed ranks sent them, or they went to receivers beyond those that a sender lists.`,
      ),
    );
  }
  const busiest = [...pairs].sort((a, b) => b[measure] - a[measure]).slice(0, MOST_ROWS);
  words.append(
    chartTable(
      `Most ${measure}`,
      ["From", "To", "Messages", "Bytes"],
      busiest.map((pair) => [
        processLabel(pair.from),
        pair.to < 0 ? "others" : `rank ${pair.to}`,
        formatValue(pair.messages, UNITS.messages),
        formatValue(pair.bytes, UNITS.bytes),
      ]),
    ),
  );
}

/**
 * @param {HTMLElement} frame
 * @param {ReturnType<typeof chartColumns>} columns
 * @param {Matrix} matrix
 * @param {(cell: number) => void} mark
 * @param {(area: Area) => void} zoom
 */
function drawCells(
  frame,
  { picture, words, width, height },
  { pairs, ranks, area, measure, current },
  mark,
  zoom,
) {
  const room = Math.min(width - LEFT - 2, height - TOP);
  const mostCells = Math.floor(room / SMALLEST_CELL);
  const sums = blockSums(pairs, area, mostCells);
  const { block, side } = sums;
  const size = Math.min(LARGEST_CELL, Math.floor(room / side));
  const values = sums[measure];
  const used = [...values.keys()].filter((cell) => sums.messages[cell] > 0);
  const high = used.reduce((most, cell) => Math.max(most, values[cell]), 0);
  const { canvas, pen, theme } = addCanvas(
    picture,
    width,
    TOP + side * size + 2,
    "Matrix of messages. Arrow keys move between senders and receivers.",
  );
  /** @param {number} cell */
  const place = (cell) => [Math.floor(cell / side), cell % side];
  /**
   * @param {number} cell
   * @returns {[number, number, number, number]}
   */
  const box = (cell) => {
    const [row, column] = place(cell);
    const inner = size >= 7 ? size - 1 : size;
    return [LEFT + column * size, TOP + row * size, inner, inner];
  };

  pen.fillStyle = theme.muted;
  drawAxes(pen, area, block, side, size);
  pen.fillStyle = theme.border;
  for (const cell of values.keys()) pen.fillRect(...box(cell));
  pen.textAlign = "center";
  for (const cell of used) {
    const [x, y, w, h] = box(cell);
    const shade = sequential(values[cell] / high);
    pen.fillStyle = shade;
    pen.fillRect(x, y, w, h);
    pen.fillStyle = textOn(shade);
    if (size >= 48) pen.fillText(formatValue(values[cell], UNITS[measure]), x + w / 2, y + h / 2);
  }
  const marked = current < values.length ? current : -1;
  pen.strokeStyle = theme.text;
  pen.lineWidth = 2;
  if (marked >= 0) pen.strokeRect(...box(marked));

  Object.assign(frame.dataset, { block, cellSize: size, high });
  const top = formatValue(high, UNITS[measure]) + (measure === "messages" ? " messages" : "");
  const blocks = `A cell adds up ${block} × ${block} ranks; double-click it or press Enter to look closer.`;
  words.append(
    colourLegend("0", top, sequential),
    note(`Grey is no message. Collectives are not included. ${block > 1 ? blocks : ""}`),
  );

  /** @param {number} first */
  const span = (first) =>
    block > 1 ? `ranks ${first}–${Math.min(ranks, first + block) - 1}` : `rank ${first}`;
  makeInteractive(frame, canvas, {
    at(x, y) {
      const [row, column] = [Math.floor((y - TOP) / size), Math.floor((x - LEFT) / size)];
      return Math.min(row, column) < 0 || Math.max(row, column) >= side ? -1 : row * side + column;
    },
    describe(cell) {
      const [row, column] = place(cell);
      const count = sums.messages[cell];
      return [
        `${span(area.from + row * block)} to ${span(area.to + column * block)}`,
        `${formatValue(count, UNITS.messages)} message${count === 1 ? "" : "s"}`,
        ...(count > 0 ? [formatValue(sums.bytes[cell], UNITS.bytes)] : []),
      ];
    },
    choose(cell, twice) {
      if (!twice || block === 1) return mark(cell);
      const shown = Math.max(block, Math.floor(mostCells / 2));
      const [down, across] = place(cell).map((index) => index * block - ((shown - block) >> 1));
      /** @param {number} first */
      const inside = (first) => Math.max(0, Math.min(first, ranks - shown));
      const closer = { from: inside(area.from + down), to: inside(area.to + across), ranks: shown };
      zoom(closer);
    },
    current: marked,
    step(cell, key) {
      if (cell < 0) return used[0] ?? 0;
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[key] ?? 0;
      return cell + by < values.length ? cell + by : undefined;
    },
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Area} area
 * @param {number} block
 * @param {number} side
 * @param {number} size
 */
function drawAxes(pen, area, block, side, size) {
  pen.fillText("to rank", LEFT, 6);
  pen.textAlign = "center";
  for (let column = 0; column < side; column += Math.ceil(40 / size)) {
    pen.fillText(String(area.to + column * block), LEFT + (column + 0.5) * size, TOP - 8);
  }
  pen.textAlign = "right";
  pen.fillText("from", LEFT - 14, TOP - 12);
  for (let row = 0; row < side; row += Math.ceil(16 / size)) {
    pen.fillText(String(area.from + row * block), LEFT - 5, TOP + (row + 0.5) * size);
  }
}
