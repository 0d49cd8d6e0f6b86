// The handles between the panes.

const NARROWEST = 160;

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
