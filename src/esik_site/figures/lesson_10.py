"""Figures for the lesson on learning curves, bias and variance."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from esik import LogisticRegression, datasets, learning_curve, plot, shuffle_splits, sigmoid
from esik.validation import LearningCurve
from esik_site.figures.canvas import INK, figure
from esik_site.language import Language


def _chance(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """The true probability that a cake turns out well, with the oven's dial at x."""
    return np.asarray(sigmoid(3 - 3 * x**2))


def _powers(x: NDArray[np.float64], degree: int) -> NDArray[np.float64]:
    return x[:, None] ** np.arange(1, degree + 1)


def _bake(n_cakes: int, seed: int) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1.5, 2.5, n_cakes)
    return x, rng.random(n_cakes) < _chance(x)


@cache
def _cake_curve(degree: int) -> LearningCurve:
    x, y = _bake(500, seed=0)
    model, sizes = LogisticRegression(l2=0.01), [20, 40, 80, 160, 280, 400]
    return learning_curve(model, _powers(x, degree), y, train_sizes=sizes, cv=shuffle_splits(y, 20))


@cache
def _digit_curves() -> list[LearningCurve]:
    # Imported here, so that drawing any other figure does not wait for scikit-learn to load.
    from sklearn import ensemble, linear_model, naive_bayes, svm

    data = datasets.digits()
    trials = [
        (naive_bayes.GaussianNB(), data.X, 100),
        (svm.SVC(kernel="rbf", gamma=0.001), data.X, 10),
        (linear_model.LogisticRegression(solver="newton-cg"), data.X / 16, 10),
        (ensemble.RandomForestClassifier(30, random_state=0), data.X, 10),
    ]
    return [learning_curve(model, X, data.y, cv=shuffle_splits(data.y, n)) for model, X, n in trials]


@figure(panels=2, height=3.0, sharey=True)
def stiff_and_flexible(stiff: Axes, flexible: Axes, t: Language) -> None:
    grid = np.linspace(-1.5, 2.5, 161)
    for ax, degree in ((stiff, 1), (flexible, 9)):
        for seed in range(12):
            x, y = _bake(30, seed)
            model = LogisticRegression(l2=0.01).fit(_powers(x, degree), y)
            (fitted,) = ax.plot(
                grid, model.predict_proba(_powers(grid, degree))[:, 1], lw=1, color=plot.PURPLE
            )
        (truth,) = ax.plot(grid, _chance(grid), "--", color=INK, linewidth=2)
        ax.set(xlabel=t("fırın ayarındaki sapma, x", "oven dial, x"), ylabel=t("olasılık", "probability"))
        ax.set(ylim=(-0.03, 1.25), yticks=[0, 0.5, 1])
        names = [t("gerçek", "truth"), t("modeller", "models")]
        ax.legend([truth, fitted], names, loc="upper center", ncols=2, frameon=False, borderaxespad=0)
    stiff.set_title(t("Derece 1: yüksek yanlılık", "Degree 1: high bias"))
    flexible.set_title(t("Derece 9: yüksek varyans", "Degree 9: high variance"))


def _draw_curves(panels: dict[str, Axes], curves: list[LearningCurve], t: Language) -> None:
    """One titled curve a panel, with the legend on the first alone."""
    for (title, ax), curve in zip(panels.items(), curves, strict=True):
        plot.learning_curve(curve, ax=ax, lang=t.code).set_title(title)
        ax.legend().remove()
        ax.tick_params(labelleft=True)
    next(iter(panels.values())).legend(loc="lower right", frameon=False, borderaxespad=0, labelspacing=0.2)


@figure(panels=2, height=2.9, sharey=True)
def cake_learning_curves(stiff: Axes, flexible: Axes, t: Language) -> None:
    panels = {t("Derece 1", "Degree 1"): stiff, t("Derece 9", "Degree 9"): flexible}
    _draw_curves(panels, [_cake_curve(1), _cake_curve(9)], t)


@figure(panels=4, height=2.4, sharex=True, sharey=True)
def digit_learning_curves(bayes: Axes, svm: Axes, logistic: Axes, forest: Axes, t: Language) -> None:
    panels = {
        t("Naif Bayes", "Naive Bayes"): bayes,
        t("Destek vektör makinesi", "Support vector machine"): svm,
        t("Lojistik regresyon", "Logistic regression"): logistic,
        t("Rastgele orman", "Random forest"): forest,
    }
    _draw_curves(panels, _digit_curves(), t)
    bayes.set(ylim=(0.7, 1.02), xticks=[0, 500, 1000, 1500])
