"""Rows under the header that are not cases: subtotals among them, and totals and notes at the foot."""

import re
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.language import fold_text, fold_texts
from esik.tables.files.cells import Cells
from esik.tables.files.grid import SAMPLE_ROWS, Grid, span
from esik.tables.files.numerals import Numerals, is_number
from esik.tables.files.shapes import Shapes
from esik.tables.spellings import GAPS

Rows = NDArray[np.intp]

_SEARCHED_AT_ONCE = 200_000
_LONGEST_LABEL = 64  # Bytes
_TOTAL = re.compile(
    r"((genel|grand) )?(toplam(lar)?|totals?|sum|ort(alama)?|average|mean|medyan|median"
    r"|(standart|standard|std\.?) (sapma|deviation|dev))( ?[:(].*)?"
)
_SHORT_STATISTIC = re.compile(r"(avg|ss|sd|std|n|min(imum)?|ma(ks|x)(imum)?|en (az|çok|küçük|büyük)):?")
_SUBTOTAL = re.compile(r"\b(sub|ara|alt)?(toplami?|total)\b")
_PLAIN_SUBTOTAL = re.compile(r"\b(ara|alt) ?toplam\b(?! [^\W\d])")  # With a word after it, it may be prose.
_REMARK = re.compile(
    r"[*#`].*|(not|notes?|kaynak|source) ?:.*|\w+ ?=.+|\d ?: ?\D+"
    r"|(dip)?notlar|(foot)?notes|[-=_]{3,}|\d ?[-).] \D.*"
)


class Body(NamedTuple):
    """A sheet, with the places of the columns that its table uses, and of those that hold numbers."""

    grid: Grid
    used: list[int]
    numeric: list[int]
    n_filled: NDArray[Any]
    """How many cells of each row are not empty."""

    def count_cases(self, rows: Rows) -> int:
        """How many of the rows come before the totals and notes at the foot."""
        n = len(rows)
        while n > 1 and len(self.used) > 1 and self._ends_in_foot(rows[:n]):
            n -= 1
        return n

    def subtotals(self, rows: Rows) -> tuple[NDArray[np.bool_], Rows]:
        """Which rows are subtotals, and the rows that are only named so.

        "Total" may be a kind of operation, so the sums must bear it out.
        """
        is_named, is_plain = np.zeros((2, len(rows)), dtype=bool)
        near = np.flatnonzero(_may_hold_total(self.grid.cells)[span(rows)])
        places = {*range(len(self.grid.cells))} - ({*self.numeric} - {*self.used[:1]})
        for place in places if len(near) else ():
            cells = self.grid.cells[place, rows[near]]
            texts, codes = cells.emptied(cells.sizes > _LONGEST_LABEL).distinct()
            keys = fold_texts(texts)
            for is_found, label in ((is_named, _SUBTOTAL), (is_plain, _PLAIN_SUBTOTAL)):
                is_found[near] |= np.array([bool(label.search(key)) for key in keys])[codes]
        if not (is_named & ~is_plain).any():
            return is_plain, rows[:0]
        readings = (values for place in self.numeric[:10] for values in self._readings(place, rows))
        with np.errstate(over="ignore", invalid="ignore"):
            adds_up = any(_adds_up(values, np.flatnonzero(is_named)) for values in readings)
        return (is_named, rows[:0]) if adds_up else (is_plain, rows[is_named & ~is_plain])

    def section_feet(self, rows: Rows, breaks: Rows) -> NDArray[np.bool_]:
        """Which rows are a mean or a total that ends a section. An "Average" among the cases is a level."""
        column, is_foot = self.grid.cells[self.used[0]], np.zeros(len(rows), dtype=bool)
        for start, end in pairwise([0, *breaks.tolist(), len(rows)] if len(breaks) else []):
            words: list[str] = []
            for place in range(end - 1, start + 1, -1):
                word = fold_text(column.text(rows[place]))
                if word in words or not (_TOTAL.fullmatch(word) or _SHORT_STATISTIC.fullmatch(word)):
                    break
                words.append(word)
                is_foot[place:end] |= bool(_TOTAL.fullmatch(word))
        for text in {column.text(row) for row in rows[is_foot]}:
            if ((is_same := column.holding(text)[rows]) & ~is_foot).any():
                is_foot &= ~is_same
        return is_foot

    def _ends_in_foot(self, rows: Rows) -> bool:
        """Whether the last of these rows is a total or a note."""
        cells, lines = self.grid.cells[:, rows[-1:]].rows()[0], self.grid.lines
        first, *others = filter(None, cells)
        is_alone, is_signed = not others, first.endswith(":") and len(others) == 1 and len(cells) > 2
        if is_signed or (is_alone and _REMARK.fullmatch(fold_text(first))):
            return True
        words = [
            place for place, cell in enumerate(cells) if cell not in GAPS and not re.match(r"\W*\d", cell)
        ]
        if not words:
            return self._holds_sums(rows, cells)
        place = words[0]
        word, column = fold_text(cells[place]), self.grid.cells[place]
        if len(words) > 1:
            is_total = place <= self.used[0] and _TOTAL.fullmatch(word)
            return bool(is_total and (place in self.numeric or "toplam" in word)) and _is_new(column, rows)
        is_apart = lines[rows[-1]] > lines[rows[-2]] + 1 or place in self.numeric
        if is_alone and is_apart and place == self.used[0]:
            return True
        # "Total" may be a kind of operation. Then it comes again, or stands among the values of a full row.
        is_label = place <= self.used[0] or not all(cells[used] for used in self.used)
        above = fold_text(column.text(rows[-2]))  # Max may be a name, but not under Min or Mean.
        follows = _TOTAL.fullmatch(above) or _SHORT_STATISTIC.fullmatch(above)
        is_named = _TOTAL.fullmatch(word) or ((is_apart or follows) and _SHORT_STATISTIC.fullmatch(word))
        return (bool(is_label and is_named) or self._holds_sums(rows, cells)) and _is_new(column, rows)

    def _holds_sums(self, rows: Rows, last_row: list[str]) -> bool:
        """Whether each number in the last row is the sum of those above, as a total with no label has."""
        places = (place for place in self.numeric if is_number(last_row[place]))
        first_places = list(islice(places, 10))

        def stands_out(place: int) -> bool:
            readings = self._readings(place, rows[-SAMPLE_ROWS:])
            return any(abs(last) > 2 * max(map(abs, rest)) for *rest, last in readings)

        def is_sum(place: int) -> bool:
            return any(
                np.count_nonzero(values[:-1]) > 3 and np.isclose(values[:-1].sum(), values[-1], rtol=1e-4)
                for values in self._readings(place, rows)
            )

        with np.errstate(over="ignore", invalid="ignore"):  # The first test spares a long file the second.
            return any(map(stands_out, first_places)) and all(map(is_sum, [*first_places, *places]))

    def _readings(self, place: int, rows: Rows) -> list[NDArray[np.float64]]:
        """A column's numbers under either decimal mark, with 0 for a gap."""
        numerals = Numerals(Shapes.of(self.grid.cells[place, rows]))
        return [np.nan_to_num(numerals.values(mark)) for mark in ",." if numerals.stray is None]


