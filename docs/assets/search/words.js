// How words are compared. The index and the query both pass through here, so they cannot disagree.

/** A word, with the suffix that Turkish writes after an apostrophe: ROC'un. */
export const WORD = /([\p{L}\p{M}\p{N}]+)(?:['’]\p{L}+)?/gu;

/** Turkish plural, possessive and case endings, in that order, as they look after folding. Then the English ones. */
const ENDINGS =
  /^(?:(?:l[ae]r)?(?:s?[iu])?(?:n?[iu]n|[ny]?[aeiu]|n?[dt][ae](?:n|ki)?|y?l[ae])?|e?s|e?d|ink)$/;
const SHORTEST_STEM = 4;

/**
 * One spelling for every way to type a word: EŞİK, eşik and esik are the same, and eşiği starts with them.
 * @param {string} word
 */
export const fold = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replaceAll("ı", "i")
    .replaceAll("g", "k") // a final k turns into ğ before a vowel
    .replace(/^kayb(?=[aiu])/, "kayip") // kayıp, kaybı: the one term that drops a vowel
    .replace(/(?<=...)iz(?=e|at|ink)/, "is"); // regularize, regularise

/** @param {string} text */
export const words = (text) => Array.from(text.matchAll(WORD), (match) => fold(match[1]));

/**
 * The folded word, and whatever is left of it when endings are taken off.
 * @param {string} word
 */
export function stems(word) {
  const found = [word];
  for (let end = SHORTEST_STEM; end < word.length; end++) {
    if (ENDINGS.test(word.slice(end))) found.push(word.slice(0, end));
  }
  return found;
}

/**
 * How well each word of a vocabulary answers a typed one: the same, with other endings, or not yet typed in full.
 * Only when none does is the typed word taken for a slip.
 * @param {string} typed
 * @param {Map<string, string[]>} vocabulary each word with its stems
 */
export function likeness(typed, vocabulary) {
  const typedStems = stems(typed);
  /** @type {Map<string, number>} */
  const alike = new Map();
  for (const [word, wordStems] of vocabulary) {
    if (word === typed) alike.set(word, 1);
    else if (wordStems.some((stem) => typedStems.includes(stem))) alike.set(word, 0.9);
    else if (typed.length > 1 && word.startsWith(typed)) alike.set(word, 0.4);
  }
  if (alike.size || typed.length <= SHORTEST_STEM) return alike;
  const near = [...vocabulary].filter(([, wordStems]) => wordStems.some((stem) => oneSlipApart(stem, typed)));
  return new Map(near.map(([word]) => [word, 0.8]));
}

/**
 * Whether one letter was missed, added or mistyped, or two were swapped.
 * @param {string} first
 * @param {string} second
 */
function oneSlipApart(first, second) {
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const [a, b] = [first.slice(same), second.slice(same)];
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

const ASKING = new Set(
  words("ne nedir demek neden nasıl mı mu bir what why how when is are does do to a an the i mean"),
);

/**
 * The words of a query, without those that only make it a question: "eşik nedir", "what is a threshold".
 * @param {string} query
 */
export function subject(query) {
  const all = words(query);
  const meant = all.filter((word) => !ASKING.has(word));
  return meant.length ? meant : all;
}
