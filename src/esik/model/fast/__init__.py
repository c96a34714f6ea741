"""A short cut for ordinary data. It returns the optimum or gives up, and then `solve` does the work.

Newton's method spends most of its time on the Hessian, which a sample of the rows gives well enough. So:

1. Newton's method on a sample gives a start and a Hessian. It also proves that an optimum exists: if the
   classes overlap in some of the rows, they overlap in all of them.
2. Quasi-Newton steps then bring the gradient of all the rows to 0.

A sample can miss a rare column. Then step 1 fails, and is tried again on all the rows.
"""

import numpy as np

from esik.model.fast.rows import Rows, sample, standard_rows
from esik.model.fast.steps import newton_steps, quasi_newton_steps
from esik.model.fast.view import view_of
from esik.model.problem import Curvature, Problem, Solution

WIDE = 30  # From this many columns on, a Hessian costs several gradients.
OVERLAP_PROVED = 0.5
FLOAT32_FROM = 2**19  # A table this large is copied as float32, for half the memory and twice the speed.


def solve_fast(problem: Problem) -> Solution | None:
    """Return the optimum, or None if the data is separated, redundant, extreme, or just too close to tell."""
    with np.errstate(all="ignore"):  # An overflow ends as NaN, which passes no test of convergence.
        try:
            return _solve(problem)
        except np.linalg.LinAlgError:
            return None


def _solve(problem: Problem) -> Solution | None:
    n, d = problem.X.shape
    is_large = n * d >= FLOAT32_FROM
    dtype, tolerance = (np.float32, 2e-6 * d**0.5) if is_large else (np.float64, 1e-8)
    size = max(40 * d, n // 32, 800)
    part = sample(problem, size) if n > 3 * size else problem
    pilot = sample(part, max(10 * d, len(part.X) // 8)) if d >= WIDE and n > 20 * d else part
    found = view_of(pilot, problem)
    if found is None:
        return None
    view, pilot_rows, inverse = found
    rows = pilot_rows if pilot is problem and not is_large else standard_rows(problem, view, dtype)

    def attempt(some: Rows) -> Solution | None:
        theta, steps = np.zeros(d + 1), 0
        if d >= WIDE:
            theta, steps, _ = quasi_newton_steps(some, theta, inverse, tolerance=0.01, most=8)
        to_the_end = some is rows and d < WIDE and not is_large
        start = newton_steps(some, theta, until=1e-5 if to_the_end else OVERLAP_PROVED)
        if start is None:
            return None
        theta, steps = start.theta, steps + start.steps
        if not to_the_end:
            theta, more, settled = quasi_newton_steps(rows, theta, start.inverse, tolerance, most=30)
            steps += more
            if not settled:
                return None
        curvature = None if problem.root_l2 else Curvature(rows, theta, view.vectors)
        return Solution(view.vectors @ theta, view.units, steps, [], curvature)

    if part is problem:
        return attempt(rows)
    return attempt(pilot_rows if pilot is part else standard_rows(part, view, dtype)) or attempt(rows)
