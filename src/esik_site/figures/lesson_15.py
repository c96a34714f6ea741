"""Figures of lesson 15: the breast cancer project, from the first look to the test."""

import numpy as np
from matplotlib.axes import Axes

from esik import datasets, logit, plot, sigmoid
from esik_site.figures.canvas import INK, figure
from esik_site.figures.lesson_11 import cancer_split, out_of_fold, scaled_logits
from esik_site.language import Language

L2, COST_FP, COST_FN = 1.0, 1, 9
THRESHOLD = COST_FP / (COST_FP + COST_FN)


def _names(t: Language) -> tuple[str, str]:
    return t("iyi huylu", "benign"), t("kötü huylu", "malignant")


@figure(height=3.8)
def project_first_look(ax: Axes, t: Language) -> None:
    X, _, y, _ = cancer_split()
    names = datasets.breast_cancer().feature_names
    columns = [names.index("worst perimeter"), names.index("worst smoothness")]
    plot.classes(X[:, columns], y, names=_names(t), ax=ax, lang=t.code)
    ax.set(xlabel=t("çevre (worst perimeter)", "worst perimeter"))
    ax.set(ylabel=t("pürüzsüzlük (worst smoothness)", "worst smoothness"))


@figure(height=3.5)
def project_cost(ax: Axes, t: Language) -> None:
    _, _, y, _ = cancer_split()
    thresholds = np.linspace(0.01, 0.9, 400)
    for seed, (colour, dashes) in enumerate([(plot.NEGATIVE, "-"), (plot.GREEN, "--"), (plot.PURPLE, ":")]):
        flagged = sigmoid(out_of_fold(L2, seed)) >= thresholds[:, None]
        cost = COST_FP * (flagged @ (1 - y)) + COST_FN * (~flagged @ y)
        ax.plot(thresholds, cost, dashes, color=colour, label=t("tohum", "seed") + f" {seed}")
    ax.axvline(THRESHOLD, color=INK, linewidth=1)
    ax.text(
        THRESHOLD + 0.015,
        0.92,
        t("formülün eşiği", "the formula's threshold"),
        transform=ax.get_xaxis_transform(),
    )
    ax.set(xlabel=t("eşik", "threshold"), ylabel=t("toplam maliyet", "total cost"), ylim=0)
    plot.legend(ax)


@figure(panels=2, height=3.1)
def project_test(left: Axes, right: Axes, t: Language) -> None:
    X, X_test, y, y_test = cancer_split()
    z, cut = scaled_logits(X, y, X_test, L2), logit(THRESHOLD)
    plot.confusion_matrix(y_test, z >= cut, names=_names(t), ax=left, lang=t.code)
    height = y_test + np.random.default_rng(0).uniform(-0.3, 0.3, len(z))
    for label, (marker, colour) in enumerate([("o", plot.NEGATIVE), ("^", plot.POSITIVE)]):
        own = y_test == label
        right.plot(z[own], height[own], marker, color=colour, alpha=0.7, markersize=5, markeredgewidth=0)
    right.axvline(cut, color=INK, linewidth=1)
    right.text(cut - 1, 0.62, f"p = {t.number(THRESHOLD, 1)}", ha="right")
    right.set_yticks([0, 1], _names(t), rotation=90, va="center")
    right.set(xlabel=t("skor z", "score z"), ylim=(1.5, -0.5))
