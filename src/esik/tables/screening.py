"""Columns that would spoil a model: ids, leaks of the outcome, codes for gaps and a second unit."""

import re

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError, fold_text
from esik.tables.columns import UNSEEN, Categories, Column, quoted

_ID_NAME = re.compile(r"(^|[\W_])(id|nr|numara(si)?|kimlik|tckn|sira|row|unnamed)([\W_]|$)|[\W_]no$")
_ROW_NUMBER_NAME = re.compile("no|index")  # But NO is also a gas, whose readings come again.
# A rule gives the outcome away if its mistakes number at most this share of the rarer class.
_SLIPS = 0.02
NINES = {sign * (10**digits - 1) for sign in (1, -1) for digits in range(1, 10)}


def is_id(column: Column) -> bool:
    """Whether a column names its rows and does not describe them.

    Text does when most rows have a level to themselves. Whole numbers do when none repeats and they run
    almost without a break, or are all ten digits long or more, or the column is called something like "id".

    Examples:
        >>> from esik.tables.columns import read_column
        >>> is_id(read_column(range(101, 161), "patient")), is_id(read_column([20, 35, 35] * 20, "age"))
        (True, False)
    """
    if isinstance(column, Categories):
        counts = column.counts
        return bool(counts.sum() >= 10 and 2 * np.sum(counts == 1) > counts.sum())
    words, values = name_words(column.name), column.values[~column.gaps]
    is_called_id = _ID_NAME.search(words) is not None
    first = values[:200]  # Most measurements show themselves at once, and are spared the sort.
    if len(values) < (10 if is_called_id or _ROW_NUMBER_NAME.fullmatch(words) else 30) or (first % 1).any():
        return False
    if not is_called_id and len(np.unique(first)) < len(first):
        return False
    distinct = np.unique(values)
    if is_called_id:
        return 2 * len(distinct) > len(values)
    low, high = distinct[[0, -1]]
    looks_like_one = high - low < 1.5 * len(values) or low >= max(1e9, high / 10)
    return len(distinct) == len(values) and bool(looks_like_one or _ROW_NUMBER_NAME.fullmatch(words))


def gives_away(column: Column, positive: NDArray[np.bool_]) -> bool:
    """Whether this column alone, or the places of its gaps, tells the outcome of nearly every row.

    With fewer than five rows of a class that happens by chance, so nothing is said.
    """
    events = np.count_nonzero(positive)
    rarer = min(events, len(positive) - events)
    if rarer < 5:
        return False
    slips = int(_SLIPS * rarer)
    if isinstance(column, Categories):
        size = len(column.levels) - UNSEEN
        counts = np.bincount(2 * (column.codes - UNSEEN) + positive, minlength=2 * size).reshape(size, 2)
        # Each level's rarer class counts as mistakes, and so does a row that has a level to itself.
        return bool(counts.min(axis=1).sum() + np.sum(counts.sum(axis=1) == 1) <= slips)
    gaps = column.gaps
    slips -= int(min(np.count_nonzero(gaps & positive), np.count_nonzero(gaps & ~positive)))
    yes, no = column.values.compress(positive & ~gaps), column.values.compress(~positive & ~gaps)
    if slips < 0 or min(len(yes), len(no)) <= slips:
        return bool(slips >= 0)
    return _lies_above(yes, no, slips) or _lies_above(no, yes, slips)


def gap_codes(column: Column) -> list[int]:
    """Ends such as 999 or -9 that lie further from the other values than those do from each other.

    One that comes only once may be an outlier, so it must lie half as far again. A count may well reach 9,
    so that is a code only if it comes twice, and nothing else is above 5. Among prices that all end in 9,
    none is.

    Examples:
        >>> from esik.tables.columns import read_column
        >>> [gap_codes(read_column([20, 45, 85, end], "age")) for end in (99, 999)]
        [[], [999]]
    """
    if isinstance(column, Categories):
        return []
    found, values = [], column.values
    for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
        if end in NINES and len(rest := values[(values != end) & ~column.gaps]):
            low, high = rest.min(), rest.max()
            is_repeated = np.count_nonzero(values == end) > 1
            is_far = max(low - end, end - high) > (high - low) * (1 if is_repeated else 1.5)
            is_code = is_repeated and high <= 5 if end == 9 else is_far and (rest % 10 != 9).any()
            if low < high and is_code:
                found.append(int(end))
    return found


def refuse_gap_codes(column: Column) -> None:
    """Such a code would be taken for a measurement, and steer the whole fit."""
    if codes := gap_codes(column):
        raise gap_code_error(column.name, codes)


