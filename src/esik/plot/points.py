"""Rows as points in feature space, and the line that a model draws between them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_floats, as_numbers
from esik.inputs.labels import as_labels, encode, paired
from esik.inputs.options import as_fraction, as_number
from esik.inputs.rows import same_rows
from esik.inputs.tables import as_table
from esik.loss import Floats
from esik.maths import as_line, logit
from esik.plot.style import COLOURS, MARKERS, cells, entry, ink, legend, paper, prepare
from esik.plot.words import as_typed, class_names, say

_CROWD = 3000


def classes(
    X: Any, y: ArrayLike, *, names: Sequence[str] | None = None, ax: Axes | None = None, lang: str = "en"
) -> Axes:
    """Draw each row as a point, with a shape and a colour for each class.

    Of more than 3,000 rows, a random sample of about that many is drawn, and every point that lies alone.

    Args:
        X: One or two features. With one, a row's height is its class. Column names label the axes.
        y: The labels, of shape (n,), with at most ten classes.
        names: What the legend calls the classes, in their sorted order: negative, then positive.
        ax: The axes to draw on.
        lang: "en" or "tr".

    Examples:
        >>> from matplotlib.figure import Figure
        >>> ax = classes({"hours": [1, 2, 5]}, [0, 0, 1], names=["failed", "passed"], ax=Figure().subplots())
        >>> ax.get_xlabel(), [line.get_marker() for line in ax.lines]
        ('hours', ['o', '^'])
    """
    return legend(_scatter(_Points(X, y), names, ax, lang))


def decision_boundary(
    X: Any,
    y: ArrayLike,
    w: ArrayLike,
    b: ArrayLike,
    *,
    threshold: float = 0.5,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """Draw the rows, the boundary where the probability equals the threshold, and each side's class.

    Args:
        X: One or two features. Column names label the axes.
        y: The labels, of shape (n,). The later of the two in sorted order is positive, as in a fitted model.
            With more classes, each is shaded where it is the likeliest.
        w: A weight for each feature (and class, if there are more than two), such as `model.coef_`.
        b: The intercept, such as `model.intercept_`.
        threshold: The probability at the boundary.
        names: What the legend calls the classes: negative, then positive.
        ax: The axes to draw on.
        lang: "en" or "tr".

    Examples:
        >>> from matplotlib.figure import Figure
        >>> ax = decision_boundary([1, 2, 5], [0, 0, 1], 1.5, -4.5, ax=Figure().subplots())
        >>> ax.lines[-1].get_xdata().round(2).tolist()
        [3.0, 3.0]
    """
    rows = _Points(X, y)
    slopes, shifts = _class_scores(rows, w, b, as_fraction(threshold, "threshold"))
    ax = _scatter(rows, names, ax, lang)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    ax.set(xlim=(left, right), ylim=(bottom, top))
    # Far past the view, so that both sides are still shaded if the caller widens it.
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    corners += 20 * (corners - corners.mean(axis=0))
    for code in range(len(shifts)):
        region = corners
        for other in reversed(range(len(shifts))):  # A region is where a class's score beats each other's.
            z = region[:, : rows.n_features] @ slopes.T + shifts
            lead = z[:, code] - z[:, other]
            region, edge = _cut(region, lead, lead >= 0 if code >= other else lead > 0)
        if len(region):
            ax.fill(*region.T, color=COLOURS[code % len(COLOURS)], alpha=0.11, linewidth=0, zorder=0)
        # Two classes meet in one line. With more, the outlines of the regions hold every boundary.
        outline = edge if len(shifts) == 2 else np.concatenate([region, region[:1]])
        if code > 0 and len(outline):
            name = _once(ax, say("decision boundary", lang))
            ax.plot(*outline.T, color=ink(), linewidth=1.6, label=name, zorder=4.5)
    return legend(ax)


def scores(
    y: ArrayLike,
    s: ArrayLike,
    threshold: float | None = None,
    *,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """Draw each row at its score, in a strip for its true class, to show where the classes overlap.

    A row's height within its strip is random, only so that equal scores do not hide each other.

    Args:
        y: The true labels, of shape (n,).
        s: Probabilities or any other scores, of shape (n,).
        threshold: Where to draw a vertical line, in the scores' units.
        names: What to call the classes, in their sorted order.
        ax: The axes to draw on.
        lang: "en" or "tr".

    Examples:
        >>> from matplotlib.figure import Figure
        >>> ax = scores([0, 0, 1], [0.1, 0.6, 0.8], 0.5, ax=Figure().subplots())
        >>> [list(map(float, line.get_xdata())) for line in ax.lines]
        [[0.1, 0.6], [0.8], [0.5, 0.5]]
    """
    y, s, _ = paired(y, s, None, "s", as_numbers)
    rows = _Points(s, y)
    rows.points[:, 1] += np.random.RandomState(0).uniform(-0.3, 0.3, len(s))
    ax = _scatter(rows, names, ax, lang)
    if threshold is not None:
        ax.axvline(as_number(threshold, "threshold"), color=ink(), linewidth=1.2)
    shown = [as_typed(name) for name in class_names(rows.classes, names)]
    ax.set_yticks(range(len(shown)), shown, rotation=90, va="center")
    ax.set(xlabel=say("score", lang), ylabel=say("true class", lang), ylim=(len(shown) - 0.5, -0.5))
    return ax


class _Points:
    """Checked rows: `points` of shape (n, 2), and `codes` that index `classes`."""

    def __init__(self, X: Any, y: ArrayLike):
        same_rows(X=X, y=y)
        if not isinstance(X, dict) and np.ndim(X) == 1:  # One feature. A pandas or polars series has a name.
            X = {X.name: X} if getattr(X, "name", None) else as_numbers(X, "X")[:, None]
        table, self.columns, _ = as_table(X)
        self.classes, (self.codes,) = encode(y=as_labels(y, "y"))
        self.n_features = table.shape[1]
        if self.n_features > 2:
            raise ValueError(f"X has {self.n_features} columns, but a plot has room for two. Choose which.")
        if len(self.classes) > len(MARKERS):
            raise ValueError(f"y has {len(self.classes)} classes, but only {len(MARKERS)} can be told apart.")
        self.points = np.column_stack([table, self.codes])[:, :2].astype(np.float64)


def _class_scores(rows: _Points, w: ArrayLike, b: ArrayLike, threshold: float) -> tuple[Floats, Floats]:
    """The weights and the intercept of each class's score. Of two classes, the negative one scores 0."""
    k, d = len(rows.classes), rows.n_features
    if k <= 2:
        w, b = as_line(w, b, d)
        return np.array([np.zeros(d), w]), np.array([0, b - logit(threshold)])
    slopes, shifts = as_floats(w, "w"), as_floats(b, "b")
    if (slopes.shape, shifts.shape) != ((k, d), (k,)) or threshold != 0.5:
        raise ValueError(
            f"y has {k} classes, so pass coef_ of shape {(k, d)} and intercept_ of shape {(k,)}, with no "
            "threshold. For a boundary between two classes, use y == a_class."
        )
    return slopes, shifts


