/** A threshold dragged across the 20 people, with the confusion matrix and its ratios. */

import { Chart } from "./base/chart.js";
import { countsAt, drawPeople } from "./base/screening.js";
import { Widget } from "./base/widget.js";

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const chart = new Chart(form, "people");

  chart.onDrag(([threshold]) => widget.set({ threshold }));

  widget.start(() => {
    const threshold = widget.value("threshold");
    const { tp, fp, fn, tn } = countsAt(widget.data, threshold);

    chart.axes([0, 1], [-1, 1], { yTicks: [] });
    chart.horizontal(0, "guide");
    drawPeople(chart, widget.data, threshold, 0.11);
    if (threshold > 0.1) {
      chart.text([0, 1], "TN", "start", 6, 12);
      chart.text([0, -1], "FN", "start", 6, -12);
    }
    if (threshold < 0.9) {
      chart.text([1, 1], "FP", "end", -6, 12);
      chart.text([1, -1], "TP", "end", -6, -12);
    }
    chart.handle("move", [threshold, 0]);

    widget.show({ tp, fp, fn, tn });
    const ratios = {
      precision: [tp, tp + fp],
      recall: [tp, tp + fn],
      f1: [2 * tp, 2 * tp + fp + fn],
      accuracy: [tp + tn, tp + fp + fn + tn],
    };
    for (const [name, [part, whole]] of Object.entries(ratios)) {
      widget.show({ [name]: whole ? part / whole : 0, [`${name}-note`]: `${part} / ${whole}` });
    }
  });
}
