"""Random splits into training and test rows: once, many times, or as folds."""

import math
from numbers import Integral
from typing import Any

from numpy.typing import ArrayLike

from esik.inputs.options import as_count, as_fraction, explain_keywords
from esik.inputs.rows import same_rows, take
from esik.language import DataError
from esik.validation.sampling import Sampler, Split


@explain_keywords
def train_test_split(
    *arrays: Any,
    test_size: float = 0.25,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: int | None = 0,
) -> list[Any]:
    """Shuffle the rows and split each array in two, all in the same way.

    Without `stratify` and `groups`, a seed picks the same rows as it does in scikit-learn.

    Args:
        *arrays: Arrays, lists, data frames or dicts of columns, with the same number of rows.
        test_size: The share to test on, rounded up, or a count. With `groups`, it is of groups, not of rows.
        stratify: Labels of shape (n,), usually `y`. Each class then has the same share on both sides.
        groups: An id for each row. Rows with the same id stay on the same side.
        random_state: The seed. None gives a new split each time.

    Returns:
        The training part and the test part of each array in turn, each of the kind that was given.

    Examples:
        >>> y = [0] * 8 + [1] * 4
        >>> y_train, y_test = train_test_split(y, stratify=y)
        >>> sorted(y_test)
        [0, 0, 1]
    """
    if not arrays:
        raise ValueError("There is nothing to split. Pass the arrays first, as in train_test_split(X, y).")
    if isinstance(stratify, bool):
        raise ValueError("Here stratify takes the labels themselves: pass stratify=y, or leave it out.")
    same_rows(**{f"array {i}": array for i, array in enumerate(arrays, 1)}, stratify=stratify, groups=groups)
    labels = arrays[0] if stratify is None else stratify
    sampler = Sampler(labels, stratify is not None, groups, random_state, "stratify")
    split = sampler.hold_out(_test_count(test_size, sampler))
    return [take(array, side) for array in arrays for side in split]


@explain_keywords
def kfold_splits(
    y: ArrayLike,
    n_splits: int = 5,
    *,
    stratify: bool = True,
    groups: ArrayLike | None = None,
    random_state: int | None = 0,
) -> list[Split]:
    """Shuffle the rows into folds of about equal size. Each fold is the test set once.

    Args:
        y: The labels, of shape (n,).
        n_splits: The number of folds.
        stratify: Whether to give each fold the same share of every class, as far as groups allow.
        groups: An id for each row. Rows with the same id stay in the same fold.
        random_state: The seed. None gives new folds each time. Groups are placed so as to balance the
            folds, so a few groups of different sizes fall the same way for every seed.

    Returns:
        A pair (train, test) of rising row positions for each fold. The list can be passed as `cv=`, here or
            in scikit-learn.

    Examples:
        >>> ids = ["a", "a", "b", "b", "c", "c"]
        >>> sorted(test.tolist() for _, test in kfold_splits([0, 1] * 3, 3, groups=ids))
        [[0, 1], [2, 3], [4, 5]]
    """
    return Sampler(y, stratify, groups, random_state).folds(as_count(n_splits, "n_splits", 2))


@explain_keywords
def shuffle_splits(
    y: ArrayLike,
    n_splits: int = 10,
    *,
    test_size: float = 0.2,
    stratify: bool = False,
    groups: ArrayLike | None = None,
    random_state: int | None = 0,
) -> list[Split]:
    """Split the rows at random, afresh each time. Unlike folds, the test sets overlap.

    Without `stratify` and `groups`, a seed picks the same rows as scikit-learn's `ShuffleSplit`.

    Args:
        y: The labels, of shape (n,).
        n_splits: The number of splits.
        test_size: The share to test on, rounded up, or a count. With `groups`, it is of groups, not of rows.
        stratify: Whether to give both sides the same share of every class, as far as groups allow. While a
            class has under 20 test rows, shares are rounded at random, to give each row the same chance.
        groups: An id for each row. Rows with the same id stay on the same side.
        random_state: The seed. None gives new splits each time.

    Returns:
        A pair (train, test) of shuffled row positions for each split. The list can be passed as `cv=`.

    Examples:
        >>> [(len(train), len(test)) for train, test in shuffle_splits([0, 1] * 5, 2)]
        [(8, 2), (8, 2)]
    """
    sampler = Sampler(y, stratify, groups, random_state)
    n_test = _test_count(test_size, sampler)
    return [sampler.hold_out(n_test, repeated=True) for _ in range(as_count(n_splits, "n_splits"))]


def _test_count(test_size: float, sampler: Sampler) -> int:
    if isinstance(test_size, Integral):
        count = as_count(test_size, "test_size")
    else:  # In floats 0.07 * 100 is a hair above 7, which must not round up to 8.
        count = math.ceil(as_fraction(test_size, "test_size") * sampler.n_units * (1 - 1e-14))
    if count >= sampler.n_units:
        raise DataError(
            f"test_size={test_size} leaves nothing to train on: the number of {sampler.unit_en} is "
            f"{sampler.n_units}. Lower it, or bring more {sampler.unit_en}.",
            f"Yalnızca {sampler.n_units} {sampler.unit_tr} var; test payı ayrılınca eğitime bir şey "
            "kalmıyor. Test payını küçült ya da daha çok veri kullan.",
        )
    return count
