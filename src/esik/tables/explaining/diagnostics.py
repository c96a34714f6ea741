"""Checks on a fitted model: its calibration, predictors that overlap, and rows that steer it."""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.distributions import chi_square_tail
from esik.loss import Floats
from esik.model.inference import Test
from esik.tables.explaining.inference import Model
from esik.tables.explaining.terms import percentiles


class Influence(NamedTuple):
    """Without this row of the table, counting from 0, a coefficient would move by `shift` standard errors."""

    row: int
    coefficient: str
    shift: float


def hosmer_lemeshow(positive: NDArray[np.bool_], p: Floats) -> Test:
    """Observed against expected events in groups cut at the deciles of p. Each holds its upper edge."""
    ordered, of_events = np.sort(p), np.sort(p.compress(positive))
    edges = np.unique(percentiles(ordered, range(0, 101, 10)))[1:-1]
    ends, events = (
        np.concatenate([[0], x.searchsorted(edges, "right"), [len(x)]]) for x in (ordered, of_events)
    )
    rows, observed = ends[1:] - ends[:-1], events[1:] - events[:-1]
    expected = np.add.reduceat(ordered, ends[:-1]) * (rows > 0)
    variance = expected * (1 - expected / rows.clip(min=1))
    statistic = float(np.sum((observed - expected)[variance > 0] ** 2 / variance[variance > 0]))
    df = max(int(np.count_nonzero(rows)) - 2, 0)
    return Test(statistic, df, chi_square_tail(statistic, df) if df else math.nan)


def variance_inflation(model: Model) -> dict[str, float]:
    """How many times the other predictors inflate each one's variance, interactions aside.

    For a term of several columns this is Fox and Monette's GVIF to the power 1 / df, which is on that scale.
    """
    terms, kept = model.design.terms, model.kept.tolist()
    sizes = [sum(kept[model.design.places[term,]]) for term in terms]
    information = model.information[: 1 + sum(sizes), : 1 + sum(sizes)]
    centred = information[1:, 1:] - information[1:, :1] * information[0, 1:] / information[0, 0]
    scale = np.sqrt(centred.diagonal())
    correlation = centred / scale / scale[:, None]
    inverse, found = np.linalg.inv(correlation), {}
    for term, size, end in zip(terms, sizes, accumulate(sizes), strict=True):
        if size < 2:
            found[term.name] = float(inverse[end - 1, end - 1]) if size else math.inf
        else:
            own = slice(end - size, end)
            found[term.name] = math.exp(
                np.linalg.slogdet(correlation[own, own] @ inverse[own, own])[1] / size
            )
    return found


def influential_rows(model: Model, rows: NDArray[np.intp], names: list[str]) -> list[Influence]:
    """The rows whose removal would move a coefficient by more than its standard error, the strongest first.

    The move is that of one Newton step (DFBETAS; Pregibon, 1981). `rows` says where each row is in the table.
    """
    lengths = np.einsum("in,in->n", model.whitened, model.whitened)
    suspects = np.flatnonzero(lengths > 0.5)  # The whole step of any other row is under one standard error.
    free = 1 - model.variances[suspects] * lengths[suspects]
    steps = (model.positive[suspects] - model.probabilities[suspects]) / np.maximum(free, 1e-8)
    # No coefficient moves further than the whole step. A row that has a level to itself is plain to see.
    is_far = (steps**2 * lengths[suspects] > 1) & (free > 1e-8)
    if not is_far.any():
        return []
    suspects, steps = suspects[is_far], steps[is_far]
    directions = model.root[1:] / np.linalg.norm(model.root[1:], axis=1, keepdims=True)
    shifts = np.abs(directions @ model.whitened[:, suspects] * steps)
    kept = np.flatnonzero(model.kept)[1:]
    found = (
        Influence(int(rows[row]), names[kept[shift.argmax()]], float(shift.max()))
        for row, shift in zip(suspects, shifts.T, strict=True)
    )
    return sorted((row for row in found if row.shift > 1), key=lambda row: -row.shift)
