"""`read_table`: its settings, and the choice of a kind for each column."""

import os
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from numbers import Real
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.inputs.options import check_choice
from esik.language import DataError, fold_texts, speaking, tidy
from esik.tables.columns import find_name, quoted
from esik.tables.files.cells import Cells, as_text
from esik.tables.files.dates import date_error, is_value, read_dates
from esik.tables.files.delimited import read_delimited, refuse_two_encodings
from esik.tables.files.grid import MOST_BYTES, Grid, check_size, unreadable
from esik.tables.files.layout import find_table
from esik.tables.files.numerals import Numerals, stray_error
from esik.tables.files.words import read_words
from esik.tables.files.workbooks import is_workbook, read_workbook
from esik.tables.spellings import is_gap_among_numbers
from esik.tables.table import Note, Table

KINDS = ("number", "text", "exact", "date")


def read_table(
    path: str | os.PathLike[str] | bytes | IO[bytes],
    *,
    sheet: str | int | None = None,
    decimal: str | Mapping[str, str] | None = None,
    kinds: Mapping[str, str] | None = None,
    gaps: Mapping[str, Iterable[object]] | None = None,
    lang: str = "en",
) -> Table:
    """Read a CSV, TSV, xlsx, xls or ods file into a dict of columns. It needs the `files` extra.

    The separator, the header, the decimal mark and the encoding (UTF-8, UTF-16 or Windows-1254) are found
    from the file. Titles, units, empty rows, the labels of sections, subtotals and totals are skipped.
    `12.500,5`, `₺27.629` and `%35` (as 0.35) are numbers, while `0042` and long ids stay text. An empty cell,
    `-`, `NA` and a spreadsheet's errors are gaps. `Evet` and `EVET` become one level. Past 10,000 rows, ids,
    names and free text are kept as written: `groups=`, `analyse` and `TableModel` merge spellings themselves.
    Print the result to see what was done.

    The limits are 2 million rows, 50 million cells and 1 GB unpacked. Past 20 MB, an xlsx file may unpack to
    100 times its size and an ods file to 500. In memory a CSV file takes its size twice and about 30 bytes a
    cell, or several times that for ids, names and free text.

    Args:
        path: The file's path, its bytes, or a file opened in binary mode.
        sheet: A sheet's name, or its position from 0. The default is the first that holds a table.
        decimal: "," or ".", or one of them by column name. It settles cells such as `27.629`.
        kinds: By column name, "number", "date", "text" (a category, whose spellings are merged) or "exact"
            (a category in which `AA` and `Aa` differ, or `K` and `Kadın`).
        gaps: By column name, further cells to read as gaps, as in `{"age": [999], "weight": ["12kg"]}`. A
            number matches however it is written, and text in any case.
        lang: "en" or "tr", for errors and for the printed form.

    Raises:
        DataError: If the file cannot be read, could be read in two ways, holds a second table or mixes
            two encodings. Its `column`, `setting` and `choices` say what would settle an ambiguity.

    Examples:
        >>> table = read_table("boy;sigara\\n1,75;Evet\\n1.80;EVET\\n-;Hayır\\n".encode())
        >>> table["boy"].tolist(), table["sigara"].tolist()
        ([1.75, 1.8, nan], ['Evet', 'Evet', 'Hayır'])
        >>> table.notes()
        ["Column 'sigara': 'EVET' was read as 'Evet'."]
    """
    if not (find_spec("charset_normalizer") and find_spec("python_calamine")):
        raise ImportError('Reading files needs the "files" extra: pip install "esik[files]"')
    with speaking(lang):
        data = _content(path)
        try:
            grid = read_workbook(data, sheet) if is_workbook(data) else read_delimited(data)
            cells, lines, notes = find_table(grid)
            if len(grid.sheets) > 1 and sheet is None:
                notes.insert(0, _sheets_note(grid))
            marks = (
                decimal if isinstance(decimal, Mapping) else dict.fromkeys(cells if decimal else (), decimal)
            )
            settings = _Settings(
                _by_column(gaps or {}, "gaps", (), cells),
                _by_column(kinds or {}, "kinds", KINDS, cells),
                _by_column(marks, "decimal", (",", "."), cells),
            )
            columns = _read_columns(cells, settings, grid.separator, lines, notes)
        except UnicodeDecodeError as error:
            refuse_two_encodings(data)
            raise unreadable() from error
    return Table(columns, lines, notes, grid.sheet, grid.sheets, lang)


