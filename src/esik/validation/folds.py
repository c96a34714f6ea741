"""The folds of a cross-validation, and the work on one, which names itself when it fails."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs.arrays import as_vector
from esik.inputs.ids import Groups
from esik.inputs.labels import as_labels, encode, is_text
from esik.inputs.options import as_count
from esik.inputs.rows import same_rows, take
from esik.inputs.tables import as_table
from esik.language import DataError
from esik.model import LogisticRegression, SeparationError
from esik.validation.given import given_splits
from esik.validation.sampling import Indices, Sampler
from esik.validation.scoring import Predictions


@dataclass
class Fold:
    """A model, its data and one split: all that a worker needs. A partial fold trains on only some rows."""

    model: Any
    X: Any
    y: NDArray[Any]
    groups: Groups
    is_regressor: bool
    is_kernel: bool
    number: int
    n_folds: int
    train: Indices
    test: Indices
    is_partial: bool = False

    def fit(self) -> Any:
        """Fit a copy, so that no fold learns from another and the caller's model stays as it is."""
        sklearn = sys.modules.get("sklearn.base")  # It is consulted only if the caller has loaded it.
        model, extra = sklearn.clone(self.model, safe=False) if sklearn else deepcopy(self.model), {}
        if self.groups is not None and _takes_groups(model):
            extra["groups"] = self.groups[self.train]  # A model that tunes itself keeps them whole too.
        with self._step("fitted", "model eğitilemedi"):
            model.fit(self._features(self.train), self.y[self.train], **extra)
        return model

    def score(self, scorers: dict[str, Any], pos_label: object, on_train: bool) -> dict[str, float]:
        """This fold's entry for each key in the result of `cross_validate`."""
        start, model, fitted = perf_counter(), self.fit(), perf_counter()

        def scores(side: str, rows: Indices) -> dict[str, float]:
            said = Predictions(model, partial(self._features, rows), self.y[rows], pos_label)
            return {f"{side}_{name}": said.score(name, scorer) for name, scorer in scorers.items()}

        with self._step("scored", "başarı ölçülemedi"):
            result = scores("test", self.test)
        result = {"fit_time": fitted - start, "score_time": perf_counter() - fitted, **result}
        with self._step("scored on its training rows", "eğitim satırlarındaki başarı ölçülemedi"):
            return result | scores("train", self.train) if on_train else result

    def predict(self, method: str, n_classes: int) -> NDArray[Any]:
        """This fold's part of the result of `cross_val_predict`."""
        model = self.fit()
        with self._step("predicted", "tahmin yapılamadı"):
            if method != "predict" and len(getattr(model, "classes_", range(n_classes))) < n_classes:
                raise DataError(
                    f"Its training rows lack one of the {n_classes} classes, so its columns would not match "
                    "those of other folds. Bring more rows or groups of the rare class, or leave it out.",
                    f"Eğitim satırlarında {n_classes} sınıftan biri yok. Seyrek sınıftan daha çok satır ya "
                    "da grup ekle, olmuyorsa o sınıfı çıkar.",
                )
            return np.asarray(getattr(model, method)(self._features(self.test)))

    def _features(self, rows: Indices) -> Any:
        """A new copy of those rows, as a model may overwrite it. A kernel keeps the training columns."""
        X = take(self.X, rows)
        return take(X.T, self.train).T if self.is_kernel else X

    @contextmanager
    def _step(self, en: str, tr: str) -> Iterator[None]:
        """Say in which fold an error arose. A failure is never turned into a score."""
        size = f", with {len(self.train)} training rows," if self.is_partial else ""
        size_tr = f" {len(self.train)} eğitim satırıyla" if self.is_partial else ""
        en = f"Fold {self.number} of {self.n_folds}{size} could not be {en}."
        tr = f"Toplam {self.n_folds} kat var; {self.number}. katta{size_tr} {tr}."
        try:
            yield
        except (DataError, SeparationError) as error:  # These keep their class and attributes.
            error.args = tuple(f"{lead} {text}" for lead, text in zip((en, tr), error.args, strict=False))
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            raise ValueError(f"{en} {cause}") from error


def _takes_groups(model: Any) -> bool:
    """Whether `fit` names them, or hands them to a splitter that needs them, as a grid search does."""
    routing = getattr(getattr(model, "cv", None), "get_metadata_routing", None)
    is_needed = routing is not None and bool(routing().consumes("split", ["groups"]))
    return is_needed or "groups" in inspect.signature(model.fit).parameters


def make_folds(model: Any, X: Any, y: Any, cv: Any, groups: Any, seed: Any) -> tuple[list[Fold], Sampler]:
    """Check the arguments that all kinds of cross-validation share, and split the rows."""
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise ValueError(f"model must be a model to fit, such as LogisticRegression(), not {model!r:.60}.")
    same_rows(X=X, y=y, groups=groups)
    is_regressor, is_kernel, y = False, False, as_vector(y, "y")
    if "sklearn.base" in sys.modules and hasattr(model, "__sklearn_tags__"):
        tags = model.__sklearn_tags__()
        is_regressor, is_kernel = tags.estimator_type == "regressor", bool(tags.input_tags.pairwise)
    if hasattr(type(X), "tocsr"):
        X = X.tocsr()
    elif type(model) is LogisticRegression:  # Checked whole, a bad value is named by its row in X.
        table = as_table(X)
        X = table.values if isinstance(X, list | tuple) else X
    elif is_kernel and isinstance(X, list):
        X = np.asarray(X)
    has_classes = not is_regressor and (y.dtype.kind != "f" or bool((y == np.rint(y)).all()))
    if has_classes and is_text(y := as_labels(y, "y")):
        # Each class gets one spelling, in NumPy's own text, which every fold reads quicker than objects.
        classes, (codes,) = encode(y=y)
        y = np.array(classes).take(codes)
    sampler = Sampler(y, has_classes, groups, seed)
    if isinstance(cv, Integral):
        splits = sampler.folds(as_count(cv, "cv", 2))
    else:
        splits = given_splits(cv, X, y, groups, sampler.groups)
    shared = partial(Fold, model, X, y, sampler.groups, is_regressor, is_kernel)
    return [shared(number, len(splits), *split) for number, split in enumerate(splits, start=1)], sampler
