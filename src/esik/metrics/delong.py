"""How sure an AUC is, and whether two AUCs differ. Both start from DeLong's variance, in `ranking.py`."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.distributions import t_critical, t_p_value, two_sided_p, z_critical
from esik.inputs.ids import as_groups
from esik.inputs.options import as_fraction, check_choice, explain_keywords
from esik.inputs.rows import same_order
from esik.inputs.scores import require_classes, scored
from esik.loss import Floats
from esik.metrics.intervals import INDEPENDENT, Interval, class_weights, design_effect
from esik.metrics.ranking import Ranking, auc_interval, delong_variance


class AucComparison(NamedTuple):
    """How two AUCs on the same rows differ.

    Attributes:
        difference: The AUC of the first scores minus that of the second.
        low: The lower end of the difference's confidence interval.
        high: Its upper end.
        std_error: The standard error of the difference.
        z: The difference in standard errors.
        p_value: The chance of a difference this large, in either direction, if the true AUCs were equal.
    """

    difference: float
    low: float
    high: float
    std_error: float
    z: float
    p_value: float


@explain_keywords
def roc_auc_interval(
    y: ArrayLike,
    s: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    groups: ArrayLike | None = None,
    method: str = "auto",
) -> Interval:
    """AUC with a confidence interval that keeps its level, also with few positives or an AUC near 1.

    It is Wilson's interval, with as many rows as would give a share DeLong's variance, and room for a
    subgroup that the sample may have missed. That pairing is this library's own, and the reference page on
    coverage shows how it does. On large samples it agrees with DeLong's interval.

    Args:
        y: True labels, shape (n,), with at least two rows of each class.
        s: Scores, shape (n,): probabilities, logits or any numbers that are higher for the positive class.
        level: The confidence level.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        groups: An id for each row, shape (n,). Give it when a person has several rows.
        method: "delong" gives the AUC plus and minus so many of DeLong's standard errors, as R's pROC
            does. Use it to check a published figure: on small samples it is too narrow.

    Examples:
        >>> y, s = [0, 0, 0, 1, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8]
        >>> auc = roc_auc_interval(y, s)
        >>> auc.estimate, round(auc.low, 3), round(auc.high, 3)
        (0.9375, 0.443, 1.0)
        >>> round(roc_auc_interval(y, s, method="delong").low, 3)
        0.764
    """
    level, group_of = _checked(level, method, groups), as_groups(groups, y, s=s)
    positive, scores, _ = scored(y, s, pos_label, groups=group_of)
    require_classes(positive, "an interval for AUC", positives=2, negatives=2)
    ranking = Ranking(positive, scores, by_row=groups is not None)
    if method == "auto":
        return auc_interval(ranking, level, group_of)
    auc, variance = delong_variance(ranking)
    half_width = z_critical(level) * math.sqrt(variance)
    return Interval(auc, max(auc - half_width, 0.0), min(auc + half_width, 1.0), math.sqrt(variance))


@explain_keywords
def compare_auc(
    y: ArrayLike,
    s1: ArrayLike,
    s2: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    groups: ArrayLike | None = None,
    method: str = "auto",
) -> AucComparison:
    """Test whether two models' AUCs on the same rows differ.

    Both models find the same rows hard, so this is much sharper than checking whether two intervals overlap.
    The statistic is DeLong's, read against Student's t. Few rows can miss a whole kind of case on which the
    models differ, so the standard error allows for one such row that moves about as far as the others do.
    It cannot allow for an unseen subgroup that one model ranks wholly wrong: see the reference page on
    coverage. The interval leaves out 0 just when the test rejects it.

    Args:
        y: True labels, shape (n,), with at least two rows of each class.
        s1: The first model's scores, shape (n,).
        s2: The second model's scores for the same rows, shape (n,).
        level: The confidence level of the interval.
        pos_label: The positive class. Needed unless the labels are 0 and 1, or booleans.
        groups: An id for each row, shape (n,). Give it when a person has several rows.
        method: "delong" reads the statistic against the normal curve, as R's pROC does. With few rows in a
            class, that raises too many false alarms.

    Examples:
        >>> y = [0, 0, 0, 1, 0, 1, 1, 1]
        >>> result = compare_auc(y, [1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 7, 4, 5, 6, 3, 8])
        >>> result.difference, round(result.p_value, 2)
        (0.25, 0.26)
    """
    level, group_of = _checked(level, method, groups), as_groups(groups, y, s1=s1, s2=s2)
    same_order(s1=s1, s2=s2)
    positive, scores1, _ = scored(y, s1, pos_label, name="s1", groups=group_of)
    _, scores2, _ = scored(y, s2, pos_label, name="s2", groups=group_of)
    require_classes(positive, "a comparison of AUCs", positives=2, negatives=2)
    first, second = Ranking(positive, scores1, by_row=True), Ranking(positive, scores2, by_row=True)
    gains = first.of_rows(*first.placements()) - second.of_rows(*second.placements())
    difference = round(float(gains[positive].mean()), 15)  # Equal AUCs differ by exactly 0.
    variance, df = _variance(gains, positive)
    if method == "delong":
        return _delong_test(difference, math.sqrt(variance), level)
    effect = INDEPENDENT
    if group_of is not None:
        weights = class_weights(positive)
        effect = design_effect(group_of, (gains - difference) * weights, weights, level)
        df = max(min(df, effect.df), 1)
    n = np.bincount(positive).min() / effect.measured
    # A row that was not drawn may move further between the rankings than any that was, but at most halfway.
    unseen = min(float(np.abs(first.ranks - second.ranks).max()) + 5 / n, 0.5)
    return _t_test(difference, variance * effect.measured, df, float(unseen / n), level)


def _checked(level: float, method: str, groups: object) -> float:
    check_choice(method, "method", ("auto", "delong"))
    if method == "delong" and groups is not None:
        raise ValueError('method="delong" needs independent rows. With groups=, leave method out.')
    return as_fraction(level, "level")


def _variance(gains: Floats, positive: NDArray[np.bool_]) -> tuple[float, float]:
    """DeLong's variance of the mean gain in placement, and Satterthwaite's degrees of freedom for it."""
    classes = gains.compress(positive), gains.compress(~positive)
    parts = [(float(rows.var(ddof=1)) / len(rows), len(rows)) for rows in classes]
    variance = sum(part for part, _ in parts)
    if variance < 1e-28:
        return 0.0, math.inf
    return variance, variance**2 / sum(part**2 / size for part, size in parts)


def _delong_test(difference: float, std_error: float, level: float) -> AucComparison:
    if difference and not std_error:
        raise ValueError(
            f"The AUCs differ by {difference:g}, but by the same amount for every row, so DeLong's test has "
            "no variance to judge that by. This happens with perfect or constant scores. Leave method out."
        )
    z, margin = difference / std_error if difference else 0.0, z_critical(level) * std_error
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    return AucComparison(difference, low, high, std_error, z, two_sided_p(z))


def _t_test(difference: float, variance: float, df: float, one_row: float, level: float) -> AucComparison:
    """Student's test, with a standard error of at least what one row can change the difference by."""
    std_error = max(math.sqrt(variance), one_row)
    # What was added to the variance is not estimated, so it costs no degrees of freedom.
    df = min(df * (std_error**2 / variance) ** 2, 1e6) if variance else 1e6
    near = t_critical(level, df) * std_error
    # A difference tends to come from a few rows, so the end that is far from 0 makes room for more of them.
    far = max(near, min(near + abs(difference), z_critical(level) ** 2 * one_row))
    below, above = (near, far) if difference > 0 else (far, near)
    z = difference / std_error
    low, high = max(difference - below, -1.0), min(difference + above, 1.0)
    return AucComparison(difference, low, high, std_error, z, t_p_value(z, df))
