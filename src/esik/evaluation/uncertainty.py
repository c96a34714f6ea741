"""The interval of each metric in a report. None of them claims certainty just because it saw no mistake."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.ids import group_codes
from esik.metrics import formulas
from esik.metrics.bootstrap import resamples
from esik.metrics.curves import area_under_pr, area_under_roc
from esik.metrics.delong import delong_interval
from esik.metrics.formulas import Counts
from esik.metrics.intervals import Interval, percentile_interval, wilson_interval
from esik.metrics.ranking import Ranking
from esik.metrics.sweep import sweep
from esik.normal import normal_reach

_N_RESAMPLES = 1000
_FROM_COUNTS = ("accuracy", "precision", "recall", "specificity", "f1", "mcc")


def by_row(
    positive: NDArray[np.bool_],
    scores: NDArray[Any],
    counts: Counts,
    squared_errors: NDArray[np.float64] | None,
    level: float,
) -> dict[str, Interval]:
    """Intervals for independent rows, each from a formula."""
    tp, fp, fn, tn = counts
    swept = sweep(positive, scores)
    if min(tp + fn, tn + fp) > 1:
        auc = delong_interval(swept, level)
    else:
        auc = Interval(area_under_roc(swept.tp, swept.fp), 0.0, 1.0, math.nan)
    metrics = {
        "accuracy": wilson_interval(float(formulas.accuracy(counts)), sum(counts), level),
        "precision": wilson_interval(float(formulas.precision(counts)), tp + fp, level),
        "recall": wilson_interval(float(formulas.recall(counts)), tp + fn, level),
        "specificity": wilson_interval(float(formulas.specificity(counts)), tn + fp, level),
        "f1": _f1_interval(counts, level),
        "mcc": _mcc_interval(counts, level),
        "auc": auc,
        # A mean of shares over the positive rows varies about as much as one share of that many rows.
        "average_precision": wilson_interval(area_under_pr(swept.tp, swept.fp), tp + fn, level),
    }
    if squared_errors is not None:
        metrics["brier"] = _mean_interval(squared_errors, level)
    return metrics


def by_group(
    metrics: dict[str, Interval],
    positive: NDArray[np.bool_],
    scores: NDArray[Any],
    flagged: NDArray[np.bool_],
    squared_errors: NDArray[np.float64] | None,
    groups: ArrayLike,
    level: float,
    random_state: int | None,
) -> dict[str, Interval]:
    """Widen the intervals for independent rows to what a bootstrap of whole groups finds."""
    codes = group_codes(groups, "groups")
    ranking, outcome = Ranking(positive, scores), 2 * ~flagged + ~positive  # 0 to 3: TP, FP, FN, TN.
    counts, rest = [], []
    for rows in resamples(positive, codes, _N_RESAMPLES, random_state):
        totals = ranking.totals(ranking.cells[rows])
        brier = math.nan if squared_errors is None else squared_errors[rows].mean()
        counts.append(np.bincount(outcome[rows], minlength=4))
        rest.append((area_under_roc(*totals), area_under_pr(*totals), brier))
    draws = {name: getattr(formulas, name)(Counts(*np.transpose(counts))) for name in _FROM_COUNTS}
    draws.update(zip(("auc", "average_precision", "brier"), np.transpose(rest), strict=True))
    n_groups = min(len(np.unique(codes[positive])), len(np.unique(codes[~positive])))
    return {name: _widened(narrow, draws[name], n_groups, level) for name, narrow in metrics.items()}


def _widened(narrow: Interval, draws: NDArray[np.float64], n_groups: int, level: float) -> Interval:
    wide = percentile_interval(narrow.estimate, draws, level)
    if wide.low == wide.high and wide.estimate in (0, 1):  # No resample differs: count each group as one row.
        wide = wilson_interval(wide.estimate, n_groups, level)
    return wide._replace(low=min(wide.low, narrow.low), high=max(wide.high, narrow.high))


def _f1_interval(counts: Counts, level: float) -> Interval:
    """F1 is 2j / (1 + j), where j = TP / (TP + FP + FN) is a plain share."""
    n = counts.tp + counts.fp + counts.fn
    j, low, high, std_error = wilson_interval(counts.tp / n, n, level)
    f1 = float(formulas.f1(counts))
    return Interval(f1, 2 * low / (1 + low), 2 * high / (1 + high), 2 * std_error / (1 + j) ** 2)


def _mcc_interval(counts: Counts, level: float) -> Interval:
    """A normal interval on Fisher's scale, atanh(MCC). Half a row more in each cell keeps that finite."""
    padded = Counts(*(count + 0.5 for count in counts))
    tp, fp, fn, tn = padded
    r = float(formulas.mcc(padded))
    a = (tp + fn - tn - fp) / math.sqrt((tp + fn) * (tn + fp))  # How lopsided the truth is,
    b = (tp + fp - tn - fn) / math.sqrt((tp + fp) * (tn + fn))  # and the predictions.
    variance = (1 - r**2 + (r + r**3 / 2) * a * b - 0.75 * r**2 * (a**2 + b**2)) / sum(padded)  # Yule (1912).
    reach = normal_reach(level) * math.sqrt(variance) / (1 - r**2)
    mcc, low, high = (
        float(formulas.mcc(counts)),
        math.tanh(math.atanh(r) - reach),
        math.tanh(math.atanh(r) + reach),
    )
    return Interval(mcc, min(low, mcc), max(high, mcc), math.sqrt(variance))


def _mean_interval(values: NDArray[np.float64], level: float) -> Interval:
    """Wilson's interval for values in [0, 1], with as many rows as would make a share vary this much.

    A small sample may have missed the rare large errors, so a 0 and a 1 join the values to judge that.
    """
    padded = np.append(values, [0.0, 1.0])
    n = len(values) * padded.mean() * (1 - padded.mean()) / padded.var()
    return wilson_interval(float(values.mean()), float(n), level)
