// Finds the pages that answer a query, best first, each with its best section.

import { likeness, stems, words } from "./words.js";

/**
 * @typedef {{id: string, heading: string, text: string, code: string, terms: string[]}} Section
 * @typedef {{url: string, title: string, sections: Section[]}} Page
 * @typedef {{words: Record<string, string>, terms: Record<string, string[]>, pages: Page[]}} Index
 * @typedef {Map<string, number>[]} Query for each typed word, the words that answer it and how well
 * @typedef {{page: Page, section: Section, score: number, query: Query}} Hit
 */

const POINTS = { title: 6, heading: 4, introduces: 7, links: 1.5, wholeHeading: 2, scattered: 0.5 };
/** What a page is worth beside a lesson. */
const OTHER_PAGES = 0.6;
/** A term's other names count for nearly as much as what was typed. */
const OTHER_NAMES = 0.9;

/** How often the query's words stand side by side. @param {Query} query @param {string[]} text */
function together(query, text) {
  let count = 0;
  for (let start = 0; start < text.length; start++) {
    if (query[0].has(text[start]))
      count += Math.min(...query.map((alike, offset) => alike.get(text[start + offset]) ?? 0));
  }
  return count;
}

/** How well each of the query's words is answered somewhere in the text. @param {Query} query @param {string[]} text */
const coverage = (query, text) =>
  query.map((alike) => text.reduce((best, word) => Math.max(best, alike.get(word) ?? 0), 0));

/** The share of the query that a title or heading holds; a part counts for little. @param {Query} query @param {string[]} name */
const named = (query, name) =>
  (coverage(query, name).reduce((sum, value) => sum + value) / query.length) ** 2;

/** @param {Page} page */
const isLesson = (page) => page.url.includes("lessons/");

/** @param {Page} page @param {(text: string) => string[]} split */
const prepare = (page, split) => ({
  page,
  title: split(page.title),
  sections: page.sections.map((section) => ({
    section,
    heading: split(section.heading),
    text: split(section.text),
    code: split(section.code),
  })),
});

/**
 * @param {ReturnType<typeof prepare>} prepared
 * @param {Query} query
 * @param {(section: Section) => number} termPoints
 * @returns {Hit[]} the sections that hold every word of the query, or introduce the term that it names
 */
function scorePage({ page, title, sections }, query, termPoints) {
  let mentions = 0;
  const hits = sections.flatMap(({ section, heading, text, code }, number) => {
    const term = termPoints(section);
    const present = Math.min(...coverage(query, [...(number ? [] : title), ...heading, ...text, ...code]));
    if (!present && !term) return [];
    const count = together(query, text) + together(query, code) / 4;
    const whole = heading.length === query.length ? together(query, heading) : 0;
    mentions += count;
    const score =
      POINTS.heading * named(query, heading) +
      POINTS.wholeHeading * whole +
      POINTS.scattered * present +
      Math.log1p(count) +
      term;
    return [{ page, section, score, query }];
  });
  const ofPage = POINTS.title * named(query, title) + Math.log1p(mentions);
  return hits.map((hit) => ({ ...hit, score: (hit.score + ofPage) * (isLesson(page) ? 1 : OTHER_PAGES) }));
}

/**
 * The section that first links each term.
 * @param {Page[]} pages in the order of the course
 */
function introductions(pages) {
  /** @type {Map<string, Section>} */
  const first = new Map();
  for (const section of pages.filter(isLesson).flatMap((page) => page.sections)) {
    for (const id of section.terms) if (!first.has(id)) first.set(id, section);
  }
  return first;
}

/**
 * @param {Index} index
 * @returns {(typed: string) => Hit[]}
 */
export function createSearch(index) {
  /** @type {Map<string, string[]>} */
  const vocabulary = new Map();
  /** @param {string} text */
  function split(text) {
    const found = words(text);
    for (const word of found) if (!vocabulary.has(word)) vocabulary.set(word, stems(word));
    return found;
  }
  const pages = index.pages.map((page) => prepare(page, split));
  const terms = Object.entries(index.terms).map(([id, names]) => ({ id, names: names.map(split) }));
  const introduced = introductions(index.pages);
  /** @param {string[]} typed */
  const asQuery = (typed) => typed.map((word) => likeness(word, vocabulary));

  return (typed) => {
    const query = asQuery(words(typed));
    if (!query.length) return [];
    /** @param {string[]} name */
    const isTyped = (name) => name.length === query.length && together(query, name) > 0.5;
    const meant = terms.filter((term) => term.names.some(isTyped));
    /** @param {Section} section */
    const termPoints = (section) =>
      meant.some(({ id }) => introduced.get(id) === section)
        ? POINTS.introduces
        : POINTS.links * Number(meant.some(({ id }) => section.terms.includes(id)));
    const ownNames = meant.filter(({ names }) => !isTyped(names[0])).map(({ names }) => asQuery(names[0]));
    return pages
      .flatMap((page) =>
        [query, ...ownNames]
          .flatMap((asked) => scorePage(page, asked, termPoints))
          .map((hit) => (hit.query === query ? hit : { ...hit, score: hit.score * OTHER_NAMES }))
          .sort(byScore)
          .slice(0, 1),
      )
      .sort(byScore);
  };
}

/** @param {Hit} first @param {Hit} second */
const byScore = (first, second) => second.score - first.score;
