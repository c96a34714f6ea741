/** The two sides of a decision boundary, by marching squares. */

import { spaced } from "./numbers.js";

/** @typedef {import("./chart.js").Point} Point */

/**
 * Tints the chart by the sign of `score` and draws the line where it is zero.
 * @param {import("./chart.js").Chart} chart
 * @param {(point: Point) => number} score
 * @param {number} cells along each axis; one is exact for a straight boundary
 */
export function regions(chart, score, cells) {
  const xs = spaced(chart.x[0], chart.x[1], cells);
  const grid = spaced(chart.y[0], chart.y[1], cells).map((y) => xs.map((x) => [x, y, score([x, y])]));
  /** @type {Point[][][]} */
  const [negative, positive, boundary] = [[], [], []];
  for (let row = 0; row < cells; row++) {
    const [low, high] = [grid[row], grid[row + 1]];
    const uncut = (/** @type {number} */ i) =>
      [low[i + 1], high[i], high[i + 1]].every((corner) => side(corner) === side(low[i]));
    for (let from = 0, to = 1; from < cells; from = to++) {
      // A run of cells that the boundary misses is drawn as one rectangle, to keep the path short.
      while (to < cells && uncut(from) && uncut(to)) to++;
      const { parts, cuts } = split([low[from], low[to], high[to], high[from]]);
      if (parts[0].length) negative.push(parts[0]);
      if (parts[1].length) positive.push(parts[1]);
      while (cuts.length) boundary.push(cuts.splice(0, 2));
    }
  }
  chart.paths(negative, "tint negative");
  chart.paths(positive, "tint positive");
  chart.paths(boundary, "line");
}

/** @param {number[]} corner x, y and score */
const side = (corner) => Number(corner[2] >= 0);

/**
 * A rectangle's negative and positive parts, and the points at which the boundary cuts its edges.
 * @param {number[][]} corners
 */
function split(corners) {
  /** @type {Point[][]} */
  const parts = [[], []];
  /** @type {Point[]} */
  const cuts = [];
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % corners.length];
    parts[side(a)].push(a);
    if (side(a) === side(b)) return;
    const share = a[2] / (a[2] - b[2]);
    const cut = [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
    for (const list of [...parts, cuts]) list.push(cut);
  });
  return { parts, cuts };
}
