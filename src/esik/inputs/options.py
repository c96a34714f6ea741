"""Checks for single settings, such as a confidence level or a number of bins."""

import math
from collections.abc import Collection
from numbers import Integral, Real


def as_number(value: object, name: str) -> float:
    """Return one real number. Infinities are allowed."""
    if not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"{name} must be a number, not {value!r:.60}.")
    return float(value)


def as_fraction(value: object, name: str) -> float:
    """Return a number strictly between 0 and 1."""
    fraction = as_number(value, name)
    if not 0 < fraction < 1:
        raise ValueError(f"{name} must be a fraction between 0 and 1 (0.95 for 95%), not {value}.")
    return fraction


def as_count(value: object, name: str, minimum: int = 1) -> int:
    """Return a whole number that is at least `minimum`."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number, at least {minimum}, not {value!r:.60}.")
    return int(value)


def as_seed(random_state: object) -> int | None:
    """Return the seed of a random generator. None, which gives new draws each time, stays None."""
    return None if random_state is None else as_count(random_state, "random_state", 0)


def check_choice(value: object, name: str, choices: Collection[str | None]) -> None:
    """Refuse a value that is not one of the choices."""
    if not isinstance(value, str | None) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r:.60}.")


def check_result(value: object, name: str, kind: type, call: str) -> None:
    """Refuse a value that is not what `call` returns."""
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be the result of {call}, not a {type(value).__name__}.")
