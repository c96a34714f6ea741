"""What validation asks of a model. scikit-learn is consulted only when the caller has loaded it."""

import sys
from copy import deepcopy
from typing import Any

from esik.model import LogisticRegression


def is_ours(model: Any) -> bool:
    """Whether this is esik's model itself, which needs nothing from scikit-learn."""
    return type(model) is LogisticRegression


def uses_sklearn(model: Any) -> bool:
    """Whether scikit-learn is at hand and may have a say about this model."""
    return not is_ours(model) and "sklearn.base" in sys.modules


def fresh(model: Any) -> Any:
    """A copy to fit, so that no fold learns from another and the caller's model stays as it is."""
    if is_ours(model):
        return LogisticRegression(**model.get_params())
    if uses_sklearn(model):
        from sklearn.base import clone

        return clone(model, safe=False)
    return deepcopy(model)


def traits(model: Any) -> tuple[bool, bool]:
    """Whether the model predicts classes, and whether its X is a kernel, with a column for each row."""
    if not (uses_sklearn(model) and hasattr(model, "__sklearn_tags__")):
        return True, False
    tags = model.__sklearn_tags__()
    return tags.estimator_type != "regressor", bool(tags.input_tags.pairwise)


def last_step(model: Any) -> Any:
    """The model that makes the predictions, inside any pipelines and searches."""
    if hasattr(model, "steps"):
        return last_step(model.steps[-1][1])
    return last_step(model.best_estimator_) if hasattr(model, "best_estimator_") else model
