// Counts a lesson's solved exercises, as "2/4". Without data-lesson, the lesson is this page.

import { load, watch } from "../run/saved.js";

/** @param {HTMLElement} counter */
export default function progress(counter) {
  const total = Number(counter.dataset.total);
  const bar = counter.parentElement?.querySelector("progress");
  watch(() => {
    const works = Object.values(load(counter.dataset.lesson));
    const solved = Math.min(total, works.filter((work) => work.solved).length);
    counter.textContent = `${solved}/${total}`;
    counter.dataset.solved = solved === total ? "all" : solved ? "some" : "none";
    if (bar) bar.value = solved;
  });
}
