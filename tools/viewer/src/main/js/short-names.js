// Names are shortened only while they stay unique.

import { nameParts } from "./name-parts.js";

/** @typedef {{regions: {name: string}[]}} Named */

/** @type {WeakMap<Named, Map<string, number>>} */
const formCounts = new WeakMap();

/**
 * A name, and what is left of it without its arguments, package and class in turn.
 *
 * @param {string} name
 */
function formsOf(name) {
  const bare = name.replace(/(?<=\S)\(.*\)$/, "");
  const parts = /^[\p{L}\p{N}_$.<>]+$/u.test(bare) ? bare.split(".") : [bare];
  const [method, last] = [parts.slice(-2).join("."), parts[parts.length - 1]];
  return { bare, method, last, rest: name.slice(bare.length) };
}

/**
 * Whether at most one region has this short form.
 *
 * @param {Named} model
 * @param {string} form
 */
function isUnique(model, form) {
  let counts = formCounts.get(model);
  if (!counts) {
    counts = new Map();
    for (const name of new Set(model.regions.map((region) => region.name))) {
      const { bare, method, last, rest } = formsOf(name);
      for (const each of new Set([bare, method, last, method + rest, last + rest])) {
        counts.set(each, (counts.get(each) ?? 0) + 1);
      }
    }
    formCounts.set(model, counts);
  }
  return (counts.get(form) ?? 0) < 2;
}

/** @type {WeakMap<Named, Map<string, string>>} */
const tellingForms = new WeakMap();

/**
 * Only the words that tell a name from the other regions', with an ellipsis for each gap.
 *
 * @param {Named} model
 * @param {string} name
 */
function tellingForm(model, name) {
  const known = tellingForms.get(model) ?? new Map();
  tellingForms.set(model, known);
  if (!known.has(name)) {
    const others = model.regions.map((region) => region.name);
    const parts = nameParts(name, others).map(({ text, rank }) =>
      rank === "kept" || text.length === 1 ? text : "…",
    );
    known.set(name, parts.join("").replace(/\.?…[.…]*/g, "…"));
  }
  return known.get(name);
}

/**
 * The longest unique form that fits, or else as much of the shortest as still tells it apart.
 *
 * @param {Named} model
 * @param {string} name
 * @param {(text: string) => boolean} fits
 */
export function fitLabel(model, name, fits) {
  const { bare, method, last, rest } = formsOf(name);
  const forms = [bare, method, last].flatMap(
    (form) => [form, form + rest].find((each) => isUnique(model, each)) ?? [],
  );
  const whole = [name, ...forms].find(fits);
  if (whole !== undefined) return whole;
  const shortest = forms.at(-1) ?? name;
  const start = longestStart(shortest, "…", fits);
  const shared = (/** @type {{name: string}} */ other) =>
    other.name !== name && other.name.includes(start.slice(0, -1));
  if (!start || !model.regions.some(shared)) return start;
  const telling = tellingForm(model, name);
  if (!fits(telling)) return start;
  const extended = telling.startsWith("…") && longestStart(shortest, telling, fits);
  return extended || telling;
}

/**
 * As much of a text's start as fits before an ending, or nothing.
 *
 * @param {string} text
 * @param {string} ending
 * @param {(text: string) => boolean} fits
 */
function longestStart(text, ending, fits) {
  const letters = [...text].slice(0, 200);
  for (let length = letters.length - 1; length >= 2; length--) {
    const cut = letters.slice(0, length).join("") + ending;
    if (fits(cut)) return cut;
  }
  return "";
}

/** @param {string} name For a sentence, beside which a tree or a path shows the whole of it. */
export function withoutPackage(name) {
  return name.replace(/^(?:[a-z_][\w$]*\.)+(?=[A-Z])/, "");
}
