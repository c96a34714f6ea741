"""Where the table is in a sheet: its header, and the titles, units, totals and notes that are not cases."""

import re
from functools import reduce
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError, fold_text, tidy
from esik.tables.files.cells import Cells
from esik.tables.files.dates import is_value
from esik.tables.files.grid import SAMPLE_ROWS, Grid, span
from esik.tables.files.sections import (
    after_a_break,
    are_levels,
    find_labels,
    refuse_second_table,
    second_table,
    strangers,
    where_shape,
)
from esik.tables.files.totals import Body, Rows
from esik.tables.spellings import GAPS
from esik.tables.table import Note

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%₺$€£]|tl|usd|eur|yil|ay|gün|saat|dk|sn|adet|puan|years?|months?|days?|hours?|min|s"
    r"|°c|mmhg|bpm|([kcmµμnp]?(g|m|l|mol|eq|iu|u)|dl)[23]?(/\w{1,3})?"
)


class Layout(NamedTuple):
    """The table's own cells by column name, the file's number for each row, and what was left out."""

    columns: dict[str, Cells]
    lines: NDArray[np.intp]
    notes: list[Note]


def find_table(grid: Grid) -> Layout:
    """Find the header, and keep the rows that are cases."""
    n_filled = (grid.cells.sizes > 0).sum(axis=0, dtype=np.min_scalar_type(len(grid.cells)))
    filled = np.flatnonzero(n_filled > 0)
    if not len(filled):
        raise DataError("The file is empty.", "Dosya boş.")
    top = _Top(grid.cells[:, filled[:SAMPLE_ROWS]])
    place, names, end = _find_header(top, grid.lines[filled[:SAMPLE_ROWS]].tolist())
    start = next(row for row in count(end) if not top.describes_columns(row))
    body, rows = Body(grid, top.used, top.numeric, n_filled), filled[start:]
    headers = [row for row in top.rows[place:start] if not GAPS.issuperset(row) or row is top.rows[place]]
    rows, repeats = _apart(rows, reduce(np.logical_or, [_rows_like(grid, rows, row) for row in headers]))
    rows, foot = np.split(rows, [body.count_cases(rows)])
    is_subtotal, like_totals = body.subtotals(rows)
    rows, subtotals = _apart(rows, is_subtotal)
    if not len(rows):
        raise DataError("The file has no rows under its header.", "Dosyada başlığın altında hiç satır yok.")
    labels, unclear = find_labels(body, rows)
    rows = np.delete(rows, rows.searchsorted(labels)) if len(labels) else rows
    rows, feet = _apart(rows, body.section_feet(rows, after_a_break(rows)))
    refuse_second_table(body, rows, names)

    remarks = [
        (filled[:place], "Skipped (above the header)", "Atlandı (başlığın üstünde)"),
        (filled[end:start], "Skipped (units or a second header)", "Atlandı (birimler ya da ikinci başlık)"),
        (repeats, "Skipped (the header again)", "Atlandı (başlığın tekrarı)"),
        (labels, "Skipped (a section's label)", "Atlandı (bölüm başlığı)"),
        (subtotals, "Skipped (a subtotal)", "Atlandı (ara toplam)"),
        (np.append(feet, foot), "Skipped (a total or a note)", "Atlandı (toplam ya da not)"),
        (
            np.setdiff1d(like_totals, feet),
            "Named like a total but no sum, so read as a case (delete it if it is a total)",
            "Adı toplama benziyor, ama sayıları tutmadığı için gözlem sayıldı (toplamsa sil)",
        ),
        (
            _wrapped(grid, filled[start]),
            "A cell in quotation marks takes in the next lines",
            "Tırnak içindeki bir hücre sonraki satırları da içine alıyor",
        ),
        (
            unclear,
            "Only a name, so read as a case with gaps (delete it if it is a label)",
            "Yalnızca bir ad içeriyor; değerleri eksik olan bir gözlem sayıldı (bölüm başlığıysa sil)",
        ),
    ]
    notes = [_rows_note(grid.lines[some], en, tr) for some, en, tr in remarks if len(some)]
    notes += _check_lengths(grid, filled[place], rows, names)
    return Layout(_name_columns(names, grid.cells[:, span(rows)], notes), grid.lines[span(rows)], notes)


