/** The total cost of the mistakes on the 20 people, against the threshold. */

import { Chart } from "./base/chart.js";
import { ticks } from "./base/numbers.js";
import { countsAt, drawPeople } from "./base/screening.js";
import { Widget } from "./base/widget.js";

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const [chart, strip] = [new Chart(form, "cost"), new Chart(form, "people")];
  /** @type {import("./base/screening.js").Screening & {cheapest: number[][]}} */
  const people = widget.data;

  /**
   * Each step's cost holds from the score before it up to its own.
   * @param {(counts: {fp: number, fn: number}) => number} cost
   */
  const staircase = (cost) =>
    people.steps.flatMap((step, i) => [
      [people.steps[i - 1]?.threshold ?? 0, cost(step)],
      [step.threshold, cost(step)],
    ]);

  widget.start(() => {
    const [alarm, miss] = [widget.value("alarm"), widget.value("miss")];
    const best = people.cheapest[alarm - 1][miss - 1];
    const theory = alarm / (alarm + miss);
    const counts = countsAt(people, best);
    const total = alarm * counts.fp + miss * counts.fn;
    const misses = staircase(({ fn }) => miss * fn);
    const totals = staircase(({ fp, fn }) => alarm * fp + miss * fn);
    const top = 1.05 * Math.max(...totals.map(([, cost]) => cost));

    chart.axes([0, 1], [0, top], { xTicks: [], yTicks: ticks(0, top, 6) });
    chart.path([...misses, [1, 0]], "tint strong positive");
    chart.path([...totals, ...misses.toReversed()], "tint strong negative");
    chart.path(totals, "line");
    chart.vertical(theory, "line dashed purple");
    chart.segment([best, 0], [best, total], "line green");
    chart.marks([[best, total]], "mark green", 6, "square");

    strip.axes([0, 1], [-1, 1], { yTicks: [], left: chart.box.left });
    drawPeople(strip, people, best, 0.16);
    widget.show({ best, theory, total, ...counts });
  });
}