def refuse_two_units(column: Column) -> None:
    """Some values lie far from the rest, and a power of ten would put them among it: 1.75 among 170s.

    The rest must span less than a factor of ten, and the step to them be twice that factor. A long tail
    seldom does so.
    """
    if isinstance(column, Categories) or np.fmin.reduce(column.values) < 0:
        return
    values = np.sort(column.values[column.values > 0])
    if len(values) < 20 or not (is_step := values[1:] / 2 > values[:-1]).any():
        return
    cuts = np.flatnonzero(is_step) + 1
    cut = cuts[np.argmin(values[cuts - 1] / values[cuts])]
    odd, rest = sorted((values[:cut], values[cut:]), key=len)
    step, span = values[cut - 1] / values[cut], rest[0] / rest[-1]  # Below 1, so that neither overflows.
    if span < 0.1 or step > span / 2 or len(np.unique(rest)) <= 10:
        return
    low, middle, high, stray = np.log10([rest[0], rest[len(rest) // 2], rest[-1], odd[len(odd) // 2]])
    if low <= stray + round(middle - stray) <= high:
        name, usual = column.name, f"{rest[len(rest) // 2]:.6g}"
        cells = [int(value) if value.is_integer() else value for value in np.unique(odd).tolist()]
        gaps, keep = f"gaps={{{name!r}: [...]}}", f"keep=[{name!r}]"
        raise DataError(
            f"Column {name!r} has values such as {cells[0]} in {len(odd)} of its rows, among others such as "
            f"{usual}. If a decimal mark was lost or the unit is another, mend those cells. If they are "
            f"unknown, list them in {gaps}. If they are true values, pass {keep}.",
            f"{name!r} sütununda {usual.replace('.', ',')} gibi değerlerin arasında, {len(odd)} satırda "
            f"{str(cells[0]).replace('.', ',')} gibi değerler var. Virgül unutulmuş ya da başka bir birim "
            f"kullanılmışsa o hücreleri düzelt. Doğrusu bilinmiyorsa onları {gaps} ile eksik say. "
            f"Gerçek değerlerse {keep} yaz.",
            column=name,
            setting="gaps",
            choices=tuple(cells),
        )


def gap_code_error(name: str, codes: list[int]) -> DataError:
    """The error for a column that holds these codes."""
    listed, gaps, keep = quoted(codes), f"gaps={{{name!r}: {codes}}}", f"keep=[{name!r}]"
    return DataError(
        f"Column {name!r} holds {listed}, far from its other values, which looks like a code for a gap. If "
        f"so, read the file with {gaps}, or empty those cells. If it is a true value, pass {keep}.",
        f"{name!r} sütunundaki {listed}, öteki değerlerden çok uzak; bir eksik değer kodu olabilir. Öyleyse "
        f"dosyayı {gaps} ile oku ya da o hücreleri boşalt. Gerçek bir değerse {keep} yaz.",
        column=name,
        setting="gaps",
        choices=tuple(codes),
    )


def id_error(name: str) -> DataError:
    """The error for a predictor that is an id."""
    return DataError(
        f"Column {name!r} looks like an id or a name: nearly every row has its own value. Leave it out of "
        "the predictors.",
        f"{name!r} sütunu bir kimlik ya da ad gibi görünüyor: hemen her satırda başka bir değer var. Onu "
        "açıklayıcı değişkenlerden çıkar.",
        column=name,
    )


def leak_error(name: str) -> DataError:
    """The error for a column that gives the outcome away."""
    return DataError(
        f"Column {name!r} gives the outcome away: alone, it tells the outcome of nearly every row. If it was "
        "recorded after the outcome or worked out from it, leave it out of the predictors.",
        f"{name!r} sütunu sonucu ele veriyor: tek başına hemen her satırın sonucunu söylüyor. Sonuçtan sonra "
        "kaydedildiyse ya da sonuçtan hesaplandıysa onu açıklayıcı değişkenlerden çıkar.",
        column=name,
    )


def name_words(name: str) -> str:
    """A column's name in lower case, with the words of "patientId" apart."""
    return fold_text(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))


def _lies_above(high: NDArray[np.float64], low: NDArray[np.float64], slips: int) -> bool:
    """Whether a cut parts the two, but for so many values on each side."""
    few = 10 * slips + 50
    if len(high) + len(low) > 8 * few and not _lies_above(high[:few], low[:few], slips):
        return False  # More values could only make it worse.
    return bool(np.partition(high, slips)[slips] > np.partition(low, -1 - slips)[-1 - slips])
