"""From checked labels to a sorted list of classes and one small integer code a row."""

from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

MAX_CLASSES = 2000

Encoded = tuple[list[Any], list[NDArray[Any]]]


def encode(**columns: NDArray[Any]) -> Encoded:
    """Return the sorted classes of all the columns, and each column as positions in that list.

    Labels that are all 0 or 1 always give both classes, and booleans as their codes.
    """
    arrays = list(columns.values())
    if all(map(is_zero_one, arrays)):
        return [0, 1], [array.astype(bool, copy=False) for array in arrays]
    _check_comparable(columns)
    if not is_text(arrays[0]):
        low = min(int(array.min()) for array in arrays)
        high = max(int(array.max()) for array in arrays)
        if high - low < MAX_CLASSES and max(-low, high) < 2**24:
            return _encode_close_numbers(arrays, low, high)
    return _encode_any(arrays, " and ".join(columns))


def canonical(label: Any) -> Any:
    """The one spelling of a label: "ş" is the same letter whether it is stored as one character or two."""
    return normalize("NFC", str.__str__(label)) if isinstance(label, str) else label


def is_zero_one(labels: NDArray[Any]) -> bool:
    """Whether every label is 0 or 1."""
    if labels.dtype.kind in "iu":
        return bool(0 <= np.bitwise_or.reduce(labels) <= 1)  # Any other integer sets a higher bit.
    if labels.dtype.kind == "f":
        return bool(labels.min() >= 0 and labels.max() <= 1)
    return labels.dtype.kind == "b"


def is_text(labels: NDArray[Any]) -> bool:
    """Whether checked labels are text."""
    return labels.dtype.kind in "UO"


def _check_comparable(columns: dict[str, NDArray[Any]]) -> None:
    for name, array in columns.items():
        for other_name, other in columns.items():
            flags_against_codes = array.dtype == bool and not is_zero_one(other)
            if flags_against_codes or is_text(other) > is_text(array):
                raise ValueError(
                    f"{name} and {other_name} use different labels, such as {array[:1].tolist()[0]!r} "
                    f"and {other[:1].tolist()[0]!r}. Give both the same ones: convert the type, or turn "
                    "labels into true and false by comparing them with the positive class."
                )


def _encode_any(arrays: list[NDArray[Any]], names: str) -> Encoded:
    entries = [array.tolist() for array in arrays]
    spellings = set().union(*entries)
    if len(spellings) > MAX_CLASSES:
        raise ValueError(
            f"There are {len(spellings):,} classes in {names}, and the limit is {MAX_CLASSES:,}. "
            "Check that these are class labels, and not ids or measurements."
        )
    classes = sorted(set(map(canonical, spellings)))
    position = {label: code for code, label in enumerate(classes)}
    code_of = {label: position[canonical(label)] for label in spellings}.__getitem__
    return classes, [np.fromiter(map(code_of, column), np.int16, len(column)) for column in entries]


def _encode_close_numbers(arrays: list[NDArray[Any]], low: int, high: int) -> Encoded:
    """Whole numbers that lie close together need no lookup: the distance from the lowest is a code."""
    codes = [np.empty(len(array), np.int16) for array in arrays]
    for array, out in zip(arrays, codes, strict=True):
        np.subtract(array, np.int32(low), out=out, casting="unsafe")
    present = np.zeros(high - low + 1, dtype=bool)
    present[[0, -1]] = True
    for rows in (slice(10_000), slice(10_000, None)):  # The first rows usually show every class.
        for column in codes:
            if not present.all():
                present[column[rows]] = True
    if not present.all():
        closed_up = (np.cumsum(present) - 1).astype(np.int16)
        codes = [closed_up[column] for column in codes]
    return (np.flatnonzero(present) + low).tolist(), list(codes)
