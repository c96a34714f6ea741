/** A polynomial boundary and its learning curve, by degree and number of training rows. */

import { Chart } from "./base/chart.js";
import { clamp, format } from "./base/numbers.js";
import { regions } from "./base/regions.js";
import { Widget } from "./base/widget.js";

/**
 * One degree's results, with an entry for each training size.
 * @typedef {{powers: number[][], weights: number[][], train: number[], validation: number[]}} Fits
 */

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const [plane, curve] = [new Chart(form, "plane"), new Chart(form, "curve")];
  /** @type {{points: number[][], labels: number[], sizes: number[], degrees: Fits[]}} */
  const { points, labels, sizes, degrees } = widget.data;
  const stops = sizes.map((_, stop) => stop);

  curve.onDrag(([stop]) => widget.set({ rows: stop }));

  widget.start(() => {
    const degree = widget.value("degree");
    const { powers, weights, train, validation } = degrees[degree - 1];
    const rows = widget.value("rows");
    const stop = sizes.indexOf(rows);
    /** @param {number[]} point */
    const score = ([x1, x2]) => {
      const [first, second] = [chebyshev(x1, degree), chebyshev(x2, degree)];
      return powers.reduce((z, [i, j], k) => z + weights[stop][k] * first[i] * second[j], 0);
    };

    plane.axes([-1, 1], [-1, 1], { xTicks: [-1, 0, 1], yTicks: [-1, 0, 1] });
    regions(plane, score, 72);
    plane.classes(points.slice(0, rows), labels, clamp(30 / Math.sqrt(rows), 2.6, 5));

    const [upper, lower] = [train, validation].map((scores) => scores.map((value, i) => [i, value]));
    curve.axes([-0.2, sizes.length - 0.8], [0.5, 1.02], {
      xTicks: stops,
      yTicks: [0.6, 0.7, 0.8, 0.9, 1],
      xLabel: (tick) => format(sizes[tick]),
    });
    curve.path([...upper, ...lower.toReversed()], "tint muted");
    curve.vertical(stop, "line thin accent");
    curve.path(upper, "line dashed negative");
    curve.path(lower, "line positive");
    curve.marks(upper, "mark negative", 4, "square");
    curve.marks(lower, "mark positive", 4.5);
    curve.handle("move", [stop, 0.53]);
    widget.show({ train: train[stop], validation: validation[stop], weights: powers.length - 1 });
  });
}

/**
 * The Chebyshev polynomials at `x`, up to the degree: the terms that the weights were fitted on.
 * @param {number} x
 * @param {number} degree
 */
function chebyshev(x, degree) {
  const terms = [1, x];
  for (let n = 2; n <= degree; n++) terms[n] = 2 * x * terms[n - 1] - terms[n - 2];
  return terms;
}
