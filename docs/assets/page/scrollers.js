// Whatever scrolls sideways is marked on the side where there is more, and can be scrolled by keyboard.

/** @param {{target: EventTarget | null}} change */
function mark({ target }) {
  const box = /** @type {Element} */ (target);
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden > 0) box.setAttribute("tabindex", "0");
  box.toggleAttribute("data-more-left", box.scrollLeft > 2);
  box.toggleAttribute("data-more-right", box.scrollLeft < hidden - 2);
}

const observer = new ResizeObserver((entries) => entries.forEach(mark));

/** Call it again when what is inside has changed. @param {ParentNode} parent */
export function markScrollers(parent) {
  for (const box of parent.querySelectorAll("pre > code, div.maths, .table-scroll, .snippet-output table")) {
    observer.unobserve(box);
    observer.observe(box);
    box.addEventListener("scroll", mark);
  }
}
