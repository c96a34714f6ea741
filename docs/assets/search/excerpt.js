// Text with the query's words marked. It is built from text nodes, never from HTML.

import { make } from "../page/dom.js";
import { fold, WORD } from "./words.js";

const BEFORE = 50;
const LENGTH = 170;

/** @typedef {import("./rank.js").Query} Query */

/** @param {string} text @param {Query} query */
const matches = (text, query) =>
  [...text.matchAll(WORD)].filter((match) => query.some((alike) => alike.has(fold(match[1]))));

/**
 * @param {string} text
 * @param {Query} query
 * @returns {(Node | string)[]}
 */
export function marked(text, query) {
  let done = 0;
  const pieces = matches(text, query).flatMap(({ 1: word, index }) => {
    const before = text.slice(done, index);
    done = index + word.length;
    return [before, make("mark", "", word)];
  });
  return [...pieces, text.slice(done)];
}

/**
 * A few lines, in whole words, from where most of the query stands together.
 * @param {import("./rank.js").Section} section
 * @param {Query} query
 */
export function excerpt(section, query) {
  const text = [section.text, section.heading, section.code].find((field) => matches(field, query).length);
  const source = text && text !== section.heading ? text : section.text;
  const found = matches(source, query);
  /** @param {number} from */
  const answered = (from) => {
    const near = found.filter(({ index }) => index >= from && index < from + BEFORE);
    return query.filter((alike) => near.some((match) => alike.has(fold(match[1])))).length;
  };
  const [best = 0] = found.map(({ index }) => index).sort((a, b) => answered(b) - answered(a));
  const start = best > BEFORE ? source.lastIndexOf(" ", best - BEFORE) + 1 : 0;
  const end = source.indexOf(" ", start + LENGTH);
  return marked(
    `${start ? "… " : ""}${end < 0 ? source.slice(start) : `${source.slice(start, end)} …`}`,
    query,
  );
}
