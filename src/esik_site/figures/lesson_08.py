"""Figures for the lesson on ROC, AUC and MCC."""

import numpy as np
from matplotlib.axes import Axes

from esik import datasets, plot, roc_curve
from esik_site.figures.canvas import PAPER, figure
from esik_site.language import Language


@figure(height=3.7)
def roc_staircase(ax: Axes, t: Language) -> None:
    y, scores = datasets.screening()
    fpr, tpr, _ = roc_curve(y, scores, drop_intermediate=False)
    in_order = scores[y == 1][:, None] > scores[y == 0]
    ax.grid(False)
    ax.hlines(np.unique(tpr), 0, 1, color=plot.GREY, alpha=0.6, linewidth=0.7)
    ax.vlines(np.unique(fpr), 0, 1, color=plot.GREY, alpha=0.6, linewidth=0.7)
    ax.fill_between(fpr, tpr, color=plot.GREEN, alpha=0.16, linewidth=0)
    ax.plot([0, 1], [0, 1], "--", color=plot.GREY, linewidth=1.1)
    ax.plot(fpr, tpr, color=plot.GREEN, linewidth=2.1)
    # Each person stands in the middle of the step that they cause.
    middles = np.array([fpr[:-1] + fpr[1:], tpr[:-1] + tpr[1:]]) / 2
    ill = np.diff(tpr) > 0
    ax.plot(*middles[:, ill], "^", color=plot.POSITIVE, mec=PAPER, ms=10, label=t("hasta", "ill"))
    ax.plot(*middles[:, ~ill], "o", color=plot.NEGATIVE, mec=PAPER, ms=8, label=t("sağlıklı", "healthy"))
    ax.legend(loc="lower right", borderaxespad=1.2, facecolor=PAPER, edgecolor=plot.GREY, framealpha=1)
    under, cells = in_order.sum(), in_order.size
    ax.set_title(
        t(f"{cells} kutudan {under} tanesi eğrinin altında", f"{under} of {cells} cells are under the curve")
    )
    ax.set(xlabel=t("yanlış pozitif oranı (FPR)", "false positive rate (FPR)"))
    ax.set(ylabel=t("duyarlılık (TPR)", "recall (TPR)"))
    ax.set_box_aspect(1)


@figure(panels=2, height=3.8)
def rare_positives(roc: Axes, pr: Axes, t: Language) -> None:
    y, scores = datasets.screening()
    for copies in (1, 10, 100):
        repeats = np.where(y == 1, 1, copies)
        crowd = np.repeat(y, repeats), np.repeat(scores, repeats)
        name = t(f"{np.sum(repeats[y == 0])} sağlıklı", f"{np.sum(repeats[y == 0])} healthy")
        plot.roc_curve(*crowd, label=name, ax=roc, lang=t.code)
        plot.pr_curve(*crowd, label=name, ax=pr, lang=t.code)
    # Three chance levels would crowd the curves, which are the point here.
    for chance in [line for line in pr.lines if line.get_color() == plot.GREY]:
        chance.remove()
    plot.legend(pr)
    roc.set_title("ROC")
    pr.set_title(t("Kesinlik-duyarlılık", "Precision-recall"))
