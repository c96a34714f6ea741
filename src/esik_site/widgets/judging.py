"""The widgets about judging scores: a threshold's counts, its curves and its cost."""

from bs4 import Tag

from esik_site.language import Language
from esik_site.markup import element
from esik_site.widgets import data
from esik_site.widgets.parts import (
    Widget,
    chart,
    group,
    key,
    legend,
    number,
    readout,
    readouts,
    slider,
)


def _matrix(t: Language) -> Tag:
    """Laid out like the chart of the people: the healthy above, the flagged on the right."""
    columns = [t("tahmin →\ngerçek ↓", "predicted →\ntrue ↓"), t("sağlıklı", "healthy"), t("hasta", "ill")]

    def row(sample: str, name: str, counts: dict[str, str]) -> Tag:
        cells = [
            element("td", verdict, element("small", "", count.upper()), " ", number(count, count.upper()))
            for count, verdict in counts.items()
        ]
        return element("tr", "", element("th", "", key(sample, name), scope="row"), *cells)

    return element(
        "table",
        "widget-matrix",
        element("tr", "", *(element("th", "", name, scope="col") for name in columns)),
        row("circle negative", columns[1], {"tn": "right", "fp": "wrong"}),
        row("triangle positive", columns[2], {"fn": "wrong", "tp": "right"}),
        aria_label=t("Karışıklık matrisi", "Confusion matrix"),
    )


def _people_chart(t: Language, x: str, size: str, *handles: str) -> Tag:
    description = t("Skorlarına göre dizilmiş 20 kişi ve eşik", "The 20 people by score, and the threshold")
    return chart("people", description, x=x, size=size, handles=handles)


def threshold(t: Language) -> Widget:
    ratios = {
        "precision": t("Kesinlik", "Precision"),
        "recall": t("Duyarlılık", "Recall"),
        "f1": "F1",
        "accuracy": t("Doğruluk", "Accuracy"),
    }
    return Widget(
        t("Eşiği sen seç", "Choose the threshold"),
        t(
            "Çizgiyi sürükle. Çizgide ya da sağında kalana hasta denir; halkalar hataları gösterir.",
            "Drag the line. Everyone on it or to its right is called ill; rings mark the mistakes.",
        ),
        data.screening(),
        [
            _people_chart(t, t("skor", "score"), "low", "move"),
            group("controls", slider("threshold", t("Eşik t", "Threshold t"), 0, 1, 0.01, 0.5)),
            group(
                "pair",
                _matrix(t),
                readouts(*(readout(name, label, 3, meter=True, note=True) for name, label in ratios.items())),
            ),
        ],
    )


def roc(t: Language) -> Widget:
    recall, precision = t("Duyarlılık", "Recall"), t("Kesinlik", "Precision")
    bells = chart(
        "bells",
        t("İki sınıfın skor dağılımları ve eşik", "The scores of the two classes, and the threshold"),
        x=t("skor", "score"),
        size="strip",
        handles=["move"],
    )
    curves = [
        chart(name, title, x=x.lower(), y=f"{name.upper()}: {y.lower()}", size="square", handles=["point"])
        for name, title, x, y in [
            ("roc", t("ROC eğrisi", "ROC curve"), t("yanlış pozitif oranı", "false positive rate"), recall),
            ("pr", t("Kesinlik-duyarlılık eğrisi", "Precision-recall curve"), recall, precision),
        ]
    ]
    return Widget(
        t("Bir eşik, iki eğri", "One threshold, two curves"),
        t(
            "Eşiği ya da eğrilerin üstündeki noktayı sürükle. Çanın alanı, sınıfın büyüklüğünü gösterir.",
            "Drag the threshold, or the point on either curve. A bell's area shows the size of its class.",
        ),
        data.normal_tail(),
        [
            bells,
            legend(
                ("line dashed negative", t("negatifler", "negatives")),
                ("line positive", t("pozitifler", "positives")),
                ("line dotted muted", t("rastgele skorlar", "random scores")),
            ),
            group("twins", *curves),
            group(
                "controls",
                slider("separation", t("Sınıflar arası uzaklık", "Distance between classes"), 0, 4, 0.1, 1.5),
                slider("prevalence", t("Yaygınlık", "Prevalence"), 0.01, 0.5, 0.01, 0.5, percent=True),
                slider("threshold", t("Eşik", "Threshold"), -5, 5, data.TAIL_STEP, 0),
            ),
            readouts(
                readout("auc", "AUC", 3, meter=True),
                readout("ap", t("Ort. kesinlik", "Avg. precision"), 3, meter=True),
                readout("recall", recall, 3, meter=True),
                readout("fpr", "FPR", 3, meter=True),
                readout("precision", precision, 3, meter=True),
            ),
        ],
    )


def cost(t: Language) -> Widget:
    total = t("Toplam maliyet", "Total cost")
    description = t(
        "Her eşikte hataların toplam maliyeti", "The total cost of the mistakes at each threshold"
    )
    return Widget(
        t("Hatalara fiyat biç", "Put a price on mistakes"),
        t(
            "İki maliyeti değiştir. Eşit ucuzlukta birkaç eşik varsa en yükseği seçilir.",
            "Change the two costs. If several thresholds are equally cheap, the highest is chosen.",
        ),
        {**data.screening(), "cheapest": data.cheapest_thresholds()},
        [
            chart("cost", description, y=total.lower(), size="low"),
            _people_chart(t, t("eşik", "threshold"), "strip"),
            legend(
                ("square negative", t("yanlış alarmların maliyeti", "cost of false alarms")),
                ("square positive", t("kaçırılanların maliyeti", "cost of misses")),
            ),
            group(
                "controls",
                slider("alarm", t("Yanlış alarm (FP)", "False alarm (FP)"), 1, data.HIGHEST_COST, 1, 1),
                slider("miss", t("Kaçırma (FN)", "Miss (FN)"), 1, data.HIGHEST_COST, 1, 1),
            ),
            group(
                "pair",
                readouts(
                    readout("best", t("En ucuz eşik", "Cheapest threshold"), 2, sample="square green"),
                    readout("theory", t("Formülün eşiği", "By the formula"), 2, sample="line dashed purple"),
                    readout("total", total),
                ),
                _matrix(t),
            ),
        ],
    )
