// The reader's answers, code and progress: one record in localStorage, shared by both languages.
//
//   {"version": 1, "pages": {"01-score-to-probability": {"write-sigmoid": {"code": "…", "solved": true}}}}

/**
 * @typedef {{code?: string, discarded?: string, choice?: number, solved?: boolean}} Work
 * @typedef {{version: number, pages: Record<string, Record<string, Work>>}} Saved
 */

const KEY = "esik.work.v1";
const VERSION = 1;
const FIELDS = { code: "string", discarded: "string", choice: "number", solved: "boolean" };

/** The last part of the address, which is the same in both languages. */
export const thisPage = location.pathname.replace(/\/(index\.html)?$/, "").replace(/.*\//, "");

/** Changes that storage has not taken. They last until the reader leaves. @type {Record<string, Work>} */
let unsaved = {};
/** @type {(() => void)[]} */
const watchers = [];

/** @param {any} value @param {(item: any) => boolean} test */
const allValues = (value, test) => value?.constructor === Object && Object.values(value).every(test);

/** @param {any} work */
const isWork = (work) =>
  work?.constructor === Object &&
  Object.entries(FIELDS).every(([field, type]) => !(field in work) || typeof work[field] === type);

/**
 * Nothing when storage is blocked, or its record is damaged or of another version: that must not be overwritten.
 * @returns {Saved | undefined}
 */
function read() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? `{"version": ${VERSION}, "pages": {}}`);
    return saved.version === VERSION && allValues(saved.pages, (page) => allValues(page, isWork))
      ? saved
      : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Record<string, Work>} works @param {Record<string, Work>} changes */
function merged(works, changes) {
  const changed = Object.entries(changes).map(([name, change]) => [name, { ...works[name], ...change }]);
  return { ...works, ...Object.fromEntries(changed) };
}

/**
 * The work on a page, by the name of the exercise or snippet.
 * @returns {Record<string, Work>}
 */
export const load = (page = thisPage) => merged(read()?.pages[page] ?? {}, page === thisPage ? unsaved : {});

/**
 * Writes into the record as it stands now, so that what another tab saved stays.
 * @param {string} name
 * @param {Work} change
 * @returns {boolean} whether the change will outlive the page
 */
export function save(name, change) {
  unsaved = merged(unsaved, { [name]: change });
  const saved = read();
  if (saved) {
    saved.pages[thisPage] = merged(saved.pages[thisPage] ?? {}, unsaved);
    try {
      localStorage.setItem(KEY, JSON.stringify(saved));
      unsaved = {};
    } catch {
      // Storage is full. The next change tries again.
    }
  }
  notify();
  return !(name in unsaved);
}

/**
 * Calls `show` now, and whenever the work changes, here or in another tab.
 * @param {() => void} show
 */
export function watch(show) {
  watchers.push(show);
  show();
}

function notify() {
  for (const show of watchers) show();
}

addEventListener("storage", notify);
addEventListener("pageshow", notify);
