"""An interval for any metric: draw the rows again with replacement, and see how much it moves."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.distributions import t_critical, two_sided_p, z_critical
from esik.inputs.arrays import as_array, as_vector
from esik.inputs.ids import Groups, as_groups
from esik.inputs.labels import as_binary, as_labels, encode
from esik.inputs.options import as_count, as_fraction, as_seed, check_choice, explain_keywords
from esik.inputs.rows import same_rows
from esik.inputs.scores import by_class, has_columns, scored
from esik.inputs.tables import columns_of
from esik.maths import log_loss, log_loss_from_logits
from esik.metrics.calibration import brier_interval, brier_score_loss
from esik.metrics.confusion import confusion_counts
from esik.metrics.count_intervals import count_interval, count_metrics
from esik.metrics.curves import area_under_pr, area_under_roc, average_precision_score, roc_auc_score
from esik.metrics.from_labels import accuracy_score, formula_of
from esik.metrics.intervals import Interval
from esik.metrics.ranking import Ranking, auc_interval, average_precision_interval

Metric = Callable[..., Any]
RowNumbers = NDArray[np.intp]

_OF_SCORES = (roc_auc_score, average_precision_score, brier_score_loss, log_loss, log_loss_from_logits)
FEWEST_ROWS = 10  # of each class
FEWEST_GROUPS = 15  # that hold each class
_MOST_CLASSES = 50  # With more distinct values, or with fractions, y is taken for a measurement.
_INSTEAD = (
    "Pass one of the metrics that evaluate reports, such as esik.recall_score or esik.roc_auc_score, "
    "as it is: their intervals hold on small samples too. For a difference of AUCs, use compare_auc."
)


@explain_keywords
def bootstrap_interval(
    metric: Callable[..., Any],
    y: ArrayLike,
    s: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    n_resamples: int = 1000,
    level: float = 0.95,
    random_state: int | None = 0,
    pos_label: object = None,
    method: str = "auto",
) -> Interval:
    """A confidence interval for `metric(y, s)`, whatever the metric.

    A bootstrap knows only the rows that it is given: if they hold no mistake, neither does any resample.
    So a metric that `evaluate` reports gets the very interval that it has there, which needs no resamples.
    Any other is resampled, with two safeguards: about one made-up row joins each resample, a bad one and a
    good one in turn, and the percentiles move outwards as Student's t does. That needs 10 rows of each
    class, or 15 groups with each, and is refused with fewer.

    Args:
        metric: Any function of true labels and `s` that gives one number, such as `roc_auc_score`.
        y: True labels, shape (n,).
        s: What the metric takes second: scores, probabilities or predicted labels. Shape (n,) or (n, k).
        groups: An id for each row, shape (n,). Whole groups are then drawn. Give it when a person has
            several rows, or the interval will be too narrow.
        n_resamples: The number of resamples. One that happens to hold a single class is drawn again.
        level: The confidence level.
        random_state: The seed of the draws.
        pos_label: The positive class, for a metric that needs one.
        method: "percentile" gives the textbook bootstrap for every metric: the middle `level` of plain
            resamples. With few rows in a class, few mistakes or few groups, it is too narrow.

    Examples:
        >>> from esik import recall_score
        >>> y, pred = [0, 1] * 10, [0, 1] * 10
        >>> round(bootstrap_interval(recall_score, y, pred).low, 2)
        0.69
        >>> bootstrap_interval(recall_score, y, pred, method="percentile").low
        1.0
    """
    if not callable(metric):
        raise ValueError(
            f"metric must be a function, such as roc_auc_score, and come first. Got {metric!r:.60}."
        )
    check_choice(method, "method", ("auto", "percentile"))
    level, n_resamples = as_fraction(level, "level"), as_count(n_resamples, "n_resamples", minimum=2)
    group_of, seed = as_groups(groups, y, s=s), as_seed(random_state)
    metric, labels, values = _checked(metric, y, s, pos_label, group_of)
    estimate = _one_number(metric(labels, values), "the data")
    if formula_of(metric):  # Small codes are quicker to draw and to check than their labels.
        _, (labels, values) = encode(y=as_labels(labels, "y"), s=as_labels(values, "s"))
    if method == "auto" and (known := _as_in_evaluate(metric, labels, values, level, group_of)):
        return known._replace(estimate=estimate)
    # A resample may lack one of several classes, so this library's metrics are told them all.
    if formula_of(metric) and (last := max(labels.max(), values.max())) > 1:
        metric = partial(metric, labels=np.arange(last + 1))
    elif metric in _OF_SCORES and values.ndim == 2:
        metric = partial(metric, labels=np.arange(values.shape[1]))
    rng = np.random.default_rng(seed)
    samples = _resamples(labels, group_of, n_resamples, rng)
    if method == "auto":
        return _guarded(metric, labels, values, estimate, group_of, samples, level, rng)
    return _percentiles(estimate, _draws(metric, labels, values, samples), (1 - level) / 2)


def _checked(
    metric: Metric, y: ArrayLike, s: ArrayLike, pos_label: object, groups: Groups
) -> tuple[Metric, NDArray[Any], NDArray[Any]]:
    """This library's metrics get booleans or codes, made once. Any other function gets `pos_label` itself."""
    labels, values = as_vector(y, "y"), np.atleast_1d(as_array(s, "s"))
    same_rows(y=y, s=s)
    if metric in _OF_SCORES:
        if has_columns(s) and pos_label is None:
            metric(y, s)  # Refuses text labels if the positive class matters to it.
            classes, codes, p, _ = by_class(y, s, name="s", groups=groups)
            if len(classes) > 2:
                return metric, codes, p
            pos_label = max(classes)
        return metric, *scored(y, s, pos_label, groups=groups)[:2]
    if has_columns(s) and (headings := list(columns_of(s) or ())):  # A resample has no headings to go by.
        classes = [str(label) for label in np.unique(labels).tolist()]
        if headings != classes and set(headings) == set(classes):
            raise ValueError(f"Put the columns of s in the order of the sorted classes, {classes}.")
    if pos_label is None:
        return metric, labels, values
    if formula_of(metric):
        confusion_counts(labels, values, pos_label=pos_label)  # Refuses labels that do not match.
        return metric, as_binary(labels, pos_label), as_binary(values, pos_label, "s")
    return partial(metric, pos_label=pos_label), labels, values


