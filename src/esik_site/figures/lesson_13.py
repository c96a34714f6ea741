"""Figures of lesson 13: reliability diagrams, and the threshold that follows from the costs."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from esik import LogisticRegression, calibration_bins, datasets, kfold_splits, plot
from esik_site.figures.canvas import INK, PAPER, figure
from esik_site.language import Language


@cache
def _eights(l2: float, weight: int = 1, seed: int = 0) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which digits are eights, and each one's probability from the fold that left it out."""
    data = datasets.digits()
    X, y = data.X / 16, data.y == 8
    p = np.zeros(len(y))
    for train, valid in kfold_splits(y, random_state=seed):
        model = LogisticRegression(l2=l2).fit(X[train], y[train], np.where(y[train], weight, 1))
        p[valid] = model.predict_proba(X[valid])[:, 1]
    return y, p


@figure(panels=2, height=3.4)
def reliability_penalty(left: Axes, right: Axes, t: Language) -> None:
    for ax, l2, name in [
        (left, 1, t("hafif ceza", "light penalty")),
        (right, 100, t("ağır ceza", "heavy penalty")),
    ]:
        plot.calibration(*_eights(l2), 5, ax=ax, lang=t.code)
        for seed in range(1, 5):
            bins = calibration_bins(*_eights(l2, seed=seed), n_bins=5)
            ax.plot(bins.mean_probability, bins.positive_rate, color=plot.NEGATIVE, alpha=0.3, linewidth=1)
        ax.set_title(f"{name} (λ = {l2})")
    right.text(0.68, 0.15, t("bu yandaki\nkutular boş", "the bins on\nthis side are empty"), ha="center")


@figure(height=3.4)
def expected_cost(ax: Axes, t: Language) -> None:
    false_alarm, miss = 1, 5
    p = np.array([0, 1])
    threshold = false_alarm / (false_alarm + miss)
    ax.plot(p, p * miss, color=plot.NEGATIVE, linewidth=2, label=t("alarm vermezsen", "stay quiet"))
    alarm = t("alarm verirsen", "raise the alarm")
    ax.plot(p, (1 - p) * false_alarm, "--", color=plot.POSITIVE, linewidth=2, label=alarm)
    ax.vlines(threshold, 0, threshold * miss, color=plot.GREY, linestyle=":")
    ax.plot(threshold, threshold * miss, "o", color=INK, markeredgecolor=PAPER, markersize=9)
    ax.text(threshold + 0.05, threshold * miss + 0.04, t("eşik", "threshold") + " = 1/6")
    ax.set(xlabel=t("hasta olma olasılığı p", "probability of being ill, p"), xlim=(0, 1), ylim=(0, 2))
    ax.set_ylabel(t("ortalama maliyet", "average cost"))
    plot.legend(ax)


@figure(height=3.8)
def reliability_weights(ax: Axes, t: Language) -> None:
    for weight, name in [(1, t("ağırlıksız", "plain")), (9, t("ağırlıklı", "weighted"))]:
        plot.calibration(*_eights(1, weight), 5, label=name, ax=ax, lang=t.code)
