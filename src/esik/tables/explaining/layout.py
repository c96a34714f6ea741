"""The tables of an analysis, and the rows of its forest plot."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from esik.display import Cell, Number, ReportTable, Span, percent, show
from esik.language import pick
from esik.model.inference import Test
from esik.model.summary import Summary
from esik.tables.explaining.clusters import FTest
from esik.tables.explaining.effects import Effect, OddsRatio, for_json
from esik.tables.explaining.terms import Design


class Entry(NamedTuple):
    """A line of a table: a heading, which has no effect, or an effect, which may stand under one."""

    predictor: str
    label: str
    depth: int
    effect: Effect | None


def odds_ratio_table(effects: Sequence[Effect], kinds: Sequence[str], level: float, lang: str) -> ReportTable:
    """Counts, and then the "crude" or the "adjusted" odds ratios, or both."""
    say, share = partial(pick, lang), percent(level, lang)
    titles = {
        "crude": say(en="Crude OR", tr="Ham OR"),
        "adjusted": say(en="Adjusted OR", tr="Düzeltilmiş OR"),
    }
    has_counts = any(effect.rows is not None for effect in effects)
    header = [say(en="Predictor", tr="Değişken"), *["n", say(en="Events", tr="Olay"), "%"] * has_counts]
    for kind in kinds:
        header += [titles[kind], say(en=f"{share} CI", tr=f"{share} GA"), "p"]
    rows = []
    for _, label, depth, effect in _outline(effects, lang):
        row: list[Cell] = ["  " * depth + label]
        if effect is not None:
            rate = Number(100 * (effect.events or 0) / effect.rows, ".1f") if effect.rows else None
            row += [effect.rows, effect.events, rate] * has_counts
            for kind in kinds:
                row += _cells(getattr(effect, kind), effect.is_reference, lang)
        rows.append(row + [None] * (len(header) - len(row)))
    return ReportTable(header, rows)


def forest_rows(effects: Sequence[Effect], kind: str, lang: str) -> Iterator[dict[str, Any]]:
    """The data of `Analysis.forest`."""
    for predictor, label, depth, effect in _outline([e for e in effects if getattr(e, kind)], lang):
        row = {"predictor": predictor, "label": label, "depth": depth, "kind": "heading", "text": ""}
        ratio = OddsRatio()
        if effect is not None:
            ratio = getattr(effect, kind)
            value, span, _ = (show(cell, lang) for cell in _cells(ratio, effect.is_reference, lang))
            row["text"] = value if span in ("", "-") else f"{value} ({span})"
            row["kind"] = "reference" if effect.is_reference else "effect"
        yield row | dict(zip(("odds_ratio", "low", "high"), for_json(ratio[:3]), strict=True))


def table_of_tests(
    design: Design,
    tests: Mapping[str, Test],
    linearity: Mapping[str, Test],
    overall: Test,
    name: str,
    lang: str,
) -> ReportTable:
    """A row for each predictor, curve and interaction, and one for the whole model."""
    say, listed = partial(pick, lang), []
    for term in design.terms:
        also = say(en=", with its interactions", tr=", etkileşimleriyle") * bool(design.partners(term))
        listed.append((term.name + also, tests[term.name]))
        if term.name in linearity:
            listed.append(
                (say(en="  departure from a line", tr="  doğrusallıktan sapma"), linearity[term.name])
            )
    listed += [(f"{a.name} × {b.name}", tests[f"{a.name}:{b.name}"]) for a, b in design.pairs]
    if len(design.terms) > 1:
        listed.append((say(en="All predictors", tr="Bütün değişkenler"), overall))
    columns: dict[str, Any] = {
        say(en="Predictor", tr="Değişken"): [label for label, _ in listed],
        name: [Number(test.statistic, ".2f") for _, test in listed],
        say(en="df", tr="sd"): [test.df for _, test in listed],
    }
    below = [Number(test.df2, ".1f") if isinstance(test, FTest) else None for _, test in listed]
    if any(below):
        columns[say(en="Denominator df", tr="Payda sd")] = below
    return ReportTable.from_columns(columns | {"p": [Number(test.p_value, "p") for _, test in listed]})


def coefficient_table(summary: Summary, lang: str) -> ReportTable:
    """The weights and their standard errors, which some journals ask for."""
    names = [pick(lang, en="intercept", tr="sabit terim"), *summary.names[1:]]
    numbers = zip(names, summary.estimate.tolist(), summary.std_error.tolist(), strict=True)
    return ReportTable(
        pick(lang, en=["Term", "B (per unit)", "SE"], tr=["Terim", "B (birim başına)", "SH"]),
        [[name, Number(value, "auto"), Number(error, "auto")] for name, value, error in numbers],
    )


def _outline(effects: Sequence[Effect], lang: str) -> Iterator[Entry]:
    """A predictor with several rows gets a heading, and one with a single row needs none."""
    for (name, given), (first, *rest) in groupby(effects, lambda effect: (effect.predictor, effect.given)):
        where = pick(lang, en=f", where {given}", tr=f", {given} iken") if given else ""
        if rest:
            yield Entry(name, name + where, 0, None)
            yield from (Entry(name, effect.label, 1, effect) for effect in [first, *rest])
        else:
            yield Entry(name, f"{name} ({first.label}){where}", 0, first)


def _cells(ratio: OddsRatio | None, is_reference: bool, lang: str) -> list[Cell]:
    if ratio is None:
        return [pick(lang, en="interaction", tr="etkileşim"), None, None]
    if is_reference:
        return [pick(lang, en="reference", tr="referans"), None, None]
    spec = digits_for(ratio)
    return [Number(ratio.value, spec), Span(ratio.low, ratio.high, spec), Number(ratio.p_value, "p")]


def digits_for(ratio: OddsRatio) -> str:
    """Two decimals, unless those would hide how small a number is, or on which side of 1 it lies."""
    needs_three = any(number < 0.05 or abs(number - 1) < 0.005 for number in ratio[:3])
    return "ratio.3f" if needs_three else "ratio.2f"
