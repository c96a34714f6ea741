"""A column of any table, read as numbers or as categories, with its gaps still in it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.inputs.labels import declared_order, factorize
from esik.inputs.tables import columns_of, type_name
from esik.language import DataError, fold_text
from esik.loss import Floats
from esik.tables.files.cells import as_text
from esik.tables.files.dates import are_dates
from esik.tables.files.numerals import Numerals, is_number, refuse_stray_cells, stray_error
from esik.tables.spellings import Level, gaps_among, is_gap_among_numbers, merge_spellings
from esik.tables.synonyms import refuse_synonyms

GAP = -1
UNSEEN = -2
FEW_LEVELS = 12
_LEADING_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ALPHABET = str.maketrans({"ç": "c~", "ğ": "g~", "ö": "o~", "ş": "s~", "ü": "u~"})
_TRUTH = {"true": "1", "false": "0", fold_text("doğru"): "1", fold_text("yanlış"): "0"}


class Numbers(NamedTuple):
    """A column of measurements, with NaN for a gap."""

    name: str
    values: Floats

    @property
    def gaps(self) -> NDArray[np.bool_]:
        """Which rows have no value."""
        return np.isnan(self.values)

    def take(self, rows: NDArray[Any]) -> "Numbers":
        """These rows alone."""
        return Numbers(self.name, self.values[rows])


class Categories(NamedTuple):
    """A column whose row i holds `levels[codes[i]]`, unless its code is `GAP` or `UNSEEN`."""

    name: str
    levels: list[str]
    codes: NDArray[np.intp]
    declared: bool = False
    """Whether the order of the levels came with the column, so that the first is the natural reference."""

    @classmethod
    def numbered(cls, name: str, codes: NDArray[np.intp]) -> "Categories":
        """For groups that have codes from 0 on, and no names."""
        return cls(name, list(map(str, range(codes.max() + 1))), codes)

    @property
    def gaps(self) -> NDArray[np.bool_]:
        """Which rows have no value."""
        return self.codes < 0

    @property
    def counts(self) -> NDArray[np.intp]:
        """The number of rows at each level."""
        return np.bincount(self.codes - UNSEEN, minlength=len(self.levels) - UNSEEN)[-UNSEEN:]

    def take(self, rows: NDArray[Any]) -> "Categories":
        """These rows alone. The levels stay as they are."""
        return self._replace(codes=self.codes[rows])

    def without_empty_levels(self) -> "Categories":
        """The same rows, with only the levels that they hold."""
        if (occurs := self.counts > 0).all():
            return self
        levels = [level for level, is_kept in zip(self.levels, occurs.tolist(), strict=True) if is_kept]
        codes = np.where(self.gaps, self.codes, (np.cumsum(occurs) - 1)[self.codes])
        return self._replace(levels=levels, codes=codes)


Column = Numbers | Categories


class DatesError(DataError):
    """A column holds dates or times, which are neither measurements nor levels."""


def named_columns(table: Any) -> dict[str, Any]:
    """The unread columns of a dict or of any data frame."""
    if is_plain_pandas(table):  # Four times quicker than through narwhals, which shows on a small table.
        return {str(name): column for name, column in table.items()}
    if (columns := columns_of(table, "table")) is None:
        raise DataError(
            f"The table must be a dict of columns or a data frame, not {type(table).__name__}. "
            "esik.read_table reads one from a file.",
            f"Tablo, sütunlardan oluşan bir sözlük ya da veri çerçevesi olmalı; {type(table).__name__} "
            "verildi. Bir dosyadan tablo okumak için esik.read_table kullan.",
        )
    return columns


def is_plain_pandas(table: Any) -> bool:
    """Whether it is a pandas frame in which each column has a name of its own."""
    return hasattr(type(table), "iloc") and table.ndim == 2 and table.columns.is_unique


def select(columns: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """The unread columns of these names, all of one length. A name's case and spaces may differ."""
    chosen = {name: columns[name if name in columns else find_name(name, columns)] for name in names}
    for name, raw in chosen.items():
        if isinstance(raw, str) or not hasattr(raw, "__len__") or getattr(raw, "ndim", 1) != 1:
            raise DataError(
                f"Column {name!r} must hold one value a row. Write a single row as {{{name!r}: [value]}}.",
                f"{name!r} sütununda her satır için bir değer olmalı. Tek satırı {{{name!r}: [değer]}} "
                "biçiminde yaz.",
                column=name,
            )
    lengths = {len(raw): name for name, raw in chosen.items()}
    if len(lengths) > 1:
        found = ", ".join(f"{name!r}: {length}" for length, name in lengths.items())
        raise DataError(
            f"The columns differ in their number of rows ({found}). Keep an empty cell for each gap.",
            f"Sütunların satır sayıları farklı ({found}). Her eksik değerin yerinde boş bir hücre bırak.",
        )
    if 0 in lengths:
        raise DataError("The table has no rows.", "Tabloda hiç satır yok.")
    return chosen


