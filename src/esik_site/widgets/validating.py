"""The widgets about validation: splitting by a hash, and reading a learning curve."""

from bs4 import Tag

from esik_site.language import Language
from esik_site.markup import element
from esik_site.widgets import data, polynomials
from esik_site.widgets.parts import (
    Widget,
    button,
    chart,
    field,
    group,
    legend,
    number,
    readout,
    readouts,
    slider,
    stepped,
)


def _split(name: str, title: str, t: Language) -> Tag:
    """One way of splitting: its customers, and how many of them moved."""
    moved, tested = t("taraf değiştiren", "changed side"), t("testte", "in the test set")
    description = t(f"{title}: her müşterinin tarafı", f"{title}: each customer's side")
    counts = group(
        "tally",
        element("span", "", element("b", "", number(f"{name}-moved", f"{title}, {moved}")), " ", moved),
        element("span", "", number(f"{name}-tested", f"{title}, {tested}"), " ", tested),
    )
    return element("div", "", element("strong", "", title), chart(name, description, size="seats"), counts)


def hash_split(t: Language) -> Widget:
    first, second = data.CUSTOMERS[:2]
    train, test = t("eğitim", "training"), t("test", "test")
    add = t(f"{second - first} müşteri ekle", f"Add {second - first} customers")
    line = chart(
        "line",
        t("Kimliğin 0 ile 1 arasındaki yeri ve test payı", "The id's place from 0 to 1, and the test share"),
        size="strip",
        handles=["move"],
    )
    return Widget(
        t("Bu müşteri hangi tarafta?", "Which side is this customer on?"),
        t(
            "Bir kimlik yaz. Kesri test payının altındaysa test kümesine gider.",
            "Type an id. If its fraction is below the test share, it goes to the test set.",
        ),
        {"joins": data.reshuffles(), "sides": [train, test], "missing": t("kimlik yaz", "type an id")},
        [
            group(
                "pair",
                group(
                    "controls", field("customer", t("Kimlik", "Id"), "42"), field("salt", t("Tuz", "Salt"))
                ),
                readouts(
                    readout("fraction", t("Kesri", "Fraction"), 6), readout("side", t("Tarafı", "Side"))
                ),
            ),
            line,
            group(
                "controls",
                slider("share", t("Test payı", "Test share"), *data.SHARES, 0.01, 0.2, percent=True),
                group("buttons", button("add", add, primary=True)),
            ),
            group(
                "pair",
                _split("hashed", t("Özete göre bölme", "Hash split"), t),
                _split("shuffled", t("Yeniden karıştırma", "Reshuffle"), t),
            ),
            legend(
                ("circle muted", train),
                ("square purple", test),
                (
                    "ring",
                    t(
                        f"ilk {first} içinde, ekleme yüzünden taraf değiştiren",
                        f"one of the first {first}, moved by the additions",
                    ),
                ),
            ),
        ],
    )


def flexibility(t: Language) -> Widget:
    sizes, draws = polynomials.SIZES, polynomials.DRAWS
    plane = chart(
        "plane",
        t("Eğitim satırları ve öğrenilen karar sınırı", "The training rows and the fitted boundary"),
        x="x₁",
        y="x₂",
        size="paired",
    )
    curve = chart(
        "curve",
        t("Bu derecenin öğrenme eğrisi", "The learning curve of this degree"),
        x=t("eğitim satırı", "training rows"),
        y=t("doğruluk", "accuracy"),
        size="paired",
        handles=["move"],
    )
    return Widget(
        t("Daha çok veri mi, daha esnek model mi?", "More data, or a more flexible model?"),
        t(
            f"Veri yapaydır. Doğruluklar {draws} örneklemin ortalamasıdır; çizilen sınır ilk örneklemindir.",
            f"The data is simulated. Accuracies are means over {draws} samples; the first sample is drawn.",
        ),
        polynomials.results(),
        [
            group("pair", plane, curve),
            group(
                "controls",
                slider(
                    "degree", t("Polinom derecesi", "Polynomial degree"), 1, polynomials.HIGHEST_DEGREE, 1, 1
                ),
                stepped("rows", t("Eğitim satırı", "Training rows"), sizes, 40),
            ),
            readouts(
                readout("train", t("Eğitim", "Training"), 2, sample="line dashed negative"),
                readout("validation", t("Doğrulama", "Validation"), 2, sample="line positive"),
                readout("weights", t("Terim sayısı", "Terms")),
            ),
        ],
    )
