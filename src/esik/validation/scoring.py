"""scikit-learn's names for scores, and how each is worked out from a fitted model. Higher is better."""

import inspect
import math
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs.labels import as_binary, as_labels, canonical, encode
from esik.language import DataError
from esik.metrics import from_labels
from esik.metrics.calibration import squared_errors
from esik.metrics.curves import auc_by_class, average_precision_score, roc_auc_score
from esik.model import LogisticRegression


class Predictions:
    """What a fitted model says about some rows. It is asked once, however many scores there are."""

    def __init__(self, model: Any, features: Callable[[], Any], y: NDArray[Any], pos_label: object) -> None:
        self.model, self.features, self.y, self.pos_label = model, features, y, pos_label
        self.ask = cache(lambda method: np.asarray(getattr(model, method)(features())))
        self.is_ours = isinstance(_last_step(model), LogisticRegression)

    def score(self, name: str, scorer: Any) -> float:
        """The score by one of our names, by a function of (model, X, y) or, for None, the model's own."""
        if isinstance(scorer, str):
            score = _NAMED[scorer](self)
        else:
            function = self.model.score if scorer is None else partial(scorer, self.model)
            score = function(self.features(), self.y)
        if not math.isfinite(score := float(score)):
            raise ValueError(f"The scorer gave {score} for {name!r}. Check that these rows suit it.")
        return score

    @cached_property
    def truth(self) -> NDArray[np.bool_]:
        """For each row and each of the model's classes, whether it is the row's true class."""
        truth = np.array([self.y == label for label in self.model.classes_]).T
        if new := self.y[~truth.any(axis=1)].tolist():
            raise _too_rare(f"No training row had class {new[0]!r}.", f"Eğitimde {new[0]!r} sınıfı hiç yok.")
        return truth

    @cached_property
    def labels(self) -> list[Any] | None:
        """The classes in sight, if the model has several: a small fold's could pass for two, miscoded."""
        if len(getattr(self.model, "classes_", ())) <= 2:
            return None
        return sorted(set(map(canonical, {*self.y.tolist(), *self.ask("predict").tolist()})))

    def varied_y(self) -> NDArray[Any]:
        """The labels, for a score that would be the same for any model on rows of one class."""
        if (self.y == (only := self.y.item(0))).all():
            raise _too_rare(f"Every row to score has class {only!r}.", f"Bütün satırlar {only!r} sınıfından.")
        return self.y

    def rows_of(self, positive: bool) -> Any:
        """The positive rows or the negative ones, for a score that needs some."""
        if not (rows := as_binary(self.y, self.pos_label) == positive).any():
            en, tr = ("positive", "pozitif") if positive else ("negative", "negatif")
            raise _too_rare(f"There is no {en} row to score.", f"Ölçülecek hiç {tr} satır yok.")
        return rows

    def ranking(self) -> Any:
        """A column for each class that rises towards it. Logits are best: probabilities tie near 1."""
        if self.truth.shape[1] == 2 and hasattr(self.model, "decision_function"):
            return np.outer(self.ask("decision_function"), [-1, 1])
        if not (self.is_ours or hasattr(_last_step(self.model), "predict_joint_log_proba")):
            return self.ask("predict_proba")
        # Ours and naive Bayes give exact logarithms. The top class's 1 - p is the sum of the rest.
        logs = self.ask("predict_log_proba")
        is_top = np.arange(logs.shape[1]) == logs.argmax(axis=1, keepdims=True)
        rest = np.where(is_top, -np.inf, logs)
        return logs - np.where(is_top, np.logaddexp.reduce(rest, 1, keepdims=True), np.log1p(-np.exp(rest)))

    def ratio(self, name: str, average: str = "binary") -> Any:
        """Precision, recall, specificity or F1."""
        metric = getattr(from_labels, f"{name}_score")
        if average != "binary":
            return metric(self.y, self.ask("predict"), labels=self.labels, average=average)
        self.rows_of(positive=name != "specificity")
        return metric(self.y, self.ask("predict"), pos_label=self.pos_label)

    def auc(self, kind: str = "ovr", average: str = "macro") -> Any:
        self.varied_y()
        if self.truth.shape[1] == 2:
            return roc_auc_score(self.truth[:, 1], self.ranking()[:, 1])
        if absent := np.asarray(self.model.classes_)[~self.truth.any(axis=0)].tolist():
            raise _too_rare(f"No row to score has class {absent[0]!r}.", f"{absent[0]!r} sınıfı hiç yok.")
        return auc_by_class(self.truth.argmax(axis=1), self.ranking(), kind, average)

    def average_precision(self) -> float:
        positive = self.rows_of(positive=True)
        column = self.truth[positive].any(axis=0).argmax()
        return average_precision_score(positive, self.ranking()[:, column])

    def neg_log_loss(self) -> Any:
        if self.is_ours:  # It takes the logarithms from its logits, so they need no clipping.
            return self.ask("predict_log_proba")[self.truth].mean()
        return np.log(self.ask("predict_proba")[self.truth].astype(float).clip(np.finfo(float).eps)).mean()


