/** A straight decision boundary between two classes of students, and the threshold that shifts it. */

import { Chart } from "./base/chart.js";
import { clamp, ticks } from "./base/numbers.js";
import { regions } from "./base/regions.js";
import { Widget } from "./base/widget.js";

const LIMITS = [
  [0, 8],
  [-0.5, 4.5],
];

const FIRST_GRIP = [3, 1.5];

/** A score this near the threshold's logit differs from it by rounding alone. */
const TIE = 1e-9;

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const chart = new Chart(form, "plane");
  /** @type {{students: number[][], passed: number[]}} */
  const { students, passed } = widget.data;
  const weights = () => [widget.value("w1"), widget.value("w2")];
  let grip = FIRST_GRIP; // the pivot is the line's nearest point to this
  let pivot = grip;
  let length = 0;

  // Turning keeps the weights' length. It is noted once a drag, or the sliders' rounding would add up.
  chart.area.addEventListener("pointerdown", () => {
    length = Math.hypot(...weights());
    grip = pivot;
  });
  chart.onDrag((point, handle) => {
    if (handle?.startsWith("turn")) {
      const [dx, dy] = [point[0] - grip[0], point[1] - grip[1]];
      const scale = (handle === "turn-ahead" ? length : -length) / Math.hypot(dx, dy);
      widget.set({ w1: -dy * scale, w2: dx * scale });
    } else {
      grip = point.map((value, axis) => clamp(value, LIMITS[axis][0], LIMITS[axis][1]));
    }
    widget.set({ b: -dot(weights(), grip) });
  });

  const draw = () => {
    const [w, b, threshold] = [weights(), widget.value("b"), widget.value("threshold")];
    const logit = Math.log(threshold / (1 - threshold));
    const margin = (/** @type {number[]} */ x) => dot(w, x) + b - logit + TIE;
    const wrong = students.filter((x, i) => Number(margin(x) >= 0) !== passed[i]);
    const ends = visibleEnds(w, b);
    pivot = nearestBetween(ends, grip);

    chart.axes(LIMITS[0], LIMITS[1], { xTicks: ticks(0, 8, 8), yTicks: ticks(0, 4) });
    regions(chart, margin, 1);
    if (ends.length) chart.path(ends, "line dashed purple");
    chart.lever(pivot, [w[1], -w[0]]);
    chart.marks(wrong, "ring", 10.5);
    chart.classes(students, passed);
    widget.show({
      right: `${students.length - wrong.length} / ${students.length}`,
      flagged: students.filter((x) => margin(x) >= 0).length,
      logit,
    });
  };
  widget.start(draw, () => {
    grip = FIRST_GRIP;
  });
}

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/**
 * Where the line w · x + b = 0 enters and leaves the chart; nothing if it misses.
 * @param {number[]} w
 * @param {number} b
 */
function visibleEnds(w, b) {
  const crossings = [
    ...LIMITS[0].map((x) => [x, -(w[0] * x + b) / w[1]]),
    ...LIMITS[1].map((y) => [-(w[1] * y + b) / w[0], y]),
  ]
    .filter((point) =>
      point.every((value, axis) => value > LIMITS[axis][0] - TIE && value < LIMITS[axis][1] + TIE),
    )
    .sort((p, q) => p[0] - q[0]);
  return crossings.length ? [crossings[0], crossings[crossings.length - 1]] : [];
}

/**
 * The segment's nearest point to `point`. With no segment there is none, and the handles hide.
 * @param {number[][]} ends
 * @param {number[]} point
 */
function nearestBetween([from, to], point) {
  if (!from) return [NaN, NaN];
  const along = [to[0] - from[0], to[1] - from[1]];
  const share = clamp((dot(point, along) - dot(from, along)) / dot(along, along), 0, 1);
  return [from[0] + share * along[0], from[1] + share * along[1]];
}
