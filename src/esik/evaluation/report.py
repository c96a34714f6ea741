"""The result of `evaluate`, and the tables that it shows."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.display import Cell, Document, Number, Report, ReportTable, Section, Span, percent, show
from esik.evaluation import wording
from esik.language import pick
from esik.metrics.confusion import Counts
from esik.metrics.intervals import Interval


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Report):
    """Counts, metrics and intervals of one model or test on one set of rows.

    Its sections are "rows", "counts", "metrics", "classes" (with more than two), "notes" and "methods".
    Printing leaves out the last.

    Attributes:
        y: True for the positive rows, shape (n,). With more classes, each row's position in `names`.
        scores: The score of every row, shape (n,), or (n, k) with more classes.
        names: The negative class and the positive class, or all classes, as text.
        matrix: The confusion matrix, with the true classes in rows.
        counts: TP, FP, FN and TN at the threshold. With more classes, arrays: each against the rest.
        metrics: An `Interval` for "accuracy", "precision" (PPV), "recall" (sensitivity), "specificity",
            "npv", "lr_positive", "lr_negative", "f1", "mcc", "auc" and "average_precision". Costs add
            "cost", and probabilities add "brier", "calibration_slope" and "calibration_intercept". More
            classes have "accuracy", "brier" and the macro averages of "precision", "recall", "f1" and "auc".
        level: The confidence level of the intervals.
        n_groups: The number of groups, if they were given.
        lang: The language of the report.
        threshold: A score at or above it was flagged; for a marker that points low, at or below it.
        is_probability: Whether the scores were taken as probabilities.
        marker: "high" or "low" for a measurement, else None.
        name: What the scores are called, if that was given.
        prevalence: The share of positives that the metrics are for, if it is not that of the rows.
        costs: The cost of a false alarm and of a miss, if they were given.
        chosen_by: "youden" or "cost", if the threshold was chosen on these rows.
        apparent: For such a threshold, each metric as `counts` gives it, which flatters the test.
        by_class: With more than two classes, each one's "precision", "recall", "f1" and "auc".
    """

    y: NDArray[Any]
    scores: NDArray[Any]
    names: tuple[str, ...]
    matrix: NDArray[Any]
    counts: Counts
    metrics: dict[str, Interval]
    level: float
    n_groups: int | None
    lang: str
    threshold: float = math.nan
    is_probability: bool = True
    marker: str | None = None
    name: str | None = None
    prevalence: float | None = None
    costs: tuple[float, float] | None = None
    chosen_by: str | None = None
    apparent: dict[str, float] = field(default_factory=dict)
    by_class: dict[str, dict[str, Interval]] = field(default_factory=dict)

    @property
    def grouped(self) -> bool:
        """Whether the intervals allow for several rows from one group."""
        return self.n_groups is not None

    @property
    def rule(self) -> str:
        """Which scores are flagged, as in ">= 0.5". It has all the digits that it takes to give `counts`."""
        sign, flags = ("<=", np.less_equal) if self.marker == "low" else (">=", np.greater_equal)
        inwards = ROUND_CEILING if self.marker == "low" else ROUND_FLOOR
        n_flagged = np.count_nonzero(flags(self.scores, self.threshold))
        for digits in range(6, 17):
            for rounding in (ROUND_HALF_EVEN, inwards):
                cut = float(Context(digits, rounding).create_decimal(repr(float(self.threshold))))
                if np.count_nonzero(flags(self.scores, cut)) == n_flagged:
                    return f"{sign} {show(cut)}"
        return f"{sign} {show(np.asarray(self.threshold).item())}"

    def plot(self, lang: str | None = None) -> Any:
        """Draw the report as one figure, by default in its own language. It gives the four axes."""
        from esik.plot import evaluation  # Imported late, as it needs matplotlib.

        return evaluation(self, lang=lang)

    def to_dict(self, key: str | None = None) -> dict[str, list[Any]]:
        """The table of metrics, or that of the section with this key, as columns of unrounded values."""
        return super().to_dict(key or "metrics")

    def sections(self) -> list[Section]:
        """The parts of the report, in its language."""
        parts: dict[str, Any] = {
            "rows": wording.heading(self),
            "counts": [self._counts_table()],
            "metrics": [self._metrics_table()],
            "classes": [self._classes_table()] if self.by_class else [],
            "notes": list(wording.notes(self)),
            "methods": [" ".join(wording.methods(self))],
        }
        return [Section(key, wording.name(key, self.lang), blocks) for key, blocks in parts.items() if blocks]

    def __repr__(self) -> str:
        return repr(Document([section._replace(title="") for section in self.sections()[:-1]], self.lang))

    def _counts_table(self) -> ReportTable:
        true, predicted = pick(self.lang, en=("true", "predicted"), tr=("gerçek", "tahmin"))
        rows: list[list[Cell]] = []
        for i, (name, counts) in enumerate(zip(self.names, self.matrix.tolist(), strict=True)):
            tags = [""] * len(counts) if self.by_class else [["TN", "FP"], ["FN", "TP"]][i]
            rows.append(
                [f"{true} {name}", *(Number(n, "d", tag) for n, tag in zip(counts, tags, strict=True))]
            )
        return ReportTable(["", *(f"{predicted} {name}" for name in self.names)], rows)

    def _metrics_table(self) -> ReportTable:
        share = percent(self.level, self.lang)
        header = pick(
            self.lang,
            en=["", "estimate", f"{share} interval", "on these rows"],
            tr=["", "kestirim", f"{share} aralık", "bu satırlarda"],
        )
        rows: list[list[Cell]] = []
        for key, m in self.metrics.items():
            spec = ".3g" if 0 < abs(m.estimate) < 0.0005 else ".3f"
            rows.append([wording.name(key, self.lang, bool(self.by_class)), Number(m.estimate, spec)])
            rows[-1].append(Span(m.low, m.high, spec))
            if self.chosen_by:
                rows[-1].append(Number(self.apparent[key], spec) if key in self.apparent else None)
        return ReportTable(header[: len(rows[0])], rows)

    def _classes_table(self) -> ReportTable:
        rows: list[list[Cell]] = [
            [f"{name}: {wording.name(key, self.lang)}", Number(m.estimate), Span(m.low, m.high)]
            for name, metrics in self.by_class.items()
            for key, m in metrics.items()
        ]
        return ReportTable(self._metrics_table().header, rows)
