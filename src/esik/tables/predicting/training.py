"""From a raw table to all that a `TableModel` knows."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.inputs.rows import same_order
from esik.language import DataError
from esik.loss import Floats, probability
from esik.tables.columns import (
    Categories,
    Column,
    DatesError,
    Numbers,
    as_cells,
    find_name,
    named_columns,
    quoted,
    read_column,
    read_ids,
    select,
)
from esik.tables.copies import find_copies
from esik.tables.outcome import read_outcome
from esik.tables.people import find_people
from esik.tables.predicting.encoder import Encoder
from esik.tables.predicting.scorecard import Scorecard, TrainingRows, width
from esik.tables.predicting.tuning import Measure, make_folds, measure, tune
from esik.tables.screening import gives_away, is_id, leak_error, refuse_gap_codes, refuse_two_units

MOST_WEIGHTS = 2000
MOST_CELLS = 200_000_000
MOST_OUTLIERS = 10  # More than this at one end of a column are part of its shape.


class Training(NamedTuple):
    """The result of a fit. It holds no row of the table."""

    labels: tuple[Any, Any]
    """The negative and the positive label."""
    encoder: Encoder
    scorecard: Scorecard
    l2: float
    costs: tuple[float, float]
    """The cost of a false alarm, and that of a miss."""
    n: int
    events: int
    dropped: int
    n_groups: int | None
    n_folds: int
    left_out: dict[str, str]
    """Why each unused column is: "id", "groups", "date" or "constant"."""
    performance: dict[str, Measure]
    copies: int = 0
    """How many rows repeat an earlier one, if they were found to be copies."""


def train(
    table: Any, y: Any, groups: Any, pos_label: object, costs: tuple[float, float], keep: Collection[str]
) -> tuple[Training, tuple[NDArray[np.bool_], Floats]]:
    """Read the columns, leave out those that cannot predict, choose the penalty and fit.

    With the fit come each row's class, and its probability from a model that had not seen it.
    """
    same_order(table=table, y=y, groups=groups)
    raws = named_columns(table)
    keep = [find_name(name, raws) for name in keep]
    y_name, y = _take_out(y, "y", raws)
    is_unstated = groups is None
    groups_name, groups = _take_out(None if groups is False else groups, "groups", raws)
    given = raws | {y_name: y} | ({} if groups is None else {groups_name: groups})
    select(given, given)  # All must have one length.
    outcome = read_outcome(y, y_name, pos_label)
    rows = np.flatnonzero(~outcome.gaps)
    positive = outcome.positive[rows]
    codes = None if groups is None else _group_codes(groups, groups_name, rows)
    columns, left_out, outliers = [], {}, {}
    if is_unstated and (people := find_people(given, rows, skip=[y_name, *keep])):
        codes, left_out[people.name] = people.codes, "groups"
        del raws[people.name]

    for name, raw in raws.items():
        if (column := _unless_dates(raw, name, name in keep)) is None:
            left_out[name] = "date"
        elif _is_constant(column := _used_rows(column, rows)):
            left_out[name] = "constant"
        elif name not in keep and (is_id(column) or _names_groups(column, codes)):
            left_out[name] = "id"
        elif name not in keep and gives_away(column, positive):
            raise _leak_error(name)
        else:
            if name not in keep and isinstance(column, Numbers):
                refuse_gap_codes(column)
                column, outliers[name] = _without_outliers(column)
                refuse_two_units(column)
            columns.append(column)
    _check_columns(columns, left_out, len(rows))

    copies = find_copies(columns, positive) if is_unstated and codes is None else None
    codes = codes if copies is None else copies
    folds = make_folds(positive, codes)
    l2, logits = tune(columns, positive, folds)
    intercept, parts = TrainingRows(columns, positive).fit(l2)
    parts = [part.with_range(c, outliers.get(c.name, [])) for c, part in zip(columns, parts, strict=True)]
    training = Training(
        labels=outcome.labels,
        encoder=Encoder.of(columns),
        scorecard=Scorecard(intercept, parts),
        l2=l2,
        costs=costs,
        n=len(rows),
        events=int(positive.sum()),
        dropped=int(outcome.gaps.sum()),
        n_groups=None if codes is None else len(np.unique(codes)),
        n_folds=len(folds),
        left_out=left_out,
        performance=measure(positive, logits, folds, *costs),
        copies=0 if copies is None else len(rows) - int(copies.max()) - 1,
    )
    return training, (positive, probability(logits))


def _take_out(given: Any, role: str, raws: dict[str, Any]) -> tuple[str, Any]:
    """The outcome or the groups, and a name for them. A column that holds them is no predictor."""
    if isinstance(given, str):
        name = find_name(given, raws)
        return name, raws.pop(name)
    if getattr(given, "ndim", 1) == 2 and given.shape[1] == 1:
        given = np.asarray(given)[:, 0]
    for name, raw in raws.items():
        is_namesake = name == getattr(given, "name", None)
        if raw is given or (is_namesake and list(map(str, as_cells(raw))) == list(map(str, as_cells(given)))):
            return name, raws.pop(name)
    return f"{role}=" if role in raws else role, given


def _group_codes(groups: Any, name: str, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    column = read_ids(groups, name).take(rows)
    if n_gaps := int(column.gaps.sum()):
        raise DataError(
            f"The groups in {name!r} are blank in {n_gaps} of the rows. Give each row its group.",
            f"{name!r} içinde {n_gaps} satırın grubu boş. Her satıra grubunu yaz.",
            column=name,
        )
    return column.codes


def _unless_dates(raw: Any, name: str, is_kept: bool) -> Column | None:
    """Dates that came as text are levels only if the column is kept."""
    try:
        return read_column(raw, name)
    except DatesError as error:
        return read_column(raw, name, categorical=True) if is_kept and error.setting else None


def _used_rows(column: Column, rows: NDArray[np.intp]) -> Column:
    """A level that only rows with no outcome hold is one that the model has never seen."""
    column = column.take(rows)
    return column.without_empty_levels() if isinstance(column, Categories) else column


def _without_outliers(column: Numbers) -> tuple[Numbers, list[float]]:
    """The column with each outlier moved to the nearest of the other values, and the outliers as they were.

    Outliers are a few values that lie twice as far from the rest as the rest is wide, like 317 for 31.7.
    Left in place, one of them flattens its column's weight, and its loss when held out drives the penalty so
    high that all other weights vanish too. The outcome has no say in this, so it leaks nothing to the folds.
    """
    ordered = np.sort(column.values[~column.gaps])
    if len(ordered) < 30:
        return column, []
    few = min(2 + len(ordered) // 200, MOST_OUTLIERS)

    def last_ordinary(rising: Floats) -> float:
        tail = rising[-few - 1 :] / 4  # So that no difference overflows.
        widths = tail[:-1] - rising[few] / 4
        breaks = np.flatnonzero((np.diff(tail) > 2 * widths) & (widths > 0))
        return float(rising[breaks[0] - few - 1] if len(breaks) else rising[-1])

    low, high = -last_ordinary(-ordered[::-1]), last_ordinary(ordered)
    outliers = ordered[(ordered < low) | (ordered > high)].tolist()
    return Numbers(column.name, column.values.clip(low, high)) if outliers else column, outliers


def _is_constant(column: Column) -> bool:
    cells = column.codes if isinstance(column, Categories) else column.values
    return bool(column.gaps.all() or (cells == cells[0]).all())


def _names_groups(column: Column, groups: NDArray[np.intp] | None) -> bool:
    """Whether each group has a level to itself, which says nothing about a new group."""
    if groups is None or not isinstance(column, Categories):
        return False
    level_of = np.zeros(groups.max() + 1, np.intp)
    level_of[groups] = column.codes
    return np.array_equal(level_of[groups], column.codes) and len(column.levels) == len(np.unique(groups))


def _leak_error(name: str) -> DataError:
    error = leak_error(name)
    return DataError(
        f"{error.text('en')} If it names people who have several rows, pass it as groups. If it is truly "
        f"known beforehand, pass keep=[{name!r}].",
        f"{error.text('tr')} Birden çok satırı olan kişileri gösteriyorsa onu grup olarak ver. Gerçekten "
        f"önceden biliniyorsa keep=[{name!r}] yaz.",
        column=name,
        setting="keep",
    )


def _check_columns(columns: list[Column], left_out: dict[str, str], n_rows: int) -> None:
    if not columns:
        shown = quoted(left_out) or "-"
        raise DataError(
            f"No column is left to predict from. These are ids, dates or constant: {shown}. Add a column. "
            "If one only looks like an id, name it in keep=.",
            f"Tahminde kullanılacak sütun kalmadı. Şunlar kimlik, tarih ya da sabit: {shown}. Bir sütun "
            "ekle. Yalnızca kimliğe benzeyen bir sütun varsa onu keep= ile belirt.",
            setting="keep",
        )
    n_weights = sum(map(width, columns))
    if n_weights > MOST_WEIGHTS or n_weights * n_rows > MOST_CELLS:
        widest, millions = max(columns, key=width), MOST_CELLS // 10**6
        raise DataError(
            f"The model would have {n_weights} weights for {n_rows} rows, {width(widest)} of them for column "
            f"{widest.name!r}. The limits are {MOST_WEIGHTS} weights, and {millions} million for weights "
            "times rows. Merge rare levels, or use fewer columns or rows.",
            f"Modelin {n_rows} satır için {n_weights} ağırlığı olurdu; bunların {width(widest)} tanesi "
            f"{widest.name!r} sütunundan. Sınır {MOST_WEIGHTS} ağırlık, ağırlık çarpı satır için de "
            f"{millions} milyon. Seyrek düzeyleri birleştir ya da daha az sütun veya satır kullan.",
            column=widest.name,
        )
