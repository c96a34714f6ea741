"""What was read from a file, and the controls that correct it."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik import DataError
from esik.display import Number, show
from esik.tables.columns import DatesError, read_column
from esik.tables.files.numerals import is_number, stray_cell
from esik.tables.people import find_people
from esik.tables.screening import gap_codes, is_id
from esik.tables.spellings import is_gap_among_numbers
from esik.tables.table import ColumnInfo, Table
from esik_site.language import Language
from esik_site.workshop.choices import Choices
from esik_site.workshop.controls import Answer, Html, Rule, chip, field, hint, join, scrolling, select, tag

LEVELS_SHOWN = 4
MOST_STRAYS = 20  # With more kinds of stray cell than this, the file itself needs mending.
OPEN_UP_TO = 12  # With more columns than this, their table starts folded.


class Column(NamedTuple):
    """A column as the form needs it."""

    name: str
    info: ColumnInfo
    values: list[Any]
    """Its distinct values: text from the commonest, and numbers from the smallest."""
    doubt: str
    """What is amiss: "date", "constant", "stray", "synonyms", "id", "person", "code" or "gaps"."""
    strays: Sequence[str] = ()
    """The cells that keep it from being numbers, or that look like a code for a gap."""

    @classmethod
    def of(cls, name: str, cells: NDArray[Any], info: ColumnInfo) -> "Column":
        values = list(info.levels) if info.kind == "text" else np.unique(cells[~np.isnan(cells)]).tolist()
        if info.kind == "date" or len(values) < 2:
            return cls(name, info, values, "date" if info.kind == "date" else "constant")
        try:
            column = read_column(cells, name)
        except DatesError:
            return cls(name, info, values, "date")
        except DataError as error:
            if error.choices == ("exact",):
                return cls(name, info, values, "synonyms")
            words = [cell for cell in values if not (is_number(cell) or is_gap_among_numbers(cell))]
            return cls(name, info, values, "stray", words or list(filter(None, [stray_cell(info.levels)])))
        doubts = {
            "id": is_id(column),
            "code": bool(codes := gap_codes(column)),
            "gaps": 2 * info.gaps > len(cells),
        }
        doubt = next((doubt for doubt, holds in doubts.items() if holds), "")
        return cls(name, info, values, doubt, list(map(str, codes)))

    @property
    def is_taken(self) -> Rule:
        """The rule that holds while it is the outcome or the person id."""
        return {"outcome": [self.name], "groups": [self.name]}

    def censoring(self, choices: Choices) -> str:
        """A caution if cells such as "<5" are, or may be, read as gaps. Otherwise it is empty."""
        cells = [*self.strays, *choices.reading(choices.stage).get("gaps", {}).get(self.name, [])]
        text = choices.t(
            "Ölçüm sınırının ötesindeki değerleri eksik sayarsan en uçtaki satırlar dışarıda kalır ve sonuç "
            "kayabilir.",
            "If values beyond a limit of measurement become gaps, the most extreme rows are lost, which can "
            "shift the result.",
        )
        return text if any(cell.startswith(tuple("<>≤≥")) for cell in cells) else ""

    def as_gaps(self, choices: Choices, *more: str) -> Answer | None:
        """The offer to read its stray cells as gaps, with `more` and any that are so read already."""
        earlier = choices.reading(choices.stage).get("gaps", {}).get(self.name, [])
        cells = list(dict.fromkeys([*earlier, *self.strays, *more]))
        if not 0 < len(cells) <= MOST_STRAYS:
            return None
        listed = ", ".join(f"“{cell:.30}”" for cell in cells)
        text = choices.t(f"Eksik say: {listed}", f"Treat as gaps: {listed}")
        return text, f"{choices.stage}gaps:{self.name}", json.dumps(cells, ensure_ascii=False)


def describe(table: Table) -> list[Column]:
    columns = [Column.of(name, table[name], info) for name, info in table.columns_info.items()]
    people = find_people(table, np.arange(len(table.lines)))
    return [c._replace(doubt="person") if people and c.name == people.name else c for c in columns]


def value_text(value: Any, t: Language) -> str:
    if isinstance(value, bool):
        return t("DOĞRU", "TRUE") if value else t("YANLIŞ", "FALSE")
    return show(Number(value, ".7g"), t.code) if isinstance(value, float) else str(value)


def overview(table: Table, columns: list[Column], choices: Choices) -> Html:
    t, prefix, n = choices.t, choices.stage, len(table.lines)
    size = t(f"{n} satır, {len(columns)} sütun", f"{n} rows, {len(columns)} columns")
    name = choices.new_file if prefix else choices.file
    sheets = {sheet: sheet for sheet in table.sheets}
    sheet = field(t("Sayfa", "Sheet"), select(f"{prefix}sheet", sheets, table.sheet or ""))
    notes = [tag("li", "", note) for note in table.notes(t.code)]
    titles = [t("Sütun", "Column"), t("Tür", "Kind"), t("Eksik", "Gaps"), t("Değerler", "Values")]
    listing = tag(
        "table",
        "",
        tag("thead", "", tag("tr", "", *(tag("th", "", title, scope="col") for title in titles))),
        tag("tbody", "", *(_row(column, choices) for column in columns)),
    )
    is_open = (
        (len(columns) <= OPEN_UP_TO and not prefix)
        or bool(choices.reading(prefix).keys() - {"sheet"})
        or any(column.strays for column in columns)
    )
    codes = t(
        "Sayılar bir grubun koduysa (1 = ilkokul, 2 = lise gibi) sütunun türünü “kategori” yap.",
        "If a column's numbers are codes for groups (1 = primary, 2 = secondary), set its kind to "
        "“category”.",
    )
    heading = t("Sütunlar nasıl okundu?", "How the columns were read")
    return join(
        [
            tag("p", "workshop-file", tag("strong", "", name), " ", tag("span", "", size), tabindex=-1),
            sheet if len(table.sheets) > 1 else "",
            tag("ul", "workshop-notes", *notes) if notes else "",
            tag(
                "details",
                "workshop-columns",
                tag("summary", "", heading),
                scrolling(listing, heading),
                hint(codes),
                open=is_open,
                data_fold=f"{prefix}columns",
            ),
        ]
    )


def _row(column: Column, choices: Choices) -> Html:
    t, name, info = choices.t, column.name, column.info
    kinds = {
        "number": t("sayı", "number"),
        "text": t("kategori", "category"),
        "exact": t("kategori (Aa ≠ aa)", "category (Aa ≠ aa)"),
        "date": t("tarih", "date"),
    }
    control = f"{choices.stage}kinds:{name}"
    if not choices[control]:  # The kind that was found needs no setting, unless it is in doubt.
        found = "date" if column.doubt == "date" else info.kind
        kinds = {"": t("karışık", "mixed") if column.doubt == "stray" else kinds.pop(found)} | kinds
    else:
        kinds[""] = t("dosyadan bul", "as found")
    label = t(f"{name}: tür", f"{name}: kind")
    selects = [select(control, kinds, choices[control], aria_label=label)]
    if choices[control := f"{choices.stage}decimal:{name}"]:
        marks = {",": t("ondalık: virgül", "decimal comma"), ".": t("ondalık: nokta", "decimal point")}
        label = t(f"{name}: ondalık işareti", f"{name}: decimal mark")
        selects.append(select(control, marks, choices[control], aria_label=label))
    values = [_values(column, t)]
    if offer := column.as_gaps(choices):
        text, control, value = offer
        values.append(chip("checkbox", control, value, text, checked=not column.strays))
        values.append(hint(caution) if (caution := column.censoring(choices)) else "")
    cells = [tag("td", "", *selects), tag("td", "", str(info.gaps)), tag("td", "", *values)]
    return tag("tr", "", tag("th", "", name, scope="row"), *cells)


def _values(column: Column, t: Language) -> str:
    if column.info.kind != "text":
        ends = column.values if len(column.values) <= LEVELS_SHOWN else [column.values[0], column.values[-1]]
        return ("; " if ends is column.values else " … ").join(value_text(value, t) for value in ends)
    levels = column.info.levels
    if column.strays:
        count = sum(levels[cell] for cell in column.strays)
        return t(f"sayılar ve sayı olmayan {count} hücre", f"numbers, and stray cells: {count}")
    listed = ", ".join(f"{level:.40} ({levels[level]})" for level in column.values[:LEVELS_SHOWN])
    total = t(f" … toplam {len(levels)} düzey", f" … {len(levels)} levels in all")
    return listed + total * (len(levels) > LEVELS_SHOWN)
