"""The distributions behind intervals and tests: normal, chi-square, Student's t, Fisher's F and beta."""

import math
from functools import lru_cache


@lru_cache(maxsize=8)
def z_critical(level: float) -> float:
    """How many standard errors a normal interval reaches to each side: 1.96 for 0.95."""
    from statistics import NormalDist  # Imported late, to keep `import esik` quick.

    return -NormalDist().inv_cdf((1 - level) / 2)


def two_sided_p(z: float) -> float:
    """The chance of landing at least z standard errors from the mean, on either side."""
    return math.erfc(abs(z) / math.sqrt(2))


def chi_square_tail(x: float, df: int) -> float:
    """The chance that the sum of `df` squared normal draws is at least x.

    Examples:
        >>> round(chi_square_tail(3.841, 1), 4), round(chi_square_tail(15.507, 8), 4)
        (0.05, 0.05)
    """
    if x <= 0 or df == 0:
        return 1.0
    if x == math.inf:
        return 0.0
    # Each two more degrees of freedom add one term to the tail.
    powers = (k / 2 for k in range(df % 2, df, 2))
    terms = (math.exp(a * math.log(x / 2) - x / 2 - math.lgamma(a + 1)) for a in powers)
    return min(math.fsum(terms) + df % 2 * two_sided_p(math.sqrt(x)), 1.0)


def t_p_value(t: float, df: float) -> float:
    """The chance of landing at least t from 0, on either side.

    Examples:
        >>> round(t_p_value(2.0, 10), 4)
        0.0734
    """
    return f_tail(t * t, 1, df)


@lru_cache(maxsize=64)  # The metrics of one report ask for the same few.
def t_critical(level: float, df: float) -> float:
    """How many standard errors an interval reaches to each side, for df of 1 or more.

    Examples:
        >>> round(t_critical(0.95, 4), 3)
        2.776
    """
    peak = math.exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / math.sqrt(df * math.pi)
    t, step = z_critical(level), math.inf
    while step > 1e-9 * t:  # Newton's method, which climbs to the answer from the normal's.
        step = (t_p_value(t, df) - (1 - level)) / (2 * peak * (1 + t * t / df) ** (-(df + 1) / 2))
        t += step
    return t


def f_tail(f: float, df1: float, df2: float) -> float:
    """The chance of an F statistic of at least f."""
    if not 0 < f < math.inf:
        return math.nan if math.isnan(f) else float(f <= 0)
    total = df2 + df1 * f
    return _incomplete_beta(df2 / total, df1 * f / total, df2 / 2, df1 / 2)


@lru_cache(maxsize=256)
def beta_quantile(tail: float, a: float, b: float) -> float:
    """The value below which a Beta(a, b) distribution has the share `tail`, for b of 1 or more.

    The start of the search suits exact intervals of few hits or few misses: a or b must be small.

    Examples:
        >>> round(beta_quantile(0.025, 7, 1), 4)
        0.5904
    """
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    log_x, step = (math.log(tail * a) + log_beta) / a, math.inf  # Exact if b is 1, and else too low.
    while step > -1e-6 * log_x and log_x > -700:  # Newton's method on logarithms climbs to the answer.
        x, rest = math.exp(log_x), -math.expm1(log_x)
        below = _incomplete_beta(x, rest, a, b)
        step = math.log(tail / below) * below / math.exp(a * log_x + (b - 1) * math.log(rest) - log_beta)
        log_x += step
    return math.exp(log_x)


def _incomplete_beta(x: float, rest: float, a: float, b: float) -> float:
    """The share of a Beta(a, b) distribution below x, where rest is 1 - x (DLMF 8.17.22)."""
    if x > (a + 1) / (a + b + 2) and rest < (b + 1) / (a + b + 2):  # The fraction is quick in the near tail.
        return 1 - _incomplete_beta(rest, x, b, a)
    fraction, up, down = 1.0, 1.0, 0.0
    for m in range(60 + int(3 * math.sqrt(min(a, b)))):  # Lentz's method, which can stop once it has settled.
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        before = fraction
        for term in odd, even:
            up, down = 1 + term / up, 1 / (1 + term * down)
            fraction *= up * down
        if abs(fraction - before) < 1e-14 * fraction:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / (a * fraction)
