"""Checks for a table of features: nested lists, an array, a data frame or a dict of columns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import as_array, same_length
from esik.inputs.numbers import as_floats, as_numbers, as_scores

_DUMMIES = "Give each category a 0/1 column, as pandas.get_dummies(X, drop_first=True) does"
_DATES = "holds dates or times. Turn it into a number, such as the days since a fixed date."
_REFUSED_TYPES = {
    ("cat", "enum"): f"holds categories. {_DUMMIES}.",
    ("str", "<u"): f'holds text. {_DUMMIES}. If it is numbers with decimal commas, read it with decimal=",".',
    ("date", "time", "duration", "period"): _DATES,
    ("complex",): "holds complex numbers. Pass their real and imaginary parts as two columns.",
}


class Table(NamedTuple):
    """Finite floats of shape (n, d), never to be written to, and the columns' names if they had any."""

    values: NDArray[np.floating[Any]]
    names: list[str] | None
    precision: NDArray[np.float64] | float
    """The relative rounding of each column as it was given: coarser for float32 than for float64."""


def as_table(X: Any, name: str = "X") -> Table:
    """Return a table of finite numbers, or refuse it, naming the first bad row and column."""
    if hasattr(type(X), "toarray"):
        raise ValueError(
            f"{name} is a sparse matrix, and a dense one is needed. Pass {name}.toarray() or, in a pipeline, "
            "use OneHotEncoder(sparse_output=False)."
        )
    if hasattr(type(X), "collect"):
        raise ValueError(f"{name} is a lazy frame, which has no rows yet. Pass {name}.collect().")
    if isinstance(X, Mapping):
        table = _from_columns(list(X.items()), name)
    elif hasattr(type(X), "columns") and hasattr(type(X), "dtypes"):
        table = _from_frame(X, name)
    else:
        table = _from_array(X, name)
    if table.values.size == 0:
        missing = "columns" if len(table.values) else "rows"
        raise ValueError(f"{name} has no {missing}. Check the selection or split that produced it.")
    _refuse_non_finite(table, name)
    return table


def as_line(w: ArrayLike, b: ArrayLike, n_columns: int) -> tuple[NDArray[np.float64], float]:
    """Return finite weights of shape (d,) and an intercept. A model's `coef_` and `intercept_` will do."""
    weights, intercept = as_numbers(np.ravel(w), "w"), as_numbers(np.ravel(b), "b")
    if (len(weights), len(intercept)) != (n_columns, 1):
        raise ValueError(
            f"w needs a weight for each of the {n_columns} columns of X, and b one number; "
            f"got {len(weights)} and {len(intercept)}."
        )
    return weights, float(intercept[0])


def _from_array(X: Any, name: str) -> Table:
    # In an array of numbers, missing values are left to the one pass that also finds infinities.
    array = X if type(X) is np.ndarray and X.dtype.kind in "biuf" else as_array(X, name)
    if array.shape == (0,):
        array = array[:, None]
    if array.ndim != 2:
        raise ValueError(
            f"{name} must be a table of rows and columns, but its shape is {array.shape}. Reshape your data: "
            "np.reshape(x, (-1, 1)) if it is one feature, np.reshape(x, (1, -1)) if it is one row."
        )
    _refuse_type(array.dtype, name)
    return Table(_floats(array, name), None, _precision(array.dtype))


def _from_frame(frame: Any, name: str) -> Table:
    """Convert a frame of plain numbers in one call. Any other goes column by column."""
    types = list(frame.dtypes)
    if not all(_is_plain(dtype) for dtype in set(types)):
        pairs = frame.items() if hasattr(frame, "items") else zip(frame.columns, frame, strict=True)
        return _from_columns(list(pairs), name)
    # Left to itself, pandas would turn a mix of booleans and numbers into Python objects.
    array = frame.to_numpy(dtype=np.float64) if hasattr(frame, "iloc") else frame.to_numpy()
    precision = {dtype: _precision(dtype) for dtype in set(types)}
    names = [str(column) for column in list(frame.columns)]
    return Table(_floats(array, name), names, np.array([precision[dtype] for dtype in types]))


def _from_columns(pairs: list[tuple[Any, Any]], name: str) -> Table:
    if not pairs:
        raise ValueError(f"{name} has no columns. Give it at least one feature.")
    columns = []
    for key, column in pairs:
        title = f"Column {str(key)!r} of {name}"
        _refuse_type(getattr(column, "dtype", type(column[0]).__name__ if _is_list(column) else ""), title)
        columns.append(as_scores(column, title))
    names = [str(key) for key, _ in pairs]
    same_length(**{f"column {key!r}": column for key, column in zip(names, columns, strict=True)})
    precision = np.array([_precision(column.dtype) for column in columns])
    return Table(np.array(columns, dtype=np.float64).T, names, precision)


def _is_list(column: object) -> bool:
    return isinstance(column, list | tuple) and len(column) > 0


def _is_plain(dtype: Any) -> bool:
    """Whether a pandas or polars type is one of NumPy's own number types."""
    if isinstance(dtype, np.dtype):
        return dtype.kind in "biuf"
    return not hasattr(dtype, "na_value") and str(dtype) in ("Float64", "Float32", "Int64", "Int32")


def _floats(array: NDArray[Any], name: str) -> NDArray[np.floating[Any]]:
    return array if array.dtype in (np.float64, np.float32) else as_floats(array, name)


def _precision(dtype: Any) -> float:
    if dtype == np.float64:
        return 2.0**-52
    return {"float16": 2.0**-10, "float32": 2.0**-23}.get(str(dtype).lower(), 2.0**-52)


def _refuse_type(dtype: Any, title: str) -> None:
    if getattr(dtype, "kind", "O") in "biuf":
        return
    for beginnings, fault in _REFUSED_TYPES.items():
        if str(dtype).lower().startswith(beginnings):
            raise ValueError(f"{title} {fault}")


def _refuse_non_finite(table: Table, name: str) -> None:
    """One sum is finite only if every value is, which spares clean data the search."""
    # A dot product would wake BLAS's threads, which on a busy machine takes longer than a small fit.
    if np.isfinite(np.einsum("ij->", table.values)):
        return
    bad = ~np.isfinite(table.values)
    if bad.any():
        row, column = np.argwhere(bad)[0]
        is_nan = np.isnan(table.values[row, column])
        fault = "a missing value (NaN, None or NA)" if is_nan else "an infinite value"
        place = f"column {table.names[column]!r}" if table.names else f"column {column}"
        raise ValueError(
            f"{name} has {fault} at row {row}, {place} (counting from 0). Drop or fill those rows first."
        )
