"""Checks for class labels: booleans, whole numbers or text."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_vector, refuse_where
from esik.inputs.classes import canonical, encode, is_zero_one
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
    return positive_rows(as_labels(y, name), pos_label, name)


def positive_rows(labels: NDArray[Any], pos_label: object, name: str) -> NDArray[np.bool_]:
    """Return true where checked labels are the positive class."""
    if pos_label is None and is_zero_one(labels):
        return labels.astype(bool, copy=False)
    classes, (codes,) = encode(**{name: labels})
    in_use = classes if codes.min() < codes.max() else [classes[int(codes[0])]]
    label = positive_class(in_use, pos_label, name)
    positive: NDArray[np.bool_] = codes == (classes.index(label) if label in in_use else -1)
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
        pos_label = canonical(pos_label)
        if pos_label in classes or (len(classes) == 1 and same_kind):
            refuse_misspelling([pos_label], classes, "pos_label")
            return pos_label
    raise ValueError(
        f"pos_label={pos_label!r} is not among the labels in {name}. Choose from {listed(classes)}."
    )


def refuse_misspelling(asked: list[Any], classes: list[Any], name: str) -> None:
    """A class that was asked for may be absent, but not while "hasta" is there for its "Hasta "."""
    if isinstance(classes[0], str):
        left_out = {label.strip().casefold(): label for label in set(classes) - set(asked)}
        for label in sorted(set(asked) - set(classes)):
            if meant := left_out.get(label.strip().casefold()):
                raise ValueError(
                    f"{name} has {label!r}, but the rows have {meant!r}. Spell both the same way."
                )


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
