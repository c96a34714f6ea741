"""How each predictor enters the model: as a line, a spline or dummies, and in products for interactions.

Every term's columns are 0 at its typical value, so a row of zeros is the typical case. Each number that is
reported is a contrast: the difference between two rows of the design, times the weights.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.display import show
from esik.loss import Floats

# Harrell's percentiles (Regression Modeling Strategies, table 2.3), by the number of knots.
KNOT_PERCENTILES = {3: (10, 50, 90), 4: (5, 35, 65, 95)}


def percentiles(ordered: Floats, percents: Sequence[float]) -> list[float]:
    """As `np.percentile` gives them, but quicker, since the values are sorted."""
    places = [percent * (len(ordered) - 1) / 100 for percent in percents]
    ends = [(ordered.item(math.floor(at)), ordered.item(math.ceil(at))) for at in places]
    return [low + (high - low) * (at % 1) for at, (low, high) in zip(places, ends, strict=True)]


class Term:
    """A predictor in the rows that are used.

    Attributes:
        values: Its number, or the code of its level, in each row.
        typical: The reference level, or the rounded median.
        origin: The value from which the coefficients of `summary` are measured.
        marks: The value that each of those coefficients compares with `origin`.
        shown: The values that the report compares with `typical`, itself included.
        given: The values at which the effect of an interacting predictor is shown.
        is_discrete: Whether every row holds one of the `shown` values.
        is_slope: Whether one odds ratio, for a step of a given size, says all about it.
    """

    name: str
    values: NDArray[Any]
    typical: float
    origin: float
    marks: Sequence[float]
    shown: Sequence[float]
    given: Sequence[float]
    n_distinct: int
    is_discrete = is_slope = False

    def basis(self, values: NDArray[Any]) -> Floats:
        """The model's columns for these values, as rows: shape (len(marks), n)."""
        raise NotImplementedError

    def coefficient_names(self) -> list[str]:
        """What `summary` calls each coefficient."""
        return [self.name]

    def rank(self, value: float) -> float:
        """Where a value comes in a list: by size, but a reference level first."""
        return -math.inf if self.is_discrete and value == self.typical else value

    def text(self, value: float, lang: str) -> str:
        """A value as the report writes it."""
        return show(float(f"{value:.12g}"), lang)


class Dummies(Term):
    """A category, with a 0/1 column for each level but the reference."""

    is_discrete = True

    def __init__(self, name: str, codes: NDArray[np.intp], levels: list[str], reference: int) -> None:
        self.name, self.values, self.levels, self.n_distinct = name, codes, levels, len(levels)
        self.typical = self.origin = reference
        self.marks = [code for code in range(len(levels)) if code != reference]
        self.shown = self.given = [reference, *self.marks]

    def basis(self, values: NDArray[Any]) -> Floats:
        dummies: Floats = (np.array(self.marks)[:, None] == values).astype(np.float64)
        return dummies

    def coefficient_names(self) -> list[str]:
        return [f"{self.name}: {self.text(code, 'en')}" for code in self.marks]

    def text(self, value: float, lang: str) -> str:
        return self.levels[int(value)]


class Line(Term):
    """A number with one weight, whose odds ratio is shown for an increase of `step`.

    A number that takes just two values is shown as a category is, with the lower as its reference.
    """

    def __init__(self, name: str, values: Floats, step: float | None = None) -> None:
        self.name, self.values, self.origin, self.marks = name, values, 0.0, [1.0]
        self.ordered = np.sort(values)
        self.n_distinct = 1 + int(np.count_nonzero(self.ordered[1:] != self.ordered[:-1]))
        self.is_whole = bool((values == np.rint(values)).all())
        self.is_discrete = self.n_distinct == 2 and step is None
        self.is_slope = not self.is_discrete
        low, high = percentiles(self.ordered, [25, 75])
        self.spread = (high - low) / 1.35 or float(values.std())  # The SD, but robust to outliers.
        self.step = step or self._readable_step()
        if self.is_discrete:
            self.shown = self.given = self.ordered[[0, -1]].tolist()
            self.typical = self.shown[0]
        else:
            self.given = self.rounded([25, 50, 75])
            self.given = self.given if len(self.given) > 1 else self.rounded([0, 50, 100])
            (self.typical,) = self.rounded([50])
            self.shown = [self.typical, self.typical + self.step]

    def basis(self, values: NDArray[Any]) -> Floats:
        centred: Floats = values[None] - self.typical
        return centred

    def rounded(self, percents: Sequence[float]) -> list[float]:
        """The distinct percentiles, to about a tenth of the spread."""
        decimals = max(1 - math.floor(math.log10(self.spread)), 0) * (not self.is_whole)
        return sorted({round(value, decimals) + 0.0 for value in percentiles(self.ordered, percents)})

    def _readable_step(self) -> float:
        """One unit, unless that would give an odds ratio of 1.00 or of a million."""
        if self.spread < 25 and (self.is_whole or self.spread >= 0.5):
            return 1.0
        return float(10.0 ** math.floor(math.log10(self.spread) + 0.1))


