// Divides a name by what it can least afford to lose.

/** How readily a part gives way: the package and signature first, and what is kept never. */
const RANKS = /** @type {const} */ (["detail", "owner", "core", "kept"]);

/** @typedef {{text: string, rank: (typeof RANKS)[number]}} NamePart */
/**
 * @typedef {NamePart & {id: string, trailing?: boolean}} Word Its id tells a word's repeats apart.
 *   It is trailing if it comes after the signature, as a parameter does.
 */

/** A package, a class, a method, a signature, and whatever follows. */
const JAVA_NAME = /^((?:[a-z_][\w$]*\.)*)([A-Z][^\s(]*\.)([^\s(.]+)(\([^)]*\))?(.*)$/s;
const WORD = /\p{N}+|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[^]/gu;
const MOST_NUMBERS = 4;

/** @param {string} name @returns {Word[]} */
function wordsOf(name) {
  const [, qualifier = "", owner = "", method = name, signature = "", rest = ""] =
    JAVA_NAME.exec(name) ?? [];
  /** @type {Omit<Word, "id">[]} */
  const parts = [
    { text: qualifier, rank: "detail" },
    { text: owner, rank: "owner" },
    { text: method, rank: "core" },
    { text: signature, rank: "detail" },
    { text: rest, rank: "core", trailing: true },
  ];
  /** @type {Map<string, number>} */
  const seen = new Map();
  return parts.flatMap((part) =>
    (part.text.match(WORD) ?? []).map((text) => {
      seen.set(text, (seen.get(text) ?? 0) + 1);
      return { ...part, text, id: `${text} ${seen.get(text)}` };
    }),
  );
}

/** @param {Word} word */
const isReadable = ({ text }) => /^[\p{L}\p{N}]/u.test(text);

/**
 * Keeps the name's numbers, or else its last word, and then as few further words as tell it from
 * each of the other names.
 *
 * @param {string} name
 * @param {string[]} [others] May include the name itself.
 * @returns {NamePart[]} Their texts add up to the name.
 */
export function nameParts(name, others = []) {
  const words = wordsOf(name);
  const readable = words.filter(isReadable);
  const core = readable.filter(({ rank }) => rank === "core");
  const numbers = core.filter(({ text }) => /^\p{N}/u.test(text));
  numbers.splice(1, Math.max(0, numbers.length - MOST_NUMBERS));
  const last = core.filter(({ trailing }) => !trailing).slice(-1);
  const kept = new Set(numbers.some(({ trailing }) => !trailing) ? numbers : [...last, ...numbers]);
  const first = [...kept];
  let rivals = others
    .filter((other) => other !== name && first.every(({ text }) => other.includes(text)))
    .map((other) => new Set(wordsOf(other).map(({ id }) => id)))
    .filter((rival) => first.every(({ id }) => rival.has(id)));
  // Among words that tell as much, one of the method is better than one of the package.
  const worth = (/** @type {Word} */ word) => (word.trailing ? -1 : RANKS.indexOf(word.rank));
  const candidates = readable.toSorted((a, b) => worth(b) - worth(a));
  while (rivals.length > 0) {
    const left = candidates.map(({ id }) => rivals.filter((rival) => rival.has(id)));
    const best = left.reduce((at, each, index) => (each.length < left[at].length ? index : at), 0);
    if (!(left[best]?.length < rivals.length)) break;
    kept.add(candidates[best]);
    rivals = left[best];
  }

  /** @type {NamePart[]} */
  const parts = [];
  for (const word of words) {
    const rank = kept.has(word) ? "kept" : word.rank;
    const open = parts.at(-1);
    if (open?.rank === rank) open.text += word.text;
    else parts.push({ text: word.text, rank });
  }
  return parts;
}
