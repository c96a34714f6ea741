"""A penalised logistic regression on raw columns, kept as what each column adds to a row's logit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.loss import Floats
from esik.model.solve import solve
from esik.tables.columns import Categories, Column
from esik.tables.screening import NINES

FAR = 10  # So many standard deviations from the mean, a number is more likely a slip than a measurement.


class Contribution(NamedTuple):
    """What one column adds to the logit. An average level, or the mean of numbers, adds 0.

    Attributes:
        weights: For a category, the effect of each level. For numbers, that of one standard deviation.
        gap: The effect of a gap. It is 0, the average, if no training row had one.
        mean: The training rows' mean, for numbers.
        spread: Their standard deviation.
        far: From how many of those a number is unlike the training rows: more, if they had a long tail.
        sizes: Roughly the smallest, the median and the largest size of a training value, zeros apart.
        outliers: How many training values lay so far out that they were fitted as the nearest of the rest.
        limits: In standard deviations, the lowest and the highest of the rest, or None on a side with no
            outlier. New values are held within them too, or they would be scored by a model never tested.
    """

    weights: list[float]
    gap: float
    mean: float = 0.0
    spread: float = 1.0
    far: float = FAR
    sizes: Sequence[float] = ()
    outliers: int = 0
    limits: Sequence[float | None] = ()

    def effects(self, column: Column) -> Floats:
        """What the column adds in each row. A level that was never seen adds the average."""
        if isinstance(column, Categories):
            return np.array([*self.weights, 0.0, self.gap]).take(column.codes)  # UNSEEN is -2, and GAP -1.
        scores = self.scores(column.values)
        if self.limits:
            scores = np.clip(scores, self.limits[0], self.limits[1])
        return np.where(column.gaps, self.gap, scores * self.weights[0])

    def scores(self, values: Floats) -> Floats:
        """How many standard deviations each number lies above the training rows' mean."""
        return (values - self.mean) / self.spread

    def with_range(self, column: Column, outliers: Sequence[float]) -> "Contribution":
        """With what new rows are judged by. The column has its outliers moved already."""
        if isinstance(column, Categories):
            return self
        values = column.values[~column.gaps]
        low, high = self.scores(np.array([values.min(), values.max()])).tolist()
        beyond = self.scores(np.array(outliers))
        # Nines among the outliers passed as true values, so they must not be far when they come again.
        furthest = max(-low, high, *np.abs(beyond[np.isin(outliers, list(NINES))]).tolist())
        limits = [low if (beyond < low).any() else None, high if (beyond > high).any() else None]
        return self._replace(
            far=max(FAR, math.ceil(2 * furthest)),
            sizes=_sizes(values),
            outliers=len(outliers),
            limits=limits if outliers else (),
        )


class Scorecard(NamedTuple):
    """The intercept, which is the logit of an average row, and what each column adds."""

    intercept: float
    contributions: list[Contribution]

    def logits(self, columns: Sequence[Column]) -> Floats:
        """The log-odds of the positive class in each row."""
        effects = (part.effects(column) for part, column in zip(self.contributions, columns, strict=True))
        return np.asarray(sum(effects, self.intercept))


class TrainingRows:
    """Training rows as a matrix, learnt from those rows alone.

    Numbers are standardised, with the mean in each gap. Each level has a 0/1 column, and so have the gaps of
    each column that has any.
    """

    def __init__(self, columns: Sequence[Column], positive: NDArray[np.bool_]) -> None:
        self.columns, self.positive = columns, positive
        self.edges = np.cumsum([0, *map(width, columns)])
        self.X = np.zeros((len(positive), self.edges[-1]))
        self.scales: dict[str, tuple[float, float]] = {}
        rows = np.arange(len(positive))
        for column, start, end in zip(columns, self.edges, self.edges[1:], strict=False):
            gaps = column.gaps
            if isinstance(column, Categories):
                self.X[rows, np.where(gaps, end - 1, start + column.codes)] = 1
                continue
            mean, spread = self.scales[column.name] = _scale(column.values[~gaps])
            self.X[:, end - 1] = gaps
            self.X[:, start] = np.where(gaps, 0, (column.values - mean) / spread)
        self.means = self.X.mean(axis=0)
        self.estimate: Floats | None = None

    def fit(self, l2: float) -> Scorecard:
        """The optimum under this penalty. Each fit starts from the one before."""
        self.estimate = solve(self.X, self.positive, l2=l2, start=self.estimate).estimate
        intercept, weights = self.estimate[0], self.estimate[1:]
        contributions = []
        for column, start, end in zip(self.columns, self.edges, self.edges[1:], strict=False):
            own, shares = weights[start:end], self.means[start:end]
            if isinstance(column, Categories):
                average = own @ shares
                effects = np.where(shares > 0, own - average, 0).tolist()
                n_levels = len(column.levels)
                contributions.append(Contribution(effects[:n_levels], sum(effects[n_levels:], 0.0)))
                intercept += average
            else:
                contributions.append(
                    Contribution([float(own[0])], float(own[1:].sum()), *self.scales[column.name])
                )
        return Scorecard(float(intercept), contributions)


def _scale(values: Floats) -> tuple[float, float]:
    """A contribution's `mean` and `spread`. Dividing first keeps squares within a float's range."""
    if not len(values) or (low := values.min()) == (high := values.max()):
        return float(values[:1].sum()), 1.0
    size = float(max(-low, high))
    values = values / size
    return size * float(values.mean()), size * float(values.std())


def _sizes(values: Floats) -> list[float]:
    """A contribution's `sizes`. Two slips, or the few values that happen to lie near 0, set no smallest."""
    if len(sizes := np.sort(np.abs(values[values != 0]))) < 10:
        return []
    median = sizes[len(sizes) // 2]
    return [float(f"{size:.2g}") for size in (max(sizes[2], median / 100), median, sizes[-1])]


def width(column: Column) -> int:
    """How many columns of the matrix it takes."""
    return (len(column.levels) if isinstance(column, Categories) else 1) + bool(column.gaps.any())
