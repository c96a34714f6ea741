"""The paragraphs of an analysis: the rows that were used, the cautions, and the methods."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from esik.display import Number, percent, show
from esik.language import pick
from esik.tables.explaining.diagnostics import Influence
from esik.tables.explaining.inference import Model
from esik.tables.explaining.study import Study
from esik.tables.explaining.terms import Design, Line, Spline, Term
from esik.tables.explaining.texts import phrase

HIGH_VIF = 5
FEW_EVENTS_A_COEFFICIENT = 10
MANY_DROPPED = 0.1


def rows_used(study: Study, lang: str) -> str:
    """The outcome, and the rows that were used and left out."""
    counts = _counts(study)
    share = show(Number(float(study.positive.mean()), ".1%"), lang)
    gaps = ", ".join(f"{name}: {count}" for name, count in study.gaps.items())
    used = phrase("used", lang, share=share, other=study.labels[0], **counts)
    return f"{used} {phrase('dropped' if gaps else 'none dropped', lang, gaps=gaps, **counts)}"


def cautions(
    study: Study,
    model: Model,
    vif: Mapping[str, float],
    influential: Sequence[Influence],
    has_blanks: bool,
    lang: str,
) -> dict[str, str]:
    """Each kind of trouble that was found, the gravest first, with what to do about it."""
    design, found = study.design, {}

    def about(kind: str, names: Iterable[str]) -> None:
        if listed := _in_words(names, lang):
            found[kind] = phrase(kind, lang, names=listed)

    about("leak", study.leaks)
    about("id", study.ids)
    if study.groups and study.request.groups is None:
        kind, count = "copies" if study.has_copies else "repeated", len(study.groups.levels)
        found[kind] = phrase(kind, lang, name=study.groups.name, count=count, n=len(study.positive))
    about("redundant", _owners(design, model.aliased()))
    if model.firth:
        found["firth"] = f"{_why_firth(model, lang)} {phrase(f'reading, {model.firth}', lang)}"
    if has_blanks:
        found["groups"] = phrase("groups", lang)
    size = int(model.kept.sum()) - 1
    rarer = min(study.positive.sum(), (~study.positive).sum())
    if rarer < FEW_EVENTS_A_COEFFICIENT * size:
        found["thin"] = phrase("thin", lang, rarer=rarer, size=size)
    if (dropped := float(1 - study.used.mean())) >= MANY_DROPPED:
        found["gaps"] = phrase("gaps", lang, share=show(Number(dropped, ".0%"), lang))
    about("codes", (term.name for term in design.terms if _may_be_codes(term)))
    high = {name: Number(value, ".1f") for name, value in vif.items() if HIGH_VIF < value < math.inf}
    about("collinearity", (f"{name} (VIF {show(value, lang)})" for name, value in high.items()))
    if influential:
        lines = range(1, len(study.used) + 1) if study.lines is None else study.lines
        names = ", ".join(f"{lines[row]} ({name})" for row, name, _ in influential[:5])
        place = phrase("in table" if study.lines is None else "in file", lang)
        found["influence"] = phrase(
            "influence", lang, names=names + ", ..." * (len(influential) > 5), place=place
        )
    return found


def methods(study: Study, model: Model, lang: str) -> str:
    """What was done, for the methods section of a paper."""
    design, counts, level = study.design, _counts(study), percent(model.level, lang)
    parts = [phrase("model", lang, names=_in_words((term.name for term in design.terms), lang), **counts)]
    if study.gaps:
        parts.append(phrase("complete cases", lang, **counts))
    parts += _coding(design, lang)
    parts.append(_why_firth(model, lang) if model.firth else phrase("maximum likelihood", lang))
    if len(design.terms) > 1:
        parts.append(phrase("crude and adjusted", lang))
    if study.groups is None:
        kind = phrase("penalised", lang) * bool(model.firth)
        parts.append(phrase(model.intervals, lang, level=level, kind=kind))
    else:
        floor, count = phrase("floor", lang) * bool(model.firth), len(study.groups.levels)
        by = phrase("by copies" if study.has_copies else "by column", lang, name=study.groups.name)
        parts.append(phrase("clustered", lang, by=by, count=count, floor=floor, level=level))
    return " ".join([*parts, phrase("software", lang)])


def _counts(study: Study) -> dict[str, object]:
    n, total = len(study.positive), len(study.used)
    events = study.positive.sum()
    return {"event": study.event, "n": n, "events": events, "total": total, "dropped": total - n}


def _coding(design: Design, lang: str) -> Iterator[str]:
    """How the predictors entered the model."""
    terms = design.terms
    found = {
        "references": [
            f"{term.name} = {term.text(term.typical, lang)}" for term in terms if term.is_discrete
        ],
        "lines": [term.name for term in terms if term.is_slope],
        "pairs": [f"{first.name} × {second.name}" for first, second in design.pairs],
    }
    yield from (phrase(kind, lang, names=_in_words(names, lang)) for kind, names in found.items() if names)
    for term in terms:
        if isinstance(term, Spline):
            knots = (term.text(float(f"{knot:.6g}"), lang) for knot in term.knots)
            yield phrase("spline", lang, name=term.name, knots=pick(lang, en=", ", tr="; ").join(knots))


def _why_firth(model: Model, lang: str) -> str:
    names = _in_words(_owners(model.design, model.separating), lang)
    return phrase(f"firth, {model.firth}", lang, names=names)


def _may_be_codes(term: Term) -> bool:
    """Whether a column holds 1, 2, 3 and the like, as a coded category would."""
    if not (isinstance(term, Line) and term.is_slope and term.is_whole):
        return False
    return bool(3 <= term.n_distinct <= 7 and term.ordered[0] in (0, 1) and term.ordered[-1] <= 9)


def _owners(design: Design, columns: Sequence[int]) -> Iterator[str]:
    """The terms and interactions that these columns belong to."""
    for group, place in design.places.items():
        if any(place.start <= column < place.stop for column in columns):
            yield " × ".join(term.name for term in group)


def _in_words(names: Iterable[str], lang: str) -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} {pick(lang, en='and', tr='ve')} {last}" if first else last
