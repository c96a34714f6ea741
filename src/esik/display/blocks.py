"""What a report is made of. Cells keep their numbers, and are rounded only when they are shown."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from numbers import Integral, Real
from typing import Any, NamedTuple

DASH = "\N{EN DASH}"


class Number(NamedTuple):
    """A number and how to show it.

    Attributes:
        value: The number. NaN stands for a number that is not given.
        spec: A format such as ".3f", "d" or ".1%"; "p" for a p-value; "auto" for four decimals, with an
            exponent where those would say too little; or "ratio.2f" and the like for an odds ratio, which
            has no decimals from 100 up, and is written as a bound where it is extreme.
        label: A word that is shown before the number, as in "TP 7".
    """

    value: float
    spec: str = ".3f"
    label: str = ""


class Span(NamedTuple):
    """An interval: one cell to read, and two columns in a workbook or a data frame."""

    low: float
    high: float
    spec: str = ".3f"


Cell = Number | Span | str | float | None


def show(cell: Cell, lang: str = "en") -> str:
    """A cell as text. Turkish has the decimal comma, and the per cent sign in front.

    An interval has a dash, as in journals, unless that could be taken for a minus.

    Examples:
        >>> show(Number(0.355, ".1%"), "tr"), show(Span(0.25, 0.5)), show(Number(0.0002, "p"), "tr")
        ('%35,5', '0.250–0.500', '<0,001')
    """
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, Span):
        low, high = (_localised(_digits(end, cell.spec), lang) for end in (cell.low, cell.high))
        between = DASH if 0 <= cell.low <= cell.high else "; " if lang == "tr" else " to "
        return "-" if low == high == "-" else low + between + high
    if isinstance(cell, Number):
        return f"{cell.label} {_localised(_digits(cell.value, cell.spec), lang)}".lstrip()
    if not is_number(cell):
        return "" if cell is None else str(cell).removesuffix(" 00:00:00")  # A day needs no time.
    return "-" if cell != cell else _localised(str(cell).removesuffix(".0"), lang)


def percent(share: float, lang: str) -> str:
    """A confidence level, with the digits that it needs: 95%, or in Turkish %99,9."""
    return _localised(f"{100 * share:g}%", lang)


def is_number(cell: object) -> bool:
    """Whether a cell is a bare number, of Python's or NumPy's."""
    return isinstance(cell, float | int | Real) and not isinstance(cell, bool)  # Real is slow, so it is last.


def _localised(digits: str, lang: str) -> str:
    if lang != "tr":
        return digits
    return ("%" + digits[:-1] if digits.endswith("%") else digits).replace(".", ",")


def _digits(value: float, spec: str) -> str:
    if math.isnan(value):
        return "-"
    is_ratio = spec.startswith("ratio")
    if (spec == "p" or is_ratio) and value < 0.001:
        return "<0.001"
    if is_ratio and value >= 100:
        return ">10000" if value > 10_000 else f"{value:.0f}"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    spec = ".3f" if spec == "p" else spec.removeprefix("ratio")
    if spec == "auto":
        spec = ".4f" if value == 0 or 1e-3 <= abs(value) < 1e5 else ".2e"
    return format(value, "z.0f" if spec == "d" else "z" + spec)


class ReportTable(NamedTuple):
    """A header, and rows that each start with their name."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def from_columns(cls, columns: Mapping[str, Iterable[Any]]) -> "ReportTable":
        """A table from a dict of columns of one length."""
        return cls(list(columns), list(zip(*columns.values(), strict=True)))

    def worded(self) -> list[bool]:
        """Which columns start with words and no numbers. They are set flush left, as the first always is."""
        rows = self.rows[:200]
        return [
            j == 0 or not any(isinstance(row[j], Number | Span) or is_number(row[j]) for row in rows)
            for j in range(len(self.header))
        ]

    def split_spans(self, lang: str) -> "ReportTable":
        """The same table, with each column of intervals as a column of low ends and one of high ends."""
        if Span not in map(type, chain.from_iterable(self.rows)):
            return self
        header: list[str] = []
        columns: list[Sequence[Cell]] = []
        for j, name in enumerate(self.header):
            cells = [row[j] for row in self.rows]
            if Span in map(type, cells):
                header += [f"{name}, {end}" for end in (("alt", "üst") if lang == "tr" else ("low", "high"))]
                columns.append([Number(c.low, c.spec) if isinstance(c, Span) else c for c in cells])
                columns.append([Number(c.high, c.spec) if isinstance(c, Span) else None for c in cells])
            else:
                header.append(name)
                columns.append(cells)
        return ReportTable(header, list(zip(*columns, strict=True)))

    def to_dict(self, lang: str = "en") -> dict[str, list[Any]]:
        """Columns of unrounded values. Words in a column of numbers, such as "reference", become NaN."""
        header, rows = self.split_spans(lang)
        columns: dict[str, list[Any]] = {}
        for j, heading in enumerate(header):
            values = [cell.value if isinstance(cell := row[j], Number) else cell for row in rows]
            if j > 0 and any(map(is_number, values)) and not all(isinstance(v, Integral) for v in values):
                values = [_as_float(value) for value in values]
            name = heading or ("ad" if lang == "tr" else "name")
            columns[f"{name} ({j + 1})" if name in columns else name] = values
        return columns


def _as_float(value: Any) -> Any:
    """An integer that a float would round, such as a long id, stays as it is."""
    if not is_number(value):
        return math.nan
    return value if isinstance(value, Integral) and abs(int(value)) > 2**53 else float(value)


class Section(NamedTuple):
    """A part of a report.

    Attributes:
        key: Its name for programs, the same in each language.
        title: Its heading for readers, or "" for none.
        blocks: Paragraphs, as plain text, and tables.
    """

    key: str
    title: str
    blocks: Sequence[str | ReportTable]
