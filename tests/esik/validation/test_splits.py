from collections import deque

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import model_selection

from esik import kfold_splits, shuffle_splits, train_test_split

quick = settings(derandomize=True, max_examples=60, deadline=None)
labels = st.lists(st.integers(0, 3), min_size=6, max_size=60).map(np.array)


@quick
@given(labels, st.integers(2, 6), st.integers(0, 99))
def test_folds_hold_each_row_once_and_share_out_every_class(y, n_splits, seed):
    splits = kfold_splits(y, n_splits, random_state=seed)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)
    counts = np.array([np.bincount(y[test], minlength=4) for _, test in splits])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


@quick
@given(labels, st.floats(0.1, 0.8), st.integers(0, 99))
def test_a_stratified_cut_gives_each_class_its_share_to_within_a_row(y, test_size, seed):
    _, test = train_test_split(y, test_size=test_size, stratify=y, random_state=seed)
    fair = np.bincount(y, minlength=4) * len(test) / len(y)
    assert np.abs(np.bincount(test, minlength=4) - fair).max() < 1


@quick
@given(labels, st.integers(0, 99), st.booleans())
def test_no_group_is_on_both_sides_however_it_is_spelt(y, seed, stratify):
    rng = np.random.default_rng(seed)
    ids = np.r_[0:3, rng.integers(0, 8, len(y) - 3)]
    spelt = [
        (int, str, float)[row % 3](i) if i else ("ayşe", "ays\u0327e")[row % 2] for row, i in enumerate(ids)
    ]
    options = {"groups": spelt, "random_state": seed}
    splits = kfold_splits(y, 3, stratify=stratify, **options) + shuffle_splits(
        y, 2, stratify=stratify, **options
    )
    splits.append(train_test_split(np.arange(len(y)), stratify=y if stratify else None, **options))
    for train, test in splits:
        assert min(len(train), len(test)) > 0
        assert len(train) + len(test) == len(y)
        assert not set(ids[train]) & set(ids[test])


@pytest.mark.parametrize("n_groups", [60, 5000])
def test_grouped_folds_balance_rows_and_a_rare_class(n_groups):
    ids = np.repeat(np.arange(n_groups), np.random.default_rng(0).integers(1, 9, n_groups))
    y = ids < 5
    for _, test in kfold_splits(y, groups=ids):
        assert len(set(ids[test][y[test]])) == 1
        assert len(test) == pytest.approx(len(y) / 5, rel=0.12)


def test_a_giant_group_gets_a_fold_to_itself():
    ids = np.r_[np.zeros(100), 1:201]
    assert [len(test) for _, test in kfold_splits(ids * 0, 3, groups=ids)] == [100, 100, 100]


def test_a_grouped_cut_counts_groups_and_stratifies_them():
    ids = np.repeat(np.arange(50), np.arange(1, 51))
    splits = shuffle_splits(ids < 10, stratify=True, groups=ids)
    assert {(len(set(ids[test])), len(set(ids[test]) & set(range(10)))) for _, test in splits} == {(10, 2)}
    assert len({frozenset(ids[test]) for _, test in splits}) == 10


def test_plain_shuffles_pick_scikit_learns_rows():
    rows = list(range(37))
    assert train_test_split(rows, random_state=3) == model_selection.train_test_split(rows, random_state=3)
    theirs = model_selection.ShuffleSplit(test_size=0.2, random_state=0).split(rows)
    np.testing.assert_equal(shuffle_splits(rows), list(theirs))


def test_any_sequence_is_split_as_a_list_is():
    assert train_test_split(deque(range(9))) == train_test_split(list(range(9)))


def test_a_seed_means_the_same_rows_for_good():
    y, ids = [0, 1, 0] * 4, np.arange(12) // 2
    found = [
        kfold_splits(y, 3)[0][1].tolist(),
        kfold_splits(y, 3, groups=ids)[0][1].tolist(),
        shuffle_splits(y, 1, stratify=True)[0][1].tolist(),
        shuffle_splits(y, 1, stratify=True, groups=ids)[0][1].tolist(),
    ]
    assert found == [[2, 3, 4, 7], [0, 1, 10, 11], [2, 0, 1], [8, 9, 6, 7]]
    assert kfold_splits(y, 3, random_state=1)[0][1].tolist() != found[0]


@pytest.mark.parametrize("sizes", [(2, 2, 2, 2), (5, 5), (2, 98), (3, 7, 11)])
def test_every_row_of_a_small_class_is_as_likely_to_be_tested(sizes):
    y = np.repeat(range(len(sizes)), sizes)
    tested = np.concatenate([test for _, test in shuffle_splits(y, 600, test_size=0.25, stratify=True)])
    chances = np.bincount(y[tested]) / sizes / 600
    np.testing.assert_allclose(chances, len(tested) / 600 / len(y), atol=0.03)


def test_single_splits_favour_no_rare_class():
    y = np.repeat(range(4), 2)
    assert {c for seed in range(20) for c in train_test_split(y, stratify=y, random_state=seed)[1]} == {
        0,
        1,
        2,
        3,
    }


@pytest.mark.parametrize(("test_size", "count"), [(0.07, 7), (0.071, 8), (1e-9, 1), (30, 30)])
def test_the_test_size_rounds_up_but_not_for_float_noise(test_size, count):
    assert len(train_test_split(range(100), test_size=test_size)[1]) == count


def test_containers_keep_their_kind_and_rows_go_by_position():
    x = np.arange(8)
    frame = pd.DataFrame({"x": x}, index=x[::-1])
    arrays = [
        x,
        x.tolist(),
        frame,
        frame.x,
        pl.DataFrame({"x": x}),
        pl.Series(x),
        pa.table({"x": x}),
        pa.chunked_array([x]),
        {"x": x},
        sparse.csr_array(x[:, None]),
    ]
    parts = train_test_split(*arrays)[1::2]
    assert [type(part) for part in parts] == [type(array) for array in arrays]
    for part in [*parts[:-2], parts[-2]["x"], parts[-1].toarray()]:
        assert np.ravel(part).tolist() == parts[0].tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train_test_split(), "nothing to split"),
        (lambda: train_test_split([1, 2], [1]), "array 1 has 2, array 2 has 1"),
        (lambda: train_test_split([1, 2], 0.2), "array 2 must be"),
        (lambda: train_test_split([]), "no rows"),
        (lambda: train_test_split([1, 2], stratify=True), "stratify=y"),
        (lambda: train_test_split([1, 2], stratify=[0, None]), "stratify has a missing"),
        (lambda: train_test_split([1, 2], groups=[7, "7"]), "number of groups is 1"),
        (lambda: train_test_split([1, 2], test_size=1.0), "test_size"),
        (lambda: shuffle_splits([0, 1], stratify=[0, 1]), "True or False"),
        (lambda: kfold_splits([0.5, 1.5], 2), "must hold classes"),
        (lambda: kfold_splits([0, 1], 1), "n_splits"),
        (lambda: kfold_splits([0, 1] * 5, groups=[1, 2] * 5), "at least 5 groups, but there are 2"),
        (lambda: kfold_splits([0, 1] * 5, groups=[1, 2]), "y has 10, groups has 2"),
        (lambda: kfold_splits([0, 1] * 5, random_state=-1), "random_state"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
