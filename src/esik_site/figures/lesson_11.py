"""Figures of lesson 11: scaling, Newton's method, separation and the penalty."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from esik import (
    LogisticRegression,
    datasets,
    gradient_descent,
    kfold_splits,
    log_loss,
    log_loss_from_logits,
    plot,
    sigmoid,
    train_test_split,
)
from esik_site.figures.canvas import INK, PAPER, figure
from esik_site.language import Language

PASSED = np.array([0, 0, 0, 1, 0, 1, 1, 1])
PENALTIES = np.logspace(-2, 2, 13)


def _descend(ax: Axes, years: tuple[int, int], t: Language) -> None:
    """Fifty epochs on the eight students, over the contours of their loss."""
    x = np.repeat(years, 4)
    best = LogisticRegression().fit(x[:, None], PASSED)
    w, b = best.coef_[0, 0], best.intercept_[0]
    reach = 1.4 * max(abs(w), abs(b))
    ws, bs = np.meshgrid(w + np.linspace(-reach, reach, 240), b + np.linspace(-reach, reach, 240))
    z = ws[..., None] * x + bs[..., None]
    loss = np.mean(np.logaddexp(0, z) - PASSED * z, axis=-1)
    levels = loss.min() + np.array([0.02, 0.1, 0.3, 1, 3])
    ax.contour(ws, bs, loss, levels, colors=plot.GREY, linewidths=0.8)
    run = gradient_descent(x[:, None], PASSED, learning_rate=1, epochs=50)
    ax.plot(run.weights[:, 0], run.intercepts, ".-", color=plot.POSITIVE, linewidth=1.5)
    ax.plot(w, b, "*", color=INK, markeredgecolor=PAPER, markersize=15)
    ax.annotate(
        t("başlangıç", "start"),
        (0, 0),
        xytext=(6, 8),
        textcoords="offset points",
        bbox={"color": PAPER, "pad": 1},
    )
    first, second = (t.number(year, 0) for year in years)
    ax.set_title(t(f"yıllar: {first} ve {second}", f"years as {first} and {second}"))
    ax.set(xlabel=t("ağırlık w", "weight w"), ylabel=t("sabit terim b", "intercept b"))
    ax.grid(False)


@figure(panels=2, height=3.1)
def valley_and_bowl(left: Axes, right: Axes, t: Language) -> None:
    _descend(left, (2, 3), t)
    _descend(right, (-1, 1), t)


@figure(height=3.3)
def newton_race(ax: Axes, t: Language) -> None:
    hours, y = datasets.students()
    table = np.column_stack([hours, np.ones(len(y))])
    theta, losses = np.zeros(2), []
    for _ in range(8):
        p = sigmoid(table @ theta)
        losses.append(log_loss(y, p))
        theta -= np.linalg.solve((table.T * p * (1 - p)) @ table, table.T @ (p - y))
    lowest = losses[-1]
    descent = gradient_descent(hours[:, None], y, learning_rate=0.3, epochs=30)
    ax.plot(descent.losses - lowest, "--", color=plot.NEGATIVE, label=t("gradyan inişi", "gradient descent"))
    ax.plot(np.array(losses[:5]) - lowest, "o-", color=plot.POSITIVE, label="Newton")
    ax.set(xlabel=t("adım", "step"), ylabel=t("kayıp − en küçük kayıp", "loss − lowest loss"), yscale="log")
    plot.legend(plot.style_axes(ax, t.code))


@figure(height=3.4)
def runaway_sigmoid(ax: Axes, t: Language) -> None:
    x, y = np.array([1, 2, 3, 4]), np.array([0, 0, 1, 1])
    run = gradient_descent(x[:, None], y, learning_rate=0.5, epochs=10_000)
    hours = np.linspace(0.7, 4.3, 300)
    for epoch, name, colour, dashes in [
        (100, t("100 epok", "100 epochs"), plot.NEGATIVE, ":"),
        (1_000, t("1000 epok", "1000 epochs"), plot.GREEN, "--"),
        (10_000, t("10.000 epok", "10,000 epochs"), plot.PURPLE, "-"),
    ]:
        p = sigmoid(run.weights[epoch, 0] * hours + run.intercepts[epoch])
        ax.plot(hours, p, dashes, color=colour, linewidth=2, label=name)
    ax.plot(x[:2], y[:2], "o", color=plot.NEGATIVE, markeredgecolor=PAPER, markersize=10)
    ax.plot(x[2:], y[2:], "^", color=plot.POSITIVE, markeredgecolor=PAPER, markersize=11)
    ax.set(xlabel=t("çalışma süresi (saat)", "hours of study"), xticks=x)
    ax.set_ylabel(t("geçme olasılığı", "probability of passing"))
    plot.legend(ax)


def cancer_split() -> list[NDArray[np.float64]]:
    """The lessons' one split of the breast cancer data: X, X_test, y, y_test."""
    data = datasets.breast_cancer()
    return list(train_test_split(data.X, data.y, stratify=data.y))


def scaled_logits(
    train: NDArray[np.float64], y: NDArray[np.float64], new: NDArray[np.float64], l2: float
) -> NDArray[np.float64]:
    """The logits of new rows, with the scaling and the model both learnt from the training rows."""
    mean, sd = train.mean(axis=0), train.std(axis=0)
    return LogisticRegression(l2=l2).fit((train - mean) / sd, y).decision_function((new - mean) / sd)


@cache
def out_of_fold(l2: float, seed: int) -> NDArray[np.float64]:
    """Each training row's logit, from the fold that left it out."""
    X, _, y, _ = cancer_split()
    z = np.zeros(len(y))
    for train, valid in kfold_splits(y, random_state=seed):
        z[valid] = scaled_logits(X[train], y[train], X[valid], l2)
    return z


@figure(height=3.4)
def penalty_curve(ax: Axes, t: Language) -> None:
    X, _, y, _ = cancer_split()
    training = [log_loss_from_logits(y, scaled_logits(X, y, X, l2)) for l2 in PENALTIES]
    ax.plot(PENALTIES, training, "--", color=plot.NEGATIVE, linewidth=2, label=t("eğitim", "training"))
    validation = [[log_loss_from_logits(y, out_of_fold(l2, seed)) for seed in range(3)] for l2 in PENALTIES]
    lines = ax.plot(PENALTIES, validation, color=plot.POSITIVE, linewidth=1.4)
    lines[0].set_label(t("doğrulama (üç tohum)", "validation (three seeds)"))
    ax.set(xlabel=t("ceza λ", "penalty λ"), ylabel=t("ortalama kayıp", "mean loss"), xscale="log", ylim=0)
    plot.legend(plot.style_axes(ax, t.code))
