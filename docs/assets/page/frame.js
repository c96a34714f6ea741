// What surrounds the lesson: the two switches, the menu, the table of contents, and printing.

import { part } from "./dom.js";
import { markScrollers } from "./scrollers.js";

/** The header's own script sets the theme as a page is shown. This lets the reader change it. */
function enableThemeSwitch() {
  const button = part(document, ".theme-switch");
  const { dataset } = document.body;
  const show = () => button.setAttribute("aria-pressed", String(dataset.mdColorScheme === "slate"));
  show();
  new MutationObserver(show).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  button.addEventListener("click", () => {
    dataset.mdColorScheme = dataset.mdColorScheme === "slate" ? "default" : "slate";
    try {
      localStorage.setItem("esik.theme", dataset.mdColorScheme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
}

/**
 * Brings a link of either sidebar to its middle if it is out of sight, and leaves the page where it is.
 * @param {Element | null} link
 */
function reveal(link) {
  const list = link?.closest(".md-sidebar__scrollwrap");
  if (!link || !list) return;
  const [inner, outer] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.top + 0.8 * outer.height)
    list.scrollTop += inner.top - outer.top - outer.height / 3;
}

function enableMenu() {
  const drawer = /** @type {HTMLInputElement} */ (document.getElementById("__drawer"));
  drawer.setAttribute("aria-label", part(document, ".drawer-open").textContent.trim());
  const close = () => {
    drawer.checked = false;
  };
  const showCurrent = () => reveal(document.querySelector(".menu [aria-current]"));
  showCurrent();
  drawer.addEventListener("change", showCurrent);
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !drawer.checked) return;
    close();
    drawer.focus({ preventScroll: true });
  });
  addEventListener("pagehide", close); // Back brings a page up just as it was left
  for (const link of document.querySelectorAll(".menu a")) link.addEventListener("click", close);
  for (const covered of document.querySelectorAll(".md-content, .md-sidebar--secondary, .md-footer"))
    covered.addEventListener("focusin", close);
}

/**
 * The heading of the section being read: the one in the address while it is in sight, since the last
 * ones of a page cannot reach the top; else the first in the top third of the window, or the last above it.
 * @param {HTMLElement[]} headings
 */
function beingRead(headings) {
  const shown = headings.filter((heading) => heading.offsetParent);
  const top = (/** @type {Element} */ heading) => heading.getBoundingClientRect().top;
  const atEnd = scrollY + innerHeight > document.documentElement.scrollHeight - 2;
  const inSight = shown.filter((one) => top(one) > 0 && top(one) < innerHeight / (atEnd ? 1 : 3));
  return (
    inSight.find((one) => one.matches(":target")) ?? inSight[0] ?? shown.findLast((one) => top(one) <= 0)
  );
}

/** Marks the section being read in the table of contents, and points the language switch at it. */
function followReading() {
  const other = /** @type {HTMLAnchorElement} */ (part(document, ".language-switch"));
  const headings = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("article :is(h2, h3)[id]")]);
  const links = document.querySelectorAll(".md-sidebar--secondary a");
  const mark = () => {
    const id = beingRead(headings)?.id;
    other.hash = id ?? "";
    for (const link of links) {
      const active = link.getAttribute("href") === `#${id}`;
      if (active && !link.classList.contains("md-nav__link--active")) reveal(link);
      link.classList.toggle("md-nav__link--active", active);
    }
  };
  mark();
  for (const event of ["scroll", "hashchange", "pageshow"]) addEventListener(event, mark);
}

/** @type {HTMLImageElement[]} held, so that the browser keeps them */
const forPrint = [];

/** Printing waits for no download, so the figures that paper needs are fetched once all else is here. */
function fetchFiguresForPrint() {
  for (const image of document.images) {
    if (image.closest(".only-dark")) continue;
    image.loading = "eager";
    forPrint.push(Object.assign(new Image(), { src: image.src })); // a phone shows a narrower drawing
  }
}

export function enableFrame() {
  enableThemeSwitch();
  enableMenu();
  followReading();
  markScrollers(document);
  document.fonts.addEventListener("loadingdone", () => markScrollers(document));
  addEventListener("load", fetchFiguresForPrint);
}
