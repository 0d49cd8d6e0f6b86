// The mouse and the keys in the timeline.

/** @import { TimelineLanes } from "./timeline-lanes.js" */
import { showTip } from "./chart-input.js";
import { el } from "./dom.js";
import { AXIS, ROW } from "./timeline-paint.js";
import { inspect } from "./timeline-profile.js";

const LEAST_DRAG = 4;
const HOVER_MS = 80;

/** Counts the choices, so that the answer to an earlier one is dropped. */
let choices = 0;

/**
 * @param {TimelineLanes} lanes
 * @param {string} lane
 */
function toggle(lanes, lane) {
  if (!lanes.place.open.delete(lane)) lanes.place.open.add(lane);
  lanes.place.lane = lane;
  lanes.moved(false);
}

/**
 * The time that one pixel covers.
 *
 * @param {TimelineLanes} lanes
 * @param {number} x
 * @param {number} width
 */
function pixelSpan({ span }, x, width) {
  const [from, to] = [Math.floor(x), Math.floor(x) + 1].map((edge) =>
    Math.ceil(span.from + (Math.max(0, Math.min(width, edge)) / width) * (span.to - span.from)),
  );
  return { from, to: Math.max(to, from + 1) };
}

/**
 * Selects a lane, and in the trees the call path that takes most of a pixel there.
 *
 * @param {TimelineLanes} lanes
 * @param {import("./timeline-rows.js").Row | undefined} row
 * @param {import("./timeline-types.js").Span} pixel
 */
async function choose(lanes, row, pixel) {
  if (!row) return;
  const { page, fail } = lanes.parts;
  lanes.place.lane = row.lane;
  const [choice, before] = [++choices, page.state.middle.selected];
  const found = await inspect(lanes.parts, row, pixel).catch(fail);
  if (choice !== choices || page.state.middle.selected !== before) return;
  if (found && found.callPath >= 0) page.state.selectPath(found.callPath);
  page.changed();
}

/**
 * @param {TimelineLanes} lanes
 * @param {string} key
 * @param {number} width
 * @returns {boolean} Whether the key is one of the timeline's.
 */
function press(lanes, key, width) {
  const { place, span, scroller } = lanes;
  const page = Math.floor(scroller.clientHeight / ROW) - 1;
  const factor = { "+": 0.5, "=": 0.5, "-": 2, 0: Infinity }[key];
  const shift = { ArrowLeft: -0.2, ArrowRight: 0.2 }[key];
  const step = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  }[key];
  if (factor) lanes.zoom(factor);
  else if (shift) {
    const by = shift * (span.to - span.from);
    lanes.show({ from: span.from + by, to: span.to + by });
  } else if (step) {
    const names = lanes.rows.filter(({ kind }) => kind !== "stack").map(({ lane }) => lane);
    place.lane = names[Math.max(0, Math.min(names.length - 1, names.indexOf(place.lane) + step))];
    place.seeking = true;
    lanes.moved();
  } else if (key === "Enter") toggle(lanes, place.lane || "0");
  else if (key === " ") choose(lanes, lanes.selectedRow, pixelSpan(lanes, width / 2, width));
  else if (key === "i" || key === "Escape") {
    place.interval = key === "i" ? span : undefined;
    lanes.moved(false);
  } else return false;
  return true;
}

/**
 * @param {TimelineLanes} lanes
 * @param {HTMLElement} plot
 * @param {HTMLElement} names
 */
export function listen(lanes, plot, names) {
  const { place, scroller } = lanes;
  const tip = Object.assign(el("div", "chart-tip"), { hidden: true });
  scroller.after(tip);
  /** @param {MouseEvent} event */
  const locate = ({ clientX, clientY }) => {
    const { left, top, width } = plot.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const row =
      y < AXIS ? undefined : lanes.rows[Math.floor((y - AXIS + scroller.scrollTop) / ROW)];
    return { x, y, width, row, pixel: pixelSpan(lanes, x, width) };
  };
  /** @type {ReturnType<typeof locate> & {span: typeof lanes.span, top: number, selects: boolean, moved: boolean} | undefined} */
  let drag;
  let hover = 0;
  const hideTip = () => {
    clearTimeout(hover);
    hover = 0;
    tip.hidden = true;
  };

  /** @param {MouseEvent} event */
  function describeSoon(event) {
    const { row, pixel } = locate(event);
    if (!row) return;
    const timer = setTimeout(async () => {
      const found = await inspect(lanes.parts, row, pixel).catch(lanes.parts.fail);
      if (found && hover === timer) showTip(tip, found.lines, event);
    }, HOVER_MS);
    hover = timer;
  }

  plot.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    plot.setPointerCapture(event.pointerId);
    const at = locate(event);
    const selects = event.shiftKey || at.y < AXIS;
    drag = { ...at, span: lanes.span, top: scroller.scrollTop, selects, moved: false };
  });
  plot.addEventListener("pointermove", (event) => {
    hideTip();
    if (!drag) return describeSoon(event);
    const { x, y, width, pixel } = locate(event);
    drag.moved ||= Math.hypot(x - drag.x, y - drag.y) >= LEAST_DRAG;
    if (!drag.moved) return;
    if (drag.selects) {
      const [from, to] = [Math.min(drag.pixel.from, pixel.from), Math.max(drag.pixel.to, pixel.to)];
      place.interval = { from, to };
      lanes.selecting = true;
      lanes.draw();
      return;
    }
    const by = ((drag.x - x) / width) * (drag.span.to - drag.span.from);
    scroller.scrollTop = drag.top + drag.y - y;
    place.top = Math.round(scroller.scrollTop / ROW);
    lanes.show({ from: drag.span.from + by, to: drag.span.to + by });
  });
  plot.addEventListener("lostpointercapture", () => {
    lanes.selecting = false;
    if (drag?.moved) lanes.moved(!drag.selects);
    else if (drag) choose(lanes, drag.row, drag.pixel);
    drag = undefined;
  });
  plot.addEventListener("pointerleave", hideTip);
  plot.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      hideTip();
      const { x, width } = locate(event);
      const { from, to } = lanes.span;
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : ROW;
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        const by = ((event.deltaX * unit) / width) * (to - from);
        lanes.show({ from: from + by, to: to + by });
      } else {
        lanes.zoom(2 ** ((event.deltaY * unit) / 200), x / width);
      }
    },
    { passive: false },
  );
  // Not on a click: the names are replaced with each picture, which may come before the release.
  names.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target).closest("[aria-expanded]");
    if (event.button !== 0 || !(target instanceof HTMLElement)) return;
    event.preventDefault();
    scroller.focus();
    toggle(lanes, target.dataset.lane ?? "");
  });
  scroller.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    hideTip();
    if (press(lanes, event.key, plot.clientWidth)) event.preventDefault();
  });
}
