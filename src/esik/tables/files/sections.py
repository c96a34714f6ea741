"""Rows that break a table up: the labels of its sections, and the start of a second table."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError, fold_text
from esik.tables.files.cells import Cells
from esik.tables.files.dates import is_value
from esik.tables.files.grid import SAMPLE_ROWS, span
from esik.tables.files.shapes import Shapes
from esik.tables.files.totals import Body, Rows
from esik.tables.spellings import is_gap_among_numbers

_WORD = re.compile(r"[^\W\d]{3}")
_LABEL = re.compile(
    r"\b(gru[pb]|group|bölüm|section|sinif|class|şube|dönem|kontrol|control)|^([-=*#]|\d+[.)] )|:$"
)


def where_shape(cells: Cells, test: Callable[[str], object]) -> NDArray[np.bool_]:
    """Which cells of an array of columns pass a test that does not depend on their digits."""
    shapes = Shapes.of(cells.flat())
    passes = np.zeros(len(shapes.texts), dtype=bool)
    passes[[code for code in shapes.counts() if test(shapes.texts[code])]] = True
    return np.asarray(passes[shapes.codes]).reshape(-1, len(cells)).T


def strangers(row: list[str], cases: list[list[str]]) -> tuple[set[str], set[str]]:
    """What sets a row of names apart from cases: its words among numbers, and those among levels or ids.

    There are none if any of its cells is like the others in its column.

    Examples:
        >>> cases = [["K1", "70"], ["K2", "81"], ["K3", "64"]]
        >>> strangers(["kod", "kilo"], cases), strangers(["K4", "yok"], cases)
        (({'kilo'}, {'kod'}), (set(), set()))
    """
    among_numbers, among_words = set(), set()
    if any(map(is_value, row)):
        return set(), set()
    for cell, *column in zip(row, *cases, strict=True):
        if not is_gap_among_numbers(cell):
            others = [_pattern(other) for other in column if not is_gap_among_numbers(other)]
            if _pattern(cell) in others:
                return set(), set()
            if 2 * sum(map(is_value, column)) > len(others):
                among_numbers |= {cell} if _is_word(cell) else set()
            elif are_levels(others):
                among_words.add(cell)
    return among_numbers, among_words


def _is_word(text: str) -> bool:
    return text.lstrip("([")[:1].isalpha() and not is_value(text) and not is_gap_among_numbers(text)


def _may_be_label(text: str) -> bool:
    is_wordy = bool(_WORD.search(text) or _LABEL.search(text))
    return is_wordy and not is_value(text) and not is_gap_among_numbers(text)


def _pattern(text: str) -> str:
    """What the spellings of a level share, and ids such as K-7 and K-12."""
    return re.sub(r"\d+", "9", fold_text(text))


def are_levels(cells: Sequence[str]) -> bool:
    """Whether cells are a few levels, or ids of a few patterns."""
    return 0 < 3 * len(set(map(_pattern, cells))) <= len(cells)


def find_labels(body: Body, rows: Rows) -> tuple[Rows, Rows]:
    """The rows that hold one new word and nothing else: a section's labels, and those that may be cases.

    Among numbers, levels or ids such a word is a label. Among names it may be someone who gave no answers.
    """
    grid, labels, unclear = body.grid, [rows[:0]], [rows[:0]]
    is_lone = body.n_filled[span(rows)] == 1
    if len(body.used) < 2 or not is_lone.any() or is_lone.all():
        return labels[0], unclear[0]
    lone, full = rows[is_lone], rows[~is_lone]
    required = {place for place in body.used if grid.cells.sizes[place, full].all()}
    places = grid.cells.sizes[:, lone].argmax(axis=0)
    for place in set(places.tolist()):
        column, found = grid.cells[place : place + 1], lone[places == place]
        found = found[where_shape(column[:, found], _may_be_label)[0]]
        is_apart = np.isin(found, rows[after_a_break(rows)]) & (body.n_filled[found - 1] == 0)
        is_telling = len(body.used) > 2 or found.tolist() == [rows[0]]  # One gap says little further down.
        is_odd = is_telling and bool(required - {place})  # No case lacks all that these rows lack.
        is_in_numbers = place in body.numeric and (is_odd or place == body.used[0])
        texts = [column[0].text(row) for row in found]
        is_named = np.array([bool(_LABEL.search(fold_text(text))) for text in texts], dtype=bool)
        if not (len(found) and (is_in_numbers or is_odd or (is_apart | is_named).any())):
            continue
        shapes = Shapes.of(column[0, full])
        seen = {_pattern(shapes.texts[code]) for code in shapes.counts()}
        is_new = np.array([_pattern(text) not in seen for text in texts])
        heads_all = found[0] == rows[0] and len(found) > 1 and np.diff(found).min() > 2
        are_labels = is_in_numbers or (is_odd and (3 * len(seen) <= len(full) or heads_all))
        is_label = are_labels | is_apart | is_named
        labels.append(found[is_new & is_label])
        unclear.append(found[is_new & ~is_label & is_odd])
    return np.sort(np.concatenate(labels)), np.sort(np.concatenate(unclear))


def refuse_second_table(body: Body, rows: Rows, names: list[str]) -> None:
    """Look for a second header among the rows, and for narrow rows that stand apart at their end."""
    cells, apart = body.grid.cells, after_a_break(rows)
    for place in sorted({0, *apart[-SAMPLE_ROWS:].tolist(), *_wordy(cells, rows)[:SAMPLE_ROWS].tolist()}):
        if body.n_filled[rows[place]] > 1 and _is_header(cells, rows, place, place in apart, names):
            raise second_table(body.grid.lines[rows[place]])
    if len(apart):
        counts = body.n_filled[rows]
        last_wide = np.flatnonzero(counts > counts.max() / 2)[-1]
        for place in apart[apart > max(last_wide, 1)][:1]:
            if counts[place:].max() < counts[:place].min():
                raise second_table(body.grid.lines[rows[place]])


def _is_header(cells: Cells, rows: Rows, place: int, is_apart: bool, names: list[str]) -> bool:
    """Whether a row names columns, by its words that are in none of the rows around it.

    Any two of these signs will do as well: a word among numbers, a name from the first header, a break above.
    Right under the header, a word among numbers is enough if each column has a word of its own.
    """
    (row,) = cells[:, rows[place : place + 1]].rows()
    shared = {cell for cell in set(row) & set(names) if _is_word(cell)}
    if any(map(is_value, row)) and not (is_apart and shared):
        return False
    first = max(place - SAMPLE_ROWS, 0)
    near = cells[:, rows[first : place + SAMPLE_ROWS]].rows()
    above, below = near[: place - first], near[place - first + 1 :]
    later = set().union(*below)
    numbers, words = (found - later for found in strangers(row, above or below))
    shared -= later.union(*above)
    n_new, n_filled = len(numbers | words), sum(map(bool, row))
    enough = 2 if is_apart or place == 0 else 3
    if place == 0 and numbers and len(set(filter(_is_word, row))) >= sum(map(bool, names)):
        return True
    if len(numbers) > 1 or n_new >= min(enough, n_filled) or bool(numbers) + bool(shared) + is_apart > 1:
        return True
    is_new = set(row).intersection(later.union(*above)) <= {""}
    return is_new and min(len(above), len(below)) > 1 and _kinds_change(above, below, row)


def _kinds_change(above: list[list[str]], below: list[list[str]], row: list[str]) -> bool:
    """Whether a column that the row names has only values on one side of it, and none on the other."""
    for cell, upper, lower in zip(row, zip(*above, strict=True), zip(*below[:10], strict=True), strict=True):
        kinds = [
            {is_value(text) for text in side if not is_gap_among_numbers(text)} for side in (upper, lower)
        ]
        if _is_word(cell) and kinds[1] and True in kinds[0] ^ kinds[1] and not kinds[0] & kinds[1]:
            return True
    return False


def after_a_break(rows: Rows) -> Rows:
    """The places of the rows that stand further from the last than is usual. Some files skip every other."""
    if isinstance(span(rows), slice):
        return rows[:0]
    steps = np.diff(rows)
    return np.flatnonzero(steps > steps.min()) + 1


def _wordy(cells: Cells, rows: Rows) -> Rows:
    """The places of the rows that have words, and no digit in front, where the first rows have values.

    The row after the last of those values is added, as a narrower table may have nothing there.
    """
    places = np.flatnonzero(where_shape(cells[:, rows[:3]], is_value).any(axis=1))[:20]
    if not len(places):
        return rows[:0]

    def may_be_words(column: Cells) -> NDArray[np.bool_]:
        return np.asarray((column.content.take(column.starts) >= ord("A")) | (column.sizes == 0))

    left = np.flatnonzero(may_be_words(cells[places[0], span(rows)]))
    for place in places[1:]:
        left = left[may_be_words(cells[place, rows[left]])]
    if not len(left):
        return left
    has_words = where_shape(cells[np.ix_(places, rows[left])], _is_word).any(axis=0)
    last_run = left[left == np.arange(len(rows) - len(left), len(rows))]
    return np.append(last_run[:1], left[has_words])


def second_table(line: int) -> DataError:
    """The error for a row that does not belong under the rows above it."""
    return DataError(
        f"Row {line} seems to begin a second table, or to be a second row of names. Keep one table in a "
        "sheet, under one row of names. If the row is a case, delete any empty row above it, and any words "
        "that it has in columns of numbers.",
        f"{line}. satır ikinci bir tablonun başına ya da ikinci bir başlık satırına benziyor. Bir sayfada "
        "tek tablo, tabloda da tek başlık satırı bırak. Bu satır bir gözlemse üstündeki boş satırı ve sayı "
        "sütunlarına yazılmış sözcükleri sil.",
    )
