"""Logistic regression. Read `estimator`, then `solve`, then `newton`: the rest guards and speeds those."""

from esik.model.errors import RedundantColumnWarning, SeparationError
from esik.model.estimator import LogisticRegression
from esik.model.summary import Summary

__all__ = ["LogisticRegression", "RedundantColumnWarning", "SeparationError", "Summary"]
