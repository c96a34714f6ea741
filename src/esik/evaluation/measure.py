"""From labels and scores to a report."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.evaluation import cutoff
from esik.evaluation.calibration import calibration_line
from esik.evaluation.classes import class_metrics
from esik.evaluation.report import Evaluation
from esik.inputs.arrays import as_scores
from esik.inputs.ids import Groups, as_groups
from esik.inputs.labels import as_labels, paired, positive_rows
from esik.inputs.options import as_costs, as_fraction, as_number, as_seed, check_choice, explain_keywords
from esik.inputs.scores import by_class, has_columns, require_classes, require_each, scored
from esik.language import DataError, speaking
from esik.metrics.calibration import brier_interval
from esik.metrics.confusion import confusion_counts, confusion_matrix, one_against_rest
from esik.metrics.count_intervals import count_interval, count_metrics
from esik.metrics.ranking import Ranking, auc_interval, average_precision_interval


@explain_keywords
def evaluate(
    y: ArrayLike,
    s: ArrayLike,
    threshold: float | str | None = None,
    *,
    pos_label: object = None,
    marker: str | None = None,
    name: str | None = None,
    prevalence: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    groups: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    level: float = 0.95,
    random_state: int | None = 0,
    lang: str = "en",
) -> Evaluation:
    """Judge a model or a diagnostic test: the counts, and the usual metrics with their confidence intervals.

    Print the report, leave it at the end of a notebook cell, draw it with `.plot()` or keep it with
    `.save(path)`. Use rows that played no part in fitting the model. The reference page on coverage gives
    the method of each interval, and how often it holds the truth.

    Args:
        y: True labels, shape (n,). Every class must occur.
        s: Probabilities of the positive class, shape (n,), or the whole result of `predict_proba`, shape
            (n, k). Logits need a `threshold`, and measurements a `marker`. With more than two classes, a
            row is given its most probable one.
        threshold: A score at or above it is positive. "youden" chooses the cut-off with the highest recall
            plus specificity, and "cost" the cheapest. The metrics at a cut-off so chosen are corrected by
            cross-validation, since it suits these rows better than it will suit others. The default is 0.5
            for probabilities. For a marker it is "youden" or, with costs, "cost".
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        marker: Says that `s` is a measurement and no probability, and whether "high" or "low" values point
            to the positive class. With "low", a value at or below the threshold is positive.
        name: What to call the scores of two classes in the report, such as "S100B".
        prevalence: The share of positives where the test will be used, if these rows have another, as in a
            case-control study. Accuracy, the predictive values and the cost are then given for it, and the
            other metrics that depend on it are left out.
        cost_fp: The cost of one false alarm. With either cost, the report has the mean cost of a row.
        cost_fn: The cost of one miss. If only one cost is given, the other is 1.
        groups: An id for each row, shape (n,). Give it when a person has several rows.
        labels: The class of each column of `s`, if they are not in sorted order.
        level: The confidence level.
        random_state: The seed of the folds that judge a chosen cut-off.
        lang: The language of the report, "en" or "tr".

    Examples:
        >>> report = evaluate([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.6, 0.4, 0.8, 0.9])
        >>> report.counts
        Counts(tp=2, fp=1, fn=1, tn=2)
        >>> round(report.metrics["auc"].estimate, 3)
        0.889
        >>> evaluate([0, 0, 0, 1, 1, 1], [14, 13, 12, 11, 9, 8], marker="low").rule
        '<= 11'
    """
    with speaking(lang):
        level, seed, group_of = as_fraction(level, "level"), as_seed(random_state), as_groups(groups, y, s=s)
        if has_columns(s) and np.shape(s)[1] > 2:
            two_only = {"threshold": threshold, "pos_label": pos_label, "marker": marker}
            two_only |= {"prevalence": prevalence, "cost_fp": cost_fp, "cost_fn": cost_fn}
            if given := [name for name, value in two_only.items() if value is not None]:
                raise ValueError(
                    f"{given[0]} is for two classes, and s has a column for each of several. To judge one "
                    "class against the rest, pass a comparison such as y == label, and that class's column."
                )
            return _several_classes(y, s, labels, group_of, level, lang)

        costs, prevalence = as_costs(cost_fp, cost_fn), _as_prevalence(prevalence)
        positive, scores, names = _two_classes(y, s, pos_label, marker, labels, group_of)
        is_probability = marker is None and bool(scores.min() >= 0 and scores.max() <= 1)
        cut = _as_threshold(threshold, scores, is_probability, marker, costs)
        # Turned so that high means positive. For integers, ~ does that without overflow.
        rising = scores if marker != "low" else -scores if scores.dtype.kind == "f" else ~scores
        ranking = Ranking(positive, rising, by_row=group_of is not None)

        chosen_by = cut if isinstance(cut, str) else None
        if chosen_by:
            cutoff.check_direction(ranking, rising, marker, group_of)
            to_minimise = costs if chosen_by == "cost" else None
            flagged, expected = cutoff.choose(positive, rising, to_minimise, prevalence, group_of, seed)
            cut = _last_flagged(scores[flagged], marker)
        else:
            flagged = scores <= cut if marker == "low" else scores >= cut
        counts = confusion_counts(positive, flagged)

        metrics, apparent = {}, {}
        for key, metric in count_metrics(level, prevalence, costs).items():
            metrics[key] = seen = count_interval(metric, counts, positive, flagged, level, group_of)
            if chosen_by:  # The correction is itself uncertain, so the interval spans both.
                corrected = count_interval(metric, expected, positive, flagged, level, group_of)
                low, high = min(corrected.low, seen.low), max(corrected.high, seen.high)
                metrics[key], apparent[key] = corrected._replace(low=low, high=high), seen.estimate
        metrics["auc"] = auc_interval(ranking, level, group_of)
        if prevalence is None:
            metrics["average_precision"] = average_precision_interval(ranking, level, group_of)
        if prevalence is None and is_probability:
            metrics["brier"] = brier_interval(positive, scores, level, group_of)
            metrics |= calibration_line(positive, scores.astype(np.float64, copy=False), level, group_of)
        return Evaluation(
            y=positive.copy(),
            scores=scores.copy(),
            names=names,
            matrix=np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]]),
            counts=counts,
            metrics=metrics,
            level=level,
            n_groups=None if group_of is None else int(group_of.max()) + 1,
            lang=lang,
            threshold=cut,
            is_probability=is_probability,
            marker=marker,
            name=None if name is None else str(name),
            prevalence=prevalence,
            costs=costs,
            chosen_by=chosen_by,
            apparent=apparent,
        )


def _several_classes(
    y: ArrayLike, s: ArrayLike, labels: ArrayLike | None, group_of: Groups, level: float, lang: str
) -> Evaluation:
    classes, true, p, _ = by_class(y, s, labels, name="s")
    require_each(classes, true)
    names = tuple(map(_name, classes))
    metrics, each = class_metrics(true, p, level, group_of)
    matrix = confusion_matrix(true, p.argmax(axis=1))
    return Evaluation(
        y=true,
        scores=p.copy(),
        names=names,
        matrix=matrix,
        counts=one_against_rest(matrix),
        metrics=metrics,
        level=level,
        n_groups=None if group_of is None else int(group_of.max()) + 1,
        lang=lang,
        by_class=dict(zip(names, each, strict=True)),
    )


def _two_classes(
    y: Any, s: Any, pos_label: object, marker: str | None, labels: ArrayLike | None, groups: Groups
) -> tuple[NDArray[np.bool_], NDArray[Any], tuple[str, str]]:
    """The positive rows, their scores, and the names of the negative and the positive class."""
    check_choice(marker, "marker", ("high", "low", None))
    if marker is None:
        positive, scores, _ = scored(y, s, pos_label, labels=labels, groups=groups)
        true = as_labels(y, "y")
    else:  # The direction has been stated, so there is no column of probabilities to mix up.
        true, scores, _ = paired(y, s, None, "s", as_scores)
        positive = positive_rows(true, pos_label, "y")
    require_classes(positive, "an evaluation")
    return positive, scores, (_name(true.item(positive.argmin())), _name(true.item(positive.argmax())))


def _name(label: object) -> str:
    return str(int(label) if isinstance(label, float) else label)


def _as_threshold(
    threshold: Any, scores: NDArray[Any], is_probability: bool, marker: str | None, costs: object
) -> Any:
    """A number, or the name of the way to choose one."""
    if threshold is None and marker:
        return "cost" if costs else "youden"
    if threshold is None and not is_probability:
        low, high = f"{scores.min():g}", f"{scores.max():g}"
        raise DataError(
            f"s runs from {low} to {high}, so it does not hold probabilities, and the usual threshold of 0.5 "
            "does not apply. If these are logits, pass threshold=0, or sigmoid(s). For a measurement, say "
            'which way it points with marker="high" or marker="low".',
            f"Değerler {low.replace('.', ',')} ile {high.replace('.', ',')} arasında; olasılık değiller. "
            "Bir ölçümse yüksek değerin mi, düşük değerin mi pozitif demek olduğunu belirt (marker).",
            setting="marker",
            choices=("high", "low"),
        )
    if isinstance(threshold, str):
        if threshold != "youden" and not (threshold == "cost" and costs):
            raise ValueError(
                f'threshold must be a number, "youden", or "cost" with a cost_fn, not {threshold!r:.60}.'
            )
    elif threshold is not None:
        as_number(threshold, "threshold")
    return 0.5 if threshold is None else threshold


def _last_flagged(flagged: NDArray[Any], marker: str | None) -> Any:
    if not len(flagged):
        return -math.inf if marker == "low" else math.inf
    return (flagged.max() if marker == "low" else flagged.min()).item()


def _as_prevalence(prevalence: float | None) -> float | None:
    if prevalence is None:
        return None
    if 0 < (share := as_number(prevalence, "prevalence")) < 1:
        return share
    raise DataError(
        f"prevalence must lie between 0 and 1 (0.05 for 5%), not {prevalence}.",
        "Prevalans 0 ile 1 arasında olmalı (%5 için 0,05).",
        setting="prevalence",
    )
