/** Where an id falls under the hash split, and who changes side when customers are added. */

import { Chart } from "./base/chart.js";
import { format } from "./base/numbers.js";
import { sha256 } from "./base/sha256.js";
import { Widget } from "./base/widget.js";

const COLUMNS = 20;

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const line = new Chart(form, "line");
  const grids = { hashed: new Chart(form, "hashed"), shuffled: new Chart(form, "shuffled") };
  /**
   * `joins[round][i]` is the percentage from which a shuffled split tests customer i + 1.
   * @type {{joins: number[][], sides: string[], missing: string}}
   */
  const { joins, sides, missing } = widget.data;
  const last = joins.length - 1;
  let round = 0;

  line.onDrag(([share]) => widget.set({ share }));
  widget.onPress("add", () => {
    round = Math.min(last, round + 1);
  });

  const draw = () => {
    const [id, salt] = [widget.control("customer").value, widget.control("salt").value];
    const share = widget.value("share");
    const fraction = hashFraction(id, salt);
    const fractions = joins[round].map((_, i) => hashFraction(String(i + 1), salt));
    drawLine(line, fractions, share, id ? fraction : undefined);
    widget.show({
      fraction: id ? fraction : "–",
      side: id ? sides[Number(fraction < share)] : missing,
    });

    const splits = {
      hashed: (/** @type {number} */ at) => joins[at].map((_, i) => fractions[i] < share),
      shuffled: (/** @type {number} */ at) => joins[at].map((percent) => percent / 100 <= share),
    };
    for (const name of /** @type {const} */ (["hashed", "shuffled"])) {
      const [before, now] = [splits[name](0), splits[name](round)];
      const moved = before.map((tested, i) => tested !== now[i]);
      drawCustomers(grids[name], now, moved, joins[last].length);
      widget.show({
        [`${name}-moved`]: moved.filter(Boolean).length,
        [`${name}-tested`]: `${now.filter(Boolean).length} / ${now.length}`,
      });
    }
    widget.control("add").setAttribute("aria-disabled", String(round === last));
  };
  widget.start(draw, () => {
    round = 0;
  });
}

/**
 * The rule of `esik.hash_fraction`: the digest's first 8 bytes over 2⁶⁴.
 * @param {string} id
 * @param {string} salt
 */
function hashFraction(id, salt) {
  const [high, low] = sha256(`${salt}:${id.normalize("NFC")}`);
  return high / 2 ** 32 + low / 2 ** 64;
}

/**
 * @param {Chart} chart
 * @param {number[]} fractions the customers'
 * @param {number} share
 * @param {number} [typed] the fraction of the reader's id
 */
function drawLine(chart, fractions, share, typed) {
  chart.axes([0, 1], [0, 1], { yTicks: [] });
  chart.rectangle([0, 0], [share, 1], "tint strong purple");
  chart.rectangle([share, 0], [1, 1], "tint muted");
  const rug = fractions.map((x) => [0, 0.16].map((y) => [x, y]));
  chart.paths(rug, "line thin muted");
  chart.vertical(share, "line");
  chart.handle("move", [share, 0.34]);
  if (typed === undefined) return;
  chart.segment([typed, 0], [typed, 0.78], "line green");
  chart.marks([[typed, 0.78]], "mark green", 7);
  chart.text([typed, 0.78], format(typed, 3), typed > 0.8 ? "end" : "start", typed > 0.8 ? -12 : 12);
}

/**
 * One place a customer, in the order of their ids, with room for those still to come.
 * @param {Chart} chart
 * @param {boolean[]} tested
 * @param {boolean[]} moved
 * @param {number} places
 */
function drawCustomers(chart, tested, moved, places) {
  const seats = Array.from({ length: places }, (_, i) => [i % COLUMNS, Math.floor(i / COLUMNS)]);
  const where = (/** @type {boolean[]} */ flags, wanted = true) =>
    seats.filter((_, i) => flags[i] === wanted);
  const pitch = chart.area.clientWidth / COLUMNS;
  chart.axes([0, COLUMNS - 1], [places / COLUMNS - 0.7, 0], { xTicks: [], yTicks: [] });
  chart.marks(seats.slice(tested.length), "dot muted", 0.8);
  chart.marks(where(tested, false), "dot muted", 0.17 * pitch);
  chart.marks(where(tested), "dot purple", 0.24 * pitch, "square");
  chart.marks(where(moved), "ring", 0.43 * pitch);
}
