/** The 20 screened people, as the threshold and cost widgets share them. */

/**
 * @typedef {object} Screening
 * @property {number[]} labels
 * @property {number[]} scores
 * @property {{threshold: number, tp: number, fp: number, fn: number, tn: number}[]} steps
 *   the counts at each score, lowest first, and last those of flagging nobody
 */

/**
 * The confusion counts when scores at or above the threshold are flagged.
 * @param {Screening} people
 * @param {number} threshold
 */
export function countsAt({ steps }, threshold) {
  const { tp, fp, fn, tn } = steps.find((step) => step.threshold >= threshold) ?? steps[steps.length - 1];
  return { tp, fp, fn, tn };
}

/**
 * Draws the healthy in the upper half of the chart and the ill in the lower, and rings the mistakes.
 * @param {import("./chart.js").Chart} chart whose y runs from -1 to 1
 * @param {Screening} people
 * @param {number} threshold
 * @param {number} stagger how far neighbours step up and down, so that they do not overlap
 */
export function drawPeople(chart, { labels, scores }, threshold, stagger) {
  const radius = chart.area.clientWidth < 420 ? 5 : 6.5;
  const points = scores.map((score, i) => [score, (labels[i] ? -0.5 : 0.5) + (i % 2 ? stagger : -stagger)]);
  const wrong = points.filter(([score], i) => Number(score >= threshold) !== labels[i]);
  chart.rectangle([0, -1], [threshold, 1], "tint negative");
  chart.rectangle([threshold, -1], [1, 1], "tint positive");
  chart.vertical(threshold, "line");
  chart.marks(wrong, "ring", radius + 4.5);
  chart.classes(points, labels, radius);
}
