// A name on one line, which gives way part by part when space is short.

import { el } from "./dom.js";
import { nameParts } from "./name-parts.js";

/** A part of so few letters gains too little from an ellipsis. */
const TOO_SHORT_TO_CUT = 5;
/** As in names.css, where a package or signature may also vanish. */
const LETTERS_WHEN_CUT = 3;

/** @param {import("./name-parts.js").NamePart} part */
const staysWhole = ({ text, rank }) =>
  rank === "kept" || text.length <= (rank === "detail" ? 2 : TOO_SHORT_TO_CUT);

/**
 * @param {string} name
 * @param {import("./name-parts.js").NamePart[]} [parts]
 */
export function nameElement(name, parts = nameParts(name)) {
  const spans = parts.map((part) =>
    el("span", `name-${staysWhole(part) ? "kept" : part.rank}`, part.text),
  );
  return Object.assign(el("span", "name", ...spans), { title: name });
}

/**
 * About how many letters' room a name needs when all that may give way has done so.
 *
 * @param {import("./name-parts.js").NamePart[]} parts
 */
export function leastLetters(parts) {
  return parts.reduce((sum, part, index) => {
    if (staysWhole(part)) return sum + part.text.length;
    const vanishes = part.rank === "detail" && (index === 0 || index === parts.length - 1);
    return sum + (vanishes ? 0 : LETTERS_WHEN_CUT);
  }, 0);
}