def _scatter(rows: _Points, names: Sequence[str] | None, ax: Axes | None, lang: str) -> Axes:
    shown = class_names(rows.classes, names)
    if names is None and not isinstance(rows.classes[0], str):
        shown = [f"{say('class', lang)} {name}" for name in shown]
    ax = prepare(ax, lang)
    n_rows, drawn = len(rows.points), _sample(rows.points, rows.codes)
    size = float(np.interp(n_rows, [30, 300, _CROWD], [8, 5.5, 3.5]))
    crowded = {"markeredgewidth": 0, "alpha": 0.65, "rasterized": True} if n_rows > _CROWD else {}
    for code, name in enumerate(map(entry, shown)):
        points = rows.points[drawn & (rows.codes == code)]
        (line,) = ax.plot(*points.T, MARKERS[code], color=COLOURS[code % len(COLOURS)], label=_once(ax, name))
        line.set_markersize(1.12 * size if code == 1 else size)  # A triangle looks smaller than a circle.
        line.set_zorder(4 - len(points) / n_rows)  # A rare class lies on top.
        line.set(**{"markeredgecolor": paper(), "markeredgewidth": 0.6, **crowded})
    symbols = ["$x$"] if rows.n_features == 1 else ["$x_1$", "$x_2$"]
    titles = list(map(as_typed, rows.columns or ())) or [f"{say('feature', lang)} {x}" for x in symbols]
    if rows.n_features == 1 and not ax.get_ylabel():
        titles.append(f"{say('label', lang)} $y$")
        ax.set_yticks(range(len(shown)), list(map(as_typed, rows.classes)))
        ax.set_ylim(-0.4, len(shown) - 0.6)
    ax.set(xlabel=ax.get_xlabel() or titles[0], ylabel=ax.get_ylabel() or titles[-1])
    return ax


def _once(ax: Axes, label: str) -> str:
    """The label, unless the legend has it already."""
    return "" if any(line.get_label() == label for line in ax.lines) else label


def _sample(points: NDArray[Any], codes: NDArray[Any]) -> NDArray[np.bool_]:
    """Which rows to draw. A crowd would be one blot, so it gives a fair sample, and every lone point."""
    cell = ((codes * 25.0 + cells(points[:, 0], 25)) * 25 + cells(points[:, 1], 25)).astype(np.intp)
    lottery = np.random.RandomState(0).random_sample(len(points))
    return np.asarray((lottery < _CROWD / len(points)) | (np.bincount(cell)[cell] <= 2))


def _cut(corners: Floats, z: Floats, keep: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Cut a polygon where the linear score z is 0. Gives the part whose corners are kept, and the cut."""
    part, cut = [], []
    for i in range(len(corners)):
        if keep[i - 1] != keep[i]:
            cut.append(corners[i - 1] + (corners[i] - corners[i - 1]) * z[i - 1] / (z[i - 1] - z[i]))
            part.append(cut[-1])
        if keep[i]:
            part.append(corners[i])
    return np.reshape(part, (-1, 2)), np.array(cut)
