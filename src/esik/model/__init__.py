"""Logistic regression. Read `estimator`, `solve`, `loss` and `newton`: the rest guards or speeds those."""

from esik.model.errors import RedundantColumnWarning, SeparationError
from esik.model.estimator import LogisticRegression
from esik.model.summary import Summary

__all__ = ["LogisticRegression", "RedundantColumnWarning", "SeparationError", "Summary"]