_OF_TWO_CLASSES = ("precision", "recall", "f1", "specificity", "average_precision", "roc_auc")
_NAMED: dict[str, Callable[[Predictions], Any]] = {
    "accuracy": lambda p: from_labels.accuracy_score(p.y, p.ask("predict"), labels=p.labels),
    "balanced_accuracy": lambda p: from_labels.recall_score(
        p.varied_y(), p.ask("predict"), labels=p.labels, average="macro", zero_division=np.nan
    ),
    "matthews_corrcoef": lambda p: from_labels.matthews_corrcoef(
        p.varied_y(), p.ask("predict"), labels=p.labels
    ),
    "specificity": lambda p: p.ratio("specificity"),
    "roc_auc": Predictions.auc,
    "average_precision": Predictions.average_precision,
    "neg_log_loss": Predictions.neg_log_loss,
    "neg_brier_score": lambda p: -squared_errors(p.truth, p.ask("predict_proba")).mean(),
    **{
        f"{name}_{average}".removesuffix("_binary"): partial(Predictions.ratio, name=name, average=average)
        for name in ("precision", "recall", "f1")
        for average in ("binary", "macro", "micro", "weighted")
    },
    **{
        f"roc_auc_{kind}{suffix}": partial(Predictions.auc, kind=kind, average=average)
        for kind in ("ovr", "ovo")
        for suffix, average in (("", "macro"), ("_weighted", "weighted"))
    },
}


def as_scorers(scoring: Any, y: NDArray[Any], pos_label: object, is_regressor: bool) -> dict[str, Any]:
    """The scorers by their name in the results. What cannot suit `y` is refused before any fitting."""
    if isinstance(scoring, list | tuple | set) and all(isinstance(name, str) for name in scoring):
        scoring = {name: name for name in scoring}
    if not (named := scoring if isinstance(scoring, Mapping) else {"score": scoring}):
        raise ValueError('scoring is empty. Name a score, such as "accuracy".')
    if is_regressor and (ours := [one for one in named.values() if isinstance(one, str) and one in _NAMED]):
        raise ValueError(f'{ours[0]!r} scores a classifier. For a regressor, pass one such as scoring="r2".')
    return {name: _checked(scorer, y, pos_label) for name, scorer in named.items()}


def _checked(scorer: Any, y: NDArray[Any], pos_label: object) -> Any:
    if not isinstance(scorer, str):
        if scorer is None or _takes_a_model(scorer):
            return scorer
        raise ValueError(
            'scoring must be a name such as "f1", a list or dict of them, or a function of (model, X, y) '
            f"such as lambda model, X, y: f1_score(y, model.predict(X)); got {scorer!r}."
        )
    if scorer not in _NAMED:
        return _from_sklearn(scorer, pos_label)
    labels = as_labels(y, "y")
    if scorer in _OF_TWO_CLASSES:
        if (n_classes := len(encode(y=labels)[0])) > 2:
            instead = next((name for name in _NAMED if name.startswith(f"{scorer}_")), "f1_macro")
            raise DataError(
                f"Two classes are needed for {scorer!r}, but y has {n_classes}. Choose an average over the "
                f"classes, such as {instead!r}.",
                f"{scorer!r} iki sınıf içindir, ama {n_classes} sınıf var. Sınıfların ortalamasını alan bir "
                f"ölçüt seç, örneğin {instead!r}.",
            )
        # In AUC the class and its scores turn round together, so either class may be positive.
        as_binary(labels, labels[0] if scorer == "roc_auc" and pos_label is None else pos_label)
    return scorer


def _takes_a_model(function: Any) -> bool:
    """Whether it is a function of (model, X, y). A metric with a third argument is not: it starts with y."""
    try:
        arguments = inspect.signature(function).bind("model", "X", "y").arguments
    except TypeError:
        return False
    return next(iter(arguments)) not in ("y", "y_true")


def _from_sklearn(name: str, pos_label: object) -> Any:
    metrics = import_module("sklearn.metrics") if find_spec("sklearn") else None
    if metrics is None or name not in metrics.get_scorer_names():
        raise ValueError(
            f"There is no score called {name!r}. Choose from {', '.join(_NAMED)}, or, with scikit-learn "
            "installed, any of its names."
        )
    if pos_label is not None:
        raise ValueError(f"pos_label cannot reach scikit-learn's {name!r}. Pass y == {pos_label!r} as y.")
    return metrics.get_scorer(name)


def _last_step(model: Any) -> Any:
    """The model that makes the predictions, inside any pipelines and searches."""
    if hasattr(model, "steps"):
        return _last_step(model.steps[-1][1])
    return _last_step(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def _too_rare(en: str, tr: str) -> DataError:
    return DataError(
        f"{en} Use fewer folds, or bring more rows or groups of the rare class.",
        f"{tr} Kat sayısını azalt ya da seyrek sınıftan daha çok satır veya grup ekle.",
    )
