"""From lists, arrays and the columns of data frames to plain NumPy arrays with nothing missing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.language import DataError

Weights = NDArray[np.float64] | None

# Each fault with its remedy, then both in Turkish.
MISSING = (
    "a missing value (NaN, None or NA)",
    "Drop or fill those rows first.",
    ("eksik bir değer (NaN, None ya da NA)", "Önce bu satırları çıkar ya da doldur."),
)
INFINITE = (
    "an infinite value",
    "Drop or correct those rows first.",
    ("sonsuz bir değer", "Önce bu satırları çıkar ya da düzelt."),
)


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return `values` as an array of any shape, refusing NaN, None, NA and masked entries.

    The result may share memory with the caller's data, so it is never written to.
    """
    if type(values) is np.ndarray and values.dtype.kind in "biuU":  # These have no way to be missing.
        return values
    array = values if type(values) is np.ndarray and values.dtype.kind == "f" else _convert(values, name)
    if hasattr(values, "filled") and np.ma.is_masked(values):
        refuse_where(np.ma.getmaskarray(np.ma.asarray(values)), name, "a masked value", *MISSING[1:])
    if array.dtype.kind in "fmM":
        refuse_where(np.isnan(array), name, *MISSING)
    elif array.dtype == object and not set(map(type, array.ravel().tolist())) <= {str, int, bool}:
        with np.errstate(invalid="ignore"):  # Some builds of Python flag the very comparison that finds NaN.
            refuse_where(np.asarray(np.frompyfunc(_is_missing, 1, 1)(array), dtype=bool), name, *MISSING)
    return array


