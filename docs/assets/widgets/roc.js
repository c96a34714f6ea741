/** Two bell curves of scores, linked to their ROC and precision-recall curves. */

import { Chart } from "./base/chart.js";
import { ticks } from "./base/numbers.js";
import { Widget } from "./base/widget.js";

/** @typedef {{threshold: number, fpr: number, recall: number, precision: number}} Rates */

/** @type {Record<string, (rates: Rates) => number[]>} */
const CURVES = {
  roc: ({ fpr, recall }) => [fpr, recall],
  pr: ({ recall, precision }) => [recall, precision],
};

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const bells = new Chart(form, "bells");
  const curves = Object.entries(CURVES).map(([name, place]) => ({ chart: new Chart(form, name), place }));
  /** @type {{tail: number[], step: number}} */
  const { tail, step } = widget.data;
  const middle = (tail.length - 1) / 2;
  const above = (/** @type {number} */ z) => tail[Math.round(z / step) + middle];

  /** @param {number} threshold @returns {Rates} */
  const ratesAt = (threshold) => {
    const [shift, prevalence] = [widget.value("separation") / 2, widget.value("prevalence")];
    const [fpr, recall] = [above(threshold + shift), above(threshold - shift)];
    const precision = (prevalence * recall) / (prevalence * recall + (1 - prevalence) * fpr);
    return { threshold, fpr, recall, precision };
  };
  /** @type {Rates[]} from the highest threshold down */
  let sweep = [];

  bells.onDrag(([threshold]) => widget.set({ threshold }));
  for (const { chart, place } of curves) {
    chart.onDrag(([x, y]) => {
      const distances = sweep.map(place).map(([u, v]) => Math.hypot(u - x, v - y));
      widget.set({ threshold: sweep[distances.indexOf(Math.min(...distances))].threshold });
    });
  }

  widget.start(() => {
    const [separation, prevalence] = [widget.value("separation"), widget.value("prevalence")];
    const now = ratesAt(widget.value("threshold"));
    const reach = Math.round(6 / step);
    sweep = Array.from({ length: 2 * reach + 1 }, (_, i) => ratesAt((reach - i) * step));
    drawBells(bells, separation, prevalence, now.threshold);

    const [auc, ap] = curves.map(({ chart, place }) => {
      const points = sweep.map(place);
      chart.axes([0, 1], [0, 1], { xTicks: [0, 0.5, 1], yTicks: [0, 0.5, 1] });
      chart.path([[0, 0], ...points, [1, 0]], "tint purple");
      // What scores drawn at random would give.
      if (place === CURVES.roc) chart.segment([0, 0], [1, 1], "guide");
      else chart.horizontal(prevalence, "guide");
      chart.path(points, "line purple");
      chart.handle("point", place(now));
      return areaUnder(points);
    });
    widget.show({ auc, ap, recall: now.recall, fpr: now.fpr, precision: now.precision });
  });
}

/**
 * Each class's scores, with an area in proportion to its rows and darker where it is flagged.
 * @param {Chart} chart
 * @param {number} separation
 * @param {number} prevalence
 * @param {number} threshold
 */
function drawBells(chart, separation, prevalence, threshold) {
  chart.axes([-5, 5], [0, 1.25], { xTicks: ticks(-5, 5), yTicks: [] });
  const classes = [
    { tone: "negative", dash: "dashed", mean: -separation / 2, height: 1 },
    { tone: "positive", dash: "", mean: separation / 2, height: prevalence / (1 - prevalence) },
  ];
  for (const { tone, dash, mean, height } of classes) {
    const density = (/** @type {number} */ score) => height * Math.exp(-((score - mean) ** 2) / 2);
    chart.path([[-5, 0], ...chart.graph(density), [5, 0]], `tint ${tone}`);
    chart.path([[threshold, 0], ...chart.graph(density, threshold), [5, 0]], `tint strong ${tone}`);
    chart.path(chart.graph(density), `line ${tone} ${dash}`);
  }
  chart.vertical(threshold, "line");
  chart.handle("move", [threshold, 1.14]);
}

/**
 * By trapezoids, which suit these curves because they are smooth and finely sampled.
 * @param {number[][]} points
 */
function areaUnder(points) {
  return points.slice(1).reduce((sum, [x, y], i) => sum + ((x - points[i][0]) * (y + points[i][1])) / 2, 0);
}
