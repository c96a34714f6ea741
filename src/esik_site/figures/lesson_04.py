"""Figures for "When numbers overflow"."""

import numpy as np
from matplotlib.axes import Axes

from esik import log_loss, log_loss_from_logits, plot, sigmoid
from esik_site.figures.canvas import INK, figure
from esik_site.language import Language


@figure()
def loss_at_extremes(ax: Axes, t: Language) -> None:
    z = np.linspace(0, 55, 221)
    p = sigmoid(z)
    exact = [log_loss_from_logits([0], [score]) for score in z]
    ax.plot(z, exact, color=plot.GREEN, linewidth=7, alpha=0.6, label=t("logitten", "from logits"))
    clipped = [log_loss([0], [probability]) for probability in p]
    ax.plot(z, clipped, "--", color=plot.PURPLE, linewidth=1.8, label=t("kırpılmış", "clipped"))

    # Where p is exactly 1 the naive loss is infinite, so its curve leaves through the top of the figure.
    finite, top = p < 1, 56
    breaks_at = z[~finite][0]
    naive = np.append(z[finite], breaks_at), np.append(-np.log(1 - p[finite]), top)
    ax.plot(*naive, ":", color=INK, linewidth=1.8, label=t("önlemsiz", "naive"))
    ax.plot(breaks_at, top, "^", color=INK)
    ax.text(breaks_at - 1.5, top, "inf", ha="right", va="center")

    ax.set(xlabel=t("skor $z$", "score $z$"), ylabel=t("kayıp ($y$ = 0)", "loss ($y$ = 0)"))
    ax.set(xlim=(0, 55), ylim=(0, 60))
    ax.legend(loc="upper left", frameon=False)
