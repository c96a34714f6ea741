// Finds the pages that answer a query, best first, each with its best section.

import { likeness, stems, subject, words } from "./words.js";

/**
 * @typedef {{id: string, heading: string, text: string, code: string, terms: string[]}} Section
 * @typedef {{url: string, title: string, sections: Section[]}} Page
 * @typedef {{words: Record<string, string>, terms: Record<string, string[]>, pages: Page[]}} Index
 * @typedef {Map<string, number>[]} Query for each typed word, the words that answer it and how well
 * @typedef {{page: Page, section: Section, score: number, query: Query}} Hit
 */

const POINTS = {
  title: 6,
  heading: 4,
  wholeHeading: 2,
  functionName: 10,
  introduces: 7,
  links: 1.5,
  present: 0.5,
};
/** A term's other names count for nearly as much as what was typed. */
const OTHER_NAMES = 0.9;
const PART = 0.25;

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
/** Lesson 00 previews ideas that later lessons teach. @param {Page} page */
const isPreview = (page) => page.url.includes("lessons/00");
/** @param {Page} page */
const worth = (page) => (isLesson(page) ? (isPreview(page) ? 0.75 : 1) : 0.6);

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
      (section.heading.includes("_") ? POINTS.functionName : POINTS.wholeHeading) * whole +
      POINTS.present * present +
      Math.log1p(count) +
      term;
    return [{ page, section, score, query }];
  });
  const ofPage = POINTS.title * named(query, title) + Math.log1p(mentions);
  return hits.map((hit) => ({ ...hit, score: (hit.score + ofPage) * worth(page) }));
}

/**
 * The sections that introduce a term: the first to link it in the preview, and the first in the lessons after.
 * @param {string} id
 * @param {Page[]} lessons in the order of the course
 */
const introductions = (id, lessons) =>
  [lessons.filter(isPreview), lessons.filter((page) => !isPreview(page))].map((pages) =>
    pages.flatMap((page) => page.sections).find((section) => section.terms.includes(id)),
  );

/**
 * How surely the query names a term: 1 for one of its names in full, less for a part of one.
 * @param {Query} query
 * @param {string[][]} names
 */
const naming = (query, names) =>
  Math.max(
    ...names.map((name) => Math.min(1, together(query, name)) * (name.length === query.length ? 1 : PART)),
  );

/**
 * @param {Index} index
 * @returns {(typed: string) => Hit[]}
 */
export function createSearch(index) {
  /** @type {Map<string, string[]>} */
  const vocabulary = new Map();
  /** @param {string[]} found */
  function learn(found) {
    for (const word of found) if (!vocabulary.has(word)) vocabulary.set(word, stems(word));
    return found;
  }
  const pages = index.pages.map((page) => prepare(page, (text) => learn(words(text))));
  const lessons = index.pages.filter(isLesson);
  const terms = Object.entries(index.terms).map(([id, names]) => ({
    id,
    names: names.map((name) => learn(subject(name))),
    introducedBy: introductions(id, lessons),
  }));
  /** @param {string[]} typed */
  const asQuery = (typed) => typed.map((word) => likeness(word, vocabulary));

  return (typed) => {
    const query = asQuery(subject(typed));
    if (!query.length) return [];
    const meant = terms
      .map((term) => ({ ...term, sure: naming(query, term.names) }))
      .filter(({ sure }) => sure);
    /** @param {Section} section */
    function termPoints(section) {
      const linked = meant.filter(({ id }) => section.terms.includes(id));
      const points = linked.map(
        (term) => term.sure * (term.introducedBy.includes(section) ? POINTS.introduces : POINTS.links),
      );
      return Math.max(0, ...points);
    }
    // A synonym also searches for the name that the lessons use.
    const ownNames = meant
      .filter(({ sure, names }) => sure > 0.5 && sure > naming(query, names.slice(0, 1)))
      .map(({ names }) => asQuery(names[0]));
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
