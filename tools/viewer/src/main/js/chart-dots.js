/** @typedef {{id: number, x: number, y: number, summed?: boolean}} Dot A sum of ranks gets a ring. */

const CROWD = 1000;
const REACH = 10;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{accent: string, text: string}} theme
 * @param {Dot[]} dots
 * @param {number[]} selected
 * @param {boolean} estimate Makes the dots hollow.
 */
export function drawDots(pen, theme, dots, selected, estimate) {
  const chosen = new Set(selected.length < dots.length ? selected : []);
  pen.fillStyle = pen.strokeStyle = theme.accent;
  pen.lineWidth = 1;
  pen.globalAlpha = estimate ? 0.9 : 0.65;
  for (const { x, y } of dots) {
    if (dots.length > CROWD) {
      pen[estimate ? "strokeRect" : "fillRect"](x - 1.5, y - 1.5, 3, 3);
    } else {
      pen.beginPath();
      pen.arc(x, y, 3.5, 0, 2 * Math.PI);
      pen[estimate ? "stroke" : "fill"]();
    }
  }
  pen.globalAlpha = 1;
  pen.lineWidth = 1.5;
  pen.strokeStyle = theme.text;
  for (const { id, x, y, summed } of dots) {
    if (summed) {
      pen.beginPath();
      pen.arc(x, y, 7, 0, 2 * Math.PI);
      pen.stroke();
    }
    if (chosen.has(id)) pen.strokeRect(x - 5, y - 5, 10, 10);
  }
}

/**
 * What `drawDots` draws, for a legend.
 *
 * @param {Dot[]} dots
 * @param {boolean} estimate
 */
export function dotKeys(dots, estimate) {
  return [
    estimate ? ["○", "a location's estimate"] : ["●", "a location"],
    ...(dots.some(({ summed }) => summed) ? [["◎", "average of summed ranks"]] : []),
    ["□", "selected"],
  ];
}

/**
 * The id of the closest dot within reach, or -1.
 *
 * @param {Dot[]} dots
 * @param {number} x
 * @param {number} y
 */
export function nearestDot(dots, x, y) {
  let nearest = -1;
  let least = REACH ** 2;
  for (const dot of dots) {
    const distance = (dot.x - x) ** 2 + (dot.y - y) ** 2;
    if (distance < least) [nearest, least] = [dot.id, distance];
  }
  return nearest;
}
