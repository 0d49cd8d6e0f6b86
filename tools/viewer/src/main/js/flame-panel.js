/** @import { ChartOptions, Model, Panel, View } from "./types.js" */
/** @import { Bar } from "./flame-layout.js" */
/** @import { FlameStyle } from "./flame-style.js" */
import { makeInteractive } from "./chart-input.js";
import { addCanvas, chartFrame, HATCHED_KEY, note, swatchLegend } from "./chart-parts.js";
import { textOn } from "./colour.js";
import { el } from "./dom.js";
import { hatching, isEstimate } from "./estimates.js";
import { flameRows, lineage, pathName, subtreeSums } from "./flame-layout.js";
import { flameStyle } from "./flame-style.js";
import { isInferred } from "./marks.js";
import { fitLabel } from "./short-names.js";

const ROW = 22;

// These outlive the container, which each selection replaces.
let scrollTop = 0;
let lastSelected = -1;

/** @type {Panel} */
export const flamePanel = {
  id: "flame",
  title: "Flame graph",
  applies: (model) => model.callPaths.length > 0,
  async render(container, view, options) {
    show(container, view, await flameStyle(view), options);
  },
};

/**
 * @param {HTMLElement} container
 * @param {View} view
 * @param {FlameStyle} style
 * @param {ChartOptions} options
 */
function show(container, view, style, options) {
  const { model } = view;
  const { weights } = style;
  const selected = view.selectedPaths[0] ?? -1;
  const trail = lineage(model, selected);
  const moved = selected !== lastSelected;
  lastSelected = selected;
  // A zoom holds for as long as the selection lies in it, or above it.
  const wanted = Number(options.get("zoom") || -1);
  const holds =
    weights[wanted] > 0 && (trail.includes(wanted) || lineage(model, wanted).includes(selected));
  const zoom = holds ? wanted : -1;

  const frame = chartFrame(container, "flame", `${view.metric.displayName} · all locations`);
  if (!model.roots.some((id) => weights[id] > 0)) {
    frame.append(
      note(
        "This metric is 0 on every call path. Select another metric, or collapse the selected one to include its parts.",
      ),
    );
    return;
  }
  /** @param {number} id */
  const zoomTo = (id) => options.set("zoom", id < 0 ? "" : String(id));
  const spacer = el("div", "");
  const scroller = el("div", "flame-scroller", spacer);
  const tools = el(
    "span",
    "flame-tools",
    zoomButton("Zoom to selection", selected !== zoom && weights[selected] > 0, () =>
      zoomTo(selected),
    ),
    zoomButton("Show all", zoom >= 0, () => zoomTo(-1)),
  );
  frame.firstElementChild?.append(tools);
  frame.append(scroller, ...style.legend);
  frame.dataset.zoom = String(zoom);

  // The canvas covers only what is in sight, since a deep tree would exceed its largest size.
  const width = Math.max(100, scroller.clientWidth);
  const rows = flameRows(model, weights, zoom, width);
  if (rows.some((row) => row.some(({ id }) => isHatched(view, id)))) {
    style.legend[0].append(...swatchLegend([HATCHED_KEY]).children);
  }
  const height = Math.min(rows.length * ROW, Math.max(5 * ROW, scroller.clientHeight));
  spacer.style.height = `${rows.length * ROW}px`;
  const surface = addCanvas(
    spacer,
    width,
    height,
    "Flame graph. Arrow keys move the selection, and Enter zooms.",
  );
  makeInteractive(frame, surface.canvas, {
    at: (x, y) =>
      rows[Math.floor((y + scroller.scrollTop) / ROW)]?.find(
        (bar) => x >= bar.x && x < bar.x + bar.width,
      )?.id ?? -1,
    describe: (id) => [pathName(model, id) + remarks(model, id), style.value(id)],
    choose(id, twice) {
      if (twice) zoomTo(id === zoom ? -1 : id);
      else view.selectPath(id);
    },
    current: selected,
    step: (id, key) => neighbour(model, rows, id, key),
  });

  const selectedTop = (trail.length - 1) * ROW;
  if (moved) scrollTop = Math.min(selectedTop, Math.max(scrollTop, selectedTop + 2 * ROW - height));
  scroller.scrollTop = scrollTop;
  const paint = painter(surface, view, style, rows);
  paint(scroller.scrollTop);
  scroller.addEventListener("scroll", () => paint((scrollTop = scroller.scrollTop)));
}

