"""The rows of any container, as the caller gave it: counting them, lining them up and taking some."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs.arrays import no_rows

_OPTIONAL = ("sample_weight", "groups", "stratify")


def same_rows(**arguments: Any) -> int:
    """Return the number of rows, which all arguments must share, in the same order."""
    (first, n_rows), *others = ((name, _count(part, name)) for name, part in _parts(arguments))
    for name, count in others:
        if count != n_rows:
            raise ValueError(
                f"The numbers of rows differ: {first} has {n_rows}, {name} has {count}. Give one value a "
                "row: rows are matched by position."
            )
    same_order(**arguments)
    return n_rows


def same_order(**arguments: Any) -> None:
    """Refuse pandas objects whose indexes hold the same labels in different orders.

    Rows are matched by position, and such indexes say that one object was sorted or shuffled alone.
    """
    indexes: dict[str, Any] = {}
    for name, part in _parts(arguments):
        if hasattr(type(part), "iloc") and not any(map(part.index.equals, indexes.values())):
            indexes[name] = part.index
    for (name, a), (other_name, b) in combinations(indexes.items(), 2):
        if (len(a), a.nlevels) == (len(b), b.nlevels) and a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                f"The indexes of {name} and {other_name} hold the same labels in another order, so their "
                "rows would be mismatched. Take both from the same frame after sorting it, or line them up "
                "with .loc. If the positions do match, pass one with .to_numpy()."
            )


def take(data: Any, rows: NDArray[np.intp]) -> Any:
    """A copy of those rows, in a container of the same kind. A data frame's own index plays no part."""
    if isinstance(data, np.ndarray):
        # take() is the quicker, but it first copies the whole of an array that is not stored row by row.
        return data.take(rows, axis=0) if data.flags.c_contiguous else data[rows]
    if hasattr(type(data), "tocsr"):
        return data.tocsr()[rows]
    if isinstance(data, Mapping):
        return {key: take(column, rows) for key, column in data.items()}
    if isinstance(data, Sequence):
        return [data[row] for row in rows.tolist()]
    return data.take(rows) if hasattr(data, "take") else data[rows]


def _parts(arguments: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each argument that was given, by name, and each column of one that is a dict."""
    for name, value in arguments.items():
        if isinstance(value, Mapping) and not hasattr(value, "shape") and value:
            yield from ((f"{name}[{key!r}]", column) for key, column in value.items())
        elif value is not None or name not in _OPTIONAL:
            yield name, value


def _count(data: Any, name: str) -> int:
    is_list = isinstance(data, list | tuple | range) or hasattr(data, "to_pylist")
    shape = (len(data),) if is_list else getattr(data, "shape", None) or np.asarray(data).shape
    if not shape:
        raise ValueError(f"{name} must be an array, a list or a table of rows, not {type(data).__name__}.")
    if shape[0] == 0:
        raise no_rows(name)
    return int(shape[0])
