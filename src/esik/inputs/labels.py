"""Class labels: checking them, numbering them, and finding the positive one."""

from collections import defaultdict
from itertools import count, permutations
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esik.inputs.arrays import (
    Weights,
    as_scores,
    as_vector,
    as_weights,
    codes_among,
    is_number_type,
    refuse_where,
)
from esik.inputs.rows import same_rows
from esik.language import DataError, fold_text, variants

MAX_CLASSES = 2000
_GAPS = ("", "nan", "NaN", "<NA>", "N/A", "#N/A", "#YOK", "NULL")  # A missing value, turned into text.
_GAPS_AMONG_WORDS = ("NA", "-", "?")  # Among codes these may be classes, as in EU and NA, or - and +.
_CONVERT = "Convert it to booleans, whole numbers or text (str)."
_CODINGS = ({0, 1}, {1, 2}, {-1, 1})  # The usual ways to number two classes.
_FEWEST_TO_JUDGE = 4  # Fewer rows say nothing of how their classes are coded.


def as_labels(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return labels of shape (n,): all booleans, all whole numbers or all text."""
    labels = as_vector(values, name)
    if labels.dtype == object:
        kinds = set(map(type, labels.tolist()))
        are_text = {issubclass(kind, str) for kind in kinds}
        if len(are_text) == 2:
            is_str = np.array([isinstance(label, str) for label in labels])
            remedy = 'The text "1" and the number 1 would be two classes. Convert all labels to one type.'
            refuse_where(is_str != is_str[0], name, "text mixed with other values, first", remedy)
        if not all(are_text):
            if others := sorted(kind.__name__ for kind in kinds if not is_number_type(kind)):
                raise ValueError(f"{name} holds {others[0]}. {_CONVERT}")
            labels = as_scores(labels, name)
    if labels.dtype.kind == "f":
        remedy = (
            "If these are probabilities or scores, apply a threshold first, such as p >= 0.5. "
            "Check the order of the arguments too: the true labels come first."
        )
        tr = "sınıf etiketi olmayan bir değer", "Bunlar olasılık ya da ölçümse önce bir eşik uygula."
        is_bad = (labels != np.rint(labels)) | np.isinf(labels)
        refuse_where(is_bad, name, "a value that is not a class label", remedy, tr)
    elif labels.dtype.kind not in "biuUO":
        raise ValueError(f"{name} holds {labels.dtype}. {_CONVERT}")
    return labels


def as_binary(y: ArrayLike, pos_label: object = None, name: str = "y") -> NDArray[np.bool_]:
    """Return true for the rows of the positive class. Labels other than 0 and 1 need `pos_label`."""
    return positive_rows(as_labels(y, name), pos_label, name)


def paired(
    y: ArrayLike, values: Any, sample_weight: ArrayLike | None, name: str, check: Any = as_labels
) -> tuple[NDArray[Any], NDArray[Any], Weights]:
    """Return labels, the values that `check` makes, and weights.

    Rows of weight 0 are dropped, so not even their class counts.
    """
    labels, checked, weights = as_labels(y, "y"), check(values, name), as_weights(sample_weight)
    same_rows(y=y, **{name: values}, sample_weight=sample_weight)
    if weights is None or weights.all():
        return labels, checked, weights
    kept = weights > 0
    return labels[kept], checked[kept], weights[kept]


def encode(labels: Any = None, **columns: NDArray[Any]) -> tuple[list[Any], list[NDArray[Any]]]:
    """Return the classes of all the columns of checked labels, and each column as positions in that list.

    The classes that the caller's `labels` asks for come first, in its order, and then the others, sorted.
    Without it, labels that are all 0 or 1 always give both classes, and booleans as their codes.

    Examples:
        >>> classes, (codes,) = encode(y=np.array(["well", "ill", "well"]))
        >>> classes, codes.tolist()
        (['ill', 'well'], [1, 0, 1])
    """
    flags = [flag for flag in map(_as_flags, columns.values()) if flag is not None]
    if labels is None and len(flags) == len(columns):
        return [0, 1], flags
    labels = None if labels is None else as_labels(labels, "labels")
    _check_comparable(columns if labels is None else columns | {"labels": labels})
    found = [_own_codes(column) for column in columns.values()]
    present = {canonical(label) for own, _ in found for label in own}
    asked = [] if labels is None else list(map(canonical, labels.tolist()))
    _check_classes(present, asked, " and ".join(columns))
    if labels is None and len(found) == 2 and len(found[0][1]) >= _FEWEST_TO_JUDGE:
        true, predicted = (set(map(canonical, own)) for own, _ in found)
        _check_coding(true, predicted, *columns)
    classes = asked + sorted(present.difference(asked))
    position = {label: code for code, label in enumerate(classes)}
    shared = []
    for own, codes in found:
        moved = [position[canonical(label)] for label in own]
        shared.append(codes if moved == list(range(len(own))) else np.array(moved, np.int16).take(codes))
    return classes, shared


def factorize(values: list[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    """The distinct values in order of first appearance, and the position of each value among them."""
    code_of: dict[Any, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(code_of.__getitem__, values), np.intp, len(values))
    return list(code_of), codes


def positive_rows(labels: NDArray[Any], pos_label: object, name: str) -> NDArray[np.bool_]:
    """Return true where checked labels are the positive class."""
    classes, (codes,) = encode(**{name: labels})
    if pos_label is None and codes.dtype == bool:
        return codes
    in_use = classes if codes.min() < codes.max() else [classes[int(codes[0])]]
    label = positive_class(in_use, pos_label, name)
    return np.asarray(codes == (classes.index(label) if label in in_use else -1))


def positive_class(classes: list[Any], pos_label: object, name: str) -> object:
    """Return the positive one of at most two classes. It may be absent when only one class occurs."""
    shown, label = listed(classes), canonical(pos_label)
    if len(classes) > 2:
        raise DataError(
            f"Two classes are needed, but there are {len(classes)} in {name}: {shown}. "
            f"To take one class against the rest, pass a comparison such as y == {max(classes)!r}.",
            f"İki sınıf gerekiyor, ama {len(classes)} sınıf var: {shown}. Etiketleri iki sınıfta topla.",
        )
    if label is None and set(classes) <= {0, 1}:
        return 1
    if label is None:
        en = f"The labels in {name} are {shown}, not 0 and 1. Say which class is positive with pos_label=."
        tr = f"Etiketler 0 ve 1 değil: {shown}. Hangisinin pozitif sınıf olduğunu belirt (pos_label)."
    elif np.ndim(label) == 0 and (label in classes or (len(classes) == 1 and _differ(label, classes[0]))):
        return label
    else:
        en = f"pos_label={pos_label!r} is not among the labels in {name}. Choose from {shown}."
        tr = f"Pozitif sınıf olarak verilen {pos_label!r} etiketler arasında yok. Şunlardan seç: {shown}."
    raise DataError(en, tr, setting="pos_label", choices=tuple(classes))


def declared_order(y: Any) -> list[Any] | None:
    """The levels of an ordered categorical column, lowest first. Any other column has no order of its own."""
    if hasattr(getattr(y, "dtype", None), "pyarrow_dtype"):  # narwhals sees no order in such a pandas column.
        y = getattr(y, "array", y).__arrow_array__()
    if not any(hasattr(y, mark) for mark in ("cat", "chunks", "columns")):
        # pandas' Categorical and PyArrow's plain array are not columns of a frame.
        if getattr(y, "ordered", False):
            return [canonical(level) for level in y.categories.tolist()]
        is_ordered = getattr(getattr(y, "type", None), "ordered", False)
        return [canonical(level) for level in y.dictionary.to_pylist()] if is_ordered else None
    import narwhals.stable.v2 as nw

    column = nw.from_native(y, allow_series=True, pass_through=True)
    if isinstance(column, nw.DataFrame) and len(column.columns) == 1:
        column = column.get_column(column.columns[0])
    if not (isinstance(column, nw.Series) and nw.is_ordered_categorical(column)):
        return None
    levels = column.dtype.categories if isinstance(column.dtype, nw.Enum) else column.cat.get_categories()
    return [canonical(level) for level in levels]


def listed(classes: list[Any]) -> str:
    """Name the first few classes, for a message."""
    return ", ".join(map(repr, sorted(classes)[:6])) + (", ..." if len(classes) > 6 else "")


def canonical(label: Any) -> Any:
    """The one form of a label: 1.0 and True are 1, and "ş" is one letter even if it is stored as two."""
    if isinstance(label, str):
        return normalize("NFC", str.__str__(label))
    return int(label) if isinstance(label, bool | float) and label % 1 == 0 else label


def is_text(labels: NDArray[Any]) -> bool:
    """Whether checked labels are text."""
    return labels.dtype.kind in "UO"


def _differ(label: Any, other: Any) -> bool:
    """Whether these could be two classes of one column. "Hasta " and "hasta" could not, nor "1" and 1."""
    return isinstance(label, str) == isinstance(other, str) and fold_text(str(label)) != fold_text(str(other))


def _check_comparable(columns: dict[str, NDArray[Any]]) -> None:
    """Refuse labels that could never be equal, or only by accident, as True is to the 1 of -1 and 1."""
    for (name, column), (other_name, other) in permutations(columns.items(), 2):
        if is_text(other) > is_text(column) or (column.dtype == bool and _as_flags(other) is None):
            kind = "booleans" if column.dtype == bool else "numbers"
            other_kind = "text" if is_text(other) else "numbers other than 0 and 1"
            raise ValueError(
                f"{name} holds {kind}, but {other_name} holds {other_kind}. Give both the same labels: "
                f"convert the type, or pass a comparison such as {other_name} == {other.item(0)!r}."
            )


def _check_classes(present: set[Any], asked: list[Any], name: str) -> None:
    """Refuse too many classes, "Evet" beside "evet ", a gap as a third class, and unsuitable `labels`."""
    classes = present.union(asked)
    if len(classes) > MAX_CLASSES:
        raise DataError(
            f"There are more than {MAX_CLASSES:,} classes in {name}, which is the limit. "
            "Check that these are class labels, and not ids or measurements.",
            f"{MAX_CLASSES} sınıf sınırı aşıldı. Bu sütun sınıf etiketi değil, kimlik ya da ölçüm olabilir.",
        )
    texts = sorted(label for label in classes if isinstance(label, str))
    for other, label in variants(texts, [_spelling(text, len(texts)) for text in texts]):
        if not (other in asked and label in asked):
            raise DataError(
                f"The labels {other!r} and {label!r} in {name} differ only in case or spaces. If they are "
                "one class, spell them the same way. If they are two, give them different names.",
                f"{other!r} ile {label!r} etiketleri yalnızca büyük-küçük harfte ya da boşlukta ayrılıyor. "
                "Aynı sınıfsa ikisini aynı yaz; ayrı sınıflarsa farklı adlar ver.",
            )
    has_words = any(len(text) > 2 and text[:3].isalpha() for text in texts)
    gaps = _GAPS + _GAPS_AMONG_WORDS if has_words else _GAPS
    gap = next((text for text in texts if text.strip() in gaps and text not in asked), None)
    if gap is not None and len(texts) > 2:
        raise DataError(
            f"The label {gap!r} in {name} looks like a missing value. Drop those rows, or name their class.",
            f"{gap!r} etiketi eksik bir değere benziyor. Bu satırları çıkar ya da sınıflarına bir ad ver.",
        )
    if len(set(asked)) < len(asked):
        raise ValueError("labels names a class twice. List each class once.")
    if asked and present.isdisjoint(asked) and len(present) > 1:
        raise ValueError(f"None of the labels occurs in {name}. Choose from {listed(list(present))}.")


def _check_coding(true: set[Any], predicted: set[Any], name: str, other_name: str) -> None:
    """Refuse two classes that the columns write differently, as 1 and 2 in one and 0 and 1 in the other."""
    are_codings = true != predicted and true in _CODINGS and predicted in _CODINGS
    if are_codings or (len(true) == 2 >= len(predicted) and true.isdisjoint(predicted)):
        shown, other = listed(list(true)), listed(list(predicted))
        raise DataError(
            f"{name} holds {shown}, but {other_name} holds {other}, so they seem to code two classes in "
            f"different ways. Compare each with its own positive class, as in {name} == {max(true)!r}. "
            "If there really are more than two classes, list them all in the metric's labels=.",
            f"Gerçek etiketler {shown}, tahminler ise {other}: iki sınıf farklı kodlanmış görünüyor. "
            "İkisini aynı biçimde kodla. Gerçekten ikiden çok sınıf varsa hepsini labels ile ver.",
        )


def _spelling(label: str, n_classes: int) -> str:
    """What the spellings of one class share. Case does tell apart genotypes (AA, Aa), and an alphabet."""
    key = fold_text(label)
    return label.strip() if len(key) < 3 and (key == key[:1] * 2 or n_classes > 10) else key


def _as_flags(labels: NDArray[Any]) -> NDArray[np.bool_] | None:
    """Labels that are all 0 or 1, as booleans."""
    are_flags = labels.dtype == bool or (not is_text(labels) and labels.max() <= 1 and labels.min() >= 0)
    return labels.astype(bool, copy=False) if are_flags else None


def _own_codes(labels: NDArray[Any]) -> tuple[list[Any], NDArray[Any]]:
    """`factorize` in any order, with short cuts for small whole numbers and for a few classes of any kind."""
    sample = sorted(set(labels[:: len(labels) // 1000 + 1].tolist()))
    if not is_text(labels) and -(2**14) < (low := int(labels.min())) <= (high := int(labels.max())) < 2**14:
        codes = np.subtract(labels, low, dtype=np.int16, casting="unsafe")
        if len(sample) == high - low + 1:  # No number is skipped, so the distance from the lowest is a code.
            return sample, codes
        occurs = np.bincount(codes) > 0
        return (np.flatnonzero(occurs) + low).tolist(), (np.cumsum(occurs, dtype=np.int16) - 1).take(codes)
    found = codes_among(labels, sample) if len(sample) <= (2 if labels.dtype == object else 12) else None
    return factorize(labels.tolist()) if found is None else (sample, found)
