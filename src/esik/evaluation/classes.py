"""The metrics of more than two classes: each class against the rest, and their means."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs.ids import Groups
from esik.metrics.calibration import brier_interval
from esik.metrics.confusion import confusion_counts
from esik.metrics.count_intervals import count_influence, count_interval, count_metrics
from esik.metrics.intervals import Interval, sum_interval
from esik.metrics.ranking import Ranking, auc_influence, auc_interval

Metrics = dict[str, Interval]


def class_metrics(
    codes: NDArray[np.intp], p: NDArray[Any], level: float, groups: Groups
) -> tuple[Metrics, list[Metrics]]:
    """The overall metrics, and those of each class. A row is given its most probable class."""
    predicted, known = p.argmax(axis=1), count_metrics(level)
    each: list[Metrics] = []
    together: dict[str, Any] = dict.fromkeys(("precision", "recall", "f1", "auc"), 0.0)
    apart = dict.fromkeys(together, 0.0)
    for code in range(p.shape[1]):
        positive, flagged = codes == code, predicted == code
        counts, ranking = confusion_counts(positive, flagged), Ranking(positive, p[:, code], by_row=True)
        each.append({})
        for name in together:
            if name == "auc":
                each[-1][name], influence = auc_interval(ranking, level, groups), auc_influence(ranking)
            else:
                each[-1][name] = count_interval(known[name], counts, positive, flagged, level, groups)
                influence = count_influence(known[name], positive, flagged)
            by_unit = influence if groups is None else np.bincount(groups, influence)
            together[name] += by_unit
            apart[name] += float(by_unit @ by_unit)
    right, everyone = codes == predicted, np.ones(len(codes), bool)
    hits = confusion_counts(right, everyone)
    overall = {"accuracy": count_interval(known["accuracy"], hits, right, everyone, level, groups)}
    for name, summed in together.items():
        overlap = float(summed @ summed) / apart[name] if apart[name] else 1.0
        overall[name] = _macro([found[name] for found in each], overlap)
    overall["brier"] = brier_interval(codes[:, None] == np.arange(p.shape[1]), p, level, groups)
    return overall, each


def _macro(parts: list[Interval], overlap: float) -> Interval:
    """The mean over the classes. A row can move several at once, which multiplies the variance by overlap."""
    mean = sum_interval(parts, [1 / len(parts)] * len(parts))
    factor = math.sqrt(max(overlap, 1.0))
    low, high = (mean.estimate + factor * (end - mean.estimate) for end in (mean.low, mean.high))
    return Interval(mean.estimate, max(low, 0.0), min(high, 1.0), factor * mean.std_error)
