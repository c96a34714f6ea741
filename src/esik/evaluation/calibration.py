"""Calibration as two numbers, from logistic regressions of the outcome on the predicted logit (Cox, 1958)."""

import math

import numpy as np
from numpy.typing import NDArray

from esik.distributions import t_critical, z_critical
from esik.inputs.ids import Groups
from esik.loss import Floats, probability
from esik.metrics.intervals import Interval, design_effect
from esik.model import SeparationError
from esik.model.solve import solve


def calibration_line(
    positive: NDArray[np.bool_], p: Floats, level: float, groups: Groups
) -> dict[str, Interval]:
    """The slope, which should be 1, and the intercept with the slope held at 1, which should be 0.

    A number that does not exist is left out: both if a probability of exactly 0 or 1 was wrong, and the
    slope if the probabilities are constant or separate the classes.
    """
    is_sure = (p == 0) | (p == 1)
    if is_sure.any():  # Such a row stays sure under every slope and intercept. If right, it says nothing.
        if (p[is_sure] != positive[is_sure]).any():
            return {}
        positive, p, groups = positive[~is_sure], p[~is_sure], None if groups is None else groups[~is_sure]
    if positive.all() or not positive.any():
        return {}
    odds = np.maximum(p, 1e-100) / (1 - p)
    slope = _slope(np.log(odds), positive, level, groups)
    intercept = _intercept(odds, positive, level, groups)
    return ({"calibration_slope": slope} if slope else {}) | {"calibration_intercept": intercept}


def _slope(logits: Floats, positive: NDArray[np.bool_], level: float, groups: Groups) -> Interval | None:
    if np.ptp(logits) <= 1e-6:
        return None
    try:
        offset, slope = solve(logits[:, None], positive).estimate.tolist()
    except SeparationError:
        return None
    fitted = probability(slope * logits + offset)
    curvature = fitted * (1 - fitted)
    centred = logits - logits @ curvature / curvature.sum()
    return _wald(slope, centred * (positive - fitted), centred**2 * curvature, level, groups)


def _intercept(odds: Floats, positive: NDArray[np.bool_], level: float, groups: Groups) -> Interval:
    """It makes the probabilities add up to the positives, so its interval also spans that of their count.

    An end that lies well beyond Wald's has other residuals, so the count's margin is measured again there.
    """
    n, n_positive = len(odds), int(np.count_nonzero(positive))

    def wald_at(factor: float, fitted: Floats) -> tuple[Interval, float]:
        """Wald's interval, and the same margin on the log-odds of the share of positives."""
        curvature = fitted * (1 - fitted)
        wald = _wald(math.log(factor), positive - fitted, curvature, level, groups)
        margin = (wald.high - wald.estimate) * curvature.sum() * n / (n_positive * (n - n_positive))
        return wald, min(margin, 9)

    def end(side: int, margin: float, rounds: int = 3) -> float:
        factor, fitted = _odds_factor(odds, n / (1 + (n / n_positive - 1) * math.exp(-side * margin)))
        is_far = abs(math.log(factor) - wald.estimate) > 1.1 * (wald.high - wald.estimate)
        if rounds and is_far and (wider := wald_at(factor, fitted)[1]) > margin:
            return end(side, wider, rounds - 1)
        return math.log(factor)

    wald, margin = wald_at(*_odds_factor(odds, n_positive))
    return wald._replace(low=min(wald.low, end(-1, margin)), high=max(wald.high, end(1, margin)))


def _odds_factor(odds: Floats, n_positive: float) -> tuple[float, Floats]:
    """What to multiply all odds by for the probabilities to add up to n_positive, and those probabilities.

    Their sum is concave in the factor, so Newton's method climbs to it from any start that is too low.
    """
    lowest, factor = n_positive / float(odds.sum()), 1.0
    while True:
        fitted = factor * odds
        fitted /= 1 + fitted
        total = float(fitted.sum())
        step = (n_positive - total) / max(total - float(fitted @ fitted), 1e-9)
        if abs(step) < 1e-9 or abs(n_positive - total) < 1e-12 * n_positive:
            return factor, fitted
        factor = max(factor * (1 + step), lowest)


def _wald(estimate: float, influence: Floats, information: Floats, level: float, groups: Groups) -> Interval:
    """The line need not be the truth, so this takes the wider of the model's interval and the sandwich's.

    The sandwich variance often rests on a few large residuals. Their number sets its degrees of freedom.
    """
    total, squares = max(float(information.sum()), 1e-100), np.maximum(influence**2, 1e-100)
    effect = 1.0 if groups is None else design_effect(groups, influence, np.sqrt(information), level).widened
    model, sandwich = (math.sqrt(effect * variance) / total for variance in (total, squares.sum()))
    df = 1 + float(squares.sum() ** 2 / (squares @ squares))
    margin = max(z_critical(level) * model, t_critical(level, df) * sandwich)
    return Interval(estimate, estimate - margin, estimate + margin, max(model, sandwich))