class _Settings(NamedTuple):
    """What the caller said, by column name."""

    gaps: dict[str, Iterable[object]]
    kinds: dict[str, str]
    marks: dict[str, str]


def _read_columns(
    cells: dict[str, Cells],
    settings: _Settings,
    separator: str | None,
    lines: NDArray[np.intp],
    notes: list[Note],
) -> dict[str, NDArray[Any]]:
    """Each column as numbers if it can be, else as dates, else as words."""
    gaps, kinds, marks = settings
    listed = {name: _Gaps(unwanted) for name, unwanted in gaps.items()}
    cells = cells | {name: gaps.out_of_cells(cells[name]) for name, gaps in listed.items()}
    names = [name for name, column in cells.items() if _may_be_values(column, kinds.get(name))]
    numerals = dict(zip(names, Numerals.of_each([cells[name] for name in names]), strict=True))
    marks = _decimal_marks(numerals, kinds, marks, separator, lines)
    columns: dict[str, NDArray[Any]] = {}
    for name, column in cells.items():
        found, kind = numerals.pop(name, None), kinds.get(name)
        if found and name in marks:
            columns[name] = _numbers(found, marks[name], listed.get(name))
        elif found and (dates := read_dates(found.shapes)) is not None:
            columns[name] = dates
        elif kind == "date":
            raise date_error(name, column)
        else:
            columns[name] = read_words(column, name, kind, found.stray if found else None, lines, notes)
    notes += [gaps.note(name) for name, gaps in listed.items()]
    return columns


def _sheets_note(grid: Grid) -> Note:
    others = ", ".join(repr(name) for name in grid.sheets if name != grid.sheet)
    en = f"Sheet {grid.sheet!r} was read, and not {others}."
    return Note(en, f"{grid.sheet!r} sayfası okundu. Okunmayanlar: {others}.")


