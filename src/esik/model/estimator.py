"""`LogisticRegression`: input is checked here, and `solve` finds the weights."""

import math
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs import as_fraction, as_labels, as_weights, same_length
from esik.inputs.labels import listed
from esik.inputs.tables import as_table
from esik.maths import Floats, as_penalty, probability
from esik.model.errors import RedundantColumnWarning, redundancy_message
from esik.model.protocol import ScikitLearnProtocol
from esik.model.solve import Problem, solve
from esik.model.summary import Summary, summarise


class LogisticRegression(ScikitLearnProtocol):
    """Logistic regression for two classes."""

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the optimum, or raise."""
        l2, table, labels = as_penalty(self.l2), as_table(X), as_labels(y, "y")
        same_length(X=table.values, y=labels)
        X, weights, self._heaviest = table.values, as_weights(sample_weight, len(labels)), 1.0
        if weights is not None:
            X, labels, weights = X[weights > 0], labels[weights > 0], weights[weights > 0]
            self._heaviest = weights.max()
            weights = weights / self._heaviest
        self.classes_ = np.unique(labels)
        if len(self.classes_) != 2:
            raise ValueError(f"Two classes are needed, but y has {listed(self.classes_.tolist())}.")
        self._names = table.names or [f"x{j}" for j in range(X.shape[1])]
        root = math.sqrt(l2) / math.sqrt(self._heaviest)
        s = solve(Problem(X, labels == self.classes_[1], weights, root, table.precision, self._names))
        self._solution, self.n_iter_ = s, s.steps
        self.coef_ = (s.standard[1:] / s.units.spread)[None]
        self.intercept_ = s.standard[:1] - s.standard[1:] @ s.units.offset
        if s.redundant:
            warnings.warn(redundancy_message(s.redundant), RedundantColumnWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> Floats:
        """Scores."""
        return as_table(X).values @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: Any) -> Floats:
        """Probabilities."""
        z = self.decision_function(X)
        return np.column_stack([probability(-z), probability(z)])

    def predict(self, X: Any) -> NDArray[Any]:
        """Classes."""
        return self.classes_[(self.predict_proba(X)[:, 1] >= 0.5).astype(int)]

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Accuracy."""
        return float(np.average(self.predict(X) == as_labels(y, "y"), weights=sample_weight))

    def summary(self, level: float = 0.95) -> Summary:
        """Coefficients."""
        s, estimate = self._solution, np.append(self.intercept_, self.coef_)
        error, notes = np.full(len(estimate), np.nan), []
        if s.covariance is None:
            notes.append("No standard errors: they do not hold under a penalty. Fit with l2=0.")
        else:
            covariance, origin = s.covariance() / self._heaviest, np.append(1, -s.units.offset)
            error = np.append(
                np.sqrt(origin @ covariance @ origin), np.sqrt(covariance.diagonal()[1:]) / s.units.spread
            )
            error[error == 0] = np.nan
        if s.redundant:
            notes.append(redundancy_message(s.redundant))
        negative, positive = self.classes_.tolist()
        title = f"Log-odds of class {positive!r} against {negative!r}"
        return summarise(
            ["intercept", *self._names], estimate, error, as_fraction(level, "level"), title, notes
        )
