"""Checks for class labels: booleans, whole numbers or text."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_vector, refuse_where
from esik.inputs.numbers import as_scores


def as_labels(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return labels of shape (n,): all booleans, all whole numbers or all text."""
    labels = as_vector(values, name)
    if labels.dtype.kind == "O":
        labels = _of_one_kind(labels, name)
    if labels.dtype.kind == "f":
        remedy = (
            "If these are probabilities or scores, apply a threshold first, such as p >= 0.5. "
            "Check the order of the arguments too: the true labels come first."
        )
        fault = "a value that is not a class label"
        refuse_where((labels != np.rint(labels)) | np.isinf(labels), name, fault, remedy)
    elif labels.dtype.kind not in "biuUO":
        raise ValueError(f"{name} holds {labels.dtype}. Convert it to booleans, whole numbers or text (str).")
    return labels


def as_binary(y: ArrayLike, pos_label: object = None, name: str = "y") -> NDArray[np.bool_]:
    """Return true for the rows of the positive class. Labels other than 0 and 1 need `pos_label`."""
    labels = as_labels(y, name)
    if pos_label is None and is_zero_one(labels):
        return labels.astype(bool, copy=False)
    first = labels == labels[0]
    others = labels[~first]
    classes = [*labels[:1].tolist(), *others[:1].tolist()]
    if not (others == others[:1]).all():
        classes = list(set(labels.tolist()))
    positive: NDArray[np.bool_] = first if positive_class(classes, pos_label, name) == classes[0] else ~first
    return positive


def positive_class(classes: list[Any], pos_label: object, name: str) -> object:
    """Return the positive one of at most two classes. It may be absent when only one class occurs."""
    zero_one = set(classes) <= {0, 1}
    if len(classes) > 2:
        raise ValueError(
            f"Two classes are needed, but there are {len(classes)} in {name}: {listed(classes)}. "
            f"To take one class against the rest, pass a comparison such as y == {max(classes)!r}."
        )
    if pos_label is None:
        if zero_one:
            return 1
        raise ValueError(
            f"The labels in {name} are {listed(classes)}, not 0 and 1. "
            "Say which class is positive with pos_label=."
        )
    if np.ndim(np.asarray(pos_label, dtype=object)) == 0:
        same_kind = isinstance(pos_label, str) == isinstance(classes[0], str)
        if pos_label in classes or (len(classes) == 1 and same_kind):
            return pos_label
    raise ValueError(
        f"pos_label={pos_label!r} is not among the labels in {name}. Choose from {listed(classes)}."
    )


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


def listed(classes: list[Any]) -> str:
    """Name the first few classes, for a message."""
    return ", ".join(map(repr, sorted(classes)[:6])) + (", ..." if len(classes) > 6 else "")


def _of_one_kind(labels: NDArray[np.object_], name: str) -> NDArray[Any]:
    """Keep Python objects if they are all text, and turn them into numbers if none is."""
    entries = labels.tolist()
    text = [issubclass(kind, str) for kind in set(map(type, entries))]
    if all(text):
        return labels
    if any(text):
        is_str = np.array([isinstance(entry, str) for entry in entries])
        remedy = 'The text "1" and the number 1 would be two classes. Convert all labels to one type.'
        refuse_where(is_str != is_str[0], name, "text mixed with other values, first", remedy)
    return as_scores(labels, name)
