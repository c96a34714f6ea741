// The search dialog: a field, and under it a list of links. The arrow keys move between them.

import { make } from "../page/dom.js";
import { excerpt, marked } from "./excerpt.js";
import { createSearch } from "./rank.js";

const site = new URL("../../", import.meta.url);

/** @param {import("./rank.js").Hit} hit */
function result({ page, section, query }) {
  const title = make("span", "search-title", ...marked(page.title, query));
  if (section.heading) title.append(make("span", "search-section", " › ", ...marked(section.heading, query)));
  const link = make("a", "", title, make("span", "search-excerpt", ...excerpt(section, query)));
  link.href = new URL(page.url + (section.id && `#${section.id}`), site).href;
  return make("li", "", link);
}

/** @param {HTMLDialogElement} dialog @param {HTMLInputElement} field */
function addKeys(dialog, field) {
  dialog.addEventListener("keydown", (event) => {
    const stops = [field, ...dialog.querySelectorAll("a")];
    const here = stops.indexOf(/** @type {HTMLInputElement} */ (document.activeElement));
    if (event.isComposing) return;
    if (event.key === "ArrowDown") stops[(here + 1) % stops.length].focus();
    else if (event.key === "ArrowUp") stops.at(here - 1)?.focus();
    else if (event.key === "Enter" && here === 0) stops[1]?.click();
    else if (event.key === "Escape")
      dialog.close(); // a search field would only be emptied
    else {
      if (here > 0 && /^(\S|Backspace)$/.test(event.key)) field.focus();
      return;
    }
    event.preventDefault();
  });
}

/** @param {import("./rank.js").Index} index */
function build(index) {
  const { words } = index;
  const search = createSearch(index);
  const field = make("input", "");
  const close = make("button", "esik-button", words.close);
  const status = make("p", "search-status");
  const list = make("ol", "search-results");
  const dialog = make("dialog", "search-dialog", make("search", "", field, close), status, list);
  Object.assign(field, { type: "search", autocapitalize: "off", spellcheck: false, enterKeyHint: "go" });
  dialog.ariaLabel = field.ariaLabel = field.placeholder = words.search;
  status.role = "status";

  function update() {
    const hits = search(field.value);
    const found = hits.length ? words.found.replace("{count}", String(hits.length)) : words.nothing;
    status.textContent = field.value.trim() ? found : words.prompt;
    list.replaceChildren(...hits.map(result));
    list.scrollTop = 0;
  }

  field.addEventListener("input", update);
  dialog.addEventListener("click", ({ target }) => {
    // The dialog itself is the target only of a click on its backdrop.
    if (target === dialog || /** @type {Element} */ (target).closest("a, button")) dialog.close();
  });
  addKeys(dialog, field);
  document.body.append(dialog);
  return { dialog, field, update };
}

async function load() {
  const style = make("link", "");
  Object.assign(style, { rel: "stylesheet", href: new URL("assets/styles/search.css", site).href });
  const styled = new Promise((resolve, reject) => Object.assign(style, { onload: resolve, onerror: reject }));
  document.head.append(style);
  const address = new URL(`assets/search/${document.documentElement.lang}.json`, site);
  const [index] = await Promise.all([fetch(address).then((response) => response.json()), styled]);
  return build(index);
}

/** @type {ReturnType<typeof build> | undefined} */
let parts;

/** @param {() => string} typedMeanwhile what the reader typed while the dialog was loading */
export async function show(typedMeanwhile) {
  parts ??= await load();
  const { dialog, field, update } = parts;
  dialog.showModal();
  if (typedMeanwhile()) field.value = typedMeanwhile();
  else field.select();
  update();
}
