"""The steps of `analyse`, in order."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np

from esik.distributions import chi_square_tail
from esik.inputs.options import as_fraction, check_choice
from esik.language import speaking
from esik.loss import Floats
from esik.metrics.curves import roc_auc_score
from esik.model.inference import Test
from esik.model.summary import Estimates, Summary
from esik.tables.columns import named_columns
from esik.tables.explaining import diagnostics, wording
from esik.tables.explaining.crude import crude_odds_ratios
from esik.tables.explaining.effects import Compared, Comparison, comparisons, effect_rows, odds_ratios
from esik.tables.explaining.inference import Model
from esik.tables.explaining.request import read_request
from esik.tables.explaining.result import Analysis
from esik.tables.explaining.study import Study, read_study
from esik.tables.explaining.terms import Spline
from esik.tables.explaining.texts import phrase
from esik.tables.table import Table

# `summary` repeats these cautions.
_GRAVE = ("leak", "id", "repeated", "copies", "redundant", "firth", "groups")


def analyse(
    table: Any,
    outcome: str,
    predictors: Iterable[str],
    *,
    pos_label: object = None,
    reference: Mapping[str, object] | None = None,
    categories: Iterable[str] = (),
    interactions: Iterable[tuple[str, str]] = (),
    curves: Iterable[str] = (),
    units: Mapping[str, float] | None = None,
    keep: Iterable[str] = (),
    groups: str | Literal[False] | None = None,
    intervals: str = "profile",
    level: float = 0.95,
    lang: str = "en",
) -> Analysis:
    """Report how each predictor is associated with an outcome, as a thesis or a paper would.

    Rows with a gap in a column that is used are left out, and counted. Firth's method takes over when the
    classes are separated, or when the rows are too few for maximum likelihood. The model may have up to 300
    coefficients, at most one for every two rows, and at most 100 million rows times coefficients.

    Args:
        table: A dict of columns, as from `read_table`, or any data frame.
        outcome: The name of a column that takes two values.
        predictors: The names of the predictors. Text columns are categories.
        pos_label: The outcome whose odds are modelled, if the values are not 0 and 1.
        reference: A category's reference level, by its name. The default is the declared first level of a
            categorical column, and else the commonest. A column of 0 and 1 is read against 0.
        categories: Columns of numbers that are really codes.
        interactions: Pairs of predictors, the effect of each of which may depend on the other.
        curves: Numbers that enter as restricted cubic splines: with four knots, or three if the rarer
            outcome has fewer than 50 rows.
        units: The increase for which a number's odds ratio is shown, as in `{"age": 10}`. The default is 1,
            or a power of ten where 1 is far too small or too large a step.
        keep: Predictors to use as they are, even if one looks like an id, seems to give the outcome away, or
            holds what looks like a code for a gap, such as 999, or a second unit, such as 1.75 among 170s.
        groups: The column that says which rows belong together, such as a patient's id. Standard errors are
            then clustered, and intervals and tests rest on them. It takes at least 10 groups. By default it
            is the column, if any, that looks like an id and whose values come again. Failing that, a row
            and its copies are a group. False says that the rows are independent.
        intervals: "profile" for profile-likelihood intervals with likelihood-ratio p-values, or "wald" for
            those that SPSS prints.
        level: The confidence level.
        lang: "en" or "tr", for the report and for errors.

    Examples:
        >>> from esik import datasets
        >>> result = analyse(datasets.smokers(), "died", ["age", "sex", "cholesterol"])
        >>> result.n, result.events, result.dropped
        (1613, 318, 16)
        >>> result.summary.names, result.tests["sex"].df
        (['intercept', 'age', 'sex: male', 'cholesterol'], 1)
    """
    check_choice(intervals, "intervals", ("profile", "wald"))
    level = as_fraction(level, "level")
    with speaking(lang):
        columns = named_columns(table)
        request = read_request(
            columns,
            outcome,
            predictors,
            groups,
            reference=reference,
            categories=categories,
            interactions=interactions,
            curves=curves,
            units=units,
            keep=keep,
        )
        study = read_study(columns, request, pos_label, table.lines if isinstance(table, Table) else None)
        codes = None if study.groups is None else study.groups.codes
        return _analyse(study, Model(study.design, study.positive, codes, intervals, level), lang)


def _analyse(study: Study, model: Model, lang: str) -> Analysis:
    design, positive = study.design, study.positive
    n, events = len(positive), int(positive.sum())
    names, coefficients = design.coefficients()
    adjusted, crude, compared = _effects(model, coefficients)
    effects = [row for each in compared for row in effect_rows(each, positive, lang)]
    tests = model.test_each(
        {term.name: design.columns_with(term) for term in design.terms}
        | {f"{a.name}:{b.name}": design.columns_with(a, b) for a, b in design.pairs}
    )
    linearity = model.test_each(
        {term.name: design.nonlinear_columns(term) for term in design.terms if isinstance(term, Spline)}
    )

    deviance = model.deviance
    null_deviance = -2 * (events * math.log(events / n) + (n - events) * math.log(1 - events / n))
    if model.firth or study.groups is not None:
        overall = model.test(range(1, design.width))
    else:
        gain, df = max(null_deviance - deviance, 0), int(model.kept.sum()) - 1
        overall = Test(gain, df, chi_square_tail(gain, df))
    calibration = diagnostics.hosmer_lemeshow(positive, model.probabilities)
    vif = diagnostics.variance_inflation(model)
    influential = diagnostics.influential_rows(model, np.flatnonzero(study.used), names)
    ratios = [
        ratio for row in effects if not row.is_reference for ratio in (row.crude, row.adjusted) if ratio
    ]
    has_blanks = any(math.isnan(ratio.low) > math.isnan(ratio.value) for ratio in ratios)
    has_blanks |= any(test.df and math.isnan(test.p_value) for test in [*tests.values(), overall])
    cautions = wording.cautions(study, model, vif, influential, has_blanks, lang)

    def summary(kind: str, found: Estimates, notes: list[str]) -> Summary:
        title = phrase(kind, lang, event=study.event)
        return Summary(names, *found, model.level, title, notes, lang)

    notes = [text for kind, text in cautions.items() if kind in _GRAVE]
    return Analysis(
        n=n,
        events=events,
        dropped=len(study.used) - n,
        effects=effects,
        summary=summary("adjusted", adjusted, notes + [phrase("key, products", lang)] * bool(design.pairs)),
        crude=summary("crude", crude, []),
        tests=tests,
        linearity=linearity,
        overall=overall,
        deviance=deviance,
        null_deviance=null_deviance,
        aic=deviance + 2 * int(model.kept.sum()),
        nagelkerke=math.expm1((deviance - null_deviance) / n) / math.expm1(-null_deviance / n),
        auc=roc_auc_score(positive, model.probabilities),
        hosmer_lemeshow=calibration if study.groups is None else calibration._replace(p_value=math.nan),
        vif=vif,
        influential=influential,
        firth=bool(model.firth),
        groups=None if study.groups is None or study.has_copies else study.groups.name,
        cautions=cautions,
        methods=wording.methods(study, model, lang),
        level=model.level,
        lang=lang,
        _study=study,
        _model=model,
        _compared=compared,
    )


def _effects(model: Model, coefficients: Floats) -> tuple[Estimates, Estimates, list[Compared]]:
    """The adjusted and the crude coefficients, and the odds ratios of each comparison."""
    design, positive = model.design, model.positive
    compared = list(comparisons(design))
    adjusted, ratios = odds_ratios(model, coefficients, compared)
    alone = {term: found for (term, given), found in zip(compared, ratios, strict=True) if not given}

    # The crude intercept is that of a model with no predictor, and an interaction has no crude row.
    crude = np.full((len(adjusted), design.width), np.nan)
    crude[0, 0] = math.log(positive.sum() / (~positive).sum())
    effects = []
    by_term = crude_odds_ratios(model)
    for term in design.terms:
        crude[:, design.places[term,]], found = by_term[term]
        effects.append(Compared(Comparison(term, {}), found, alone.get(term)))
    effects += [
        Compared(within, None, found) for within, found in zip(compared, ratios, strict=True) if within.given
    ]
    return adjusted, Estimates(*crude), effects