def _as_in_evaluate(
    metric: Metric, labels: NDArray[Any], values: NDArray[Any], level: float, groups: Groups
) -> Interval | None:
    """The interval that `evaluate` gives this metric, if it gives one."""
    if formula := formula_of(metric):
        y, pred = labels == 1, values == 1
        if max(labels.max(), values.max()) > 1:  # Of several classes, only accuracy is a plain share.
            if metric is not accuracy_score:
                return None
            y, pred = labels == values, np.ones(len(labels), bool)
        return count_interval(
            count_metrics(level)[formula.__name__], confusion_counts(y, pred), y, pred, level, groups
        )
    if metric is brier_score_loss:
        truth = labels if values.ndim == 1 else labels[:, None] == np.arange(values.shape[1])
        return brier_interval(truth, values, level, groups)
    if metric is roc_auc_score or metric is average_precision_score:
        interval = auc_interval if metric is roc_auc_score else average_precision_interval
        return interval(Ranking(labels, values, by_row=groups is not None), level, groups)
    return None


def _guarded(
    metric: Metric,
    labels: NDArray[Any],
    values: NDArray[Any],
    estimate: float,
    groups: Groups,
    samples: Iterator[RowNumbers],
    level: float,
    rng: "np.random.Generator",
) -> Interval:
    """The percentile bootstrap, with what it needs to keep its level."""
    n, (distinct, codes) = len(labels), np.unique(labels, return_inverse=True)
    if len(distinct) > _MOST_CLASSES or (distinct.dtype.kind == "f" and (distinct % 1).any()):
        codes = np.zeros(n, np.intp)
    classes = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    units = min(len(rows if groups is None else np.unique(groups[rows])) for rows in classes)
    needed, unit = (FEWEST_ROWS, "rows") if groups is None else (FEWEST_GROUPS, "groups")
    if units < needed:
        raise ValueError(
            f"A bootstrap interval needs {needed} {unit} of each class to keep its level, and one class has "
            f"{units}. {_INSTEAD}"
        )
    if len(classes) > 2 and units < 30:  # Now and then a resample lacks so small a class, and is left out.
        samples = (rows for rows in samples if np.bincount(codes[rows], minlength=len(classes)).all())
    labels, values = _with_made_up_rows(metric, labels, values, classes)
    copies = 1 if groups is None else round(math.sqrt(n / (groups.max() + 1)))  # A group's mistakes cluster.
    joined = (np.append(rows, np.full(copies * rng.poisson(), n + i % 2)) for i, rows in enumerate(samples))
    draws = _draws(metric, labels, values, joined)
    if draws.min() == draws.max():
        raise ValueError(f"metric is {draws[0]:g} on every resample, so its error is unknown. {_INSTEAD}")
    # Hesterberg's (2015) expanded percentiles: resamples of few units vary less than new samples would.
    critical = max(t_critical(level, units - 1) * math.sqrt(units / (units - 1)), z_critical(level))
    _, low, high, std_error = _percentiles(estimate, draws, two_sided_p(critical) / 2)
    return Interval(estimate, min(low, estimate), max(high, estimate), std_error)


