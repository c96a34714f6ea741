"""A short cut for ordinary data. It returns the optimum or gives up, and then `solve` does the work.

Newton's method spends most of its time on the Hessian, which a sample of the rows gives well enough. So:

1. Newton's method on a sample gives a start and a Hessian. It also proves that an optimum exists: if the
   classes overlap in some of the rows, they overlap in all of them.
2. Quasi-Newton steps then bring the gradient of all the rows to 0.

A sample can miss a rare column. Then step 1 fails, and is tried again on all the rows.
"""

import numpy as np

from esik.maths import Floats
from esik.model.fast.denoise import denoised
from esik.model.fast.rows import Rows, sample, standard_rows
from esik.model.fast.steps import Point, newton_steps, quasi_newton_steps
from esik.model.fast.view import view_of
from esik.model.problem import Curvature, Problem, Solution

WIDE = 30  # From this many columns on, a Hessian costs several gradients.
NEWTON_BELOW = 2**13  # In a table this small, a Hessian costs little more than a gradient.
OVERLAP_PROVED = 0.5
FLOAT32_FROM = 2**19  # A table this large is copied as float32, for half the memory and twice the speed.


def solve_fast(problem: Problem) -> Solution | None:
    """Return the optimum, or None if the data is separated, redundant, extreme, or just too close to tell."""
    if problem.X.shape[1] > 4 * len(problem.X):
        return None  # `solve` is quicker here: it works in no more dimensions than there are rows.
    with np.errstate(all="ignore"):  # An overflow ends as NaN, which passes no test of convergence.
        try:
            return _solve(problem)
        except np.linalg.LinAlgError:
            return None


def _solve(problem: Problem) -> Solution | None:
    n, d = problem.X.shape
    is_large = n * d >= FLOAT32_FROM
    # The tolerance is on the typical margin before the last step, which then shrinks the error further.
    dtype, tolerance = (np.float32, 2e-6 * min(d, 200)) if is_large else (np.float64, 5e-8)
    size = max(25 * d, n // 32, 800)
    part = sample(problem, size) if n > 3 * size else problem
    found = view_of(part, problem, dtype)
    if found is None:
        return None
    view, some, inverse = found
    rows = some if part is problem else standard_rows(problem, view, dtype)

    zero = Point(np.zeros(d + 1), 0, inverse)
    if d >= WIDE:
        rough = quasi_newton_steps(some, zero, tolerance=0.02, most=10)[0]
    else:
        rough = Point(-inverse @ some.gradient_at(zero.theta), 1, inverse)
    if n * d < NEWTON_BELOW:
        optimum = newton_steps(rows, rough, until=1e-5)
    else:
        start, guess = newton_steps(some, rough, until=OVERLAP_PROVED), None
        if d >= WIDE and part is not problem and start and start.hessian is not None:
            guess = denoised(start.hessian, start.theta, len(part.X))
        optimum = _finish(rows, start, tolerance, guess)
        if optimum is None:
            optimum = _finish(rows, newton_steps(rows, zero, until=OVERLAP_PROVED), tolerance)
    if optimum is None:
        return None
    vectors = np.eye(d + 1) if view.mix is None else view.mix
    curvature = None if problem.root_l2 else Curvature(rows, optimum.theta, vectors)
    return Solution(vectors @ optimum.theta, view.units, optimum.steps, [], curvature)


def _finish(rows: Rows, start: Point | None, tolerance: float, guess: Floats | None = None) -> Point | None:
    if start is None:
        return None
    end, is_settled = quasi_newton_steps(rows, start, tolerance, most=30, guess=guess)
    return end if is_settled else None
