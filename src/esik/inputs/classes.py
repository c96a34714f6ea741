"""From checked labels to a sorted list of classes and one small integer code a row."""

from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

MAX_CLASSES = 2000
_GLANCE = 10_000  # So many rows usually show every class.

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
    """Refuse labels that could never be equal, or only by accident, as True is to the 1 of -1 and 1."""
    for name, array in columns.items():
        for other_name, other in columns.items():
            if is_text(other) > is_text(array) or (array.dtype == bool and not is_zero_one(other)):
                kind = "booleans" if array.dtype == bool else "numbers"
                other_kind = "text" if is_text(other) else "numbers other than 0 and 1"
                raise ValueError(
                    f"{name} holds {kind}, but {other_name} holds {other_kind}. Give both the same labels: "
                    f"convert the type, or pass a comparison such as {other_name} == {other.item(0)!r}."
                )


def _encode_any(arrays: list[NDArray[Any]], names: str) -> Encoded:
    """Code each column on its own, then translate to the shared order."""
    found = [_by_comparing(array) or _by_lookup(array, names) for array in arrays]
    classes = sorted({canonical(label) for labels, _ in found for label in labels})
    _check_limit(len(classes), names)
    position = {label: code for code, label in enumerate(classes)}
    shared = []
    for labels, codes in found:
        translation = [position[canonical(label)] for label in labels]
        in_order = translation == list(range(len(labels)))
        shared.append(codes if in_order else np.array(translation, np.int16)[codes])
    return classes, shared


def _by_lookup(array: NDArray[Any], names: str) -> tuple[list[Any], NDArray[np.int16]]:
    _check_limit(len(set(array[:_GLANCE].tolist())), names)
    entries = array.tolist()
    labels = set(entries)
    _check_limit(len(labels), names)
    code_of = {label: code for code, label in enumerate(sorted(labels))}
    return list(code_of), np.fromiter(map(code_of.__getitem__, entries), np.int16, len(entries))


def _by_comparing(array: NDArray[Any]) -> tuple[list[Any], NDArray[np.int16]] | None:
    """With few classes, comparing the whole column with each is quicker than looking up each row."""
    labels = sorted(set(array[:: len(array) // 500 + 1].tolist()))
    if len(labels) > (2 if array.dtype == object else 12):
        return None
    codes = np.zeros(len(array), np.int16)
    for code, label in enumerate(labels, start=1):
        codes += (array == label) * np.int16(code)
    return (labels, codes - np.int16(1)) if codes.all() else None


def _check_limit(n_classes: int, names: str) -> None:
    if n_classes > MAX_CLASSES:
        raise ValueError(
            f"There are more than {MAX_CLASSES:,} classes in {names}, which is the limit. "
            "Check that these are class labels, and not ids or measurements."
        )


def _encode_close_numbers(arrays: list[NDArray[Any]], low: int, high: int) -> Encoded:
    """Whole numbers that lie close together need no lookup: the distance from the lowest is a code."""
    codes = [np.empty(len(array), np.int16) for array in arrays]
    for array, out in zip(arrays, codes, strict=True):
        np.subtract(array, np.int32(low), out=out, casting="unsafe")
    present = np.zeros(high - low + 1, dtype=bool)
    present[[0, -1]] = True
    for rows in (slice(_GLANCE), slice(_GLANCE, None)):
        for column in codes:
            if not present.all():
                present[column[rows]] = True
    if not present.all():
        closed_up = (np.cumsum(present) - 1).astype(np.int16)
        codes = [closed_up[column] for column in codes]
    return (np.flatnonzero(present) + low).tolist(), list(codes)
