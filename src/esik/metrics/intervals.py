"""What all confidence intervals share."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.normal import normal_reach


class Interval(NamedTuple):
    """A measured value and its confidence interval.

    Attributes:
        estimate: The value on the data as given.
        low: The lower end of the interval.
        high: The upper end of the interval.
        std_error: How much the estimate would vary from one sample to the next.
    """

    estimate: float
    low: float
    high: float
    std_error: float


def wilson_interval(share: float, n: float, level: float) -> Interval:
    """Wilson's interval for a share of n rows. It stays inside [0, 1], and keeps a width at both ends."""
    if n == 0:
        return Interval(share, 0.0, 1.0, math.nan)
    z = normal_reach(level)
    variance, pull = share * (1 - share) / n, z**2 / n
    centre = (share + pull / 2) / (1 + pull)
    reach = z * math.sqrt(variance + pull / (4 * n)) / (1 + pull)
    low = centre - reach if share > 0 else 0.0
    high = centre + reach if share < 1 else 1.0
    return Interval(share, low, high, math.sqrt(variance))


def percentile_interval(estimate: float, draws: NDArray[np.float64], level: float) -> Interval:
    """The range that holds the middle `level` of the draws."""
    low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2]).tolist()
    return Interval(estimate, low, high, float(draws.std(ddof=1)))
