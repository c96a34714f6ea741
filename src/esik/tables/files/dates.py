"""Dates as spreadsheets write them."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError, fold_text, fold_texts, tidy
from esik.tables.files.cells import Cells, parts
from esik.tables.files.numerals import is_number
from esik.tables.files.shapes import Shapes
from esik.tables.spellings import GAPS

_TIME = r"(?:[ T](?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,9}))?)?)?"
_FORMS = [
    re.compile(date + _TIME, re.ASCII)
    for date in (
        r"(?P<year>\d{4})([-./])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
        r"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)(?P=either)(?P<year>\d{4})",
        r"(?P<day>\d\d?)[-. ](?P<word>\D{3,9})[-. ](?P<year>\d{4})",
    )
]
_ANY_DATE = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}([ T][\d:.]+)?")
_MONTHS = fold_text(
    "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık "
    "January February March April May June July August September October November December"
).split()
_CLOCK = {"hour": ("h", 24), "minute": ("m", 60), "second": ("s", 60), "fraction": ("us", 10**6)}
Written = dict[str, str]
"""The parts of a date's shape by name, from left to right."""


def is_value(text: str) -> bool:
    """Whether a cell is a number or looks like a date, and so is no name or level."""
    return is_number(text) or (text[:1].isdigit() and bool(_ANY_DATE.fullmatch(text) or _match(text)))


def are_dates(texts: list[str]) -> bool:
    """Whether most of these distinct cells start with a date or a time, even one that is too vague to read.

    Examples:
        >>> are_dates(["01.02.24", "Jan 5, 2024", "5 Ocak 2024 Cuma"]), are_dates(["47.11.01", "Mart"])
        (True, False)
    """
    sample = [text for text in texts[:: len(texts) // 100 + 1] if text not in GAPS]
    n_dates = sum(bool(_like_a_date().match(key)) for key in fold_texts(sample))
    return 3 * n_dates > 2 * len(sample)


@cache
def _like_a_date() -> re.Pattern[str]:
    day, month, year = r"(0?[1-9]|[12]\d|3[01])", r"(0?[1-9]|1[0-2])", r"(1[89]|2[01])?\d\d"
    word, gap = f"({'|'.join(_MONTHS + [name[:3] for name in _MONTHS])}|sept)", "[-./, ]+"
    forms = [
        rf"({day}[-./]{month}|{month}[-/]{day})[-./]{year}",
        rf"(19|20)\d\d([-./]{month}[-./]{day}|[-/](0[1-9]|1[0-2])$|{gap}{word}\b)",
        rf"{month}[-/](19|20)\d\d",
        rf"{day}(st|nd|rd|th)?({gap})?{word}(\b|{year})",
        rf"{word}{gap}({day}|{year})",
        r"([01]\d|2[0-3]):[0-5]\d|\d:[0-5]\d(:\d\d| ?[ap]m)",  # But 1:40 may be a titre.
    ]
    weekday = r"(mon|tue|wed|thu|fri|sat|sun|paz|pzt|sal|çar|per|cum|cmt)[^\W\d]*[., ]+"
    return re.compile(rf"({weekday})?({'|'.join(forms)})(?!\d)")


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)


def read_dates(shapes: Shapes) -> NDArray[np.datetime64] | None:
    """Each row's date, or None. Dots put the day first. Other marks must leave only one order possible."""
    forms: dict[int, Written] = {}
    for code in shapes.counts():
        if (text := tidy(shapes.texts[code])) not in GAPS:
            if not (match := _match(text)):
                return None
            forms[code] = {name: part for name, part in match.groupdict().items() if part}
    orders = (True, False) if any("either" in written for written in forms.values()) else (True,)
    readings = [dates for order in orders if (dates := _read(shapes, forms, order)) is not None]
    is_clear = readings and all(np.array_equal(readings[0], other, equal_nan=True) for other in readings[1:])
    return readings[0] if is_clear else None


def _read(shapes: Shapes, forms: dict[int, Written], is_day_first: bool) -> NDArray[np.datetime64] | None:
    """None if a cell is on no calendar or clock. The unit is the finest that a cell has."""
    clock = {name: _CLOCK[name] for name in _CLOCK if any(name in written for written in forms.values())}
    column = np.full(len(shapes.codes), "NaT", f"M8[{['D', *(unit for unit, _ in clock.values())][-1]}]")
    for code, written in forms.items():
        rows = np.flatnonzero(shapes.codes == code)
        for part in parts(len(rows)):
            numbers = _numbers(shapes, rows[part], written)
            day, month = numbers["day"], numbers["month"]
            if "either" in written and not is_day_first:
                day, month = month, day
            if (ticks := _days(numbers["year"], month, day)) is None:
                return None
            for name, (_, limit) in clock.items():
                if np.max(numbers.get(name, 0)) >= limit:
                    return None
                ticks = ticks * limit + numbers.get(name, 0)
            column.view(np.int64)[rows[part]] = ticks
    return column


def _numbers(shapes: Shapes, rows: NDArray[np.intp], written: Written) -> dict[str, NDArray[np.int64]]:
    """The year, the month and so on, for rows of one shape."""
    numbers, digits = {}, shapes.digits[rows].view(np.int64)
    if fraction := written.get("fraction"):  # With these, the digits may be too many for one integer.
        digits, fractions = (side.astype(np.int64) for side in shapes.digits_around(rows, r"\."))
        numbers["fraction"] = fractions * 10**6 // 10 ** len(fraction)
    if word := written.get("word"):
        months = [place % 12 + 1 for place, name in enumerate(_MONTHS) if name.startswith(fold_text(word))]
        numbers["month"] = np.full(len(rows), months[0] if months else 0, np.int64)
    for name, part in reversed(written.items()):
        if part.isdecimal() and name not in ("fraction", "word"):
            rest = digits // 10 ** len(part)
            numbers[name], digits = digits - rest * 10 ** len(part), rest
    return numbers


def _days(
    year: NDArray[np.int64], month: NDArray[np.int64], day: NDArray[np.int64]
) -> NDArray[np.int64] | None:
    """The days since 1970, or None if one is on no calendar."""
    months = 12 * (year - 1970) + month - 1
    first = months.min()
    starts = np.arange(first, months.max() + 2, dtype=np.int64).astype("M8[M]").astype("M8[D]").view(np.int64)
    index = (months - first).astype(np.intp, copy=False)
    days: NDArray[np.int64] = starts.take(index) + day - 1
    is_real = (
        month.min() >= 1 and month.max() <= 12 and day.min() >= 1 and (days < starts[1:].take(index)).all()
    )
    return days if is_real else None


def date_error(name: str, cells: Cells) -> DataError:
    """The error for a column that should be dates, with a cell that is none."""
    texts = cells.texts()[0]
    cell = next((text for text in texts if read_dates(Shapes.of(Cells.of([text]))) is None), max(texts))
    return DataError(
        f"Column {name!r} has {cell!r:.60}, which is no clear date. Write dates as 31.01.2026 or 2026-01-31.",
        f"{name!r} sütunundaki {cell!r:.60} açık bir tarih değil. Tarihleri 31.01.2026 ya da 2026-01-31 "
        "biçiminde yaz.",
        column=name,
    )