class Spline(Line):
    """A restricted cubic spline: cubic between its knots, and straight outside them."""

    def __init__(self, name: str, values: Floats, n_knots: int) -> None:
        super().__init__(name, values)
        self.is_slope = False
        self.knots = sorted(set(percentiles(self.ordered, KNOT_PERCENTILES[n_knots])))
        if len(self.knots) < 3:  # Most rows share one value, so the knots go among the distinct values.
            self.knots = np.percentile(np.unique(values), KNOT_PERCENTILES[3]).tolist()
        self.origin, self.marks = self.knots[1], [self.knots[0], *self.knots[2:]]
        self.shown = self.rounded([10, 25, 50, 75, 90])
        if len(self.shown) < 3:
            self.shown = sorted({self.typical, *(float(f"{knot:.3g}") for knot in self.knots)})

    def basis(self, values: NDArray[Any]) -> Floats:
        return self._powers(values) - self._powers(np.array([self.typical]))

    def coefficient_names(self) -> list[str]:
        return [f"{self.name}: {mark:.6g} / {self.origin:.6g}" for mark in self.marks]

    def _powers(self, values: NDArray[Any]) -> Floats:
        """x, and for each knot but the last two a cube that starts there, straightened by those two."""
        first, width = self.knots[0], self.knots[-1] - self.knots[0]
        x, knots = (values - first) / width, (np.array(self.knots)[:, None] - first) / width
        cubes = np.maximum(x - knots, 0) ** 3
        early, late, last = knots[:-2], knots[-2], knots[-1]
        nonlinear = cubes[:-2] + (cubes[-1] * (late - early) - cubes[-2] * (last - early)) / (last - late)
        return np.vstack([x, nonlinear])


class Design:
    """The model's columns: the intercept, then each term, then each interacting pair.

    Attributes:
        places: The positions of the columns of each term, and of each pair.
    """

    def __init__(self, terms: Sequence[Term], pairs: Sequence[tuple[Term, Term]] = ()) -> None:
        self.terms, self.pairs = terms, pairs
        groups: list[tuple[Term, ...]] = [*((term,) for term in terms), *pairs]
        ends = list(accumulate((math.prod(len(term.marks) for term in g) for g in groups), initial=1))
        self.places = {group: slice(ends[k], ends[k + 1]) for k, group in enumerate(groups)}
        self.width = ends[-1]

    def rows(self, values: Mapping[Term, Any]) -> Floats:
        """The design for these values, one or n of each. A term that is not given is typical."""
        bases = {term: term.basis(np.atleast_1d(given)) for term, given in values.items()}
        columns = np.zeros((self.width, max((basis.shape[1] for basis in bases.values()), default=1)))
        columns[0] = 1
        for term, basis in bases.items():
            columns[self.places[term,]] = basis
        for first, second in self.pairs:
            if first in bases and second in bases:
                products = bases[first][:, None] * bases[second]
                columns[self.places[first, second]] = products.reshape(-1, products.shape[-1])
        return columns.T

    def change(self, term: Term, start: float, ends: Any, given: Mapping[Term, float]) -> Floats:
        """The contrasts for moving one term from `start` to each of `ends`, while others are as given."""
        rows = self.rows({**given, term: np.array([start, *ends])})
        contrasts: Floats = rows[1:] - rows[0]
        return contrasts

    def partners(self, term: Term) -> list[Term]:
        """The terms that this one interacts with."""
        return [other for pair in self.pairs if term in pair for other in pair if other is not term]

    def coefficients(self) -> tuple[list[str], Floats]:
        """The coefficients as other software codes them, with no centring: their names and contrasts."""
        names, contrasts = ["intercept"], np.eye(self.width)
        contrasts[0] = self.rows({term: term.origin for term in self.terms})
        for term in self.terms:
            names += term.coefficient_names()
            given = {other: other.origin for other in self.partners(term)}
            if isinstance(term, Spline) or (given and isinstance(term, Dummies)):
                contrasts[self.places[term,]] = self.change(term, term.origin, term.marks, given)
            elif given and isinstance(term, Line):  # A step from 0 would lose its digits if 0 lies far away.
                end = term.typical + term.spread
                contrasts[self.places[term,]] = self.change(term, term.typical, [end], given) / (
                    end - term.typical
                )
        for first, second in self.pairs:
            names += map(" × ".join, product(first.coefficient_names(), second.coefficient_names()))
            place, units = self.places[first, second], (self.places[term,] for term in (first, second))
            contrasts[place, place] = np.kron(*(contrasts[own, own] for own in units))
        return names, contrasts

    def columns_with(self, *terms: Term) -> list[int]:
        """The positions of all the columns that involve each of these terms."""
        places = (place for group, place in self.places.items() if set(terms) <= set(group))
        return [column for place in places for column in range(place.start, place.stop)]

    def nonlinear_columns(self, spline: Spline) -> list[int]:
        """The positions of the columns without which a spline would be a line."""
        found = []
        for group, place in self.places.items():
            if spline in group:
                columns = np.arange(place.start, place.stop).reshape([len(term.marks) for term in group])
                found += np.delete(columns, 0, axis=group.index(spline)).ravel().tolist()
        return found
