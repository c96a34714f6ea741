"""Checks for columns of numbers: scores, probabilities and weights."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_array, as_vector, refuse_where


def as_floats(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """Return float64 of any shape, a single number included. Infinities are allowed."""
    return _numeric(as_array(values, name), name).astype(np.float64, copy=False)


def as_numbers(values: ArrayLike, name: str, *, infinite: bool = False) -> NDArray[np.float64]:
    """Return float64 of shape (n,). Infinities are refused unless `infinite` is true."""
    numbers = _numeric(as_vector(values, name), name).astype(np.float64, copy=False)
    if not infinite:
        refuse_where(np.isinf(numbers), name, "an infinite value", "Drop or correct those rows first.")
    return numbers


def as_scores(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return numbers to rank, shape (n,). Their type is kept, since floats would tie large integers."""
    given = as_vector(values, name)
    scores = _numeric(given, name)
    from_python = given.dtype == object or isinstance(values, list | tuple)
    if from_python and scores.dtype == np.float64 and np.abs(scores).max() >= 2**53:
        exact = np.array(values, dtype=object).ravel().tolist()
        if len(set(scores.tolist())) < len(set(exact)):
            raise ValueError(f"{name} has integers too large to tell apart. Subtract the smallest from all.")
    return scores


def as_probabilities(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """Return float64 of shape (n,), all between 0 and 1."""
    p = as_numbers(values, name, infinite=True)
    if p.min() < 0 or p.max() > 1:
        remedy = "It must hold probabilities. If these are logits, apply sigmoid first."
        refuse_where((p < 0) | (p > 1), name, "a value outside [0, 1]", remedy)
    return p


def as_weights(sample_weight: ArrayLike | None, n_rows: int) -> NDArray[np.float64] | None:
    """Return one weight per row, none negative and not all 0. None stays None."""
    if sample_weight is None:
        return None
    weights = as_numbers(sample_weight, "sample_weight")
    if len(weights) != n_rows:
        raise ValueError(
            f"sample_weight has {len(weights)} rows, but the data has {n_rows}. Give one per row."
        )
    refuse_where(weights < 0, "sample_weight", "a negative weight", "Use 0 to leave a row out.")
    if not weights.any():
        raise ValueError("sample_weight is 0 in every row, which leaves no data. Give some row a weight.")
    if weights.max() > 1e250:
        raise ValueError(
            "sample_weight is so large that sums would overflow. Divide it by its largest value."
        )
    return weights


def _numeric(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind == "O":
        entries = array.ravel().tolist()
        kinds = set(map(type, entries))
        if all(_is_number(kind) for kind in kinds):
            numbers = np.array(entries).reshape(array.shape)
            return numbers if numbers.dtype.kind in "biuf" else array.astype(np.float64)
        bad = np.reshape([not _is_number(type(entry)) for entry in entries], array.shape)
    else:
        bad = np.ones(array.shape, dtype=bool)
    remedy = 'Convert it to numbers first. If it is a table with decimal commas, read it with decimal=",".'
    refuse_where(
        bad, name, f"a value that is not a number ({str(array[bad][:1].tolist())[1:-1]:.40})", remedy
    )
    return array.astype(np.float64)


def _is_number(kind: type) -> bool:
    return hasattr(kind, "__float__") and not issubclass(kind, str | bytes | complex | np.ndarray)
