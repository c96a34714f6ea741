"""From a confusion matrix to one number: the positive class, or an average over the classes."""

import math
from collections.abc import Callable
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from esik.inputs import check_choice
from esik.inputs.labels import listed
from esik.metrics.confusion import Tally, binary_counts, occurring, one_against_rest
from esik.metrics.formulas import Counts

Formula = Callable[[Counts, float], NDArray[np.float64]]


def averaged(
    formula: Formula, tally: Tally, pos_label: object, average: str | None, zero_division: float
) -> float | NDArray[np.float64]:
    """Apply a formula to the tally's classes in the way that `average` says."""
    _check_options(tally, pos_label, average)
    check_zero_division(zero_division)
    if average == "binary":
        return float(formula(binary_counts(tally, pos_label), zero_division))
    chosen = occurring(tally.matrix) if tally.chosen is None else tally.chosen
    counts = Counts(*(count[chosen] for count in one_against_rest(tally.matrix)))
    if average == "micro":
        return float(formula(Counts(*(count.sum() for count in counts)), zero_division))
    scores = formula(counts, zero_division)
    if average is None:
        return scores
    defined = ~np.isnan(scores)
    sizes = (counts.tp + counts.fn)[defined]
    if not defined.any():
        return math.nan
    return float(
        np.average(scores[defined], weights=sizes if average == "weighted" and sizes.any() else None)
    )


def check_zero_division(value: object) -> None:
    """Refuse anything but 0, 1 and NaN."""
    if not isinstance(value, Real) or not (value in (0, 1) or math.isnan(value)):
        raise ValueError(f"zero_division must be 0, 1 or NaN, not {value!r}.")


def _check_options(tally: Tally, pos_label: object, average: str | None) -> None:
    check_choice(average, "average", ("binary", "micro", "macro", "weighted", None))
    if average != "binary":
        if pos_label is not None:
            raise ValueError(
                f"pos_label has no meaning with average={average!r}. Choose classes with labels=."
            )
    elif tally.chosen is not None:
        raise ValueError('labels has no meaning with average="binary". Use pos_label=, or another average.')
    elif len(tally.classes) > 2:
        strays = [label for label, row in zip(tally.classes, tally.matrix, strict=True) if not row.any()]
        raise ValueError(
            f"There are {len(tally.classes)} classes in y and pred: {listed(tally.classes)}. "
            + (f"Only pred has {listed(strays)}: check that both use the same labels. " if strays else "")
            + 'With more than two classes, choose average="macro", "weighted", "micro" or None.'
        )