def _with_made_up_rows(
    metric: Metric, labels: NDArray[Any], values: NDArray[Any], classes: list[RowNumbers]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Append the row that would lower the metric most, and the one that would raise it most.

    The candidates pair each class with values from near either end of each class's own.
    """
    rows, columns, ends = np.arange(len(labels)), values.reshape(len(values), -1).T, set()
    for members in classes:
        for column in columns[:2]:
            firsts = members[np.unique(column[members], return_index=True)[1]]
            ends |= {int(firsts[len(firsts) // 20]), int(firsts[-1 - len(firsts) // 20])}
    pairs = [(int(members[0]), end) for members in classes for end in sorted(ends)]
    pairs = pairs[:: len(pairs) // 200 + 1]
    effects = [metric(labels[np.append(rows, i)], values[np.append(rows, j)]) for i, j in pairs]
    finite = np.ma.masked_invalid(effects)
    of_label, of_value = np.transpose([pairs[finite.argmin()], pairs[finite.argmax()]])
    return labels[np.append(rows, of_label)], values[np.append(rows, of_value)]


def _resamples(
    labels: NDArray[Any], groups: Groups, n_resamples: int, rng: "np.random.Generator"
) -> Iterator[RowNumbers]:
    """Yield the row numbers of each resample. If the labels differ at all, so do those of each resample."""

    def varies(some: NDArray[Any]) -> bool:
        return bool((some != some[0]).any())

    n_units = len(labels) if groups is None else int(groups.max()) + 1
    if n_units < 2:
        raise ValueError(f"The bootstrap needs at least two {'rows' if groups is None else 'groups'}.")
    varied = varies(labels)
    while n_resamples:
        rows = rng.integers(n_units, size=n_units, dtype=np.intp)
        if groups is not None:
            rows = np.repeat(np.arange(len(groups)), np.bincount(rows, minlength=n_units)[groups])
        if not varied or varies(labels[rows[:64]]) or varies(labels[rows]):  # A glance usually settles it.
            n_resamples -= 1
            yield rows


def _draws(
    metric: Metric, labels: NDArray[Any], values: NDArray[Any], samples: Iterator[RowNumbers]
) -> NDArray[np.float64]:
    """The metric on each resample."""
    if metric in (roc_auc_score, average_precision_score):
        # A resample changes how often each row counts, but not their order, so one sort is enough.
        area = area_under_roc if metric is roc_auc_score else area_under_pr
        ranking = Ranking(labels, values, by_row=True)
        return np.array([area(*ranking.totals(rows)) for rows in samples])
    return np.array([_one_number(metric(labels[rows], values[rows]), "a resample") for rows in samples])


def _percentiles(estimate: float, draws: NDArray[np.float64], tail: float) -> Interval:
    low, high = np.quantile(draws, [tail, 1 - tail]).tolist()
    return Interval(estimate, low, high, float(draws.std(ddof=1)))


def _one_number(value: object, source: str) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"metric must give one finite number, but on {source} it gave {value!r:.60}.")
    return float(value)
