"""The comparisons that a reader can use: odds ratios between named values, and curves of probability."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from esik.language import pick
from esik.loss import Floats, probability
from esik.model.summary import Estimates
from esik.tables.explaining.inference import Model
from esik.tables.explaining.terms import Design, Line, Term, percentiles

_CURVE_POINTS = 41
_MANY_ROWS = 2000  # Past this, a number's band is Wald's, which is quick and by then much the same.


class OddsRatio(NamedTuple):
    """An odds ratio with its interval. What is not given is NaN."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    p_value: float = math.nan


class Effect(NamedTuple):
    """One row of the table of odds ratios.

    Attributes:
        predictor: The column's name.
        label: A level, a value on a curve, or an increase such as "per 10 units".
        given: For a predictor in an interaction, the values of the others, such as "smoke = 1". Else "".
        is_reference: Whether the other rows are compared with this one.
        rows: The number of rows at this level. None for a number, or where `given` holds one.
        events: How many of them are positive.
        crude: From this predictor alone. None where `given` is filled.
        adjusted: From the whole model. A predictor in an interaction has one only where `given` is filled.
    """

    predictor: str
    label: str
    given: str
    is_reference: bool
    rows: int | None
    events: int | None
    crude: OddsRatio | None
    adjusted: OddsRatio | None


class Comparison(NamedTuple):
    """A term's shown values against its typical one, while some other terms are held as given."""

    term: Term
    given: Mapping[Term, float]

    def contrasts(self, design: Design) -> Floats:
        """One for each shown value."""
        return design.change(self.term, self.term.typical, self.term.shown, self.given)


def comparisons(design: Design) -> Iterator[Comparison]:
    """Each term, at each value of a term that it interacts with while any others of those are typical."""
    for term in design.terms:
        partners = design.partners(term)
        typical = {other: other.typical for other in partners}
        settings = [typical | {other: value} for other in partners for value in other.given] or [{}]
        distinct = {tuple(setting.values()): setting for setting in settings}
        order = sorted(
            distinct, key=lambda values: [p.rank(v) for p, v in zip(partners, values, strict=True)]
        )
        yield from (Comparison(term, distinct[values]) for values in order)


def odds_ratios(
    model: Model, coefficients: Floats, compared: Sequence[Comparison]
) -> tuple[Estimates, list[list[OddsRatio]]]:
    """The coefficients, and the odds ratios of each comparison. They share most of the work."""
    parts = [comparison.contrasts(model.design) for comparison in compared]
    contrasts = np.vstack([coefficients, *parts])
    found = np.array(model.estimate(contrasts))
    estimates, ratios = found[:, : len(coefficients)], found[:, len(coefficients) :]
    if not model.kept.all():
        ratios[:, ~model.is_estimable(contrasts[len(coefficients) :])] = np.nan
    listed = iter(as_ratios(Estimates(*ratios)))
    return Estimates(*estimates), [[next(listed) for _ in part] for part in parts]


def as_ratios(found: Estimates) -> list[OddsRatio]:
    """From log-odds to odds ratios."""
    with np.errstate(over="ignore"):
        ratios = np.exp([found.value, found.low, found.high]).tolist()
    return list(map(OddsRatio, *ratios, found.p_value.tolist()))


class Compared(NamedTuple):
    """A comparison with its odds ratios."""

    comparison: Comparison
    crude: Sequence[OddsRatio] | None
    adjusted: Sequence[OddsRatio] | None


def effect_rows(compared: Compared, positive: NDArray[np.bool_], lang: str) -> Iterator[Effect]:
    """A row for each level or shown value. A straight line has one row, and needs no reference."""
    (term, given), crude, adjusted = compared
    for k, value in enumerate(term.shown):
        if term.is_slope and k == 0:
            continue
        rows = events = None
        if all(each.is_discrete for each in (term, *given)):
            here = term.values == value
            for other, held in given.items():
                here &= other.values == held
            rows, events = int(np.count_nonzero(here)), int(np.count_nonzero(here & positive))
        label = _per(term, lang) if term.is_slope and isinstance(term, Line) else term.text(value, lang)
        ratios = (None if found is None else found[k] for found in (crude, adjusted))
        yield Effect(term.name, label, held_at(given, lang), value == term.typical, rows, events, *ratios)


def held_at(given: Mapping[Term, float], lang: str) -> str:
    """Values of terms, in words."""
    return "; ".join(f"{term.name} = {term.text(value, lang)}" for term, value in given.items())


def curve(model: Model, term: Term, by: Term | None, as_ratio: bool, lang: str) -> dict[str, Any]:
    """The numbers of `Analysis.curve`."""
    design, x, rug = model.design, list(term.shown), list[float]()
    if isinstance(term, Line) and not term.is_discrete:
        low, high = percentiles(term.ordered, [1, 99])
        low, high = (low, high) if low < high else percentiles(term.ordered, [0, 100])
        x = sorted({*np.linspace(low, high, _CURVE_POINTS).tolist(), term.typical})
        rug = sorted(
            {value for value in term.ordered[:: len(term.values) // 200 + 1].tolist() if low <= value <= high}
        )
    is_long = model.intervals == "profile" and len(term.values) > _MANY_ROWS and not term.is_discrete
    intervals = "wald" if is_long else model.intervals
    lines = []
    for given in [{}] if by is None else [{by: value} for value in by.given]:
        rows = design.change(term, term.typical, x, given) if as_ratio else design.rows(given | {term: x})
        found = model.estimate(rows, intervals, tested=False)
        logits = np.where(rows.any(axis=1), [found.value, found.low, found.high], 0)
        logits[:, ~model.is_estimable(rows)] = np.nan
        shown = np.exp(logits.clip(-700, 700)) if as_ratio else probability(logits)
        y, low_y, high_y = map(for_json, shown.tolist())
        lines.append({"label": held_at(given, lang), "y": y, "low": low_y, "high": high_y})
    others = design.partners(term) if as_ratio else design.terms
    return {
        "predictor": term.name,
        "x": [term.text(value, lang) for value in x] if term.is_discrete else x,
        "reference": term.text(term.typical, lang),
        "held": held_at({other: other.typical for other in others if other not in (term, by)}, lang),
        "rug": rug,
        "lines": lines,
    }


def for_json(values: Sequence[float]) -> list[float | None]:
    """Numbers that JSON can hold: None stands for one that is not given or not finite."""
    return [value if math.isfinite(value) else None for value in values]


def _per(line: Line, lang: str) -> str:
    step = line.text(line.step, lang)
    return pick(lang, en=f"per {step} unit{'s' * (line.step != 1)}", tr=f"{step} birim artış")
