"""The result of `analyse`, read out."""

import math
from collections import Counter
from typing import Any

from esik.tables.explaining import Analysis
from esik.tables.explaining.effects import Effect, OddsRatio
from esik.tables.explaining.layout import digits_for
from esik_site.language import Language
from esik_site.workshop import charts
from esik_site.workshop.choices import Choices
from esik_site.workshop.controls import Html, join, tag
from esik_site.workshop.parts import (
    blocks,
    cautions,
    event_of,
    figure,
    part,
    percent,
    reading,
    sections,
    the_rest,
)

MOST_SENTENCES = 4
MOST_PLAIN_CURVES = 2
TOPICS = {
    "leak": "leak",
    "redundant": "collinearity",
    "collinearity": "collinearity",
    "firth": "firth",
    "thin": "small",
    "gaps": "gaps",
    "codes": "categories",
    "influence": "influence",
}
"""The lesson for each kind of caution."""


def result(names: dict[str, Any], choices: Choices) -> Html:
    t, analysis = choices.t, names["result"]
    event, left = event_of(choices), sections(analysis)
    left.pop("cautions", None)
    ratios = left.pop("odds_ratios")
    parts = [
        blocks(left.pop("data"), t),
        cautions(((text, TOPICS.get(kind, "errors")) for kind, text in analysis.cautions.items()), t),
        part(
            ratios.key,
            ratios.title,
            _odds_ratios(analysis, event, choices),
            blocks(ratios, t),
            charts.forest(analysis.forest(), event, t),
            reading(_no_cause(t), "cause", t),
        ),
    ]
    if paired := left.pop("interactions", None):
        parts.append(part(paired.key, paired.title, _interactions(analysis, choices), blocks(paired, t)))
    if curves := join(_curve(analysis, name, t) for name in _curved(analysis, choices)):
        parts.append(part("curves", t("Olasılık nasıl değişiyor?", "How the probability changes"), curves))
    readings = {"tests": _tests(analysis, t), "fit": _fit(analysis, t), "coefficients": _coefficients(t)}
    return join([*parts, the_rest(left, readings, t)])


def _odds_ratios(analysis: Analysis, event: str, choices: Choices) -> Html:
    """The clearest comparisons, one for each predictor, and then the predictors that have none."""
    t = choices.t
    alone = [
        (effect, ratio)
        for effect in analysis.effects
        if (ratio := effect.adjusted) and not (effect.given or effect.is_reference or math.isnan(ratio.low))
    ]
    clear: dict[str, Html] = {}
    for effect, ratio in sorted(alone, key=lambda pair: pair[1].p_value):
        if not ratio.low <= 1 <= ratio.high:
            clear.setdefault(effect.predictor, _comparison(effect, ratio, analysis, t))
    counts = Counter(effect.predictor for effect, _ in alone)
    lucky = [name for name in clear if counts[name] > 1 and not analysis.tests[name].p_value < 0.05]
    strong = [name for name in clear if name not in lucky]
    points: list[str] = [clear[name] for name in strong[:MOST_SENTENCES]]
    if others := ", ".join(strong[MOST_SENTENCES:]):
        points.append(
            t(
                f"Aralığı 1'i içermeyen öteki sütunlar: {others}.",
                f"Others with an interval clear of 1: {others}.",
            )
        )
    if names := ", ".join(lucky):
        points.append(
            t(
                f"{names}: karşılaştırmalardan biri öne çıksa da sütunun bütününün testi rastlantıyı "
                "dışlamıyor.",
                f"{names}: one comparison stands out, but the test of the whole column does not rule out "
                "chance.",
            )
        )
    if unclear := ", ".join(dict.fromkeys(e.predictor for e, _ in alone if e.predictor not in clear)):
        points.append(
            t(
                f"{unclear}: aralık 1'i içeriyor, yani bu veri ilişkinin yönünü söyleyemiyor. Bu, ilişki yok "
                "demek değildir.",
                f"{unclear}: the interval includes 1, so this data cannot tell the direction of an "
                "association. That does not show that there is none.",
            )
        )
    text = t(
        f"1'den büyük bir odds oranı “{event}” olasılığının daha yüksek, küçük bir oran daha düşük "
        "olduğunu gösterir.",
        f"An odds ratio above 1 goes with a higher chance of “{event}”, and one below 1 with a lower.",
    )
    if len({effect.predictor for effect in analysis.effects}) > 1:
        text += t(
            " Düzeltilmiş oran, öteki sütunları aynı olan satırları karşılaştırır.",
            " An adjusted one compares rows that are alike in the other columns.",
        )
    if groups := analysis.groups:
        text += t(
            f" Aralıklar, “{groups}” değeri aynı olan satırların birbirine benzediğini hesaba katar.",
            f" The intervals allow for the likeness of rows with the same “{groups}”.",
        )
    return reading(text, "odds", t, points)


def _comparison(effect: Effect, found: OddsRatio, analysis: Analysis, t: Language) -> Html:
    ratio, low, high = (figure(value, digits_for(found), t) for value in found[:3])
    interval = t(f"(%95 güven aralığı {low}–{high})", f"(95% interval {low}–{high})")
    references = (e.label for e in analysis.effects if e.predictor == effect.predictor and e.is_reference)
    if (reference := next(references, None)) is None:
        text = t(
            f"{effect.label} başına odds {ratio} ile çarpılıyor {interval}.",
            f"the odds are multiplied by {ratio} {effect.label} {interval}.",
        )
    else:
        text = t(
            f"“{effect.label}” olanlarda odds, “{reference}” olanlardakinin {ratio} katı {interval}.",
            f"at “{effect.label}” the odds are {ratio} times those at “{reference}” {interval}.",
        )
    return join([tag("strong", "", f"{effect.predictor}: "), text])


