"""The widgets about estimates: a penalty on separable data, the loss bowl, and intervals that miss."""

from bs4 import Tag

from esik_site.language import Language
from esik_site.widgets import samples
from esik_site.widgets.parts import (
    Widget,
    button,
    chart,
    choice,
    group,
    legend,
    readout,
    readouts,
    slider,
    stepped,
)

HOURS = (1, 2, 3, 4)
RESULTS = ((0, 0, 1, 1), (0, 1, 0, 1))
"""Both are symmetric about the middle of `HOURS`, so the best boundary lies there at any weight."""
PENALTIES = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)

RECALL, ILL = 0.9, 15


def penalty(t: Language) -> Widget:
    loss, total = t("kayıp", "loss"), t("toplam", "total")
    return Widget(
        t("Ceza, dibi nereye çeker?", "Give the bowl a bottom"),
        t(
            "Model, kayıpla cezanın toplamını en küçük yapan ağırlığı seçer.",
            "The model takes the weight at which loss plus penalty is lowest.",
        ),
        {"hours": HOURS, "results": RESULTS, "endless": t("dip yok", "no bottom")},
        [
            group(
                "pair",
                chart(
                    "sums",
                    t("Ağırlığa göre kayıp, ceza ve toplamları", "The loss, the penalty and their total"),
                    x=t("ağırlık w", "weight w"),
                    y=t("kayıp ve ceza", "loss and penalty"),
                    size="paired",
                ),
                chart(
                    "fit",
                    t("Dört öğrenci ve modelin eğrisi", "The four students and the fitted curve"),
                    x=t("çalışma süresi (saat)", "hours of study"),
                    y=t("geçme olasılığı", "probability of passing"),
                    size="paired",
                ),
            ),
            legend(
                ("line dashed purple", loss),
                ("line dotted green", t("ceza", "penalty")),
                ("line", total),
                ("circle negative", t("kaldı", "failed")),
                ("triangle positive", t("geçti", "passed")),
            ),
            group(
                "pair",
                stepped("l2", t("Cezanın gücü λ", "Strength of the penalty λ"), PENALTIES, 0.1, digits=2),
                choice(
                    "results",
                    t("Sınıflar", "Classes"),
                    {"0": t("Ayrışıyor", "Separable"), "1": t("İç içe", "Overlapping")},
                ),
            ),
            readouts(
                readout("w", t("Ağırlık", "Weight"), 2),
                readout("loss", loss.capitalize(), 3),
                readout("p", t("4 saatte p", "p at 4 hours"), 3),
            ),
        ],
    )


def _ends(name: str, label: str, sample: str, t: Language) -> Tag:
    ends = {"low": t("alt", "low"), "high": t("üst", "high")}
    return readouts(*(readout(f"{name}-{end}", f"{label}, {ends[end]}", 2, sample=sample) for end in ends))


def bowl(t: Language) -> Widget:
    sizes = samples.CLASS_SIZES
    return Widget(
        t("Satır ekle, çanak daralsın", "Add rows, and the bowl narrows"),
        t(
            f"İlk {sizes[0]} öğrenciyi tanıyorsun; ötekiler, gerçek ağırlığı {samples.TRUE_WEIGHT} "
            "olan bir modelden benzetimle üretildi. Alttaki çubuklar ağırlığın %95'lik aralıkları.",
            f"The first {sizes[0]} students are ours. The rest are simulated, with a true weight of "
            f"{samples.TRUE_WEIGHT}. The bars below the bowl are the weight's 95% intervals.",
        ),
        {"draws": [{size: samples.bowl(draw, size) for size in sizes} for draw in range(samples.DRAWS)]},
        [
            chart(
                "bowl",
                t("Kayıp çanağı, parabolü ve iki aralık", "The loss bowl, its parabola and two intervals"),
                x=t("ağırlık w", "weight w"),
                y=t("toplam kayıptaki artış", "rise in the summed loss"),
                size="tall",
            ),
            legend(
                ("line negative", t("gerçek çanak", "real bowl")),
                ("line dashed positive", t("Wald parabolü", "Wald's parabola")),
            ),
            group(
                "controls",
                stepped("rows", t("Öğrenci sayısı", "Students"), sizes, sizes[0]),
                group("buttons", button("redraw", t("Başka öğrenciler ekle", "Add other students"))),
            ),
            readouts(readout("w", t("Ağırlık", "Weight"), 2), readout("se", t("Standart hata", "SE"), 3)),
            group(
                "pair",
                _ends("profile", t("Profil", "Profile"), "line negative", t),
                _ends("wald", "Wald", "line dashed positive", t),
            ),
        ],
    )


def coverage(t: Language) -> Widget:
    intervals = {ill: samples.recall_intervals(ill) for ill in samples.ILL}
    return Widget(
        t("Hangi aralık sözünü tutuyor?", "Which interval keeps its promise?"),
        t(
            f"Aynı model {samples.TEST_SETS} ayrı test kümesinde ölçülüyor. "
            "Her yatay çizgi, bir kümede duyarlılık için kurulan %95'lik aralık.",
            f"One model is measured on {samples.TEST_SETS} test sets. "
            "Each horizontal line is one set's 95% interval for recall.",
        ),
        {"intervals": intervals, "luck": samples.luck()},
        [
            group(
                "controls",
                choice("method", t("Aralık", "Interval"), {"0": t("Yalın", "Plain"), "1": "esik"}),
                group("buttons", button("redraw", t("Başka kümeler çek", "Draw other sets"))),
            ),
            chart(
                "sets",
                t("Test kümelerinin aralıkları ve gerçek değer", "The test sets' intervals, and the truth"),
                x=t("duyarlılık", "recall"),
                size="tall",
                handles=["move"],
            ),
            legend(
                ("circle negative", t("isabet", "hit")),
                ("triangle positive", t("ıska", "miss")),
                ("line accent", t("gerçek değer", "truth")),
            ),
            group(
                "pair",
                slider("truth", t("Gerçek duyarlılık", "True recall"), 0.7, 0.99, 0.01, RECALL),
                stepped("ill", t("Kümedeki hasta sayısı", "Ill people in a set"), samples.ILL, ILL),
            ),
            readouts(
                readout("hits", t("İsabet", "Hits")),
                readout("coverage", t("Uzun vadede", "Long run")),
                readout("width", t("Genişlik", "Width"), 2),
            ),
        ],
    )
