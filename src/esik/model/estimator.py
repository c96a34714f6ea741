"""`LogisticRegression`: input is checked here, and `solve` finds the weights."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_weights, refuse_where
from esik.inputs.options import as_fraction, as_penalty, check_choice, explain_keywords
from esik.inputs.rows import same_order, same_rows
from esik.loss import Floats, margin_losses, probabilities, probability
from esik.metrics.from_labels import accuracy_score
from esik.model import checks, pickles
from esik.model.errors import RedundantColumnWarning, redundancy_message
from esik.model.fit import Fit
from esik.model.inference import Inference
from esik.model.protocol import WeightRouting
from esik.model.solve import solve
from esik.model.summary import Coefficients, Summary

FAR = 1e5  # From this size on, a column's offset costs X @ w + b digits that matter.


class LogisticRegression(WeightRouting):
    """Logistic regression for two classes, or softmax for more. `fit` returns the optimum or raises.

    It minimises the summed log loss plus `l2 / 2` times the squared weights. The intercept is not penalised.
    Columns need no scaling, and there is no solver or tolerance to choose: a small table gets Newton's
    method, and a large, wide or sparse one L-BFGS or a search in the dual.

    From 130,000 rows times weights on, a table is fitted on a float32 copy. Then, and for a large sparse
    table, the search stops with the mean loss within 1e-8 of the optimum. With no penalty, the model keeps
    its copy of the rows for `summary`. A pickle never holds them.

    Args:
        l2: The strength of the penalty: scikit-learn's alpha, or 1 / C. The default, 0, is none.
        firth: Whether to use Firth's method, which takes away most of the bias of a small study, and gives
            finite weights and intervals even if the classes are separated.

    Attributes:
        coef_: The weights, shape (1, d) for two classes. For K it is (K, d), and each column sums to 0.
        intercept_: The intercept, shape (1,) or (K,).
        classes_: The labels in sorted order. Of two, the second is the one that `coef_` scores.
        n_iter_: How many steps the solver took.
        n_features_in_: The number of columns, d.
        feature_names_in_: Their names, if X had any.

    Examples:
        >>> dose, cured = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]
        >>> model = LogisticRegression().fit({"dose": dose}, cured)
        >>> model.coef_.round(4).tolist(), model.intercept_.round(4).tolist()
        ([[2.1972]], [-1.0986])
        >>> model.predict_proba({"dose": [0, 1]}).round(2).tolist()
        [[0.75, 0.25], [0.25, 0.75]]
    """

    __module__ = "esik"  # Pickles name the class by this, so its file is free to move.

    @explain_keywords
    def __init__(self, l2: float = 0.0, firth: bool = False) -> None:
        self.l2, self.firth = l2, firth

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the weights and the intercept with the lowest loss, and return the model.

        Args:
            X: Numbers of shape (n, d): an array, a data frame, a dict of columns or, under a penalty, a SciPy
                sparse matrix. With no penalty, there may be at most 5,000 weights to find.
            y: Class labels, shape (n,). A clear misspelling of another, or a code for gaps, is refused.
            sample_weight: How many rows each row counts as, shape (n,). A row of weight 0 is left out.

        Raises:
            SeparationError: A boundary leaves no row on its wrong side, and neither `l2` nor `firth` is set.

        Warns:
            RedundantColumnWarning: There is no penalty, and a column follows from earlier ones. It gets
                weight 0. Under a penalty the optimum is unique, and such columns share their weight.
            UserWarning: A rare class differs from a common one in its first letter alone.
        """
        for stale in [name for name in vars(self) if name.endswith("_") or name == "_coefficients"]:
            delattr(self, stale)  # A fit that fails must not leave the last one in its place.
        l2 = as_penalty(self.l2)
        if self.firth not in (True, False) or (self.firth and l2):
            raise ValueError("firth must be True or False. It is a penalty of its own, so it needs l2=0.")
        table, labels, weights = checks.as_features(X), checks.as_outcome(y), as_weights(sample_weight)
        same_rows(X=X, y=y, sample_weight=sample_weight)
        X, names, precision = table
        if weights is not None and not weights.all():
            X, labels, weights = X[weights > 0], labels[weights > 0], weights[weights > 0]
        classes, codes = checks.class_codes(labels, y)
        checks.check_size(X, len(classes), l2)

        fit = solve(X, codes, weights, l2, bool(self.firth), names=names, precision=precision)

        at_centre, b, w = _by_sorted_class(fit, classes)
        self.coef_, self.intercept_, self.n_iter_ = w.copy(), b.copy(), fit.steps
        self.classes_, self.n_features_in_ = np.array(sorted(classes), labels.dtype), X.shape[1]
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        centre = fit.scaling.centre
        self._far = (centre, at_centre, w, b) if np.abs(centre * w).max() > FAR else None

        notes = ["penalty"] if l2 else ["firth"] * bool(self.firth) + checks.kind_of_weights(weights, codes)
        self._coefficients = Coefficients(
            names,
            np.array(classes, labels.dtype).tolist(),
            fit.estimate,
            fit.redundant,
            notes,
            fit=Inference(fit),
        )
        if fit.redundant:
            warnings.warn(redundancy_message(fit.redundant), RedundantColumnWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> Floats:
        """The scores (logits), `X @ w + b`: shape (n,) for the second of two classes, or else (n, K)."""
        names, w, b = self._require_fit().names, self.coef_, self.intercept_
        # A gap shows in the scores, unless its weight is 0.
        table = checks.as_features(X, finite=not w.all())
        checks.check_same_columns(table, self.n_features_in_, names)
        given, X = X, table.values
        with np.errstate(over="ignore", invalid="ignore"):
            if self._far is not None and isinstance(X, np.ndarray):
                centre, at_centre, fitted_w, fitted_b = self._far  # The caller may have changed w or b since.
                X, b = X - centre, at_centre + (w - fitted_w) @ centre + (b - fitted_b)
            z: Floats = X @ w[0] + b[0] if len(w) == 1 else (w @ X.T + b[:, None]).T
        if not (is_finite := np.isfinite(z)).all():
            checks.as_features(given)
            refuse_where(~is_finite, "X", "values so large that the score overflows", "Correct that row.")
        return z

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class, shape (n, K), in the order of `classes_`."""
        z = self.decision_function(X)
        return probabilities(z, 1) if z.ndim == 2 else probability(np.outer([-1.0, 1.0], z)).T

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba`, taken from the scores so that it is never -inf."""
        z = self.decision_function(X)
        if z.ndim == 2:
            return np.asarray(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
        return -np.array([margin_losses(-z), margin_losses(z)]).T

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest class of each row, shape (n,). Of two, the second is chosen from 0.5 on."""
        z = self.decision_function(X)
        return self.classes_.take(z.argmax(axis=1) if z.ndim == 2 else probability(z) >= 0.5)

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of `predict` on these rows."""
        same_order(X=X, y=y, sample_weight=sample_weight)
        pred = self.predict(X)
        labels = self.classes_ if len(self.classes_) > 2 else None
        return accuracy_score(y, pred, sample_weight=sample_weight, labels=labels)

    def summary(
        self, level: float = 0.95, intervals: str = "wald", pos_label: object = None, lang: str = "en"
    ) -> Summary:
        """The coefficients with their standard errors, intervals and odds ratios. It prints as a table.

        Each class is read against the first: the lowest level of an ordered categorical y, or else the first
        in sorted order. No intervals are given where they would not hold: under a penalty, with weights that
        are not counts of rows, or with too few rows for each column (then use `firth=True`). Profile
        intervals take the place of Wald's wherever those could be too narrow: often after Firth's method, and
        when a level of a 0/1 column holds only one or two rows of a class.

        Args:
            level: The confidence level of the intervals.
            intervals: "wald" for the estimate plus or minus so many standard errors. "profile" follows the
                likelihood itself, with likelihood-ratio p-values, and is better in a small study. It needs
                the rows, so a model loaded from a pickle has only those worked out before it was saved.
            pos_label: Of two classes, the one whose odds are wanted.
            lang: "en" or "tr".
        """
        check_choice(intervals, "intervals", ("wald", "profile"))
        return self._require_fit().summary(
            as_fraction(level, "level"), intervals == "profile", pos_label, lang
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {"l2": self.l2, "firth": self.firth}

    def __repr__(self) -> str:
        return f"{type(self).__name__}(l2={self.l2}{', firth=True' if self.firth else ''})"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class, tags.input_tags.sparse = True, bool(self.l2)
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return pickles.to_saved(vars(self))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(pickles.from_saved(saved))

    def _require_fit(self) -> Coefficients:
        if not hasattr(self, "_coefficients"):
            raise ValueError("This model is not fitted yet. Call fit(X, y) first.")
        return self._coefficients


def _by_sorted_class(fit: Fit, classes: list[Any]) -> tuple[Floats, Floats, Floats]:
    """The scores at the centre, the intercepts and the weights, laid out as in scikit-learn.

    The fit reads each class against the first of `classes`, which need not be the first in sorted order.
    """
    rows = np.concatenate([fit.at_centre[:, None], fit.estimate.reshape(len(classes) - 1, -1)], axis=1)
    order = sorted(range(len(classes)), key=classes.__getitem__)
    if len(classes) > 2:
        rows = np.vstack([np.zeros_like(rows[0]), rows])[order] - rows.sum(axis=0) / len(classes)
    elif order[0]:
        rows = 0.0 - rows
    return rows[:, 0], rows[:, 1], rows[:, 2:]