def _p(value: float, t: Language) -> str:
    text = figure(value, "p", t)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def _no_cause(t: Language) -> str:
    return t(
        "Bunlar birer ilişkidir, nedensellik göstermez: arkalarında tabloda olmayan bir etken bulunabilir.",
        "These are associations, and show no cause: something that is not in the table could produce them.",
    )


def _interactions(analysis: Analysis, choices: Choices) -> Html:
    t, points = choices.t, []
    for first, second in choices.interactions:
        if (test := analysis.tests.get(f"{first}:{second}")) is None:  # The same pair, in the other order.
            continue
        if math.isnan(test.p_value):
            finding = t("bu veriyle sınanamıyor", "this data cannot test it")
        elif test.p_value < 0.05:
            finding = t(
                "birinin odds oranı ötekine göre değişiyor", "one's odds ratio differs with the other"
            )
        else:
            finding = t("oranlar arasındaki fark rastlantı olabilir", "the ratios may differ by chance alone")
        points.append(
            f"{first} × {second}: {finding}" + f" ({_p(test.p_value, t)})" * (test.p_value >= 0) + "."
        )
    return reading(
        t("Etkileşim testlerinin söylediği:", "What the tests of interaction say:"), "interaction", t, points
    )


def _curved(analysis: Analysis, choices: Choices) -> list[str]:
    """The numbers that are curves or in an interaction. Failing those, the clearest few."""
    numbers = list(dict.fromkeys(e.predictor for e in analysis.effects if e.rows is None and not e.given))
    asked = {*analysis.linearity, *(name for pair in choices.interactions for name in pair)}
    clearest = sorted(numbers, key=lambda name: analysis.tests[name].p_value)
    return [name for name in numbers if name in asked] or clearest[:MOST_PLAIN_CURVES]


def _curve(analysis: Analysis, name: str, t: Language) -> Html:
    curve = analysis.curve(name)
    if not (lines := [line for line in curve["lines"] if None not in line["y"]]):
        return Html()
    start, end = (figure(x, ".3g" if abs(x) < 100 else "d", t) for x in (curve["x"][0], curve["x"][-1]))
    changes = "; ".join(
        f"{percent(line['y'][0], t)} → {percent(line['y'][-1], t)}"
        + f" ({line['label']})" * bool(line["label"])
        for line in lines[:MOST_SENTENCES]
    )
    text = t(
        f"{name} {start} değerinden {end} değerine çıkarken modelin verdiği olasılık: {changes}.",
        f"As {name} goes from {start} to {end}, the model's probability goes {changes}.",
    )
    if held := curve["held"]:
        text += t(f" Sabit tutulanlar: {held}.", f" Held fixed: {held}.")
    if name not in analysis.linearity:
        text += t(" Logit ölçeğinde düz çizgi varsayıldı.", " A straight line in the logit was assumed.")
    elif (p := analysis.linearity[name].p_value) < 0.05:
        text += t(
            f" Düz çizgi bu veriye yetmiyor ({_p(p, t)}).", f" A straight line falls short ({_p(p, t)})."
        )
    elif p >= 0.05:
        text += t(
            f" Düz çizgi de yetebilir ({_p(p, t)}).", f" A straight line might do as well ({_p(p, t)})."
        )
    text += t(" Gölgeli şerit %95 güven aralığıdır.", " The band is the 95% confidence interval.")
    return join([reading(text, "curves", t), charts.effect(curve, t)])


def _tests(analysis: Analysis, t: Language) -> Html:
    text = t(
        "Her satır, o değişken bütün düzeyleriyle çıkarılınca modelin kötüleşip kötüleşmediğini sınar. ",
        "Each row tests whether the model gets worse without that predictor, with all its levels. ",
    )
    if names := ", ".join(name for name, test in analysis.tests.items() if test.p_value < 0.05):
        return reading(
            text + t(f"p değeri 0,05'in altında olanlar: {names}.", f"p is below 0.05 for {names}."),
            "tests",
            t,
        )
    return reading(
        text + t("Hiçbirinde p, 0,05'in altında değil.", "For none of them is p below 0.05."), "tests", t
    )


def _fit(analysis: Analysis, t: Language) -> Html:
    auc = figure(analysis.auc, ".2f", t)
    text = t(
        f"AUC {auc}; ama modelin öğrendiği satırlarda ölçüldüğü için iyimser. Yeni satırlardaki başarı için "
        "tahmin sorusunu seç.",
        f"The AUC is {auc}, but it flatters the model, which learnt from these same rows. For new rows, "
        "choose the question on prediction.",
    )
    if analysis.hosmer_lemeshow.p_value < 0.05:
        text += t(
            " Hosmer-Lemeshow testine göre olasılıklar gözlenen oranlardan sapıyor; bir eğri ya da etkileşim "
            "eksik olabilir.",
            " By the Hosmer-Lemeshow test the probabilities stray from the observed shares, so a curve or an "
            "interaction may be missing.",
        )
    return reading(text, "fit", t)


def _coefficients(t: Language) -> Html:
    text = t(
        "B, bir birimlik artışın ya da bir düzeyin odds oranının doğal logaritmasıdır.",
        "B is the natural logarithm of the odds ratio for one unit, or for one level.",
    )
    return reading(text, "errors", t)
