"""From a table and a request to the rows that are used and a design for them."""

from collections.abc import Iterator, Sized
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError
from esik.tables.columns import Categories, Column, find_level, quoted, read_column, read_ids, select
from esik.tables.copies import find_copies
from esik.tables.explaining.request import Request
from esik.tables.explaining.terms import Design, Dummies, Line, Spline, Term
from esik.tables.outcome import read_outcome
from esik.tables.people import find_people
from esik.tables.screening import gives_away, id_error, is_id, leak_error, refuse_gap_codes, refuse_two_units

MOST_COEFFICIENTS = 300
MOST_CELLS = 100_000_000
FEWEST_GROUPS = 10


class Study(NamedTuple):
    """The complete rows of a table, and what was noticed on the way to them."""

    request: Request
    labels: tuple[Any, Any]
    positive: NDArray[np.bool_]
    design: Design
    groups: Categories | None
    used: NDArray[np.bool_]
    """Which of the table's rows are used."""
    lines: NDArray[np.intp] | None
    """Where each of the table's rows stands in its file, if it was read from one."""
    gaps: dict[str, int]
    leaks: list[str]
    ids: list[str]
    has_copies: bool
    """Whether the groups are no column, but each row with its copies."""

    @property
    def event(self) -> str:
        """The outcome whose odds are modelled, such as "died = 1"."""
        return f"{self.request.outcome} = {self.labels[1]}"


def read_study(
    table: dict[str, Any], request: Request, pos_label: object, lines: NDArray[np.intp] | None
) -> Study:
    """Leave out the rows with a gap, and refuse what cannot be fitted to the rest."""
    group_names = [request.groups] if isinstance(request.groups, str) else []
    raw = select(table, [request.outcome, *request.predictors, *group_names])
    outcome = read_outcome(raw[request.outcome], request.outcome, pos_label)
    columns = [read_column(raw[name], name, name in request.categories) for name in request.predictors]
    groups = [read_ids(raw[name], name) for name in group_names]
    doubted = [column for column in columns if column.name not in request.keep]
    ids = [column.name for column in doubted if is_id(column)]
    for column in doubted:
        if column.name in ids and isinstance(column, Categories):
            raise id_error(column.name)
        refuse_gap_codes(column)
        refuse_two_units(column)

    gaps = {request.outcome: outcome.gaps} | {column.name: column.gaps for column in [*columns, *groups]}
    used = ~np.logical_or.reduce(list(gaps.values()))
    counts = {name: int(rows.sum()) for name, rows in gaps.items() if rows.any()}
    known = np.flatnonzero(~outcome.gaps)
    leaks = [column.name for column in doubted if gives_away(column.take(known), outcome.positive[known])]
    positive = outcome.positive[used]
    rarer = int(min(positive.sum(), (~positive).sum()))
    if rarer < 2:
        raise leak_error(leaks[0]) if leaks else _too_few_rows(len(positive), rarer, counts)

    people, copies = groups[0].take(used).without_empty_levels() if groups else None, None
    if request.groups is None:
        whole = {name: raw for name, raw in table.items() if isinstance(raw, Sized) and len(raw) == len(used)}
        if (people := _people(whole, request, used)) is None:
            copies = find_copies(_all_columns(whole, columns, request.outcome, used), positive)
    if people and len(people.levels) < FEWEST_GROUPS:
        raise _too_few_groups(people, is_found=not groups)
    if copies is not None:
        people = Categories.numbered("", copies)
    terms = {column.name: _term(column.take(used), request, rarer) for column in columns}
    design = Design(list(terms.values()), [(terms[a], terms[b]) for a, b in request.interactions])
    _check_size(design, len(positive))
    has_copies = copies is not None
    return Study(
        request, outcome.labels, positive, design, people, used, lines, counts, leaks, ids, has_copies
    )


def _people(table: dict[str, Any], request: Request, used: NDArray[np.bool_]) -> Categories | None:
    """The groups, when none are given: an id that comes again anywhere in the table."""
    people = find_people(table, np.flatnonzero(used), skip=[request.outcome, *request.keep])
    if people is None or (name := people.name) not in request.predictors:
        return people
    if len(people.levels) < FEWEST_GROUPS:  # So few people can each have a weight of their own.
        return None
    raise DataError(
        f"Column {name!r} looks like the id of people who have several rows. Leave it out of the predictors, "
        f"and their rows will be clustered by it. If it is no such id, pass keep=[{name!r}].",
        f"{name!r} sütunu, birden çok satırı olan kişilerin kimliği gibi görünüyor. Onu açıklayıcı "
        f"değişkenlerden çıkarırsan satırlar ona göre kümelenir. Kimlik değilse keep=[{name!r}] yaz.",
        column=name,
        setting="keep",
    )


