"""Cross-validation: every score and prediction comes from a model that has not seen the row."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_vector, refuse_where
from esik.inputs.options import check_choice, explain_keywords
from esik.validation.folds import Fold, make_folds
from esik.validation.jobs import run
from esik.validation.scoring import as_scorers


@explain_keywords
def cross_validate(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    cv: Any = 5,
    groups: ArrayLike | None = None,
    scoring: Any = "accuracy",
    pos_label: object = None,
    return_train_score: bool = False,
    n_jobs: int | None = None,
    random_state: int | None = 0,
) -> dict[str, NDArray[np.float64]]:
    """Fit a fresh copy of the model on each split's training rows, and score it on the others.

    Work that lasts over two seconds shows its progress, in a terminal or a notebook only.

    Args:
        model: `LogisticRegression`, or any scikit-learn estimator or pipeline. It is not changed.
        X: The features, with n rows. A data frame, a dict of columns or a sparse matrix reaches the model
            as one, text and gaps included.
        y: The labels, of shape (n,).
        cv: A number of shuffled, stratified folds; a scikit-learn splitter; or a list of (train, test), each
            side row positions or a mask, such as `shuffle_splits` gives.
        groups: An id for each row. No group is ever on both sides: a `cv` that would part one is refused.
            A model whose `fit` takes `groups`, or a search whose own `cv` needs them, is given those of its
            training rows.
        scoring: "accuracy", "balanced_accuracy", "precision", "recall", "specificity", "f1",
            "matthews_corrcoef", "roc_auc", "average_precision", "neg_log_loss" or "neg_brier_score"; an
            average over classes, such as "f1_macro", "recall_weighted", "roc_auc_ovr" or "roc_auc_ovo"; any
            other of scikit-learn's names; a function of (model, X, y); None for the model's own `score`; or
            a list of names, or a dict of any of these. Higher is better, so losses carry a minus sign.
        pos_label: The positive class, for a named score that depends on it when the labels are not 0 and 1.
            A function of your own does not receive it.
        return_train_score: Whether to score the training rows too.
        n_jobs: How many folds to fit at once, or -1 for one a core. It needs joblib, and follows
            `joblib.parallel_config`, so a back end such as Dask can spread the folds over machines.
        random_state: The seed of the folds, when `cv` is a number.

    Returns:
        Arrays with an entry for each split: "test_score", or with several scores "test_roc_auc" and so on;
            "train_score" likewise, if asked for; and "fit_time" and "score_time" in seconds.

    Raises:
        ValueError: If a fold cannot be fitted or scored. The message names the fold, counting from 1.

    Examples:
        >>> from esik import LogisticRegression, datasets
        >>> data = datasets.breast_cancer()
        >>> result = cross_validate(LogisticRegression(), data.X[:, :2], data.y, scoring="roc_auc")
        >>> round(float(result["test_score"].mean()), 2)
        0.95
    """
    folds, _ = make_folds(model, X, y, cv, groups, random_state)
    scorers = as_scorers(scoring, folds[0].y, pos_label, folds[0].is_regressor)
    results = run(Fold.score, folds, n_jobs, scorers, pos_label, return_train_score)
    return {key: np.array([result[key] for result in results]) for key in results[0]}


@explain_keywords
def cross_val_predict(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    method: str = "predict",
    cv: Any = 5,
    groups: ArrayLike | None = None,
    n_jobs: int | None = None,
    random_state: int | None = 0,
) -> NDArray[Any]:
    """Predict each row with the model of the fold that left it out.

    Such predictions serve to choose a threshold or to check calibration without touching the test set.
    `method` is "predict", "predict_proba", "predict_log_proba" or "decision_function". The other arguments
    are those of `cross_validate`, and `cv` must test each row exactly once.

    Returns:
        What `method` gives, in the order of the rows of `X`. Columns follow the sorted classes.

    Examples:
        >>> from esik import LogisticRegression, datasets
        >>> data = datasets.breast_cancer()
        >>> cross_val_predict(LogisticRegression(), data.X[:, :2], data.y, method="predict_proba").shape
        (569, 2)
    """
    check_choice(method, "method", ("predict", "predict_proba", "predict_log_proba", "decision_function"))
    folds, sampler = make_folds(model, X, y, cv, groups, random_state)
    tested = np.concatenate([fold.test for fold in folds])
    remedy = "Each row needs one prediction, so pass a number as cv, or folds such as kfold_splits gives."
    refuse_where(np.bincount(tested, minlength=sampler.n_rows) != 1, "cv", "no test, or several,", remedy)
    n_classes = 0 if sampler.classes is None else np.count_nonzero(np.bincount(sampler.classes))
    by_fold = np.concatenate(run(Fold.predict, folds, n_jobs, method, n_classes))
    as_objects = by_fold.dtype.kind == "U" and as_vector(y, "y").dtype == object  # Text returns as it came.
    by_row = np.empty_like(by_fold, object if as_objects else None)
    by_row[tested] = by_fold
    return by_row
