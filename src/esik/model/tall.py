"""Tables of many rows: L-BFGS, guided by a sample of them, and a proof that it has reached the optimum."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from esik.loss import BLOCK, Floats, Loss, for_each_class
from esik.model.careful import refuse_separation
from esik.model.discriminants import discriminant_start
from esik.model.fit import Fit, Problem, Scaling
from esik.model.lbfgs import Point, is_negligible, is_safe, lbfgs
from esik.model.newton import is_positive_definite, solve_scaled
from esik.model.sampling import CURVATURE, Sample, draw_sample
from esik.progress import Progress

FLOAT32_FROM = 2**17  # From so much work, X is copied as float32, for half the memory and twice the speed.
LAST_STEP = 400  # The step that follows the last check divides what is left to gain by about this.
MOST_LEFT = 1e-8  # Should it gain nothing, the mean loss is still this close.


def solve_tall(problem: Problem, progress: Progress) -> Fit | None:
    """Return the optimum, or None if there is no proof of it."""
    if (sample := draw_sample(problem)) is None:
        return None
    is_float32 = sample.is_well_conditioned and problem.work >= FLOAT32_FROM
    tolerance = _tolerance(problem, sample, is_float32)
    scaling = Scaling(sample.centre, np.ones_like(sample.centre), sample.basis)
    design = centred(problem.X, sample.centre, np.float32 if is_float32 else float, sample.kept)
    loss = problem.loss(design, scaling)
    part = sample.part_of(loss)
    theta, precondition = discriminant_start(loss, part, sample.times_inverse)
    if problem.start is not None:
        theta = problem.first_guess(scaling)

    steps, patience = 0, loss.size // 150  # A Hessian costs more than so many further steps.
    for _ in range(12):
        last = 1e-300
        for point in islice(lbfgs(loss, theta, precondition), 8 + loss.size // 8):
            steps += 1
            progress.show(f"Fitting: {steps} steps done")
            theta, z = point.theta, point.z
            # What the next step will leave, if gains go on shrinking as they just did.
            left, last = point.gain * min(max(point.gain / last, 0.01), 1), point.gain
            if not (is_negligible(left, tolerance, loss, theta, z) and is_safe(loss, point)):
                continue
            if np.abs(theta[:: design.shape[1]]).max() * np.finfo(design.dtype).eps > 1e-5:
                return None  # An outlier has dragged a centre so far that the other rows lost digits to it.
            for gain in _newton_gains(loss, part, sample, point, by_hessians=patience <= 0):
                is_near = gain < MOST_LEFT * loss.total
                if is_near and is_negligible(gain / LAST_STEP, tolerance, loss, theta, z):
                    return Fit(problem, loss, scaling, theta + point.step, steps)
            if (patience := patience - 1) < 0:
                break
        refuse_separation(problem, loss, theta, z, scaling, sample.squares)

        # Those steps cost as much as a Hessian of all the rows, which is a better guide than the sample.
        hessian = loss.plus_penalty(loss.information_in_blocks(z))
        if _is_flat(hessian, loss, sample):
            break
        precondition, patience = solve_scaled(hessian, np.eye(loss.size)).dot, 0
    return None


def _tolerance(problem: Problem, sample: Sample, is_float32: bool) -> float:
    """The gain a row that may be left. Many weights share it, and rare events leave the loss flatter."""
    events = 1 - np.bincount(problem.y[sample.rows]).max() / len(sample.rows)
    return float(5e-15 * min(len(sample.centre), 140) ** (2 if is_float32 else 1) * min(4 * events + 0.01, 1))


def _newton_gains(loss: Loss, part: Loss, sample: Sample, point: Point, by_hessians: bool) -> Iterator[float]:
    """What a Newton step would gain, judged in ever dearer ways, and only if the optimum is near.

    A Newton step balances the rows' errors, changing each by a share that is less than its score's move. If
    all moves are small, no error has changed its sign, so no direction can raise some margins without
    lowering another. A sample can do that alone, if each row moves by as many times more as it stands for.
    """

    def is_small(moves: Floats, stands_for: Floats | float) -> bool:
        return bool((np.abs(moves) * stands_for).max() < 0.4)

    gradient, z = point.gradient, point.z[..., sample.rows]
    if loss.penalty is not None:  # It alone curves the loss so much. An intercept has a row's curvature.
        yield float(gradient @ (gradient / np.where(loss.penalty > 0, loss.penalty, CURVATURE))) / 2
    if sample.is_well_conditioned:
        # Least squares balances the errors too, and needs no Hessian. It can only overstate the gain.
        step = sample.least_squares(gradient.reshape(loss.n_classes - 1, -1)).ravel()
        changes = part.scores(step)
        if is_small(moves := changes / part.curvatures(z), sample.stands_for):
            penalty = step @ loss.penalty_gradient(step) / CURVATURE**2
            yield float(np.vdot(part.weighted(changes), moves) + penalty) / 2
    if not by_hessians:
        return
    for rows, scores, stands_for in (part, z, sample.stands_for), (loss, point.z, 1.0):
        if not _is_flat(hessian := loss.plus_penalty(rows.information_in_blocks(scores)), loss, sample):
            step = solve_scaled(hessian, gradient)
            if is_small(rows.scores(step), stands_for):
                yield float(gradient @ step) / 2


def _is_flat(hessian: Floats, loss: Loss, sample: Sample) -> bool:
    """Whether the curvature in some direction could be all rounding."""
    flattest = 2e-6 if loss.X.dtype == np.float32 else sample.flattest / 10
    sizes = for_each_class(sample.squares, loss.n_classes) if loss.penalty is None else hessian.diagonal()
    return not is_positive_definite(hessian, flattest * sizes)


def centred(
    X: NDArray[Any], centre: Floats, dtype: DTypeLike, kept: NDArray[np.intp] | None = None
) -> Floats:
    """A column of ones, then the kept columns less their centres. No other copy of the table is made."""
    (n, d), width = X.shape, 1 + (X.shape[1] if kept is None else len(kept))
    design = np.empty((n, width), dtype, order="C" if X.flags.c_contiguous and d > 40 else "F")
    is_direct = kept is None and X.flags.c_contiguous == design.flags.c_contiguous
    length = n if is_direct else BLOCK // 8 // d + 1  # A block is rearranged within the cache.
    is_shifted, centre = centre.any(), centre if kept is None else centre[kept]
    for start in range(0, n, length):
        rows, block = X[start : start + length], design[start : start + length]
        rows, block[:, 0] = rows if kept is None else rows.take(kept, axis=1), 1
        if is_shifted:
            np.subtract(rows, centre, out=block[:, 1:])
        else:
            block[:, 1:] = rows
    return design
