"""Figures of lesson 12: standard errors, dummy variables and a confounder."""

import numpy as np
from matplotlib.axes import Axes

from esik import LogisticRegression, datasets, plot
from esik_site.figures.canvas import PAPER, figure
from esik_site.language import Language


@figure(height=3.3)
def loss_width(ax: Axes, t: Language) -> None:
    hours, y = datasets.students()
    weights = np.linspace(-0.3, 3, 200)
    # For each weight, the lowest summed loss over a fine grid of intercepts.
    z = weights[:, None, None] * (hours - hours.mean()) + np.linspace(-1, 1, 101)[:, None]
    loss = np.sum(np.logaddexp(0, z) - y * z, axis=2).min(axis=1)
    for copies, colour, dashes in [(1, plot.NEGATIVE, "-"), (10, plot.POSITIVE, "--")]:
        name = f"{copies * len(y)} " + t("öğrenci", "students")
        ax.plot(weights, copies * (loss - loss.min()), dashes, color=colour, linewidth=2, label=name)
    ax.axhline(0.5, color=plot.GREY, linestyle=":", label=t("yarım birim", "half a unit"))
    ax.set(xlabel=t("ağırlık w", "weight w"), ylim=(-0.1, 4))
    ax.set_ylabel(t("toplam kayıptaki artış", "rise in the summed loss"))
    plot.legend(ax)


@figure(height=3.4)
def species_curves(ax: Axes, t: Language) -> None:
    penguins = datasets.penguins().columns
    species, mass = penguins["species"], penguins["body_mass_g"] / 1000
    X = np.column_stack([mass, species == "Chinstrap", species == "Gentoo"])
    model = LogisticRegression().fit(X, penguins["sex"] == "male")
    for name, colour, dashes in [
        ("Adelie", plot.NEGATIVE, "-"),
        ("Chinstrap", plot.POSITIVE, "--"),
        ("Gentoo", plot.GREEN, "-."),
    ]:
        own = X[species == name]
        rows = np.linspace(own.min(axis=0), own.max(axis=0), 100)
        ax.plot(rows[:, 0], model.predict_proba(rows)[:, 1], dashes, color=colour, linewidth=2, label=name)
    ax.set(xlabel=t("kütle (kg)", "mass (kg)"), ylabel=t("erkek olma olasılığı", "probability of being male"))
    plot.legend(ax)


@figure(height=2.3)
def island_odds(ax: Axes, t: Language) -> None:
    penguins = datasets.penguins().columns
    X = np.column_stack([penguins["island"] == "Biscoe", penguins["species"] == "Gentoo"])
    names = [t("yalnızca ada", "island alone"), t("ada ve tür", "island and species")]
    for row, name in enumerate(names):
        fit = LogisticRegression().fit(X[:, : row + 1], penguins["body_mass_g"] >= 4000).summary()
        ax.hlines(row, fit.odds_ratio_low[1], fit.odds_ratio_high[1], color=plot.NEGATIVE, linewidth=2.2)
        ax.plot(fit.odds_ratio[1], row, "o", color=plot.NEGATIVE, markeredgecolor=PAPER, markersize=9)
        ax.text(fit.odds_ratio[1], row - 0.2, name, ha="center", bbox={"color": PAPER, "pad": 1})
    ax.axvline(1, color=plot.GREY, linestyle="--", linewidth=1.1)
    ax.set(xscale="log", xlim=(0.3, 30), ylim=(1.4, -0.6), yticks=[])
    ax.set_xticks([0.5, 1, 2, 5, 10, 20], [t.number(0.5, 1), "1", "2", "5", "10", "20"])
    ax.minorticks_off()
    ax.set_xlabel(t("Biscoe'nun odds oranı (log ölçek)", "Biscoe's odds ratio (log scale)"))
