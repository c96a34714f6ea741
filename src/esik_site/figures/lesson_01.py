"""Figures for "From score to probability"."""

import numpy as np
from matplotlib.axes import Axes

from esik import plot, sigmoid
from esik_site.figures.canvas import INK, figure
from esik_site.language import Language


@figure()
def sigmoid_points(ax: Axes, t: Language) -> None:
    plot.sigmoid_curve(1.5, -4.5, limits=(0, 6), ax=ax, lang=t.code)
    hours = np.arange(1, 6)
    probabilities = sigmoid(1.5 * hours - 4.5)
    ax.scatter(hours, probabilities, color=INK, zorder=3)
    for x, p in zip(hours, probabilities, strict=True):
        offset, side = ((-4, 7), "right") if p < 0.5 else ((5, -14), "left")
        ax.annotate(t.number(p), (x, p), offset, textcoords="offset points", ha=side)
    ax.set_xlabel(t("çalışma süresi (saat)", "hours of study"))
    ax.set_ylabel(t("geçme olasılığı", "probability of passing"))
