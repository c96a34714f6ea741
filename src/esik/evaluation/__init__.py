"""One call that judges a model's scores: counts, metrics and intervals."""

from esik.evaluation.measure import evaluate
from esik.evaluation.report import Evaluation

__all__ = ["Evaluation", "evaluate"]
