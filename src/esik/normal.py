"""The two uses of the normal distribution: intervals and tests."""

import math


def normal_reach(level: float) -> float:
    """How many standard errors a normal interval reaches to each side: 1.96 for 0.95."""
    from statistics import NormalDist  # Imported late, to keep `import esik` quick.

    return -NormalDist().inv_cdf((1 - level) / 2)


def two_sided_p(z: float) -> float:
    """The chance of landing at least z standard errors from the mean, on either side."""
    return math.erfc(abs(z) / math.sqrt(2))
