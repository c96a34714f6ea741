/** Gradient descent on the 14 students, an epoch at a time. */

import { Chart } from "./base/chart.js";
import { sigmoid } from "./base/numbers.js";
import { Widget } from "./base/widget.js";

const LAST_EPOCH = 1000;

/** @typedef {{hours: number[], passed: number[]}} Students */

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const [surface, history] = [new Chart(form, "surface"), new Chart(form, "history")];
  /** @type {{contours: number[][][], best: number[], lowest: number}} */
  const { contours, best, lowest } = widget.data;
  let epoch = 0;
  let frame = 0;

  const pause = () => {
    cancelAnimationFrame(frame);
    form.classList.remove("playing");
  };

  const play = () => {
    if (epoch === LAST_EPOCH) epoch = 0;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      epoch = Math.min(LAST_EPOCH, epoch + 100);
      return;
    }
    let [progress, before] = [epoch, performance.now()];
    const advance = () => {
      // Slow enough to follow the first steps, then ever faster, as the steps shrink.
      const now = performance.now();
      progress += ((4 + progress / 2) * Math.min(now - before, 100)) / 1000;
      before = now;
      epoch = Math.min(LAST_EPOCH, Math.floor(progress));
      if (epoch < LAST_EPOCH) frame = requestAnimationFrame(advance);
      else pause();
      widget.update();
    };
    form.classList.add("playing");
    advance();
  };

  const rewind = () => {
    pause();
    epoch = 0;
  };

  widget.onPress("rewind", rewind);
  widget.onPress("play", () => (form.classList.contains("playing") ? pause() : play()));
  widget.onPress("step", () => {
    pause();
    epoch = Math.min(LAST_EPOCH, epoch + 1);
  });

  const draw = () => {
    const steps = descend(widget.data, widget.value("rate"), epoch);
    const path = steps.map(({ w, b }) => [w, b]);
    const losses = steps.map(({ loss }, i) => [i, loss]);

    surface.axes(covering(path, 0, [-1, 2.5]), covering(path, 1, [-6, 1]));
    for (const contour of contours) surface.path(contour, "contour purple");
    surface.marks([best], "mark green", 5, "square");
    surface.path(path, "line thin");
    surface.marks(path.slice(0, 31), "dot", 2);
    surface.marks([path[epoch]], "mark positive", 6.5);

    history.axes([0, Math.max(10, epoch)], covering(losses, 1, [0.4, 0.8]));
    history.horizontal(lowest, "line thin dashed green");
    history.path(losses, "line thin");
    if (epoch <= 30) history.marks(losses, "dot", 2.5);
    history.marks([losses[epoch]], "mark positive", 6.5);
    widget.show({ epoch, ...steps[epoch] });
  };
  widget.start(draw, rewind);
}

/**
 * The weight, intercept and mean loss at the start and after each epoch.
 * @param {Students} students
 * @param {number} rate
 * @param {number} epochs
 */
function descend({ hours, passed }, rate, epochs) {
  /** @param {(x: number, y: number) => number} term */
  const mean = (term) => hours.reduce((sum, x, i) => sum + term(x, passed[i]), 0) / hours.length;
  const steps = [];
  let [w, b] = [0, 0];
  while (steps.length <= epochs) {
    steps.push({ w, b, loss: mean((x, y) => Math.log1p(Math.exp(w * x + b)) - y * (w * x + b)) });
    const dw = mean((x, y) => (sigmoid(w * x + b) - y) * x);
    const db = mean((x, y) => sigmoid(w * x + b) - y);
    [w, b] = [w - rate * dw, b - rate * db];
  }
  return steps;
}

/**
 * The usual limits of an axis, widened if the points leave them.
 * @param {number[][]} points
 * @param {number} axis
 * @param {number[]} usual
 */
function covering(points, axis, [low, high]) {
  const values = points.map((point) => point[axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = (most - least) / 20;
  return [least < low ? least - room : low, most > high ? most + room : high];
}
