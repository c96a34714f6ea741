import numpy as np
import pytest


@pytest.fixture
def table():
    """120 rows of three features, which no line separates."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(120, 3))
    return X, (X @ [1, -1, 0.5] + rng.logistic(size=120) > 0.5).astype(int)


@pytest.fixture
def spy():
    """A model whose copies all note, in `spy.seen`, the X of each fit."""

    class Spy:
        seen = []  # noqa: RUF012

        def fit(self, X, y):
            self.seen.append(X)

        def predict(self, X):
            return np.zeros(len(X), dtype=int)

    return Spy()
