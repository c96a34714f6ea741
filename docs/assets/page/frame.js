// What surrounds the lesson: the two switches, the menu, the table of contents, and printing.

function enableThemeSwitch() {
  const button = document.querySelector(".theme-switch");
  const { dataset } = document.body;
  const show = () => button?.setAttribute("aria-pressed", String(dataset.mdColorScheme === "slate"));
  show();
  button?.addEventListener("click", () => {
    dataset.mdColorScheme = dataset.mdColorScheme === "slate" ? "default" : "slate";
    show();
    try {
      localStorage.setItem("esik.theme", dataset.mdColorScheme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
}

function enableMenu() {
  const drawer = /** @type {HTMLInputElement} */ (document.getElementById("__drawer"));
  drawer.setAttribute("aria-label", document.querySelector(".drawer-open")?.textContent.trim() ?? "");
  const close = () => {
    drawer.checked = false;
  };
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("hashchange", close);
}

/** Marks the section being read in the table of contents, and points the language switch at it. */
function followReading() {
  const other = /** @type {HTMLAnchorElement} */ (document.querySelector(".language-switch"));
  const headings = [...document.querySelectorAll("article :is(h2, h3)[id]")];
  const links = document.querySelectorAll(".md-sidebar--secondary a");
  const mark = () => {
    const id = headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3)?.id;
    other.hash = id ?? "";
    for (const link of links) {
      link.classList.toggle("md-nav__link--active", link.getAttribute("href") === `#${id}`);
    }
  };
  addEventListener("scroll", mark, { passive: true });
}

/** Whatever scrolls sideways can be reached, and so scrolled, by keyboard. */
function makeScrollersFocusable() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    }
  });
  const watch = () => {
    observer.disconnect();
    for (const box of document.querySelectorAll("pre > code, .maths, .table-scroll")) observer.observe(box);
  };
  watch();
  document.fonts.addEventListener("loadingdone", watch);
}

export function enableFrame() {
  enableThemeSwitch();
  enableMenu();
  followReading();
  makeScrollersFocusable();
  addEventListener("beforeprint", () => {
    for (const image of document.querySelectorAll("img")) image.loading = "eager";
  });
}
