"""Figures of lesson 14: the bootstrap, what an interval promises, and a paired comparison."""

from functools import cache
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from esik import datasets, plot, roc_auc_interval, roc_auc_score
from esik_site.figures.canvas import INK, figure
from esik_site.language import Language


def _resampled_aucs(
    y: NDArray[np.int64], scores: list[NDArray[np.float64]], count: int
) -> NDArray[np.float64]:
    """The AUC of each set of scores (columns) in the same bootstrap samples (rows)."""
    rng = np.random.default_rng(0)
    aucs: list[list[float]] = []
    while len(aucs) < count:
        rows = rng.integers(len(y), size=len(y))
        if 0 < y[rows].sum() < len(y):
            aucs.append([roc_auc_score(y[rows], s[rows]) for s in scores])
    return np.array(aucs)


@cache
def _screening_aucs() -> NDArray[np.float64]:
    y, s = datasets.screening()
    return _resampled_aucs(y, [s], 2000)[:, 0]


@figure(height=3.2)
def bootstrap_histogram(ax: Axes, t: Language) -> None:
    aucs = _screening_aucs()
    low, high = np.percentile(aucs, [2.5, 97.5])
    ax.axvspan(low, high, color=plot.GREEN, alpha=0.25, linewidth=0, label=t("ortadaki %95", "middle 95%"))
    ax.hist(aucs, np.linspace(0.4, 1, 25).tolist(), color=plot.NEGATIVE, rwidth=0.9)
    observed = roc_auc_score(*datasets.screening())
    ax.axvline(observed, color=INK, linestyle="--", label=t("ölçülen AUC", "measured AUC"))
    ax.set(xlabel="AUC", ylabel=t("örneklem sayısı", "number of samples"))
    plot.legend(ax)


@figure(panels=2, height=3.1, sharex=True)
def interval_coverage(left: Axes, right: Axes, t: Language) -> None:
    truth = NormalDist().cdf(1.5 / np.sqrt(2))
    rng = np.random.default_rng(0)
    for ax, n in [(left, 20), (right, 200)]:
        y = np.arange(n) < 0.35 * n
        for row in range(1, 41):
            auc = roc_auc_interval(y, rng.normal(size=n) + 1.5 * y)
            colour, marker = (plot.NEGATIVE, ".") if auc.low <= truth <= auc.high else (plot.POSITIVE, "x")
            ax.hlines(row, auc.low, auc.high, color=colour, linewidth=1.2)
            ax.plot(auc.estimate, row, marker, color=colour, markersize=6, markeredgewidth=1.5)
        ax.axvline(truth, color=INK, linewidth=1.1)
        ax.set(title=f"{n} " + t("kişi", "people"), xlabel="AUC", ylabel=t("test kümesi", "test set"))


@figure(height=3.8)
def paired_aucs(ax: Axes, t: Language) -> None:
    data = datasets.breast_cancer()
    aucs = _resampled_aucs(data.y, [data.columns["mean radius"], data.columns["mean perimeter"]], 300)
    ax.plot(*aucs.T, "o", color=plot.NEGATIVE, alpha=0.5, markersize=4, markeredgewidth=0)
    ends = [aucs.min(), aucs.max()]
    ax.plot(ends, ends, "--", color=plot.GREY, label=t("iki AUC eşit", "equal AUCs"))
    ax.set(xlabel=t("yarıçapın AUC'si", "AUC of the radius"))
    ax.set(ylabel=t("çevrenin AUC'si", "AUC of the perimeter"))
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    plot.legend(ax)
