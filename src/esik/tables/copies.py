"""Finding rows that are copies of others, as after a double paste, a bad join or oversampling.

They are treated as one person's rows are. Rows that merely coincide, as many do in a table of a few
categories or doses, are left alone. Copies are equal far more often than their columns explain, and they
share their outcome.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from esik.tables.columns import Categories, Column
from esik.tables.people import repeats_matter
from esik.tables.screening import gives_away, is_id

FEWEST_ORIGINALS = 10
LEAST_SHARE = 0.1  # Of a class. Fewer equal rows are common in real tables, and change little.


def find_copies(columns: Iterable[Column], positive: NDArray[np.bool_]) -> NDArray[np.intp] | None:
    """A code that each row shares with its copies, or None if there are too few to matter.

    The columns are taken one at a time, so most tables are cleared by their first measurement.

    Examples:
        >>> from esik.tables.columns import read_column
        >>> x = read_column(np.sqrt(np.arange(60) % 30), "x")
        >>> int(find_copies([x], np.arange(60) % 2 == 0).max()), find_copies([x], np.arange(60) < 20)
        (29, None)
    """
    patterns, seen = np.zeros(len(positive), np.intp), []
    for column in columns:
        if is_id(column):  # A copy may have a row number of its own.
            continue
        values = column.codes if isinstance(column, Categories) else column.values
        if not repeats_matter(np.unique(values, return_counts=True)[1], len(values)):  # This is quick to see.
            return None
        if gives_away(column, positive):  # Rows that are equal in it share their outcome, copies or not.
            continue
        seen.append(own := np.unique(values, return_inverse=True)[1])
        patterns = np.unique(patterns.astype(np.int64) * (own.max() + 1) + own, return_inverse=True)[1]
        if not repeats_matter(np.bincount(patterns), len(patterns)):
            return None
    if patterns.max() + 1 < FEWEST_ORIGINALS:
        return None
    codes = _without_crowds(patterns)
    if (sign := _sign_of_copies(codes, positive)) < 4 or not repeats_matter(np.bincount(codes), len(codes)):
        return None
    if all(len(np.unique(codes[rows])) >= (1 - LEAST_SHARE) * rows.sum() for rows in (positive, ~positive)):
        return None
    distinct = np.unique(patterns, return_index=True)[1]
    chances = np.array([_share_of_equal_pairs(own[distinct]) for own in seen])
    # Answers that go together can coincide more often than their chances say. Two measurements hardly can.
    is_sure = sign >= 12 or np.count_nonzero(chances < 0.02) > 1
    return codes if is_sure and _share_of_equal_pairs(codes) > 4 * chances.prod() else None


def _without_crowds(patterns: NDArray[np.intp]) -> NDArray[np.intp]:
    """A pattern that is far commoner than the others, such as all zeros, is a kind of case and no copy."""
    sizes = np.bincount(patterns)
    is_crowd = sizes > 5 * np.median(sizes[sizes > 1])
    order = np.argsort(patterns, kind="stable")
    starts = (np.diff(patterns[order], prepend=-1) > 0) | is_crowd[patterns[order]]
    codes = np.empty_like(patterns)
    codes[order] = starts.cumsum() - 1
    return codes


def _sign_of_copies(codes: NDArray[np.intp], positive: NDArray[np.bool_]) -> int:
    """Equal rows that differ in outcome from the next in sorted order, less five times those that are mixed.

    Rows that coincide differ among themselves about as often as they differ from similar rows. Copies never
    do. A set of equal rows counts twice at most.
    """
    sizes = np.bincount(codes)
    shares, repeats = np.bincount(codes, positive) / sizes, np.minimum(sizes - 1, 2)
    is_mixed, is_unlike_next = (shares > 0) & (shares < 1), np.abs(shares - np.roll(shares, -1)) > 0.5
    return int(repeats[is_unlike_next].sum() - 5 * repeats[is_mixed].sum())


def _share_of_equal_pairs(codes: NDArray[np.intp]) -> float:
    counts = np.bincount(codes)
    return float(counts @ (counts - 1.0)) / (len(codes) * (len(codes) - 1))
