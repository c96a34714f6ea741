/** Three losses of one row, against the predicted probability. */

import { Chart } from "./base/chart.js";
import { ticks } from "./base/numbers.js";
import { Widget } from "./base/widget.js";

/** @type {{name: string, tone: string, dash: string, loss: (y: number, p: number) => number}[]} */
const LOSSES = [
  { name: "squared", tone: "green", dash: "dotted", loss: (y, p) => (y - p) ** 2 },
  { name: "absolute", tone: "positive", dash: "dashed", loss: (y, p) => Math.abs(y - p) },
  { name: "log", tone: "negative", dash: "bold", loss: (y, p) => -Math.log(y ? p : 1 - p) },
];

/** @param {HTMLFormElement} form */
export default function mount(form) {
  const widget = new Widget(form);
  const chart = new Chart(form, "losses");

  chart.onDrag(([p]) => widget.set({ p }));

  widget.start(() => {
    const [y, p] = [widget.value("label"), widget.value("p")];
    chart.axes([0, 1], [0, 5.4], { yTicks: ticks(0, 5) });
    chart.rectangle([0, 0], [1, 1], "tint muted"); // squared and absolute error never leave this band
    chart.vertical(p, "line thin accent");
    for (const { name, tone, dash, loss } of LOSSES) {
      const curve = chart.graph((x) => loss(y, x), 0.002, 0.998);
      chart.path(curve, `line ${tone} ${dash}`);
      chart.marks([[p, loss(y, p)]], `mark ${tone}`);
      widget.show({ [name]: loss(y, p) });
    }
    chart.handle("move", [p, 5.15]);
  });
}
