"""Finding the column that says whose each row is, when people have several rows and nobody said so.

Such rows are not independent. `analyse` clusters its errors by that column, and `TableModel` keeps each
person's rows in one fold.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError, fold_text, fold_texts
from esik.tables.columns import Categories, as_cells, distinct_cells, read_ids
from esik.tables.screening import name_words

_PEOPLE = fold_text(
    "hasta|müşteri|kişi|birey|katılımcı|denek|gönüllü|olgu|vaka|öğrenci|çalışan|hayvan|hane|"
    "patient|customer|client|user|person|participant|subject|respondent|student|employee|animal|household"
)
_SURE_NAME = re.compile(rf"id|kimlik|tckn|({_PEOPLE})[\W_]?(id|no|nr|numarasi|kodu|code|number)")
_LIKELY_NAME = re.compile(
    rf"(.*[\W_])?(id|nr|numara(si)?|kimli[kğ]i?|tckn)|.+[\W_]no|({_PEOPLE}|çocuk|bebek|child)[\W_]?(adi|name)"
    r"|adi?[\W_]?soyadi?"
)
# These may also name a count or a measurement: patients a day, total cholesterol, nitric oxide, a lipid.
_PERSON_WORD = re.compile(f"{_PEOPLE}|çocuk|bebek|child|litter")
_DOUBTFUL_NAME = re.compile(r"no|(.*[\W_])?tc|.+id")
_CODE = re.compile(r"[^\W\d]{1,8}[-/ ]?\d+")
_SMALL_NUMBER = re.compile(r"-?\d{1,4}")
_FRACTION = re.compile(r"-?\d+\.\d+")
_HARMLESS = 1.05


def find_people(
    raws: Mapping[str, Any], rows: NDArray[np.intp], skip: Collection[str] = ()
) -> Categories | None:
    """The column, if any, that is an id which comes again in these rows. A blank is a person of its own.

    The less its name says, the more its values must: see `_names_people`. Of several such columns, the one
    with most people is taken.

    Examples:
        >>> visits, rows = list(range(100, 130)) * 3, np.arange(90)
        >>> find_people({"nabız": visits, "Hasta No": visits}, rows).name
        'Hasta No'
    """
    found = []
    for name, raw in raws.items():
        words = name_words(name)
        is_named = any(
            kind.fullmatch(words) for kind in (_SURE_NAME, _LIKELY_NAME, _PERSON_WORD, _DOUBTFUL_NAME)
        )
        if name not in skip and (is_named or _holds_codes(raw)) and (column := _repeated(raw, name, rows)):
            alone = len(column.levels) + np.arange(len(rows))
            codes = np.unique(np.where(column.gaps, alone, column.codes), return_inverse=True)[1]
            if _names_people(column, words, _traits(raws, rows, codes)):
                found.append(Categories.numbered(name, codes))
    return max(found, key=lambda column: len(column.levels), default=None)


def repeats_matter(counts: NDArray[np.intp], n_rows: int) -> bool:
    """They multiply a variance by at most the mean, over the rows, of the size of the row's group."""
    return bool(1 + counts @ (counts - 1.0) / n_rows > _HARMLESS)


def _names_people(column: Categories, words: str, traits: Iterator[NDArray[np.intp]]) -> bool:
    """Whether a column whose values come again is an id.

    One called "id" or "patient no" needs only three people. Any other needs them in fairly even numbers:
    10 if it is called "subject" and numbers them, and else 20. A name that could be a measurement's does
    not count for small numbers that repeat as a measurement's do. With no telling name, it must hold codes
    such as X01 or count 1, 1, 2, 2 and so on, and go with a trait.
    """
    counts = column.counts
    n, people = counts.sum(), len(counts)
    if _SURE_NAME.fullmatch(words):
        return people >= 3
    if people < 10 or counts.max() > max(n / 10, 3 * n / people):
        return False
    if _LIKELY_NAME.fullmatch(words):
        return bool(people >= max(20, n / 50))
    if not (_PERSON_WORD.fullmatch(words) or _DOUBTFUL_NAME.fullmatch(words)):
        return people >= max(20, n / 20) and next(traits, None) is not None
    if all(map(_SMALL_NUMBER.fullmatch, column.levels)) and not _repeats_by_design(column, traits):
        return False
    is_numbered = _PERSON_WORD.fullmatch(words) and all(level[-1:].isdigit() for level in column.levels)
    return bool(is_numbered or people >= max(20, n / 50))


def _repeats_by_design(column: Categories, traits: Iterator[NDArray[np.intp]]) -> bool:
    """Equal numbers stand together, come equally often, or share a trait that is no mere band of them."""
    counts, codes = column.counts, column.codes[~column.gaps]
    return bool(
        np.count_nonzero(np.diff(codes)) < max(len(counts), len(codes) / 2)
        or np.bincount(counts)[2:].max() >= 0.8 * len(counts)
        or any(np.count_nonzero(np.diff(trait)) >= len(np.unique(trait)) for trait in traits)
    )


def _holds_codes(raw: Any) -> bool:
    """Judged by the first rows, so that ordinary columns cost next to nothing."""
    top = list(islice(raw[:5].to_pylist() if hasattr(type(raw), "to_pylist") else raw, 5))
    if texts := [cell for cell in top if isinstance(cell, str)]:
        return any(map(_CODE.fullmatch, fold_texts(texts)))
    first = next(iter(top), None)
    if not isinstance(first, int | float | np.number) or first != 1:
        return False
    cells = as_cells(raw)
    return cells.dtype.kind in "iuf" and set(np.diff(cells[:100]).tolist()) == {0, 1}


def _repeated(raw: Any, name: str, rows: NDArray[np.intp]) -> Categories | None:
    """The column as ids, if enough of them come again to matter."""
    with suppress(DataError, TypeError):  # A column that cannot be read names nobody.
        cells = distinct_cells(as_cells(raw))[0]
        texts = [cell for cell in cells if isinstance(cell, str)]
        if len(cells) < len(raw) or len(set(fold_texts(texts))) < len(texts):
            column = read_ids(raw, name).take(rows).without_empty_levels()
            is_measured = any(map(_FRACTION.fullmatch, column.levels[:100]))
            return column if repeats_matter(column.counts, len(rows)) and not is_measured else None
    return None


def _traits(
    raws: Mapping[str, Any], rows: NDArray[np.intp], people: NDArray[np.intp]
) -> Iterator[NDArray[np.intp]]:
    """Each person's code in each column that stays the same within people, as sex does, and not by chance."""
    for raw in raws.values():
        with suppress(TypeError):  # Its cells are lists or the like.
            codes = distinct_cells(as_cells(raw))[1][rows]
            trait = np.zeros(people.max() + 1, np.intp)
            trait[people] = codes
            sharing = np.bincount(trait).max()  # It is 1 for the id itself.
            chance = (sharing / len(trait)) ** (len(rows) - len(trait))
            if sharing > 1 and chance < 1e-3 and np.array_equal(trait[people], codes):
                yield trait