def _all_columns(
    table: dict[str, Any], predictors: list[Column], outcome: str, used: NDArray[np.bool_]
) -> Iterator[Column]:
    """The predictors, and then the other columns that can be read, which may tell rows apart."""
    yield from (column.take(used) for column in predictors)
    taken = {outcome, *(column.name for column in predictors)}
    for name in table:
        with suppress(DataError, TypeError):
            if name not in taken:
                yield read_column(select(table, [name])[name], name).take(used)


def _term(column: Column, request: Request, rarer: int) -> Term:
    name = column.name
    values = column.codes if isinstance(column, Categories) else column.values
    if values.min() == values.max():
        raise DataError(
            f"Column {name!r} has the same value in all the rows that are used. Leave it out.",
            f"{name!r} sütunu, kullanılan bütün satırlarda aynı değeri alıyor. Onu çıkar.",
            column=name,
        )
    if name in request.curves:
        if isinstance(column, Categories) or name in request.units or len(np.unique(values)) < 5:
            raise DataError(
                f"Column {name!r} cannot be a curve, which needs numbers with at least five different "
                "values, and takes no reference level or unit.",
                f"{name!r} sütunu eğri olamaz: eğri, en az beş farklı değer alan bir sayı ister; referans "
                "düzeyi ya da birim almaz.",
                column=name,
            )
        return Spline(name, column.values, 4 if rarer >= 50 else 3)
    if not isinstance(column, Categories):
        return Line(name, column.values, request.units.get(name))
    if name in request.units:
        raise DataError(
            f"Column {name!r} is a category, so it takes no unit.",
            f"{name!r} sütunu bir kategori; birim almaz.",
            column=name,
        )
    column = column.without_empty_levels()
    reference: int | None = 0 if column.declared else int(column.counts.argmax())
    if name in request.reference:
        reference = find_level(request.reference[name], column.levels, name)
    if reference is None:
        asked, levels = request.reference[name], quoted(column.levels)
        raise DataError(
            f"No row that is used has {asked!r} in column {name!r}. Choose a reference level from {levels}.",
            f"Kullanılan satırların {name!r} sütununda {asked!r} yok. Referansı şunlardan seç: {levels}.",
            column=name,
            setting="reference",
            choices=tuple(column.levels),
        )
    return Dummies(name, column.codes, column.levels, reference)


def _too_few_groups(groups: Categories, is_found: bool) -> DataError:
    name, count = groups.name, len(groups.levels)
    return DataError(
        f"The ids in column {name!r} come again, so the rows are not independent. "
        * is_found
        + f"Clustered errors need at least {FEWEST_GROUPS} groups, and column {name!r} has {count}. To "
        "compare rows within these groups, make the column a categorical predictor instead. To compare the "
        "groups themselves, more of them are needed." + " If it is no id, pass groups=False." * is_found,
        f"{name!r} sütununda kimlikler yineleniyor; yani satırlar bağımsız değil. "
        * is_found
        + f"Kümelenmiş standart hatalar en az {FEWEST_GROUPS} grup ister; {name!r} sütununda {count} grup "
        "var. Satırları bu grupların içinde karşılaştırmak için sütunu kategorik bir açıklayıcı değişken "
        "yap. Grupların kendilerini karşılaştırmak için daha çok grup gerekir."
        + " Sütun bir kimlik değilse groups=False yaz."
        * is_found,
        column=name,
        setting="groups",
    )


def _check_size(design: Design, n: int) -> None:
    most = min(MOST_COEFFICIENTS, MOST_CELLS // n, n // 2)
    if design.width > most:
        widest = max(design.places, key=lambda group: design.places[group].stop - design.places[group].start)
        name, place = " × ".join(term.name for term in widest), design.places[widest]
        size = place.stop - place.start
        raise DataError(
            f"The model has {design.width} coefficients, and the limit with {n} rows is {most}. Use fewer "
            "predictors" + f", or merge levels: {name!r} alone takes {size}" * (size > 2) + ".",
            f"Modelde {design.width} katsayı var; {n} satırla sınır {most}. Daha az değişken kullan"
            + f" ya da düzeyleri birleştir: yalnızca {name!r} için {size} katsayı gerekiyor" * (size > 2)
            + ".",
        )


def _too_few_rows(n: int, rarer: int, gaps: dict[str, int]) -> DataError:
    en = f"Of the {n} complete rows, {rarer} have the rarer outcome, which is too few."
    tr = f"Eksiksiz {n} satırda, seyrek olan sonuç {rarer} kez görülüyor; bu yetmez."
    if not gaps:
        return DataError(f"{en} Add rows.", f"{tr} Satır ekle.")
    worst = max(gaps, key=gaps.__getitem__)
    return DataError(
        f"{en} Column {worst!r} has the most gaps ({gaps[worst]}): fill them, or leave it out.",
        f"{tr} En çok eksik {worst!r} sütununda ({gaps[worst]}): onu doldur ya da çıkar.",
        column=worst,
    )