def _content(source: str | os.PathLike[str] | bytes | IO[bytes]) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        check_size(path.stat().st_size)
        return path.read_bytes()
    data = source.read(MOST_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError(f'path must be a path, bytes or a file opened with "rb", not {source!r:.60}.')
    check_size(len(data))
    return bytes(data)


def _by_column(
    given: Any, setting: str, choices: tuple[str, ...], names: Mapping[str, Cells]
) -> dict[str, Any]:
    """A setting for each of some columns: one of `choices`, or with none of those a list of cells."""
    if not isinstance(given, Mapping):
        example = f'"{choices[1]}"' if choices else "[999]"
        raise ValueError(f'{setting} must be a dict such as {{"code": {example}}}, not {given!r:.60}.')
    by_name = {}
    for name, value in given.items():
        if choices:
            check_choice(value, f"{setting} for {name!r}", choices)
        elif isinstance(value, str) or not isinstance(value, Iterable):
            raise ValueError(f"{setting} for {name!r} must be a list of cells, such as [{value!r:.60}].")
        try:
            by_name[find_name(str(name), names)] = value
        except DataError:
            shown = ", ".join(map(repr, names))
            raise DataError(
                f"{setting} names {name!r}, which is not a column. The columns are {shown}.",
                f"{setting} içinde geçen {name!r} diye bir sütun yok. Sütunlar şunlar: {shown}.",
                column=name,
                setting=setting,
            ) from None
    return by_name


class _Gaps:
    """What the caller listed as gaps in a column. They are counted, so that a misspelt one shows."""

    def __init__(self, listed: Iterable[object]) -> None:
        self.listed, self.count = list(listed), 0
        self.texts = list(map(as_text, self.listed))

    def out_of_cells(self, cells: Cells) -> Cells:
        """Without those that are written the same, whatever their case."""
        keys, (distinct, codes) = set(fold_texts(self.texts)), cells.distinct()
        are_gaps = np.array([key in keys for key in fold_texts(distinct)])[codes]
        self.count += int(are_gaps.sum())
        return cells.emptied(are_gaps)

    def out_of_numbers(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """Without those that have the same value, as `999,00` has for 999."""
        numbers = [float(cell) for cell in self.listed if isinstance(cell, Real)]
        for text in (cell for cell in self.listed if isinstance(cell, str)):
            if not (written := Numerals.of([as_text(text)])).doubtful:
                numbers += written.values(".").tolist()
        are_gaps = np.isin(values, numbers)
        self.count += int(are_gaps.sum())
        return np.where(are_gaps, np.nan, values)

    def note(self, name: str) -> Note:
        en = f"Column {name!r}: cells read as gaps ({quoted(self.texts)}): {self.count}."
        return Note(en, f"{name!r} sütununda {self.count} hücre eksik sayıldı ({quoted(self.texts)}).")


def _may_be_values(cells: Cells, kind: str | None) -> bool:
    """Whether a column may be numbers or dates. A few cells spare most columns of text the full reading."""
    if kind:
        return kind in ("number", "date")
    is_blank = True
    for row in range(0, len(cells), len(cells) // 5 + 1):
        text = tidy(cells.text(row) or cells.text(row + int(cells.sizes[row : row + 100].argmax())))
        if is_value(text):
            return True
        is_blank &= is_gap_among_numbers(text)
    return is_blank


def _decimal_marks(
    numerals: dict[str, Numerals],
    kinds: dict[str, str],
    given: dict[str, str],
    separator: str | None,
    lines: NDArray[np.intp],
) -> dict[str, str]:
    """The mark of each column that is numbers. They are settled together, as one may show another's."""
    numbers = {}
    for name, found in numerals.items():
        if kinds.get(name) == "number" and found.stray is not None:
            raise stray_error(found.shapes.cells.text(found.stray), name)
        if kinds.get(name) == "number" or not (name in kinds or found.stray is not None or found.are_codes):
            numbers[name] = found
    file_marks = {mark for found in numbers.values() for mark in found.marks[:1]}
    usual, marks = {",": ".", ";": ","}.get(separator or ""), {}
    for name, found in numbers.items():
        if not (mark := given.get(name) or found.decimal_mark(file_marks, usual)):
            row = found.first_doubtful_row
            raise _doubt_error(name, found.shapes.cells.text(row), lines[row])
        marks[name] = mark
    return marks


def _numbers(numerals: Numerals, mark: str, gaps: _Gaps | None) -> NDArray[Any]:
    """As integers, if they are all whole and none is missing."""
    if numerals.are_integers and not gaps:
        return np.ascontiguousarray(numerals.shapes.digits.view(np.int64))
    values = gaps.out_of_numbers(numerals.values(mark)) if gaps else numerals.values(mark)
    is_whole = values[0].is_integer() and (values == np.floor(values)).all()
    return values.astype(np.int64) if is_whole and max(values.max(), -values.min()) < 2**53 else values


def _doubt_error(name: str, cell: str, line: int) -> DataError:
    mark = "." if "." in cell else ","
    as_decimal, as_thousands = f'decimal="{mark}"', f'decimal="{",".replace(mark, ".")}"'
    whole = cell.replace(mark, "")
    return DataError(
        f"Column {name!r} has {cell!r} in row {line}, which may be {whole} or a number with three decimals. "
        f"Read the file with {as_thousands} if it is {whole}, and with {as_decimal} if not.",
        f"{name!r} sütununda, {line}. satırdaki {cell!r} hem {whole} hem de üç ondalıklı bir sayı olabilir. "
        f"{whole} ise dosyayı {as_thousands} ile, değilse {as_decimal} ile oku.",
        column=name,
        setting="decimal",
        choices=(",", "."),
    )
