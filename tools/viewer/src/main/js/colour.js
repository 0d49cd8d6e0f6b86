// Scales that stay in order for colour-blind readers: lightness carries the size, and blue against
// orange the sign. All colours are `#rrggbb`.

const SEQUENTIAL = ["#fdf3d0", "#f9c863", "#ee8432", "#c13b3b", "#6a1450"];
const DIVERGING = ["#17508f", "#74add6", "#f3f1ec", "#f3a552", "#a8400a"];

// On a dark page it is the light colours that stand out, so they mark the large values.
const SEQUENTIAL_ON_DARK = ["#3a3050", "#8a3468", "#d0503f", "#f39a35", "#fce88a"];
const DIVERGING_ON_DARK = ["#9ccdf7", "#3f7cb8", "#3a3e47", "#bd6a24", "#ffc078"];

function isDark() {
  return globalThis.document?.documentElement.dataset.theme === "dark";
}

/**
 * @param {string} colour
 * @param {number} index 0 for red, 1 for green, 2 for blue.
 */
function channel(colour, index) {
  return parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16);
}

/**
 * @param {string[]} stops
 * @param {number} fraction
 */
function blend(stops, fraction) {
  const position = Math.min(1, Math.max(0, fraction)) * (stops.length - 1);
  const from = stops[Math.floor(position)] ?? "";
  const to = stops[Math.ceil(position)] ?? "";
  const weight = position % 1;
  const mixed = [0, 1, 2].map((i) => channel(from, i) * (1 - weight) + channel(to, i) * weight);
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/** @param {number} fraction From 0 to 1. NaN counts as 0. */
export function sequential(fraction) {
  return blend(isDark() ? SEQUENTIAL_ON_DARK : SEQUENTIAL, fraction || 0);
}

/** @param {number} signedFraction From -1 (blue) to 1 (orange). NaN counts as 0. */
export function diverging(signedFraction) {
  return blend(isDark() ? DIVERGING_ON_DARK : DIVERGING, ((signedFraction || 0) + 1) / 2);
}

/**
 * Black or white, whichever is easier to read on this colour.
 *
 * @param {string} colour As `#rrggbb`.
 */
export function textOn(colour) {
  const linear = (/** @type {number} */ index) => (channel(colour, index) / 255) ** 2.2;
  return 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2) > 0.18
    ? "#000000"
    : "#ffffff";
}
