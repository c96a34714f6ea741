"""From lists, arrays, pandas and polars to plain NumPy arrays with nothing missing."""

from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return `values` as an array of any shape, refusing NaN, None, NA and masked entries.

    The result may share memory with the caller's data, so it is never written to.
    """
    array = _convert(values, name)
    if hasattr(values, "filled") and np.ma.is_masked(values):
        masked = np.ma.getmaskarray(np.ma.asarray(values))
        refuse_where(masked, name, "a masked value", "Drop or fill those rows first.")
    if _may_have_missing(array):
        with np.errstate(invalid="ignore"):  # Some builds of Python flag the very comparison that finds NaN.
            missing = np.asarray(np.frompyfunc(_is_missing, 1, 1)(array), dtype=bool)
        refuse_where(missing, name, "a missing value (NaN, None or NA)", "Drop or fill those rows first.")
    return array


def as_vector(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return one value per row, shape (n,), with nothing missing. An (n, 1) column is flattened."""
    array = as_array(values, name)
    if array.ndim == 0:
        raise ValueError(
            f"{name} must be a list or array with one value per row, not {type(values).__name__}."
        )
    if len(array) == 0:
        raise ValueError(f"{name} has no rows. Check the filter or split that produced it.")
    if array.ndim == 1:
        return array
    if array.shape[1:] == (1,):
        return array[:, 0]
    raise ValueError(
        f"{name} must have one value per row, but its shape is {array.shape}. Pass one column: "
        "from predict_proba, the positive class's, which is [:, 1] if it is last in model.classes_; "
        "from one-hot labels, argmax(axis=1)."
    )


def same_length(**arrays: Sized | None) -> None:
    """Refuse arguments that differ in their number of rows. Those that are None are left out."""
    lengths = {name: len(array) for name, array in arrays.items() if array is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"The numbers of rows differ: {found}. Rows are matched by position.")


def refuse_where(bad: NDArray[np.bool_], name: str, fault: str, remedy: str) -> None:
    """Raise a `ValueError` that names the first entry where `bad` is true, if there is one."""
    if bad.any():
        first = zip(("row", "column"), np.argwhere(bad)[0], strict=False)
        place = ", ".join(f"{axis} {index}" for axis, index in first)
        where = f" at {place} (counting from 0)" if place else ""
        raise ValueError(f"{name} has {fault}{where}. {remedy}")


def _convert(values: ArrayLike, name: str) -> NDArray[Any]:
    # NumPy would turn ["a", nan] into "a", "nan" and ["1", 1] into "1", "1". Objects keep them apart.
    is_list = isinstance(values, list | tuple)
    if isinstance(values, list | tuple) and values and isinstance(values[0], str):
        return np.array(values, dtype=object)
    if (text := _few_texts(values)) is not None:
        return text
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length. Give each row the same shape.") from error
    if array.dtype.kind == "T" or (is_list and array.dtype.kind in "US"):
        return np.array(values, dtype=object)
    return array


def _few_texts(column: Any) -> NDArray[np.str_] | None:
    """pandas and polars compare text far quicker than they hand it over, so ask where each label is."""
    if not (hasattr(type(column), "to_list") and hasattr(column, "head")) or len(column) < 2000:
        return None
    if not all(type(entry) is str for entry in column.head(10).to_list()):
        return None
    texts = list(column.unique())
    if len(texts) > 12 or not all(type(text) is str and len(text) <= 40 for text in texts):
        return None
    codes = np.zeros(len(column), dtype=np.uint8)
    for code, text in enumerate(texts[1:], start=1):
        codes += np.asarray(column == text, dtype=bool) * np.uint8(code)
    return np.array(texts).take(codes)


def _may_have_missing(array: NDArray[Any]) -> bool:
    """One quick pass, which spares clean data the search row by row."""
    if array.dtype.kind in "fmM":
        return bool(np.isnan(array).any())
    if array.dtype.kind == "O":
        return not set(map(type, array.ravel().tolist())) <= {str, int, bool}
    return False


def _is_missing(value: object) -> bool:
    try:
        return value is None or bool(value != value)  # Only NaN and NaT differ from themselves.
    except TypeError:  # pandas' NA is neither true nor false.
        return True
    except ValueError:  # A nested array is not missing. The check of its type refuses it.
        return False
