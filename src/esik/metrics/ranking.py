"""Sort the scores once, then count any selection of the rows without sorting again."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.metrics.sweep import running_total


class Ranking:
    """Puts each row in a cell, by its class and by its step on the ROC curve, the highest scores first.

    A step holds equal scores. Negative rows that follow one another share a step too, as no metric of the
    ranking can tell them apart.
    """

    def __init__(self, positive: NDArray[np.bool_], scores: NDArray[Any]) -> None:
        order = np.argsort(scores)[::-1]
        falling = scores[order]
        tie = np.concatenate([[0], np.cumsum(falling[1:] != falling[:-1], dtype=np.intp)])
        has_positive = np.zeros(tie[-1] + 1, dtype=bool)
        has_positive[tie.compress(positive[order])] = True
        step = running_total(has_positive[1:] | has_positive[:-1])
        self.n_steps = int(step[-1]) + 1
        self.cells = np.empty(len(scores), dtype=np.intp)
        self.cells[order] = step[tie]
        self.cells += self.n_steps * ~positive

    def totals(self, cells: NDArray[np.intp]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The running TP and FP, from 0, of the rows in these cells. A row may come more than once."""
        counts = np.bincount(cells, minlength=2 * self.n_steps)
        return running_total(counts[: self.n_steps]), running_total(counts[self.n_steps :])
