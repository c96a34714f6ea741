"""What an evaluation says, in English and in Turkish."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from esik.display import Number, show
from esik.evaluation.cutoff import N_FOLDS, n_repeats
from esik.language import pick

if TYPE_CHECKING:
    from esik.evaluation.report import Evaluation

_NAMES = {
    "rows": ("Data", "Veri"),
    "counts": ("Confusion matrix", "Karışıklık matrisi"),
    "metrics": ("Metrics", "Ölçütler"),
    "classes": ("Each class against the rest", "Her sınıf, ötekilere karşı"),
    "notes": ("Notes", "Notlar"),
    "methods": ("Methods", "Yöntem"),
    "accuracy": ("accuracy", "doğruluk"),
    "precision": ("precision (PPV)", "kesinlik (PÖD)"),
    "recall": ("recall (sensitivity)", "duyarlılık"),
    "specificity": ("specificity", "özgüllük"),
    "npv": ("NPV", "NÖD"),
    "lr_positive": ("likelihood ratio +", "olabilirlik oranı +"),
    "lr_negative": ("likelihood ratio -", "olabilirlik oranı -"),
    "f1": ("F1", "F1"),
    "mcc": ("MCC", "MCC"),
    "cost": ("cost per row", "satır başına maliyet"),
    "auc": ("AUC", "AUC"),
    "average_precision": ("average precision", "ortalama kesinlik"),
    "brier": ("Brier score", "Brier skoru"),
    "calibration_slope": ("calibration slope", "kalibrasyon eğimi"),
    "calibration_intercept": ("calibration intercept", "kalibrasyon sabiti"),
}


def name(key: str, lang: str, is_macro: bool = False) -> str:
    """What readers call a section or a metric."""
    en, tr = _NAMES[key]
    if is_macro and key not in ("accuracy", "brier"):
        en, tr = f"macro {en.split()[0]}", f"makro {tr.split()[0]}"
    return pick(lang, en=en, tr=tr)


def heading(report: "Evaluation") -> list[str]:
    """The rows, and the rule that was applied to them."""
    say, n = partial(pick, report.lang), len(report.y)
    if report.by_class:
        k = len(report.names)
        return [
            say(en=f"{n} rows of {k} classes.", tr=f"{n} satır, {k} sınıf."),
            say(en="Each row is given its most probable class.", tr="Her satır en olası sınıfa atandı."),
        ]
    p, label = report.counts.tp + report.counts.fn, report.names[1]
    what = report.name or (say(en="value", tr="ölçüm") if report.marker else say(en="score", tr="skor"))
    return [
        say(
            en=f"{n} rows, {p} of the positive class ({label}).",
            tr=f"{n} satırın {p} tanesi pozitif sınıftan ({label}).",
        ),
        say(
            en=f"Positive when {what} {report.rule}",
            tr=f"Kural: {what} {report.rule.replace('.', ',')} ise pozitif",
        ),
    ]


def notes(report: "Evaluation") -> Iterator[str]:
    """What to know before reading the numbers, and what to compare them with."""
    say, sizes = partial(pick, report.lang), report.matrix.sum(axis=1)
    shares = sizes / sizes.sum() if report.prevalence is None else [1 - report.prevalence, report.prevalence]

    def number(value: float, spec: str = ".3f") -> str:
        return show(Number(value, spec), report.lang)

    yield from _traps(report)
    if report.chosen_by:
        en, tr = _criterion(report)
        yield say(
            en=f"The cut-off was chosen for {en} on these rows, so they flatter it.",
            tr=f"Kesim noktası bu satırlarda {tr} verecek biçimde seçildi; sonuç iyimser çıkar.",
        )
        yield say(
            en="Report the “estimate” column, which is corrected for that.",
            tr="Raporunda “kestirim” sütununu kullan; o sütun buna göre düzeltildi.",
        )
    if report.prevalence is not None or report.marker:
        share = number(100 * shares[1], "g" if report.prevalence else ".3g")
        en, tr = (", NPV and cost", ", NÖD ve maliyet") if report.costs else (" and NPV", " ve NÖD")
        here = "" if report.prevalence else say(en=", as in these rows", tr="bu satırlardaki ")
        yield say(
            en=f"Accuracy, PPV{en} are for a prevalence of {share}%{here}.",
            tr=f"Doğruluk, PÖD{tr}, {here}%{share} prevalans için geçerlidir.",
        )
    baseline = number(max(shares))
    yield say(
        en=f"Always guessing the commonest class gives an accuracy of {baseline}.",
        tr=f"Hep en kalabalık sınıf tahmin edilseydi doğruluk {baseline} olurdu.",
    )
    if report.costs:
        (alarm, miss), (_, fp, fn, _) = report.costs, report.counts
        everyone, nobody = number(alarm * shares[0]), number(miss * shares[1])
        each_alarm, each_miss, total = (
            number(cost, ".10g") for cost in (alarm, miss, alarm * fp + miss * fn)
        )
        yield say(
            en=f"A false alarm costs {each_alarm} and a miss {each_miss}, so these rows cost {total} in all.",
            tr=f"Yanlış alarmın maliyeti {each_alarm}, kaçırmanınki {each_miss}; "
            f"bu satırlarda toplam maliyet {total}.",
        )
        yield say(
            en=f"Calling everybody negative costs {nobody} a row, and positive {everyone}.",
            tr=f"Satır başına maliyet, herkese negatif denirse {nobody}, pozitif denirse {everyone} olur.",
        )
    if report.grouped:
        yield say(
            en=f"The intervals allow for the rows coming from {report.n_groups} groups.",
            tr=f"Aralıklar, satırların {report.n_groups} gruptan geldiğini hesaba katar.",
        )


def _traps(report: "Evaluation") -> Iterator[str]:
    say, auc = partial(pick, report.lang), report.metrics["auc"]
    if report.by_class:
        if auc.high < 0.5 or any(found["auc"].high < 0.5 for found in report.by_class.values()):
            yield say(
                en="A class's own rows get lower probabilities for it. Check the order of the columns.",
                tr="Bir sınıfın olasılığı kendi satırlarında daha düşük. Sütunların sırasını denetle.",
            )
        return
    tp, fp, fn, tn = report.counts
    if tp + fp == 0:
        yield say(
            en="Nobody is called positive, so precision is taken as 0.",
            tr="Kimseye pozitif denmediği için kesinlik 0 sayıldı.",
        )
    if tn + fn == 0:
        yield say(
            en="Everybody is called positive, so NPV is taken as 0.",
            tr="Herkese pozitif dendiği için NÖD 0 sayıldı.",
        )
    if report.marker:
        if auc.estimate < 0.5:
            yield say(
                en="AUC is below 0.5. Check which way the marker points.",
                tr="AUC 0,5'in altında. Belirtecin yönünü denetle.",
            )
        return
    if auc.high < 0.5:
        yield say(
            en="Scores are lower for the positive class. Check that they are not the other class's.",
            tr="Skorlar pozitif sınıfta daha düşük. Öteki sınıfın skorlarını vermiş olabilirsin.",
        )
    if not report.is_probability:
        yield say(
            en="The scores are not probabilities, so calibration was not measured.",
            tr="Skorlar olasılık olmadığı için kalibrasyona bakılmadı.",
        )
    elif ((report.scores == 0) | (report.scores == 1)).all():
        yield say(
            en="The scores are all 0 or 1. For AUC, pass probabilities, not predicted labels.",
            tr="Skorların hepsi 0 ya da 1. AUC için tahmin edilen etiketleri değil, olasılıkları ver.",
        )
    elif report.prevalence is None and "calibration_slope" not in report.metrics:
        if (report.scores == ~report.y).any():
            yield say(
                en="There is no calibration slope or intercept: a probability of exactly 0 or 1 was wrong.",
                tr="Tam 0 ya da 1 olan bir olasılık yanlış çıktığı için kalibrasyon eğimi ve sabiti yok.",
            )
        else:
            yield say(
                en="There is no calibration slope: the probabilities must vary, and the classes overlap.",
                tr="Kalibrasyon eğimi yok: olasılıkların değişmesi ve sınıfların iç içe geçmesi gerekir.",
            )


def _criterion(report: "Evaluation") -> tuple[str, str]:
    if report.chosen_by == "cost":
        return "the lowest cost", "en düşük maliyeti"
    return "the highest Youden's index", "en yüksek Youden indeksini"


def methods(report: "Evaluation") -> Iterator[str]:
    """The sentences of a methods paragraph: what was done, and nothing that was not."""
    say = partial(pick, report.lang)
    yield say(
        en="Proportions have Wilson intervals, or exact Clopper–Pearson intervals where a count is small. "
        "AUC has a Wilson-type interval based on DeLong's variance, as in the esik library.",
        tr="Oranlar için Wilson aralığı, sayıların küçük olduğu yerde Clopper–Pearson kesin aralığı "
        "kullanıldı. AUC için, esik kütüphanesindeki gibi, DeLong varyansına dayanan Wilson tipi bir "
        "aralık hesaplandı.",
    )
    if report.level != 0.95:
        yield say(
            en="Wilson intervals of proportions have a continuity correction of up to half a case.",
            tr="Oranların Wilson aralıklarına en çok yarım gözlemlik süreklilik düzeltmesi uygulandı.",
        )
    if report.by_class:
        yield say(
            en="Each class was judged against the rest, and macro averages combine their intervals (MOVER).",
            tr="Her sınıf ötekilere karşı değerlendirildi; ortalamalarda aralıklar birleştirildi (MOVER).",
        )
    else:
        yield say(
            en="Likelihood ratios combine the intervals of their two proportions (MOVER). PPV and NPV are "
            "the positive and negative predictive values.",
            tr="Olabilirlik oranlarında iki oranın aralıkları birleştirildi (MOVER). PÖD ve NÖD, pozitif ve "
            "negatif öngörü değerleridir.",
        )
    if report.prevalence is not None:
        yield say(
            en="They follow from the likelihood ratios and the stated prevalence by Bayes' rule. Accuracy "
            "weights sensitivity and specificity by that prevalence, and combines their intervals (MOVER).",
            tr="Bunlar, olabilirlik oranlarından ve verilen prevalanstan Bayes kuralıyla hesaplandı. "
            "Doğruluk için duyarlılık ile özgüllük bu prevalansla ağırlıklandırıldı ve aralıkları "
            "birleştirildi (MOVER).",
        )
    if "calibration_intercept" in report.metrics:
        yield say(
            en="Calibration was measured by logistic regression of the outcome on the predicted logit, with "
            "the wider of the Wald and sandwich intervals. For the intercept, the slope was held at 1, and "
            "the interval was widened to span that of the number of positives.",
            tr="Kalibrasyon, tek açıklayıcı değişkeni modelin logiti olan bir lojistik regresyonla ölçüldü; "
            "Wald ve sandviç aralıklarından geniş olanı verildi. Sabit terim kestirilirken eğim 1'de tutuldu "
            "ve aralık, pozitif sayısının aralığını da kapsayacak biçimde genişletildi.",
        )
    if report.chosen_by:
        (en, tr), repeats = _criterion(report), n_repeats(len(report.y))
        folds = min(N_FOLDS, report.n_groups or len(report.y))
        yield say(
            en=f"The cut-off is the observed value with {en}. Sensitivity and specificity were corrected "
            f"for optimism by {repeats} × {folds}-fold cross-validation of that choice, and each interval "
            "spans the corrected and the uncorrected one.",
            tr=f"Kesim noktası, {tr} veren gözlenmiş değerdir. Duyarlılık ve özgüllükteki iyimserlik, bu "
            f"seçimin {repeats} × {folds} katlı çapraz doğrulamasıyla düzeltildi; her aralık, düzeltilmiş "
            "ve düzeltilmemiş aralıkların ikisini de kapsar.",
        )
    if report.grouped:
        yield say(
            en="For rows from the same group, each sample size was divided by the metric's design effect, "
            "with Student's t for the number of groups.",
            tr="Aynı gruptan gelen satırlar için örneklem büyüklüğü her ölçütün tasarım etkisine bölündü ve "
            "grup sayısına göre Student t dağılımı kullanıldı.",
        )
    yield say(
        en="Any other interval is by the method that the library documents for that metric.",
        tr="Öteki aralıklar, kütüphanenin belgelerinde her ölçüt için anlatılan yöntemle hesaplandı.",
    )
