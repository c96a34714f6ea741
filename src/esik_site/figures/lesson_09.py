"""Figures for the lesson on honest validation."""

import numpy as np
from matplotlib.axes import Axes

from esik import plot, train_test_split
from esik_site.figures.canvas import figure
from esik_site.language import Language


@figure(panels=2, height=2.7)
def rows_or_customers(by_row: Axes, by_customer: Axes, t: Language) -> None:
    customer, visit = np.repeat(np.arange(1, 9), 5), np.tile(np.arange(1, 6), 8)
    for ax, groups in ((by_row, None), (by_customer, customer)):
        train, test = train_test_split(np.column_stack([customer, visit]), groups=groups)
        ax.plot(*train.T, "o", color=plot.GREY, fillstyle="none", markersize=9, label=t("eğitim", "training"))
        ax.plot(*test.T, "s", color=plot.PURPLE, markersize=10, label="test")
        ax.bar(np.unique(customer), 5, width=0.76, bottom=0.5, color=plot.GREY, alpha=0.12)
        ax.set(xticks=np.unique(customer), yticks=np.unique(visit), ylim=(0.4, 6.5))
        ax.set(xlabel=t("müşteri", "customer"), ylabel=t("ziyaret", "visit"))
        ax.legend(loc="upper center", ncols=2, frameon=False, borderaxespad=0, handletextpad=0.1)
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
        ax.grid(False)
    by_row.set_title(t("Satıra göre bölme", "Split by row"))
    by_customer.set_title(t("Müşteriye göre bölme", "Split by customer"))


@figure(height=2.7)
def five_folds(ax: Axes, t: Language) -> None:
    folds = np.arange(1, 6)
    turn, fold = np.meshgrid(folds, folds)
    held = turn == fold
    ax.barh(
        turn[~held], 0.92, left=fold[~held] - 0.46, color=plot.GREY, alpha=0.25, label=t("eğitim", "training")
    )
    ax.barh(folds, 0.92, left=folds - 0.46, color=plot.GREEN, hatch="//", label=t("doğrulama", "validation"))
    ax.barh(3, 1, height=4.8, left=5.8, color=plot.PURPLE, alpha=0.3)
    ax.text(6.3, 3, t("test kümesi", "test set"), rotation=90, ha="center", va="center")
    ax.set(xticks=folds, yticks=folds, xlim=(0.45, 6.85), ylim=(5.5, 0.5))
    ax.set_xlabel(t("kat", "fold"), x=0.4)
    ax.set_ylabel(t("tur", "round"))
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderaxespad=0)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.grid(False)
