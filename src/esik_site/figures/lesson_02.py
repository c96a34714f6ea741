"""Figures for "Threshold and decision boundary"."""

import numpy as np
from matplotlib.axes import Axes

from esik import datasets, plot, sigmoid
from esik_site.figures.canvas import INK, PAPER, figure
from esik_site.language import Language


@figure(height=3.7)
def point_boundary(ax: Axes, t: Language) -> None:
    hours, passed = datasets.students()
    w, b = 1.5, -4.5
    plot.sigmoid_curve(w, b, limits=(0, 8), ax=ax, lang=t.code)
    names = t("kaldı", "failed"), t("geçti", "passed")
    plot.decision_boundary(hours, passed, w, b, names=names, ax=ax, lang=t.code)
    ax.axhline(0.5, color=INK, linestyle=":", linewidth=1.2)
    ax.text(7.9, 0.52, t("eşik", "threshold"), ha="right", va="bottom")
    wrong = (w * hours + b >= 0) != passed
    ax.plot(hours[wrong], passed[wrong], "o", color=INK, fillstyle="none", markersize=15)
    ax.set(xlabel=t("çalışma süresi (saat)", "hours of study"), xticks=range(9), ylim=(-0.09, 1.09))
    ax.set_ylabel(t("geçme olasılığı", "probability of passing"))


@figure()
def line_boundary(ax: Axes, t: Language) -> None:
    w, b = np.array([1, 2]), -6
    hours = np.array([-1, 8])
    mock_exams = -(w[0] * hours + b) / w[1]
    ax.plot(hours, mock_exams, color=INK, linewidth=1.6)
    ax.fill_between(hours, mock_exams, 5, color=plot.POSITIVE, alpha=0.11, linewidth=0)
    ax.fill_between(hours, mock_exams, -2, color=plot.NEGATIVE, alpha=0.11, linewidth=0)
    for student in [(4, 2), (1, 1), (2, 2)]:
        p = sigmoid(float(w @ student + b))
        colour, marker = (plot.POSITIVE, "^") if p >= 0.5 else (plot.NEGATIVE, "o")
        ax.plot(*student, marker, color=colour, markersize=10, markeredgecolor=PAPER)
        ax.annotate(f"$p$ = {t.number(p)}", student, (4, 8), textcoords="offset points")
    ax.text(6.8, 3.7, t("“geçer”: $z$ ≥ 0", "“pass”: $z$ ≥ 0"), ha="right", va="center")
    ax.text(0.2, 0.3, t("“kalır”: $z$ < 0", "“fail”: $z$ < 0"), va="center")
    ax.set(xlim=(0, 7), ylim=(0, 4), yticks=range(5))
    ax.set_xlabel(t("çalışma süresi $x_1$ (saat)", "hours of study $x_1$"))
    ax.set_ylabel(t("deneme sayısı $x_2$", "mock exams $x_2$"))


@figure(panels=2, height=3.7)
def rings_and_fences(one: Axes, five: Axes, t: Language) -> None:
    X, y = datasets.rings()
    x1, x2 = np.meshgrid(*2 * [np.linspace(-2.6, 2.6, 80)])
    fences = [sigmoid(4 * side + 6) for side in (x1, -x1, x2, -x2)]
    models = [(one, t("Tek doğru", "One line"), -4 * x1 + 6)]
    models.append((five, t("Dört doğru birlikte", "Four lines together"), np.sum(fences, axis=0) - 3.5))
    for ax, title, z in models:
        plot.classes(
            X, y, names=(t("dış halka", "outer ring"), t("iç halka", "inner ring")), ax=ax, lang=t.code
        )
        ax.contourf(x1, x2, z, levels=[-99, 0, 99], colors=[plot.NEGATIVE, plot.POSITIVE], alpha=0.11)
        ax.contour(x1, x2, z, levels=[0], colors=INK, linewidths=1.6)
        ax.set(title=title, xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
        ax.grid(False)
    for place in (-1.5, 1.5):
        five.axvline(place, color=plot.GREY, linestyle="--", linewidth=1)
        five.axhline(place, color=plot.GREY, linestyle="--", linewidth=1)