/**
 * @param {ReturnType<typeof addCanvas>} surface
 * @param {View} view
 * @param {FlameStyle} style
 * @param {Bar[][]} rows
 */
function painter({ canvas, pen, theme }, view, style, rows) {
  const { model } = view;
  const stripes = hatching(pen);
  const selected = new Set(view.selectedPaths);
  const search = view.search.trim().toLowerCase();
  const matching = model.regions.map((region) => region.name.toLowerCase().includes(search));
  /** @param {number} id */
  const matches = (id) => matching[model.callPaths[id].region];
  if (search) {
    const found = subtreeSums(model, (id) => Number(matches(id)));
    canvas.dataset.matches = String(model.roots.reduce((sum, id) => sum + found[id], 0));
  }
  return (/** @type {number} */ top) => {
    const { clientWidth, clientHeight } = canvas;
    pen.clearRect(0, 0, clientWidth, clientHeight);
    pen.lineWidth = 2;
    for (const { id, depth, x, width } of rows
      .slice(Math.floor(top / ROW), Math.ceil((top + clientHeight) / ROW))
      .flat()) {
      const y = depth * ROW - top;
      const drawn = width > 2 ? width - 1 : width;
      const colour = style.colour(id);
      pen.globalAlpha = matches(id) ? 1 : 0.2;
      pen.fillStyle = colour;
      pen.fillRect(x, y, drawn, ROW - 1);
      if (isHatched(view, id)) {
        pen.fillStyle = stripes;
        pen.fillRect(x, y, drawn, ROW - 1);
      }
      pen.globalAlpha = 1;
      if (width > 24) {
        pen.fillStyle = matches(id) ? textOn(colour) : theme.muted;
        pen.fillText(
          fitLabel(model, pathName(model, id), (text) => pen.measureText(text).width <= width - 9),
          x + 4,
          y + ROW / 2,
        );
      }
      if (selected.has(id)) {
        pen.strokeStyle = theme.text;
        pen.strokeRect(x + 1, y + 1, Math.max(0, drawn - 2), ROW - 3);
      }
    }
  };
}

/**
 * @param {View} view
 * @param {number} id
 */
function isHatched({ model, metric }, id) {
  return isEstimate(model, metric, { inclusive: [id], exclusive: [] });
}

/**
 * @param {Model} model
 * @param {Bar[][]} rows
 * @param {number} id
 * @param {string} key
 */
function neighbour(model, rows, id, key) {
  if (id < 0) return rows[0][0].id;
  if (key === "ArrowUp") return model.callPaths[id].parent;
  const depth = lineage(model, id).length - 1;
  if (key === "ArrowDown")
    return rows[depth + 1]?.find((bar) => model.callPaths[bar.id].parent === id)?.id;
  const row = rows[depth] ?? [];
  return row[row.findIndex((bar) => bar.id === id) + (key === "ArrowRight" ? 1 : -1)]?.id;
}

/**
 * @param {Model} model
 * @param {number} id
 */
function remarks(model, id) {
  const { only, region } = model.callPaths[id];
  const inferred = isInferred(model, region) ? " (inferred)" : "";
  return inferred + (only ? ` (only in ${only.toUpperCase()})` : "");
}

/**
 * @param {string} text
 * @param {boolean} enabled
 * @param {() => void} action
 */
function zoomButton(text, enabled, action) {
  const button = el("button", "", text);
  button.toggleAttribute("disabled", !enabled);
  button.addEventListener("click", action);
  return button;
}
