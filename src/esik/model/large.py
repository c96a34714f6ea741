"""Which way a large, wide or sparse table is fitted. If none proves its optimum, `careful` takes over."""

import numpy as np

from esik.model.careful import solve_carefully
from esik.model.fit import Fit, Problem, Scaling
from esik.model.tall import centred, solve_tall
from esik.model.wide import solve_wide
from esik.progress import Progress

MAX_STEPS = 20_000
MAX_HESSIAN = 5001  # The side of the largest Hessian that takes seconds, not minutes.


def solve_large(problem: Problem) -> Fit | None:
    """Return the optimum, or raise if the classes are completely separated, or give up."""
    (n, d), others, is_penalised = problem.X.shape, problem.n_classes - 1, problem.root_l2 > 0
    with Progress() as progress:
        if not isinstance(problem.X, np.ndarray) or (min(n, d) + 1) * others > MAX_HESSIAN:
            if fit := solve_wide(problem, MAX_STEPS, progress):
                return fit
            if not isinstance(problem.X, np.ndarray) and n * d <= MAX_HESSIAN**2:
                dense = problem._replace(X=problem.X.toarray())  # Slower, but it copes with any units.
                return solve_large(dense) or solve_carefully(dense)
            raise ValueError(
                "The fit found no optimum. Look for placeholder values, such as 1e30 for a missing number, "
                "and drop or fill them. Otherwise scale the columns, or raise l2."
            )
        is_wide = n < 8 * d or d * others > 1000 if is_penalised else n < 3 * d
        if is_wide and (fit := solve_wide(problem, 50 + min(n, d * others) // 5, progress)):
            return fit
        return (_solve_in_row_space if is_penalised and d > n else solve_tall)(problem, progress)


def _solve_in_row_space(problem: Problem, progress: Progress) -> Fit | None:
    """Under a penalty the best weights are a combination of the rows, so n columns can stand for all d."""
    centre = problem.X.mean(axis=0, dtype=np.float64)
    vectors, factor = np.linalg.qr((problem.X - centre).T)
    if len(centre) < MAX_HESSIAN and (sizes := np.ptp(problem.X, axis=0)).max() > 1e9 * np.median(sizes):
        return None  # Mixing such columns would round the small ones away.
    narrow = problem._replace(X=factor.T, precision=2.0**-52, start=None)
    fit = solve_tall(narrow, progress) or solve_carefully(narrow)
    rows = fit.estimate.reshape(problem.n_classes - 1, -1)
    w = rows[:, 1:] @ vectors.T
    found = problem._replace(start=np.column_stack([rows[:, 0] - w @ centre, w]))
    scaling = Scaling(centre, np.ones(len(centre)))
    loss = problem.loss(centred(problem.X, centre, float), scaling)
    return Fit(problem, loss, scaling, found.first_guess(scaling), fit.steps)