def _is_new(column: Cells, rows: Rows) -> bool:
    """Whether the last row's cell is in none of the rows above it."""
    return not column.holding(column.text(rows[-1]))[rows[:-1]].any()


def _may_hold_total(cells: Cells) -> NDArray[np.bool_]:
    """Which rows have the start of "toplam" or "total" in them. One look at the bytes clears most files."""
    text, is_near = cells.content, np.zeros(cells.starts.shape[1], dtype=bool)
    for start in range(0, len(text), _SEARCHED_AT_ONCE):
        lower = text[start : start + _SEARCHED_AT_ONCE + 2] | 32
        if lower.max() < ord("t"):
            continue
        is_to = (lower[:-2] == ord("t")) & (lower[1:-1] == ord("o"))
        found = start + np.flatnonzero(is_to & (lower[2:] | 4 == ord("t")))  # p and t differ in one bit.
        is_near[np.searchsorted(cells.starts[0], found.astype(np.int32), "right") - 1] = True
    return is_near


def _adds_up(values: NDArray[np.float64], totals: Rows) -> bool:
    """Whether each total is the sum of the cases since the last, or of all so far, and not by chance."""
    cases = values.copy()
    cases[totals] = 0
    so_far, counts = np.cumsum(cases)[totals], np.diff(np.cumsum(cases != 0)[totals], prepend=0)
    is_sum = np.isclose(values[totals], [so_far, np.diff(so_far, prepend=0)], rtol=1e-4).any(axis=0)
    is_nested = np.diff(totals, prepend=-2) == 1
    return bool((is_sum | is_nested).all() and counts.max() > 1)