def find_name(name: str, names: Collection[str]) -> str:
    """The column that a name stands for, or an error that offers the nearest."""
    if name in names:
        return name
    if len(alike := [other for other in names if fold_text(other) == fold_text(name)]) == 1:
        return alike[0]
    from difflib import get_close_matches  # Imported late, to keep `import esik` quick.

    key, by_key = fold_text(name), {fold_text(other): other for other in names}
    near = [other for other in by_key if other.startswith(key)] + get_close_matches(key, by_key)
    offered = quoted([by_key[other] for other in dict.fromkeys(near)] or names)
    raise DataError(
        f"There is no column {name!r}. Did you mean one of {offered}?",
        f"{name!r} adlı bir sütun yok. Şunlardan biri olabilir mi: {offered}?",
        column=name,
    )


def read_column(raw: Any, name: str, categorical: bool = False) -> Column:
    """Numbers are measurements, unless `categorical`. Text and booleans are categories.

    Examples:
        >>> smokes = read_column(["Evet", "hayır", "EVET", None, "Evet"], "sigara")
        >>> smokes.levels, smokes.codes.tolist()
        (['Evet', 'hayır'], [0, 1, 0, -1, 0])
        >>> read_column(["1,75", "-", "1,6"], "boy").values.tolist()
        [1.75, nan, 1.6]
    """
    kind = type_name(raw)
    if categorical or kind.startswith(("category", "enum", "dictionary")):
        cells, codes = distinct_cells(as_cells(raw))
        if not categorical:
            _refuse_dates(cells, name)
        return _predictor(cells, codes, name, _declared_levels(raw))
    if kind.startswith(("date", "time", "duration", "period")):
        raise _dates_error(name)
    array = as_cells(raw)
    if array.dtype.kind in "iuf":
        return finite(array, name)
    cells, codes = distinct_cells(array)
    _refuse_dates(cells, name)
    if _are_numbers([cell for cell in cells if cell is not None], name):
        return parse_numbers(cells, codes, name)
    refuse_stray_cells(_counts(level_texts(cells), codes), name)
    return _predictor(cells, codes, name, None)


def read_categories(raw: Any, name: str) -> Categories:
    """Any column as categories. Spellings of one word are one level, and levels with no rows are dropped."""
    return _categories(*distinct_cells(as_cells(raw)), name, _declared_levels(raw))


def read_ids(raw: Any, name: str) -> Categories:
    """Who each row belongs to. As in every split, `K7` and `k7` are one person, however short they are."""
    return _categories(*distinct_cells(as_cells(raw)), name, None, ask=False)


def as_cells(raw: Any) -> NDArray[Any]:
    """A column as an array of numbers, or of Python objects that are each just as they were given."""
    if hasattr(type(raw), "to_pylist"):
        raw = raw.to_pylist()
    elif isinstance(raw, np.ndarray) and (np.ma.is_masked(raw) or raw.dtype.kind == "M"):
        raw = (raw.astype("M8[s]") if raw.dtype.kind == "M" else raw).tolist()
    if hasattr(raw, "__array__"):
        array = raw.to_numpy() if hasattr(type(raw), "iloc") else np.asarray(raw)
        is_rounded = array.dtype.kind == "f" and "int" in type_name(raw) and (np.abs(array) >= 2**53).any()
        if is_rounded:  # One gap turns a frame's integers into floats, which cannot hold a long id.
            return as_cells(raw.to_list())
        return as_cells(array) if array.dtype.kind == "M" else array
    # Left to itself, NumPy would turn ["a", nan] into "a" and "nan".
    return np.array(raw) if set(map(type, raw)) in ({float}, {int}) else np.fromiter(raw, object, len(raw))


