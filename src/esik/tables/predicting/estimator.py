"""`TableModel`, and `load` to get a saved one back."""

import math
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from esik.display import Report, replace_file
from esik.inputs.options import as_number, explain_keywords
from esik.inputs.rows import same_order
from esik.language import DataError, pick, speaking
from esik.loss import Floats, probability
from esik.metrics.from_labels import accuracy_score
from esik.model.protocol import ScikitLearnProtocol
from esik.tables.columns import is_plain_pandas, named_columns, select
from esik.tables.predicting import saving
from esik.tables.predicting.doubts import find_doubts, in_words
from esik.tables.predicting.reports import model_report, predictions_report
from esik.tables.predicting.training import Training, train
from esik.tables.predicting.tuning import threshold_for


class TableModel(ScikitLearnProtocol):
    """A logistic regression that takes a table as it is: text, gaps, ids and all.

    It learns levels, scales and gaps from the training rows alone, chooses its L2 penalty by
    cross-validation, and takes its threshold from the costs. Ids, dates and constant columns are left out
    and named in the report. A column that gives the outcome away is refused, and so is one with a code for
    gaps, such as 999. A few values far beyond all others, as when a decimal mark is lost, are fitted as the
    nearest of the rest, and counted in the report. New values in that column are held at the same limit.

    New rows are matched by column name. A column that is empty, mostly new levels or in another unit is
    refused. A level that was never seen is scored as its column's average. A warning counts such rows, and
    those with a number far from the training rows'.

    The limits are 2,000 weights, and 200 million for weights times rows.

    Args:
        pos_label: The class to flag. Needed unless the outcome is 0 and 1, or booleans.
        cost_fp: The cost of one false alarm.
        cost_fn: The cost of one miss. Only the ratio of the two matters to the decisions.
        keep: Columns to use as they are, even if one looks like an id, seems to give the outcome away or
            to have changed its unit, or holds outliers or what looks like a code for a gap.
        lang: "en" or "tr", for reports and errors.

    Attributes:
        threshold_: `cost_fp / (cost_fp + cost_fn)`, the probability of `pos_label_` from which a row is
            flagged. You may set another, and `save` keeps it.
        classes_: The two labels in sorted order, which is that of the columns of `predict_proba`.
        pos_label_: The class that is flagged.
        l2_: The penalty that was chosen.
        feature_names_in_: The columns that new rows need.
        left_out_: Why each other column is unused: "id", "groups", "date" or "constant".
        performance_: The report's figures on rows held out, by name, such as "roc_auc" and "cost".
        baseline_: The same figures for giving every row one answer.
        held_out_: Whether each training row is positive, and its probability when it was held out, as in
            `plot.roc_curve(*model.held_out_)`. `save` does not keep it.

    Examples:
        >>> table = {"plan": ["monthly", "yearly"] * 20, "left": [1, 0, 1, 0, 1, 0, 0, 1] * 5}
        >>> model = TableModel(cost_fn=3).fit(table, "left")
        >>> model.threshold_, model.predict({"plan": ["MONTHLY"]}).tolist()
        (0.25, [1])
    """

    @explain_keywords
    def __init__(
        self,
        pos_label: object = None,
        cost_fp: float = 1,
        cost_fn: float = 1,
        *,
        keep: Sequence[str] = (),
        lang: str = "en",
    ) -> None:
        self.pos_label, self.cost_fp, self.cost_fn = pos_label, cost_fp, cost_fn
        self.keep, self.lang = keep, lang

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {name: getattr(self, name) for name in ("pos_label", "cost_fp", "cost_fn", "keep", "lang")}

    def __repr__(self) -> str:
        usual = TableModel().get_params()
        changed = (f"{name}={value!r}" for name, value in self.get_params().items() if value != usual[name])
        return f"{type(self).__name__}({', '.join(changed)})"

    def fit(self, table: Any, y: Any, groups: Any = None) -> Self:
        """Learn from a table, and return the model. Rows with a blank outcome are left out and counted.

        Args:
            table: A dict of columns, as from `read_table`, a data frame, or an array of shape (n, d).
            y: The outcome, of two classes: the name of a column, or a value for each row.
            groups: Who each row belongs to, in either of those ways, if anyone has several rows. By
                default it is the column, if any, that looks like an id and whose values come again. Failing
                that, copies of a row stay with it. False says that the rows are independent.
        """
        for stale in [name for name in vars(self) if name.endswith("_") or name == "_training"]:
            delattr(self, stale)  # A fit that fails must not leave the last one in its place.
        with speaking(self.lang):
            costs = _as_cost(self.cost_fp, "cost_fp"), _as_cost(self.cost_fn, "cost_fn")
            training, self.held_out_ = train(_named(table), y, groups, self.pos_label, costs, self._kept())
        return self._adopt(training, threshold_for(*costs))

    def decision_function(self, table: Any) -> Floats:
        """The logit of `classes_[1]` in each row, as scikit-learn has it."""
        logits = self._logits(table)
        return logits if self.pos_label_ == self.classes_[1] else -logits

    def predict_proba(self, table: Any) -> Floats:
        """The probability of each class, shape (n, 2), in the order of `classes_`."""
        logits = self._logits(table)
        signs = np.where(self.classes_ == self.pos_label_, 1, -1)
        return probability(logits[:, None] * signs)

    def predict(self, table: Any) -> NDArray[Any]:
        """The class of each row: `pos_label_` where its probability is at least `threshold_`."""
        is_flagged = probability(self._logits(table)) >= self._threshold()
        is_last = is_flagged == (self.pos_label_ == self.classes_[1])
        return np.where(is_last, self.classes_[1:], self.classes_[:1])

    def score(self, table: Any, y: Any) -> float:
        """The accuracy of `predict` on these rows."""
        same_order(table=table, y=y)
        return accuracy_score(y, self.predict(table))

    def report(self, lang: str | None = None) -> Report:
        """What was used, and how well the model does beside the baseline. Print it, or `save` it."""
        return model_report(self._fitted(), self.threshold_, lang or self.lang)

    def predictions(self, table: Any, lang: str | None = None) -> Report:
        """New rows with a probability, a decision and a note each. `save("x.xlsx")` writes a workbook."""
        lang = lang or self.lang
        with speaking(lang):
            training, raws = self._fitted(), named_columns(_named(table))
            raws = select(raws, raws)
            columns = training.encoder.read(raws)
            doubts = find_doubts(training.scorecard, columns, self._kept())
        probabilities = probability(training.scorecard.logits(columns))
        return predictions_report(training, raws, columns, doubts, probabilities, self._threshold(), lang)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON, for `load`. If that fails, a file that was there stays as it was.

        It holds names, levels, means, weights and the report's figures, and no row of the table.
        """
        if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods", ".csv", ".html"):
            raise ValueError(
                f"A model is saved as JSON, so do not call it {Path(path).name!r}. For something to read, "
                "save its report() or its predictions(table)."
            )
        training = self._fitted()
        settings = self.get_params() | {"keep": self._kept()}
        replace_file(path, saving.to_json(settings, self._threshold(), training))

    def _adopt(self, training: Training, threshold: float) -> Self:
        self._training, self.threshold_, self.l2_ = training, threshold, training.l2
        self.classes_, self.pos_label_ = _classes(training.labels), training.labels[1]
        self.feature_names_in_ = np.array(list(training.encoder.levels), dtype=object)
        self.left_out_ = dict(training.left_out)
        self.performance_ = {name: measure.model for name, measure in training.performance.items()}
        self.baseline_ = {name: measure.baseline for name, measure in training.performance.items()}
        return self

    def _fitted(self) -> Training:
        if not hasattr(self, "_training"):
            raise ValueError("This model is not fitted yet. Call fit(table, y) first.")
        return self._training

    def _kept(self) -> list[str]:
        return [self.keep] if isinstance(self.keep, str) else [*self.keep]

    def _threshold(self) -> float:
        if not 0 <= self.threshold_ <= 1:
            raise ValueError(
                f"threshold_ is a probability, such as 0.3 for 30%, and cannot be {self.threshold_}."
            )
        return self.threshold_

    def _logits(self, table: Any) -> Floats:
        """The logits of the positive class."""
        training = self._fitted()
        with speaking(self.lang):
            columns = training.encoder.read(_as_lists(_named(table)))
            doubts = find_doubts(training.scorecard, columns, self._kept())
        for (name, kind), rows in doubts.items():
            count, words = np.count_nonzero(rows), in_words(kind, self.lang)
            en = f"Column {name!r}, in {count} of {len(rows)} rows: {words}"
            tr = f"{name!r} sütunu, {len(rows)} satırın {count} tanesinde: {words}"
            warnings.warn(pick(self.lang, en=en, tr=tr), stacklevel=3)
        return training.scorecard.logits(columns)


def load(path: str | os.PathLike[str] | bytes, *, lang: str = "en") -> TableModel:
    """The model that `TableModel.save` wrote, with its threshold and its report. It runs no code.

    Args:
        path: The file's path, or its bytes.
        lang: "en" or "tr", for the errors of loading.

    Raises:
        DataError: If the file is damaged, edited, not a model, or from a newer version of esik.
    """
    if not isinstance(path, bytes):
        with Path(path).expanduser().open("rb") as file:
            path = file.read(saving.MOST_BYTES + 1)
    with speaking(lang):
        settings, threshold, training = saving.from_json(path)
    return TableModel(**settings)._adopt(training, threshold)


def _named(table: Any) -> Any:
    """An array's columns are called x0, x1 and so on."""
    is_matrix = isinstance(table, np.ndarray) and table.ndim == 2
    return {f"x{place}": column for place, column in enumerate(table.T)} if is_matrix else table


def _as_lists(table: Any) -> Any:
    """A short pandas frame as plain lists. Taking out its columns one by one costs more than scoring it."""
    if is_plain_pandas(table) and len(table) < 50:
        return dict(zip(table.columns.tolist(), table.to_numpy(dtype=object).T.tolist(), strict=True))
    return table


def _as_cost(value: object, name: str) -> float:
    if not 0 < (cost := as_number(value, name)) < math.inf:
        en, tr = f"{name} must be finite and above 0, not {value}.", f"{name} sonlu ve 0'dan büyük olmalı."
        raise DataError(en, tr, setting=name)
    return cost


def _classes(labels: tuple[Any, Any]) -> NDArray[Any]:
    """The labels in sorted order. One that is text and one that is a number each stay what they are."""
    is_mixed = isinstance(labels[0], str) != isinstance(labels[1], str)
    return np.array(sorted(labels, key=str), dtype=object) if is_mixed else np.array(sorted(labels))
