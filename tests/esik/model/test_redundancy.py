import numpy as np
import pytest

from esik import LogisticRegression, RedundantColumnWarning

EXTRAS = {
    "another unit": lambda X: 2.54 * X[:, 0],
    "a huge unit": lambda X: 1e150 * X[:, 0],
    "an offset that rounds": lambda X: 1.7e9 + X[:, 0],
    "float32": lambda X: np.float32(2.54 * X[:, 0]),
    "a sum": lambda X: X.sum(axis=1),
    "a constant": lambda X: np.full(len(X), 0.1),
    "zeros": lambda X: np.zeros(len(X)),
    "shares that sum to 1": lambda X: (X**2 / (X**2).sum(axis=1, keepdims=True)).sum(axis=1),
}


@pytest.mark.parametrize("kind", EXTRAS)
def test_a_later_redundant_column_gets_weight_0_and_is_named(simulate, kind):
    X, y = simulate()
    columns = dict(zip("abc", X.T, strict=True))
    expected = LogisticRegression().fit(columns, y).summary()
    with pytest.warns(RedundantColumnWarning, match="column 'extra'") as caught:
        summary = LogisticRegression().fit(columns | {"extra": EXTRAS[kind](X)}, y).summary()
    assert caught[0].filename == __file__
    assert summary.estimate[-1] == 0
    assert summary.estimate[:-1] == pytest.approx(expected.estimate)
    assert summary.std_error == pytest.approx([*expected.std_error, np.nan], nan_ok=True)
    assert "redundant column 'extra'" in str(summary)


def test_the_rounding_of_an_earlier_column_counts_too(simulate):
    X, y = simulate()
    with pytest.warns(RedundantColumnWarning, match="column 'elapsed'"):
        LogisticRegression().fit({"time": 1.7e9 + X[:, 0], "elapsed": X[:, 0], "other": X[:, 1]}, y)


def test_every_dummy_of_a_category():
    category, y = np.arange(700) % 70, np.arange(700) % 3 == 0
    with pytest.warns(RedundantColumnWarning, match="column 'x69'"):
        model = LogisticRegression().fit(np.eye(70)[category], y)
    assert model.predict_proba(np.eye(70))[:, 1] == pytest.approx(np.bincount(category, y) / 10)


def test_with_only_a_constant_the_intercept_is_the_log_odds():
    with pytest.warns(RedundantColumnWarning):
        model = LogisticRegression().fit([[7]] * 4, [0, 1, 1, 1])
    assert model.intercept_ == pytest.approx([np.log(3)])


@pytest.mark.usefixtures("both_paths")
@pytest.mark.parametrize("l2", [1e-30, 1e-8, 1, 1e8])
@pytest.mark.parametrize("unit", [1, 1e16])
def test_under_a_penalty_repeats_share_their_weight(simulate, l2, unit):
    """The columns 3x and 4x cost the same penalty as one column 5x."""
    X, y = simulate(d=2)
    x, other = unit * X[:, 0], X[:, 1]
    five, last = LogisticRegression(l2).fit(np.column_stack([5 * x, other]), y).coef_[0]
    shared = LogisticRegression(l2).fit(np.column_stack([3 * x, other, 4 * x, np.ones(len(y))]), y).coef_[0]
    assert shared / [five, last, five, last] == pytest.approx([0.6, 1, 0.8, 0], abs=1e-8)