def distinct_cells(array: NDArray[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    """The distinct cells, with None for a missing one, and which of them each row holds."""
    if array.dtype.kind in "biuf" and len(array) > FEW_LEVELS:
        distinct, codes = np.unique(array, return_inverse=True)
        cells = distinct.tolist()
    else:
        cells, codes = factorize(array.tolist())
    return [cell if type(cell) is str else _plain(cell) for cell in cells], codes


def level_texts(cells: list[Any]) -> list[str | None]:
    """Each cell as the name of a level, or None if it is a gap. The number 3.0 is the level "3"."""
    texts = [cell if cell is None or isinstance(cell, Level) else as_text(cell) for cell in cells]
    gaps = gaps_among([text for text in texts if text is not None])
    return [None if text in gaps and not isinstance(text, Level) else text for text in texts]


def level_key(text: str) -> str:
    """What all writings of a level share, even after a spreadsheet: 01 is 1, and so is TRUE."""
    key = fold_text(text)
    digits = key.removesuffix(".0").removesuffix(",0")
    return digits.lstrip("0") or "0" if digits.isdecimal() else _TRUTH.get(key, key)


def find_level(value: object, levels: list[str], name: str) -> int | None:
    """The level that a value stands for: the one spelt the same, or else the only one that is alike."""
    text = as_text(_plain(value))
    if text in levels:
        return levels.index(text)
    key = level_key(text)
    alike = [code for code, level in enumerate(levels) if level_key(level) == key]
    if len(alike) > 1:
        found = quoted(levels[code] for code in alike)
        raise DataError(
            f"In column {name!r}, {text!r} could be any of {found}. Spell it as one of them.",
            f"{name!r} sütunundaki {text!r} şunlardan hangisi, belli değil: {found}. Biri gibi yaz.",
            column=name,
        )
    return alike[0] if alike else None


def finite(array: NDArray[Any], name: str) -> Numbers:
    """An array of numbers as a column, unless it holds an infinity."""
    values = array.astype(np.float64, copy=False)
    if np.isinf(values).any():
        raise stray_error("inf", name)
    return Numbers(name, values)


def parse_numbers(cells: list[Any], codes: NDArray[np.intp], name: str) -> Numbers:
    """Numbers from distinct cells, some of which may be text such as "1,75" or "-"."""
    values = np.array([cell if isinstance(cell, Real) else np.nan for cell in cells], dtype=np.float64)
    written = [index for index, cell in enumerate(cells) if not isinstance(cell, Real | None)]
    if written:
        texts = [as_text(cells[index]) for index in written]
        numerals = Numerals.of(texts)
        if numerals.stray is not None:
            raise stray_error(texts[numerals.stray], name)
        if (mark := numerals.decimal_mark(set(), None)) is None:
            cell = texts[numerals.first_doubtful_row]
            raise DataError(
                f"Column {name!r} holds the text {cell!r}, whose mark may stand for decimals or for "
                "thousands. Give the column as numbers, or read the file with esik.read_table.",
                f"{name!r} sütunundaki {cell!r} metninde işaretin ondalık mı binlik mi olduğu belli değil. "
                "Sütunu sayı olarak ver ya da dosyayı esik.read_table ile oku.",
                column=name,
            )
        values[written] = numerals.values(mark)
    return finite(values[codes], name)


def quoted(values: Iterable[object], most: int = 8) -> str:
    """Name the first few values, for a message."""
    shown = [f"{value!r:.60}" for value in values]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def _predictor(cells: list[Any], codes: NDArray[np.intp], name: str, order: list[Any] | None) -> Categories:
    """Levels that get a weight each. Those that the reader was given a kind for have been judged there."""
    column = _categories(cells, codes, name, order)
    if not any(isinstance(cell, Level) for cell in cells):
        refuse_synonyms(dict(zip(column.levels, column.counts.tolist(), strict=True)), name)
    return column


def _categories(
    cells: list[Any], codes: NDArray[np.intp], name: str, order: list[Any] | None, ask: bool = True
) -> Categories:
    if order is None and all(isinstance(cell, bool | None) for cell in cells):
        order = [False, True]
    texts = level_texts(cells)
    counts = _counts(texts, codes)
    try:
        level_of = merge_spellings(counts, name, ask=ask)
    except DataError:
        if order is None:
            raise
        level_of = {text: text for text in counts}  # Codes such as AA and aa were declared to differ.
    if order is None:
        levels = sorted(set(level_of.values()), key=_reading_order)
    else:
        levels = list(dict.fromkeys(level_of[text] for text in level_texts(order) if text in level_of))
    code_of = {level: code for code, level in enumerate(levels)}
    recoded = np.array([GAP if text is None else code_of[level_of[text]] for text in texts], np.intp)
    return Categories(name, list(map(str.__str__, levels)), recoded[codes], order is not None)


def _counts(texts: list[str | None], codes: NDArray[np.intp]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text, count in zip(texts, np.bincount(codes).tolist(), strict=True):
        if text is not None:
            counts[text] += count
    return counts


def _plain(cell: Any) -> Any:
    if isinstance(cell, np.generic | Decimal):
        cell = float(cell) if isinstance(cell, Decimal) else cell.item()
    return None if type(cell).__name__ == "NAType" or cell != cell else cell  # NaN and NaT differ from all.


def _declared_levels(raw: Any) -> list[Any] | None:
    """The levels of a pandas categorical, a polars enum or an ordered Arrow dictionary, in their order."""
    if type(getattr(raw, "dtype", None)).__name__ in ("CategoricalDtype", "Enum"):
        return [_plain(level) for level in raw.dtype.categories]
    return declared_order(raw) if type_name(raw).startswith("dictionary") else None


def _are_numbers(cells: list[Any], name: str) -> bool:
    """Whether cells are measurements, though some came as text. Plain digits alone may be codes."""
    texts = [cell.strip() for cell in cells if isinstance(cell, str)]
    if any(isinstance(cell, Level | bool) for cell in cells):
        return False
    if not all(is_number(text) or is_gap_among_numbers(text) for text in texts):
        return False
    if len(texts) < len(cells) or not texts:
        return True
    numerals = list(filter(is_number, texts))
    if not all(map(str.isdigit, numerals)):
        return True
    widths = set(map(len, numerals))
    if len(numerals) <= FEW_LEVELS or min(widths) > 4 or Numerals.of(numerals).are_codes:
        return False
    if len(numerals) < len(texts):  # A mark for a gap is what kept them from being read as numbers.
        return True
    raise DataError(
        f"Column {name!r} holds numbers stored as text, such as {numerals[0]!r}. If they are measurements, "
        "turn them into numbers. If they are codes, declare the column a category.",
        f"{name!r} sütununda metin olarak saklanmış sayılar var, örneğin {numerals[0]!r}. Bunlar ölçümse "
        "sayıya çevir; kodsa sütunu kategori olarak tanımla.",
        column=name,
        setting="categories",
    )


def _refuse_dates(cells: list[Any], name: str) -> None:
    if any(isinstance(cell, date | time | timedelta) for cell in cells):
        raise _dates_error(name)
    texts = [cell for cell in cells if isinstance(cell, str) and not isinstance(cell, Level)]
    if 2 * len(texts) >= len(cells) and are_dates(texts):
        raise _dates_error(name, next(text for text in texts if are_dates([text])))


def _dates_error(name: str, text: str | None = None) -> DatesError:
    """With one of the cells, if they came as text."""
    en = (
        f"Column {name!r} holds dates or times{f', such as {text!r:.60}' * bool(text)}. Turn it into a "
        "number, such as an age or the days since a fixed date, or leave it out."
    )
    tr = (
        f"{name!r} sütununda tarih ya da saat var{f', örneğin {text!r:.60}' * bool(text)}. Onu yaş ya da "
        "belli bir tarihten beri geçen gün gibi bir sayıya çevir veya dışarıda bırak."
    )
    if not text:
        return DatesError(en, tr, column=name)
    return DatesError(
        f"{en} If it is a category, pass categories=[{name!r}].",
        f"{tr} Sütun bir kategoriyse categories=[{name!r}] yaz.",
        column=name,
        setting="categories",
    )


def _reading_order(level: str) -> tuple[float, str, str]:
    """Numbers by size, so that 2 comes before 10, and then words, with ç after c."""
    number = _LEADING_NUMBER.match(level)
    return float(number[0]) if number else np.inf, fold_text(level).translate(_ALPHABET), level