def _apart(rows: Rows, is_out: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    """The rows that stay, and those that go."""
    return (rows[~is_out], rows[is_out]) if is_out.any() else (rows, rows[:0])


def _wrapped(grid: Grid, first: int) -> Rows:
    """The rows from the first on that take more than one of the file's lines."""
    lines = grid.lines[first:]
    return first + np.flatnonzero(np.diff(lines if lines[-1] - lines[0] >= len(lines) else lines[:0]) > 1)


def _find_header(top: "_Top", lines: list[int]) -> tuple[int, list[str], int]:
    """The header's place among the first rows, its names, and the place of the row after it."""
    is_double_spaced = 2 * [lower - upper for upper, lower in pairwise(lines)].count(2) > len(lines)
    place = top.header([line // 2 for line in lines] if is_double_spaced else lines)
    if top.is_case(place) or top.holds_levels(place):
        raise DataError(
            f"Row {lines[place]} holds values, and no row above it names the columns. Add a row of names on "
            "top. If this row is the names, put a word in each.",
            f"{lines[place]}. satırda değerler var, ama üstünde sütun adları yok. En üste bir başlık satırı "
            "ekle. Sütun adları zaten bu satırdaysa her adın başına bir sözcük yaz.",
        )
    if top.has_table_above(place):
        raise second_table(lines[place])
    names, end = top.rows[place], place + 1
    if top.continues_header(end, names):
        return place, [lower or upper for upper, lower in zip(names, top.rows[end], strict=True)], end + 1
    if place and top.continues_header(place - 1, names):
        names = [lower or upper for upper, lower in zip(top.rows[place - 1], names, strict=True)]
    return place, names, end


class _Top:
    """The first rows that are not empty, and what their lower half says about each column."""

    def __init__(self, sample: Cells) -> None:
        self.rows = sample.rows()
        wide = np.flatnonzero(np.count_nonzero(sample.sizes, axis=0) > 1)  # Labels and notes say nothing.
        judged = wide if len(wide) > max(2, (len(self.rows) - 1) / 2) else np.arange(len(self.rows))
        lower = judged[len(judged) // 2 :].tolist()
        n_filled = np.count_nonzero(sample.sizes[:, lower], axis=1)
        n_values = np.count_nonzero(where_shape(sample[:, lower], is_value), axis=1)
        self.used = np.flatnonzero(n_filled > n_filled.max() / 2).tolist()
        self.numeric = [
            place
            for place, n in enumerate(n_values.tolist())
            if 2 * n > n_filled[place] or 2 * n > sum(self.rows[row][place] not in GAPS for row in lower)
        ]

    def header(self, lines: list[int]) -> int:
        """The first row that has the most words which do not come again further down their column."""
        distinct = list(dict.fromkeys(map(tuple, self.rows)))

        def likeness(row: list[str]) -> int:
            later = list(zip(*distinct[distinct.index(tuple(row)) + 1 :], strict=True)) or [()] * len(row)
            words = {
                cell
                for column in self.used
                if (cell := row[column]) not in GAPS and cell not in later[column] and not is_value(cell)
            }
            return len(words) if 2 * sum(bool(row[column]) for column in self.used) > len(self.used) else -1

        scores: list[int] = []
        for place, row in enumerate(self.rows[: SAMPLE_ROWS // 2]):
            if len(self.used) in scores and (not self.numeric or self.is_case(place)):  # None can do better.
                break
            scores.append(likeness(row))
        best = scores.index(max(scores))
        if best and scores[best - 1] >= 0 and self._may_be_case(best, lines):
            return next(place for place, score in enumerate(scores) if score >= 0)
        # A title can look as good as the header of a narrow table, but an empty row parts the two.
        for place in range(best + 1, len(scores) if self.numeric else 0):
            if self.is_case(place):
                break
            if scores[place] == scores[best] and lines[place] > lines[place - 1] + 1:
                best = place
        return best

    def _may_be_case(self, place: int, lines: list[int]) -> bool:
        """Whether a row of words is right under a case or, with no numbers to go by, under a full row."""
        if self.numeric:
            return self.is_case(place - 1)
        return lines[place] == lines[place - 1] + 1 and all(self.rows[place - 1][used] for used in self.used)

    def is_case(self, place: int) -> bool:
        """Whether a row has numbers where the table has, and they are not headings such as 2024, 2025."""
        values = [cell for column in self.numeric if is_value(cell := self.rows[place][column])]
        counts_up = len(values) > 1 and all(
            first.isdecimal() and second == str(int(first) + 1) for first, second in pairwise(values)
        )
        return 2 * len(values) > len(self.numeric) and not counts_up

    def holds_levels(self, place: int) -> bool:
        """Whether, with no numbers to go by, each cell of a row comes again in rows that differ from it."""
        row = self.rows[place]
        others = [other for other in self.rows[place:] if other != row]
        return not self.numeric and all(
            any(row[used] == other[used] for other in others) for used in self.used
        )

    def continues_header(self, place: int, names: list[str]) -> bool:
        """Whether a row has no values, and names just the columns that the header leaves unnamed."""
        unnamed = [column for column in self.used if not names[column]]
        if place >= len(self.rows) or not unnamed or not self.numeric:
            return False
        row = self.rows[place]
        is_wordy = sum(map(bool, row)) > 1 and not any(map(is_value, row))
        return is_wordy and all(row[column] not in GAPS for column in unnamed)

    def describes_columns(self, place: int) -> bool:
        """Whether a row under the header holds units, such as kg or (yıl), or further names."""
        if place >= len(self.rows) - 1 or not self.numeric:
            return False
        row = self.rows[place]
        if all(cell in ("", "-") or _UNIT.fullmatch(fold_text(cell)) for cell in row):
            cells = {row[column] for column in self.numeric}  # Dashes that come again are cases' gaps.
            return bool(cells - GAPS) or ("-" in cells and self.rows.count(row) == 1)
        cases = [other for other in self.rows[place + 1 :] if other != row]
        numbers, words = strangers(row, cases)
        is_clear = len(numbers | words) >= max(2, min(3, sum(map(bool, row))))
        if {column for column, cell in enumerate(row) if cell} <= {*self.numeric}:  # It has no id or level.
            is_clear |= any(not row[used] and all(case[used] for case in cases) for used in self.used)
        return bool(numbers) and (is_clear or any(_UNIT.fullmatch(fold_text(cell)) for cell in numbers))

    def has_table_above(self, place: int) -> bool:
        """Whether earlier rows repeat levels, or have values under words. A title's `Yıl: 2026` does not."""
        rows = [row for row in self.rows[:place] if sum(map(bool, row)) > 1]
        rows = [row for row in rows if not any(cell.endswith(":") for cell in row)]
        kinds = ""  # A letter for each row: words, values, or a name and a value
        for row in rows:
            n_values = sum(map(is_value, row))
            is_wide = n_values > 1 or sum(map(bool, row)) >= min(3, len(self.used))
            kinds += "w" if not n_values else "v" if is_wide else "-"
        words = (
            [cell for cell in cells if cell and not is_value(cell)] for cells in zip(*rows[1:], strict=True)
        )
        return bool(re.search("w(-*v){2}|w[-v]{5}", kinds)) or (len(rows) > 4 and any(map(are_levels, words)))


def _rows_like(grid: Grid, rows: Rows, cells: list[str]) -> NDArray[np.bool_]:
    """Which rows hold just these cells. After the first column, few rows are left to look at."""
    is_like = grid.cells[0, span(rows)].holding(cells[0])
    for place, cell in enumerate(cells):
        if not len(left := np.flatnonzero(is_like)):
            break
        is_like[left] = grid.cells[place, rows[left]].holding(cell)
    return is_like


def _check_lengths(grid: Grid, header: int, body: Rows, names: list[str]) -> list[Note]:
    """Refuse a row that has spilt past the header, since its cells may all have shifted."""
    width = max(place for place, name in enumerate(names) if name) + 1
    for sizes in grid.cells.sizes[width:]:
        spilt = body[(sizes[body] > 0) & (grid.lengths[body] > grid.lengths[header])]
        if len(spilt):
            line, mark = grid.lines[spilt[0]], grid.separator
            raise DataError(
                f"Row {line} has more cells than the header has names. If a cell holds {mark!r}, put it in "
                "quotation marks. If there is one more column, give it a name.",
                f"{line}. satırda başlıktaki adlardan daha çok hücre var. Bir hücrenin içinde {mark!r} "
                "geçiyorsa o hücreyi tırnak içine al. Bir sütun daha varsa ona ad ver.",
            )
    short = grid.lines[body[grid.lengths[span(body)] < width]]
    en, tr = "Shorter than the header, and filled with gaps", "Başlıktan kısa, kalan hücreleri eksik sayıldı"
    return [_rows_note(short, en, tr)] if len(short) else []


def _name_columns(names: list[str], columns: Cells, notes: list[Note]) -> dict[str, Cells]:
    """Give each column a name of its own. One with neither a name nor a value is dropped."""
    named: dict[str, Cells] = {}
    names = list(map(tidy, names))
    for place, given in enumerate(names, start=1):
        cells = columns[place - 1]
        if not given and not cells.sizes.any():
            continue
        name = given
        while not name or name in named or (name != given and name in names):
            name = f"{name} ({place})".strip()
        if name != given:
            en = f"Column {place} had no name of its own, and is called {name!r}."
            notes.append(Note(en, f"{place}. sütunun kendine özgü bir adı yoktu; adı {name!r} oldu."))
        named[name] = cells
    return named


def _rows_note(lines: NDArray[np.intp], en: str, tr: str) -> Note:
    shown = ", ".join(map(str, lines[:10])) + (f", … ({len(lines)})" if len(lines) > 10 else "")
    return Note(f"{en}: row{'s' * (len(lines) > 1)} {shown}.", f"{tr}: satır {shown}.")
