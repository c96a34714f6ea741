"""Figures for "Gradient and training"."""

import numpy as np
from matplotlib.axes import Axes

from esik import datasets, gradient_descent, plot, sigmoid
from esik.descent import Descent
from esik_site.figures.canvas import INK, PAPER, figure
from esik_site.language import Language


def _train(rate: float, epochs: int) -> Descent:
    hours, passed = datasets.students()
    return gradient_descent(hours.reshape(-1, 1), passed, learning_rate=rate, epochs=epochs)


@figure(panels=2, height=3.0)
def three_rates(calm: Axes, bouncing: Axes, t: Language) -> None:
    for rate, digits in [(0.03, 2), (0.3, 1)]:
        plot.loss_history(_train(rate, 1000), label=f"η = {t.number(rate, digits)}", ax=calm, lang=t.code)
    calm.legend(loc="upper right", frameon=False)
    calm.set_title(t("Küçük oran ile uygun oran", "Too small, and about right"))

    bouncing.plot(_train(1.2, 120).losses, color=plot.PURPLE, linewidth=1, label=f"η = {t.number(1.2, 1)}")
    bouncing.legend(loc="upper right", frameon=False)
    bouncing.set(xlabel=calm.get_xlabel(), ylabel=calm.get_ylabel(), title=t("Fazla büyük oran", "Too large"))


@figure(height=3.7)
def descent_path(ax: Axes, t: Language) -> None:
    hours, passed = datasets.students()
    w, b = np.meshgrid(np.linspace(-0.5, 2, 90), np.linspace(-5.5, 0.8, 90))
    z = w[..., None] * hours + b[..., None]
    loss = np.mean(np.logaddexp(0, z) - passed * z, axis=-1)
    levels = [0.455, 0.47, 0.5, 0.55, 0.65, 0.8, 1.1, 1.5, 2]
    ax.contour(w, b, loss, levels=levels, colors=plot.GREY, linewidths=0.8)
    ax.grid(False)

    descent = _train(0.3, 1000)
    path = np.column_stack([descent.weights, descent.intercepts])
    ax.plot(*path.T, color=plot.PURPLE, linewidth=2.1)
    backing = {"facecolor": PAPER, "edgecolor": "none", "alpha": 0.85, "pad": 1.5}
    for epoch in (0, 100, 1000):
        ax.plot(*path[epoch], "o", color=INK, markeredgecolor=PAPER)
        label = t(f"{epoch}. epok", f"epoch {epoch}") if epoch else t("başlangıç", "start")
        offset = (9, 3) if epoch else (-22, 9)
        ax.annotate(label, tuple(path[epoch]), offset, textcoords="offset points", bbox=backing)
    ax.set(xlabel=t("ağırlık $w$", "weight $w$"), ylabel=t("sabit terim $b$", "intercept $b$"))


@figure(height=3.7)
def three_slopes(ax: Axes, t: Language) -> None:
    z = np.linspace(-7, 7, 141)
    p = sigmoid(z)
    slopes = [
        (1 - p, "-", plot.NEGATIVE, t("çapraz entropi", "cross-entropy")),
        (p * (1 - p), "--", plot.POSITIVE, t("mutlak hata", "absolute error")),
        (2 * (1 - p) * p * (1 - p), ":", plot.GREEN, t("kare hata", "squared error")),
    ]
    for size, dashes, colour, label in slopes:
        ax.plot(z, size, dashes, color=colour, linewidth=2.1, label=label)
    ax.set(xlabel=t("skor $z$", "score $z$"), xlim=(-7, 7))
    ax.set_ylabel(t("eğimin büyüklüğü ($y$ = 1)", "size of the slope ($y$ = 1)"))
    ax.legend(loc="upper right", frameon=False)
