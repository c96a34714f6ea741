from itertools import pairwise

import numpy as np
import pytest
from sklearn import model_selection
from sklearn.naive_bayes import GaussianNB

from esik import LogisticRegression, SeparationError, kfold_splits, learning_curve


def test_sizes_shapes_and_the_last_scores_are_scikit_learns(table):
    X, y = table
    options = {"cv": kfold_splits(y, 4), "scoring": "roc_auc"}
    ours = learning_curve(GaussianNB(), X, y, **options)
    for found, expected in zip(
        ours, model_selection.learning_curve(GaussianNB(), X, y, **options), strict=True
    ):
        assert found.shape == expected.shape
        np.testing.assert_allclose(found[-1], expected[-1])
    assert (ours.train_sizes.tolist(), ours.scoring) == ([9, 29, 49, 69, 90], "roc_auc")


def test_parts_of_sorted_data_are_nested_and_keep_the_classes(spy):
    y = np.repeat([0, 1, 2], [150, 45, 5])
    learning_curve(spy, np.arange(200), y, train_sizes=[3, 40, 80])
    for fold in range(5):
        parts = spy.seen[fold::5]
        assert [np.bincount(y[part]).tolist() for part in parts] == [[1, 1, 1], [30, 9, 1], [60, 18, 2]]
        assert all(set(small) < set(large) for small, large in pairwise(parts))


def test_parts_grow_a_group_at_a_time_and_keep_the_classes(spy):
    ids = np.repeat(np.arange(50), 10)
    learning_curve(spy, ids, ids >= 40, train_sizes=[4, 100], groups=ids)
    assert all(len(set(part >= 40)) == 2 for part in spy.seen)
    assert all(len(set(part)) <= 12 for part in spy.seen)


def test_the_seed_decides_the_parts(table):
    cv = kfold_splits(table[1])
    first, again, other = (
        learning_curve(LogisticRegression(1), *table, cv=cv, random_state=s) for s in (0, 0, 1)
    )
    np.testing.assert_array_equal(first.validation_scores, again.validation_scores)
    assert (first.validation_scores != other.validation_scores).any()


def test_shares_are_not_rounded_down_by_float_noise(spy):
    curve = learning_curve(spy, np.arange(125), np.arange(125) % 2, train_sizes=[1.0, 0.29, 0.291])
    assert curve.train_sizes.tolist() == [29, 100]


def test_a_part_that_cannot_be_fitted_is_named_with_its_size(table):
    with pytest.raises(
        SeparationError, match=r"(?s)^Fold 1 of 5, with 4 training rows, could not be fitted.*l2"
    ):
        learning_curve(LogisticRegression(), *table, train_sizes=[4, 90])


@pytest.mark.parametrize("sizes", [[0, 10], [97], [0.5, 20], [], 0.5])
def test_bad_sizes_are_refused(sizes, table):
    with pytest.raises(ValueError, match="train_sizes"):
        learning_curve(LogisticRegression(), *table, train_sizes=sizes)


def test_there_is_one_score(table):
    with pytest.raises(ValueError, match="one score"):
        learning_curve(LogisticRegression(), *table, scoring=["f1", "accuracy"])