def as_vector(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return one value per row, shape (n,), with nothing missing. An (n, 1) column is flattened."""
    array = as_array(values, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must be a column with one value per row, not {type(values).__name__}.")
    if len(array) == 0:
        raise no_rows(name)
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name} must have one value per row, but its shape is {array.shape}. Pass one column. "
            "For labels, use the model's predict, or argmax(axis=1) of one-hot columns."
        )
    return array if array.ndim == 1 else array[:, 0]


def as_floats(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """Return float64 of any shape, a single number included. Infinities are allowed."""
    return _numeric(as_array(values, name), name).astype(np.float64, copy=False)


def as_numbers(values: ArrayLike, name: str, *, infinite: bool = False) -> NDArray[np.float64]:
    """Return float64 of shape (n,). Infinities are refused unless `infinite` is true."""
    numbers = _numeric(as_vector(values, name), name).astype(np.float64, copy=False)
    if not infinite:
        refuse_where(np.isinf(numbers), name, *INFINITE)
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
    remedy = "It must hold probabilities. If these are logits, apply sigmoid first."
    tr = "[0; 1] dışında bir değer", "Burada olasılık gerekir. Bunlar logit ise önce sigmoid uygula."
    refuse_where((p < 0) | (p > 1), name, "a value outside [0, 1]", remedy, tr)
    return p


def as_weights(sample_weight: ArrayLike | None) -> Weights:
    """Return weights of shape (n,), none negative and not all 0. None stays None."""
    if sample_weight is None:
        return None
    weights = as_numbers(sample_weight, "sample_weight")
    refuse_where(weights < 0, "sample_weight", "a negative weight", "Use 0 to leave a row out.")
    if not weights.any():
        raise ValueError("sample_weight is 0 in every row, which leaves no data. Give some row a weight.")
    if weights.max() > 1e250:
        raise ValueError("sample_weight is so large that sums would overflow. Divide it by its maximum.")
    return weights


def codes_among(column: Any, few: list[Any]) -> NDArray[np.int16] | None:
    """Each row's position among a few values, by comparing the column with each. None if a row has none."""
    codes = sum(np.asarray(column == value, bool) * np.int16(k) for k, value in enumerate(few, start=1))
    return np.subtract(codes, 1) if np.all(codes) else None


def refuse_where(
    bad: NDArray[np.bool_], name: str, fault: str, remedy: str, tr: tuple[str, str] | None = None
) -> None:
    """Raise an error that names the first entry where `bad` is true, if there is one.

    `tr` holds the fault and the remedy in Turkish, for what a reader's file can cause.
    """
    if np.count_nonzero(bad):  # On a short array this takes a third of the time of any().
        raise bad_entry(name, np.argwhere(bad)[0, :2].tolist(), fault, remedy, tr)


def bad_entry(
    name: str, place: list[Any], fault: str, remedy: str, tr: tuple[str, str] | None = None
) -> ValueError:
    """The error for a fault at a place, which is [row], [row, column], or empty for a single value."""
    at = f" at row {', column '.join(map(repr, place))} (counting from 0)" if place else ""
    at_tr = f": satır {', sütun '.join(map(repr, place))} (saymaya 0'dan başlanır)" if place else ""
    en = f"{name} has {fault}{at}. {remedy}"
    return DataError(en, f"{name} içinde {tr[0]} var{at_tr}. {tr[1]}") if tr else ValueError(en)


def no_rows(name: str) -> DataError:
    """The error for an empty argument."""
    return DataError(
        f"{name} has no rows. Check the filter or split that produced it.",
        f"{name} içinde hiç satır yok. Onu üreten süzmeyi ya da bölmeyi gözden geçir.",
    )


def _is_missing(value: object) -> bool:
    """Whether one value is None, NaN, NaT or pandas' NA."""
    try:
        return value is None or bool(value != value)  # Only NaN and NaT differ from themselves.
    except TypeError:  # pandas' NA is neither true nor false.
        return True
    except ValueError:  # A nested array is not missing. The check of its type refuses it.
        return False


def _convert(values: Any, name: str) -> NDArray[Any]:
    if hasattr(type(values), "dictionary_encode") and values.null_count:
        values = values.to_pylist()  # In an array, PyArrow's missing category would become another one.
    # pandas and polars compare text far quicker than they hand it over.
    if (texts := _few_texts(values)) and (codes := codes_among(values, texts)) is not None:
        return np.array(texts).take(codes)
    # NumPy would turn ["a", nan] into "a", "nan" and ["1", 1] into "1", "1". Objects keep them apart.
    is_list = isinstance(values, list | tuple)
    try:
        array = np.asarray(values, object if is_list and values and isinstance(values[0], str) else None)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length. Give each row the same shape.") from error
    return np.array(values, object) if array.dtype.kind in ("TUS" if is_list else "T") else array


def _few_texts(column: Any) -> list[str]:
    """The distinct values of a long column of pandas or polars, if they are a few short texts."""
    is_long = hasattr(type(column), "to_list") and hasattr(column, "head") and len(column) >= 2000
    texts = list(column.unique()) if is_long and type(column.head(1).to_list()[0]) is str else []
    are_short = (type(text) is str and len(text) <= 40 and text.isprintable() for text in texts)
    return texts if len(texts) <= 12 and all(are_short) else []


def _numeric(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind in "biuf":
        return array
    entries = array.ravel().tolist()
    strays = {kind for kind in set(map(type, entries)) if array.dtype != object or not is_number_type(kind)}
    if strays:
        bad = np.reshape([type(entry) in strays for entry in entries], array.shape)
        first = f"({entries[bad.argmax()]!r:.40})"
        remedy = 'Convert it to numbers first. If its file has decimal commas, read it with decimal=",".'
        tr = f"sayı olmayan bir değer {first}", 'Önce sayıya çevir. Ondalık virgülse decimal="," ile oku.'
        refuse_where(bad, name, f"a value that is not a number {first}", remedy, tr)
    numbers = np.array(entries).reshape(array.shape)
    return numbers if numbers.dtype.kind in "biuf" else array.astype(np.float64)


def is_number_type(kind: type) -> bool:
    """Whether values of this type are real numbers, as those of `Decimal` are."""
    return hasattr(kind, "__float__") and not issubclass(kind, str | bytes | complex | np.ndarray)
