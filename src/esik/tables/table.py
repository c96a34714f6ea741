"""What `read_table` returns: a dict of columns that can also say what it holds and how it was read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik import display
from esik.language import DataError, pick, speaking
from esik.tables.columns import find_name


class Note(NamedTuple):
    """One thing that was done in reading a file, in both languages."""

    en: str
    tr: str


class ColumnInfo(NamedTuple):
    """A column's kind ("number", "text" or "date"), its number of gaps, and the rows of each level."""

    kind: str
    gaps: int
    levels: dict[str, int]
    """For text, the commonest first. Other kinds have none."""

    @classmethod
    def of(cls, column: NDArray[Any]) -> "ColumnInfo":
        """Describe a column as `read_table` holds it."""
        if column.dtype.kind in "biufM":
            return cls("date" if column.dtype.kind == "M" else "number", int(np.isnan(column).sum()), {})
        counts = Counter(column.tolist())
        return cls("text", counts.pop(None, 0), dict(counts.most_common()))


def _gaps(column: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(np.isnan(column) if column.dtype.kind in "biufM" else column.astype(object) == None)  # noqa: E711


class Table(dict[str, NDArray[Any]]):
    """The columns of a file by name, each a NumPy array. Printing it shows the columns and what was done.

    Numbers are floats with NaN for a gap, or integers or booleans if they are all such. Text is an array of
    strings with None for a gap, and dates are `datetime64` with NaT. `pandas.DataFrame(table)` converts it.
    The strings are Python objects, except that over 10,000 short ids or names with no gap have a fixed width
    (dtype `U`). Convert those with `column.astype(object)` before you write longer text or a gap into them.

    Attributes:
        lines: The number that each row has in the file, counting from 1.
        sheet: The name of the sheet that was read, or None for a text file.
        sheets: The names of the workbook's sheets, without an unused `Sheet2`.
        lang: The language of the printed form and the notes.
    """

    def __init__(
        self,
        columns: Mapping[str, NDArray[Any]],
        lines: NDArray[np.intp],
        notes: Sequence[Note] = (),
        sheet: str | None = None,
        sheets: Sequence[str] = (),
        lang: str = "en",
    ) -> None:
        super().__init__(columns)
        self.lines, self.sheet, self.sheets, self.lang = lines, sheet, list(sheets), lang
        self._notes = list(notes)

    def __missing__(self, name: str) -> NDArray[Any]:
        """A name is matched as `analyse` matches it, and a slip gets the nearest names."""
        try:
            with speaking(self.lang):
                return self[find_name(str(name), self)]
        except DataError as error:
            raise KeyError(str(error)) from None

    @property
    def columns_info(self) -> dict[str, ColumnInfo]:
        """Each column's kind, gaps and levels."""
        return {name: ColumnInfo.of(np.asarray(column)) for name, column in self.items()}

    def notes(self, lang: str | None = None) -> list[str]:
        """What was done in reading the file: rows skipped, spellings merged, columns renamed."""
        return [pick(lang or self.lang, en=note.en, tr=note.tr) for note in self._notes]

    def take(self, rows: Any) -> "Table":
        """Some of the rows, by a mask or by their positions, as in `table.take(table["age"] >= 18)`."""
        columns = {name: np.asarray(column)[rows] for name, column in self.items()}
        return Table(columns, self.lines[rows], self._notes, self.sheet, self.sheets, self.lang)

    def complete(self, *names: str) -> "Table":
        """The rows with no gap in these columns, or in any column if none is named."""
        is_complete = np.ones(len(self.lines), dtype=bool)
        for name in names or self:
            is_complete &= ~_gaps(np.asarray(self[name]))
        return self.take(is_complete)

    def _overview(self) -> display.Document:
        kinds = pick(self.lang, en={}, tr={"number": "sayı", "text": "metin", "date": "tarih"})
        header = pick(
            self.lang, en=["column", "kind", "gaps", "levels"], tr=["sütun", "tür", "eksik", "düzey"]
        )
        rows: list[list[Any]] = [
            [name, kinds.get(info.kind, info.kind), info.gaps, len(info.levels) or ""]
            for name, info in self.columns_info.items()
        ]
        n, width = len(self.lines), len(self)
        size = pick(self.lang, en=f"Rows: {n}. Columns: {width}.", tr=f"{n} satır, {width} sütun.")
        section = display.Section("columns", "", [size, display.ReportTable(header, rows), *self.notes()])
        return display.Document([section], self.lang)

    def __repr__(self) -> str:
        return repr(self._overview())

    def _repr_html_(self) -> str:
        return self._overview().to_html()
