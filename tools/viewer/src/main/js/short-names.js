// Names are shortened only while they stay unique.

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

/**
 * Whether only its package tells a method from another.
 *
 * @param {Named} model
 * @param {string} name
 */
export function needsPackage(model, name) {
  const { method, rest } = formsOf(name);
  return !isUnique(model, method) && (!rest || !isUnique(model, method + rest));
}

/**
 * The longest unique form that fits, or else the start of the shortest, with an ellipsis.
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
  const letters = [...(forms.at(-1) ?? name)].slice(0, 200);
  for (let length = letters.length - 1; length >= 2; length--) {
    const cut = `${letters.slice(0, length).join("")}…`;
    if (fits(cut)) return cut;
  }
  return "";
}
