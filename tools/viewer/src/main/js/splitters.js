// The handles between the panes.

/** In pixels, as in page.css. */
const NARROWEST = 230;
const KEY_STEP = 40;

/** @param {() => void} resized */
export function enableSplitters(resized) {
  for (const handle of document.querySelectorAll("main > hr")) {
    const panes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".pane")]);
    const left = panes.findIndex((pane) => pane === handle.previousElementSibling);
    /** @param {number} pixels */
    const move = (pixels) => {
      const widths = panes.map((pane) => pane.offsetWidth);
      const by = Math.max(NARROWEST - widths[left], Math.min(pixels, widths[left + 1] - NARROWEST));
      widths[left] += by;
      widths[left + 1] -= by;
      panes.forEach((pane, index) => (pane.style.flexGrow = String(widths[index])));
    };
    if (!(handle instanceof HTMLElement)) continue;
    const tellPlace = () => {
      const [own, next] = [panes[left].offsetWidth, panes[left + 1].offsetWidth];
      handle.ariaValueNow = String(Math.round((100 * own) / (own + next || 1)));
    };
    new ResizeObserver(tellPlace).observe(panes[left]);
    handle.tabIndex = 0;
    handle.ariaOrientation = "vertical";
    handle.ariaLabel = `Width of ${panes[left].ariaLabel}`;
    handle.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
      if (!by || event.altKey) return;
      event.preventDefault();
      move(by);
      resized();
    });
    handle.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", (event) => {
      if (handle.hasPointerCapture(event.pointerId)) move(event.offsetX - handle.offsetWidth / 2);
    });
    handle.addEventListener("lostpointercapture", resized);
  }
}
