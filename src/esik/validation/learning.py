"""Learning curves: how the scores change as the training set grows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_scores
from esik.inputs.options import explain_keywords
from esik.validation.folds import Fold, make_folds
from esik.validation.jobs import run
from esik.validation.scoring import as_scorers


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """The result of `learning_curve`. It also unpacks into its three arrays, as scikit-learn's does.

    Attributes:
        train_sizes: The numbers of training rows, rising, of shape (n_sizes,).
        train_scores: The scores on the rows trained on, of shape (n_sizes, n_splits).
        validation_scores: The scores on the rows left out, of the same shape.
        scoring: The name of the score, which labels a plot.
    """

    train_sizes: NDArray[np.int64]
    train_scores: NDArray[np.float64]
    validation_scores: NDArray[np.float64]
    scoring: str = "score"

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter((self.train_sizes, self.train_scores, self.validation_scores))


@explain_keywords
def learning_curve(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    train_sizes: ArrayLike = (0.1, 0.325, 0.55, 0.775, 1.0),
    cv: Any = 5,
    groups: ArrayLike | None = None,
    scoring: Any = "accuracy",
    pos_label: object = None,
    n_jobs: int | None = None,
    random_state: int | None = 0,
) -> LearningCurve:
    """Cross-validate the model on growing parts of each training set.

    Each part is a random sample that holds the smaller ones and keeps the shares of the classes, so sorted
    data does no harm. With `groups` it grows a group at a time. The validation rows never change.

    `train_sizes` holds shares of the smallest training set (floats up to 1.0) or numbers of rows (integers).
    `scoring` names one score, and `random_state` seeds the parts as well as the folds. The other arguments
    are those of `cross_validate`.

    Raises:
        ValueError: If a part cannot be fitted or scored. The message names its fold and size. Few rows are
            often separable, so give `LogisticRegression` some `l2`.

    Examples:
        >>> from esik import LogisticRegression, datasets
        >>> data = datasets.breast_cancer()
        >>> curve = learning_curve(LogisticRegression(l2=1), data.X, data.y)
        >>> curve.train_sizes.tolist(), curve.validation_scores.shape
        ([45, 147, 250, 352, 455], (5, 5))
    """
    if isinstance(scoring, list | tuple | set | dict):
        raise ValueError("A learning curve has one score. Pass one as scoring, and call again for another.")
    folds, sampler = make_folds(model, X, y, cv, groups, random_state)
    scorers = as_scorers(scoring, folds[0].y, pos_label, folds[0].is_regressor)
    sizes = _row_counts(train_sizes, min(len(fold.train) for fold in folds))
    orders = [(fold, sampler.growing_order(fold.train)) for fold in folds]
    parts = [replace(fold, train=np.sort(rows[:n]), is_partial=True) for n in sizes for fold, rows in orders]
    results = run(Fold.score, parts, n_jobs, scorers, pos_label, True)
    scores = [[result[key] for result in results] for key in ("train_score", "test_score")]
    on_train, on_test = np.reshape(scores, (2, len(sizes), len(folds)))
    return LearningCurve(sizes, on_train, on_test, scoring if isinstance(scoring, str) else "score")


def _row_counts(train_sizes: ArrayLike, available: int) -> NDArray[np.int64]:
    sizes = as_scores(train_sizes, "train_sizes")
    are_shares = sizes.dtype.kind == "f"
    if sizes.min() <= 0 or sizes.max() > (1 if are_shares else available):
        raise ValueError(
            f"train_sizes must be all shares above 0 and up to 1.0, or all integers from 1 to {available}, "
            f"the rows of the smallest training set; got {sizes.tolist()}."
        )
    # In floats 0.29 * 100 is a hair below 29, which must not round down to 28.
    counts = (sizes.astype(float) * available * (1 + 1e-14)).clip(1) if are_shares else sizes
    return np.unique(counts.astype(np.int64))
