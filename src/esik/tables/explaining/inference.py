"""A fitted design, which gives any contrast its estimate, interval and p-value."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from esik.distributions import t_critical, t_p_value
from esik.loss import Floats, probability
from esik.model import SeparationError
from esik.model.inference import Inference, Test
from esik.model.solve import solve
from esik.model.summary import Estimates
from esik.tables.explaining.clusters import FEWEST_DF, Clusters
from esik.tables.explaining.terms import Design, Term


class Model:
    """A design fitted by maximum likelihood or by Firth's method. With `firth=None`, the data decides.

    Attributes:
        firth: Why Firth's method was used: "separated", "thin" or "asked". It is "" if it was not.
        separating: The positions of the columns that separate the classes.
        kept: Which columns are fitted. The others are fixed by those before them.
        intervals: "profile", "wald" or "clustered".
    """

    def __init__(
        self,
        design: Design,
        positive: NDArray[np.bool_],
        groups: NDArray[np.intp] | None,
        intervals: str,
        level: float,
        firth: bool | None = None,
    ) -> None:
        self.design, self.positive, self.groups, self.level = design, positive, groups, level
        self.intervals = intervals if groups is None else "clustered"
        self.firth, self.separating = "asked" if firth else "", list[int]()
        self._tests: dict[bytes, Test] = {}
        self.kept = np.ones(design.width, dtype=bool)
        X, y, counts = self._counted_rows()
        self.fit = self._solve(X, y, counts)
        self._aliases = np.zeros((design.width, 0))
        if self.fit.redundant:
            self.kept[list(map(int, self.fit.redundant))] = False
            self._sizes = np.abs(X).max(axis=0).clip(min=1e-300)
            self._aliases = _null_space(X / self._sizes, self.kept)
            self.fit = self._solve(X[:, self.kept], y, counts)
        self._ordinary_fit = None if self.firth else self.fit
        if firth is None and not self.firth and self.fit.is_thin:
            self.firth = "thin"
            self.fit = self._solve(X[:, self.kept], y, counts)

    @property
    def deviance(self) -> float:
        """At maximum likelihood, whichever method gave the estimates, so that any two models compare."""
        return self.fit.lowest_deviance if self._ordinary_fit is None else self._ordinary_fit.deviance

    @cached_property
    def X(self) -> Floats:
        """Every column of the design, for each row."""
        return self.design.rows({term: term.values for term in self.design.terms})

    @cached_property
    def probabilities(self) -> Floats:
        """Of each row. The scores are rounded, so that rows that are alike tie exactly."""
        return probability((self.fit.estimate @ self._columns).round(12))

    @cached_property
    def variances(self) -> Floats:
        """p (1 - p) of each row."""
        return self.probabilities * (1 - self.probabilities)

    @cached_property
    def information(self) -> Floats:
        """Of the columns that are kept."""
        weighted = self._columns * np.sqrt(self.variances)
        return weighted @ weighted.T

    @cached_property
    def root(self) -> Floats:
        """A matrix R such that R R' is the inverse of the information."""
        scale = np.sqrt(self.information.diagonal())
        curvatures, axes = np.linalg.eigh(self.information / np.outer(scale, scale))
        root: Floats = axes / np.sqrt(curvatures.clip(min=1e-15)) / scale[:, None]
        return root

    @cached_property
    def whitened(self) -> Floats:
        """Shape (d, n): the columns in the basis where the information is the identity."""
        return self.root.T @ self._columns

    def with_only(self, term: Term) -> "Model":
        """The model of one predictor, fitted to the same rows by the same method."""
        if len(self.design.terms) == 1:
            return self
        return Model(Design([term]), self.positive, self.groups, self.intervals, self.level, bool(self.firth))

    def is_estimable(self, contrasts: Floats) -> NDArray[np.bool_]:
        """Whether each contrast would be the same whichever of the redundant columns were left out."""
        if self.kept.all():
            return np.ones(len(contrasts), dtype=bool)
        scaled = contrasts / self._sizes
        same: NDArray[np.bool_] = np.abs(scaled @ self._aliases).max(axis=1) <= 1e-6 * np.abs(scaled).max(
            axis=1
        )
        return same

    def aliased(self) -> list[int]:
        """The positions of the redundant columns, and of those that fix them."""
        return np.flatnonzero((np.abs(self._aliases) > 1e-6).any(axis=1)).tolist()

    def estimate(self, contrasts: Floats, intervals: str | None = None, tested: bool = True) -> Estimates:
        """A row of zeros has no interval. Without `tested`, profile intervals come with no p-values."""
        contrasts, intervals = contrasts[:, self.kept], intervals or self.intervals
        value = contrasts @ self.fit.estimate
        if intervals == "wald":
            errors = self._errors(contrasts)
            return Estimates.wald(value, np.where(errors > 0, errors, np.nan), self.level)

        # The other intervals are costly, so contrasts that are multiples of each other are worked out once.
        sizes = contrasts[np.arange(len(contrasts)), (contrasts != 0).argmax(axis=1)]
        rows = np.flatnonzero(sizes)
        found = np.full((4, len(contrasts)), np.nan)
        if len(rows):
            directions = contrasts[rows] / sizes[rows, None] + 0.0
            first: dict[bytes, int] = {}
            same_as = [first.setdefault(direction.tobytes(), k) for k, direction in enumerate(directions)]
            distinct = list(first.values())
            answers = self._uncertainty(directions[distinct], tested)
            found[:, rows] = answers[:, np.searchsorted(distinct, same_as)]
        ends = found[1:3] * sizes
        return Estimates(value, found[0] * np.abs(sizes), ends.min(axis=0), ends.max(axis=0), found[3])

    def test_each(self, columns: Mapping[str, Sequence[int]]) -> dict[str, Test]:
        """As `test` for each. Single columns are tested all at once, which is quicker."""
        if not columns:
            return {}
        is_plain = self.groups is None and self.kept.all()
        single = {name: places[0] for name, places in columns.items() if is_plain and len(places) == 1}
        tests = self._lr_tests(np.eye(self.design.width)[list(single.values())])
        found = dict(zip(single, tests, strict=True))
        return {name: found.get(name) or self.test(places) for name, places in columns.items()}

    def test(self, columns: Sequence[int]) -> Test:
        """The test that these columns can be dropped: by likelihood ratio, or Wald's with groups."""
        is_tested = np.zeros(self.design.width, dtype=bool)
        is_tested[columns] = True
        contrasts = np.eye(self.design.width)[is_tested & self.kept]
        # A redundant column that stays would take over the work of those that fix it.
        staying = self._aliases[:, ~is_tested[~self.kept]]
        if not len(contrasts) or (np.abs(contrasts @ staying) > 1e-6).any():
            return Test(math.nan, 0, math.nan)
        if self.groups is None:
            return self.fit.lr_test(contrasts[:, self.kept])
        theta = np.asarray(np.linalg.solve(self.root, self.fit.estimate), dtype=np.float64)
        return self._clusters.test(contrasts[:, self.kept] @ self.root, theta)

    def _errors(self, contrasts: Floats) -> Floats:
        errors: Floats = np.sqrt(np.vecdot(contrasts @ self.fit.covariance, contrasts).clip(min=0))
        return errors

    def _uncertainty(self, contrasts: Floats, tested: bool) -> Floats:
        """Shape (4, m): standard errors, the ends of clustered or profile intervals, and p-values."""
        if self.groups is not None:
            return np.array(
                list(map(self._clustered, contrasts @ self.root, contrasts @ self.fit.estimate))
            ).T
        errors = self._errors(contrasts)
        if not tested:
            return np.array([errors, *self.fit.profile((-1, 1), self.level, contrasts), errors * np.nan])
        low, high, statistics = self.fit.profile((-1, 1, 0), self.level, contrasts)
        tests = [Test.of(statistic, 1) for statistic in statistics.tolist()]
        self._tests |= zip((contrast.tobytes() for contrast in contrasts), tests, strict=True)
        return np.array([errors, low, high, [test.p_value for test in tests]])

    def _lr_tests(self, contrasts: Floats) -> list[Test]:
        """Of each contrast. They are kept, since the tests and the odds ratios share many."""
        keys = [contrast.tobytes() for contrast in contrasts]
        if new := [k for k, key in enumerate(keys) if key not in self._tests]:
            [statistics] = self.fit.profile([0], contrasts=contrasts[new]).tolist()
            self._tests |= {keys[k]: Test.of(x, 1) for k, x in zip(new, statistics, strict=True)}
        return [self._tests[key] for key in keys]

    def _clustered(self, contrast: Floats, value: float) -> list[float]:
        error, corrected, df = self._clusters.errors(contrast)
        if df < FEWEST_DF:
            return [error, math.nan, math.nan, math.nan]
        reach = t_critical(self.level, df) * corrected
        return [error, value - reach, value + reach, t_p_value(value / corrected, df)]

    @cached_property
    def _clusters(self) -> Clusters:
        assert self.groups is not None
        residuals = self.positive - self.probabilities
        return Clusters(self.whitened, self.variances, residuals, self.groups, has_floor=bool(self.firth))

    @cached_property
    def _columns(self) -> Floats:
        return self.X.T if self.kept.all() else self.X.T[self.kept]

    def _counted_rows(self) -> tuple[Floats, NDArray[np.bool_], Floats | None]:
        """One predictor with few values is fitted to a table of counts: the same answer, sooner."""
        term, n = self.design.terms[0], len(self.positive)
        if len(self.design.terms) > 1 or n < 1000 or 4 * term.n_distinct > n:
            return self.X, self.positive, None
        values, codes = np.unique(term.values, return_inverse=True)
        counts = np.bincount(2 * codes + self.positive)
        cells = np.flatnonzero(counts)
        return self.design.rows({term: values[cells // 2]}), cells % 2 == 1, counts[cells].astype(np.float64)

    def _solve(self, X: Floats, y: NDArray[np.bool_], counts: Floats | None) -> Inference:
        """The solver knows each column by its position in the design."""
        names = [str(j) for j, is_kept in enumerate(self.kept.tolist()) if is_kept][1:]
        try:
            return Inference(solve(X[:, 1:], y, counts, firth=bool(self.firth), names=names))
        except SeparationError as error:
            self.firth, self.separating = "separated", list(map(int, error.columns))
            return Inference(solve(X[:, 1:], y, counts, firth=True, names=names))


def _null_space(X: Floats, kept: NDArray[np.bool_]) -> Floats:
    """For each redundant column, the combination of columns that it completes to 0."""
    aliases = np.eye(len(kept))[:, ~kept]
    aliases[kept] = -np.linalg.lstsq(X[:, kept], X[:, ~kept])[0]
    return aliases
