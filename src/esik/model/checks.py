"""What the model asks of its input, beyond what `esik.inputs` asks of any."""

import warnings
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import INFINITE, MISSING, Weights, as_vector, bad_entry, no_rows
from esik.inputs.labels import as_labels, declared_order, encode
from esik.inputs.tables import Features, as_table
from esik.language import is_one_slip, without_accents
from esik.loss import EPS
from esik.model.errors import name_columns

MAX_WEIGHTS = 5000  # With more, a Hessian takes minutes.
_GAP_CODES = frozenset({9, 99, 999, 9999, -9, -99, -999})


def as_features(X: Any, finite: bool = True) -> Features:
    """`as_table`, but a SciPy sparse matrix is let through, as compressed rows of float64."""
    if not hasattr(type(X), "tocsr") or X.ndim != 2:
        return as_table(X, finite=finite)
    if 0 in X.shape or X.dtype.kind not in "biuf":
        raise no_rows("X") if X.shape[0] == 0 else ValueError("X needs at least one column, of real numbers.")
    X = X.tocsr().astype(np.float64, copy=False)
    if not np.isfinite(X.data).all():
        entry = np.isfinite(X.data).argmin()
        place = [int(np.searchsorted(X.indptr, entry, "right")) - 1, int(X.indices[entry])]
        raise bad_entry("X", place, *(MISSING if np.isnan(X.data[entry]) else INFINITE))
    return Features(X, None, EPS)


def as_outcome(y: ArrayLike) -> NDArray[Any]:
    """`as_labels`, with advice for shares of successes."""
    try:
        return as_labels(y, "y")
    except ValueError:
        shares = as_vector(y, "y")
        if shares.dtype.kind != "f" or shares.min() < 0 or shares.max() > 1:
            raise
        raise ValueError(
            "y holds shares between 0 and 1, not class labels. If they are hits out of trials, give each "
            "row twice, as class 1 weighted by its hits and as class 0 weighted by its misses:\n"
            "fit(np.vstack([X, X]), np.repeat([1, 0], len(hits)), np.append(hits, trials - hits))"
        ) from None


def class_codes(labels: NDArray[Any], y: Any) -> tuple[list[Any], NDArray[Any]]:
    """The classes, and each row's position among them. They are sorted, unless y declares an order."""
    classes, (codes,) = encode(y=labels)
    if len(classes) == 1 or (codes.dtype == bool and np.count_nonzero(codes) in (0, len(codes))):
        raise ValueError(
            f"y has only one class ({labels[:1].tolist()[0]!r}) in the rows that count, and a fit needs two. "
            "Use more rows, or a stratified split."
        )
    if len(classes) > 2:
        _refuse_stray_classes(classes, np.bincount(codes).tolist())
    if type(y) is not np.ndarray and (order := declared_order(y)):
        declared = sorted(classes, key=order.index)
        classes, codes = declared, np.array([declared.index(label) for label in classes]).take(codes)
    return classes, codes.astype(bool, copy=False) if len(classes) == 2 else codes


def check_size(X: Any, n_classes: int, l2: float) -> None:
    """Without a penalty, a fit needs Hessians: to find separation, and for the standard errors."""
    if l2 == 0 and not isinstance(X, np.ndarray):
        raise ValueError("A sparse X needs a penalty, such as l2=1.0. To fit without one, pass X.toarray().")
    limit = (MAX_WEIGHTS + 1) // (n_classes - 1) - 1
    if l2 == 0 and X.shape[1] > limit:
        raise ValueError(
            f"X has {X.shape[1]:,} columns, and the limit is {limit:,} for {n_classes} classes with no "
            "penalty. Check that rows and columns are not swapped, and that no id was turned into dummies. "
            "With a penalty, such as l2=1.0, there is no limit."
        )


def kind_of_weights(weights: Weights, codes: NDArray[Any]) -> list[str]:
    """The summary's note on the weights. Only counts of rows leave the standard errors right."""
    if weights is None:
        return []
    if (weights != np.rint(weights)).any():
        return ["fractions"]
    rows = np.bincount(codes)
    of_class = np.bincount(codes, weights) / rows
    is_by_class = np.ptp(of_class) > 0 and rows.max() > 2 and (weights == of_class.take(codes)).all()
    if rows.min() >= 10 and weights.max() < 2**53:  # Counts times a class weight share it as a factor.
        factors = {np.gcd.reduce(weights[codes == code][:100].astype(np.int64)) for code in range(len(rows))}
        is_by_class = is_by_class or len(factors) > 1
    return ["class weights" if is_by_class else "counts"]


def check_same_columns(table: Features, count: int, names: list[str] | None) -> None:
    """Refuse columns other than those of the fit. Where either side has no names, position decides."""
    if table.names is not None and names is not None and table.names != names:
        given, fitted = set(table.names), set(names)
        missing = [name for name in names if name not in given]
        extra = [name for name in table.names if name not in fitted]
        faults = [f"{verb} {name_columns(of)}" for verb, of in (("lacks", missing), ("adds", extra)) if of]
        raise ValueError(
            f"X {' and '.join(faults) or 'has its columns in another order'}, compared with the fit. "
            f"Pass {name_columns(names)} in that order: model.feature_names_in_ lists them."
        )
    if table.values.shape[1] != count:
        raise ValueError(
            f"X has {table.values.shape[1]} features, but LogisticRegression is expecting {count} features "
            "as input. Pass the same columns as to fit."
        )


def _refuse_stray_classes(classes: list[Any], counts: list[int]) -> None:
    """A slip of the hand, or a column of measurements, must not turn into classes."""
    rows, singles = dict(zip(classes, counts, strict=True)), counts.count(1)
    if isinstance(classes[0], str) and len(classes) <= 50:
        _check_spellings(rows)
    for code in _GAP_CODES.intersection(classes):
        others = [label for label in classes if label != code]
        is_apart = min(abs(label - code) for label in others) > max(others) - min(others)
        if is_apart and (code != 9 or rows[code] < sum(counts) / 7):
            raise ValueError(
                f"y has {code} in {rows[code]} of its rows, which looks like a code for a missing value. "
                "Drop those rows. If it is a class, give it a name, or a number next to the others."
            )
    if sum(counts) >= 20 and (len(classes) - singles == 2 or singles > sum(counts) / 3):
        raise ValueError(
            f"y has {len(classes)} classes, of which {singles} in one row only, such as "
            f"{classes[counts.index(1)]!r}. Correct or drop such rows. If y is a measurement, cut it into "
            "classes, as y >= 10 does."
        )


def _check_spellings(rows: dict[str, int]) -> None:
    """Refuse a rare label that looks like another one misspelt, and warn of one that may be its own word.

    A slip seldom hits the first letter, so "mother" beside "other" is fitted.
    """
    plain = {label: without_accents(label) for label in rows}
    for rare, common in permutations(rows, 2):
        is_rare = rows[common] >= min(5 * rows[rare], rows[rare] ** 2 + 1)
        is_same = plain[rare] == plain[common] and rows[rare] <= rows[common]
        is_initial = plain[rare] == plain[common][:1]
        is_slip = is_initial if len(rare) == 1 else is_one_slip(plain[rare], plain[common])
        if len(common) > 2 and (is_same or (is_rare and is_slip)):
            found = (
                f"y has {rare!r} in {rows[rare]} of its rows, and {common!r} in {rows[common]}. If that is a "
                "misspelling, correct it."
            )
            if is_same or is_initial or plain[rare][:1] == plain[common][:1]:
                raise ValueError(f"{found} If they are two classes, give them less similar names.")
            warnings.warn(f"{found} They are fitted as two classes.", stacklevel=5)
