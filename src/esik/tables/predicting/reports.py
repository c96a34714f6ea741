"""What a `TableModel` says about itself and about new rows, in either language."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from esik.display import Cell, Document, Number, ReportTable, Section, Span, show
from esik.language import pick
from esik.loss import Floats
from esik.tables.columns import GAP, Categories, Column, as_cells, distinct_cells, quoted
from esik.tables.predicting.doubts import Doubts, in_words
from esik.tables.predicting.training import Training
from esik.tables.predicting.tuning import threshold_for

_FIGURES = {
    "roc_auc": ("AUC", "AUC"),
    "log_loss": ("log loss", "log kaybı"),
    "accuracy": ("accuracy", "doğruluk"),
    "precision": ("precision", "kesinlik"),
    "recall": ("recall", "duyarlılık"),
    "specificity": ("specificity", "özgüllük"),
    "cost": ("cost per row", "satır başına maliyet"),
}
_REASONS = {
    "id": ("Left out as ids or names", "Kimlik ya da ad olduğu için kullanılmadı"),
    "groups": (
        "An id that comes again, so its rows were held out together and it is no predictor",
        "Yinelenen bir kimlik olduğu için satırları aynı katta tutuldu, kendisi tahminde kullanılmadı",
    ),
    "date": ("Left out as dates", "Tarih olduğu için kullanılmadı"),
    "constant": ("Left out as empty or constant", "Boş ya da sabit olduğu için kullanılmadı"),
}


def model_report(training: Training, threshold: float, lang: str) -> Document:
    """The rows and columns used, the performance beside the baseline, the weights and the method."""
    say = partial(pick, lang)
    sections = [
        Section("data", say(en="Data", tr="Veri"), _data(training, lang)),
        Section("performance", say(en="Performance", tr="Başarı"), _performance(training, threshold, lang)),
        Section("weights", say(en="Weights", tr="Ağırlıklar"), _weights(training, lang)),
        Section("methods", say(en="Methods", tr="Yöntem"), [_methods(training, lang)]),
    ]
    return Document(sections, lang)


def _data(training: Training, lang: str) -> list[str]:
    n, events, label = training.n, training.events, training.labels[1]
    share = show(Number(events / n, ".1%"), lang)
    lines = [
        (
            f"{n} rows, of which {events} ({share}) are {label!r}.",
            f"{n} satırın {events} tanesi ({share}) {label!r}.",
        )
    ]
    if dropped := training.dropped:
        lines.append(
            (f"Rows left out for a blank outcome: {dropped}.", f"Sonucu boş olan {dropped} satır çıkarıldı.")
        )
    if copies := training.copies:
        lines.append(
            (
                f"{copies} rows look like copies of others, so each was held out together with its "
                "original. If they were copied by mistake, delete them.",
                f"{copies} satır başkalarının kopyasına benziyor; bu yüzden her biri aslıyla aynı katta "
                "tutuldu. Yanlışlıkla çoğaltıldılarsa onları sil.",
            )
        )
    for reason, (en, tr) in _REASONS.items():
        if names := quoted((name for name, why in training.left_out.items() if why == reason), 50):
            lines.append((f"{en}: {names}.", f"{tr}: {names}."))
    parts = zip(training.encoder.levels, training.scorecard.contributions, strict=True)
    if counts := ", ".join(f"{name!r}: {part.outliers}" for name, part in parts if part.outliers):
        lines.append(
            (
                f"Values far beyond all others were fitted as the nearest of the rest ({counts}), and new "
                "rows are held at the same limit. Check them for slips in typing.",
                f"Ötekilerden çok uzak değerlerin yerine en yakın olağan değer kullanıldı ({counts}); yeni "
                "satırlarda da aynı sınır geçerli. Bu değerler yanlış yazılmış olabilir; kontrol et.",
            )
        )
    return [pick(lang, en=en, tr=tr) for en, tr in lines]


def _performance(training: Training, threshold: float, lang: str) -> list[str | ReportTable]:
    say = partial(pick, lang)
    header = say(en=["", "model", "over the folds", "baseline"], tr=["", "model", "katlarda", "taban"])
    rows: list[list[Cell]] = [
        [say(en=_FIGURES[name][0], tr=_FIGURES[name][1]), Number(model), Span(low, high), Number(baseline)]
        for name, (model, low, high, baseline) in training.performance.items()
    ]
    from_costs = threshold_for(*training.costs)
    alarm, miss, cut, now = (show(Number(x, "g"), lang) for x in (*training.costs, from_costs, threshold))
    answer = training.labels[training.events / training.n >= from_costs]
    blocks: list[str | ReportTable] = [
        say(
            en=f"A false alarm costs {alarm} and a miss {miss}, so the threshold is {cut}.",
            tr=f"Yanlış alarmın maliyeti {alarm}, kaçırmanınki {miss}; bu yüzden eşik {cut}.",
        ),
        ReportTable(header, rows),
        say(
            en=f"Each row was scored by a model that had not seen it. The baseline always says {answer!r}.",
            tr=f"Her satırı, onu görmemiş bir model puanladı. Taban her satıra {answer!r} der.",
        ),
    ]
    if threshold != from_costs:
        en = f"The threshold has since been set to {now}. The table does not show that."
        blocks.append(say(en=en, tr=f"Eşik sonradan {now} yapıldı. Tablo bunu yansıtmıyor."))
    if (cost := training.performance["cost"]).model >= cost.baseline:
        en = "At these costs, the model's decisions are no better than the baseline's."
        blocks.append(say(en=en, tr="Bu maliyetlerle modelin kararları tabanınkilerden daha iyi değil."))
    return blocks


def _weights(training: Training, lang: str) -> list[str | ReportTable]:
    say = partial(pick, lang)
    rows: list[list[Cell]] = []
    for (name, levels), part in zip(
        training.encoder.levels.items(), training.scorecard.contributions, strict=True
    ):
        if levels is None:
            unit = Number(part.spread, ".3g" if part.spread < 100 else "d")
            rows.append([f"{name} (+{show(unit, lang)})", Number(part.weights[0])])
        else:
            rows.append([name, None])
            rows += [
                [f"  {level}", Number(weight)] for level, weight in zip(levels, part.weights, strict=True)
            ]
        if training.encoder.gap_shares[name]:
            rows.append([say(en="  (gap)", tr="  (eksik)"), Number(part.gap)])
    caution = say(
        en="Each is the change in the logit for one standard deviation, or for a level against the average. "
        "The penalty shrinks them, so use analyse for odds ratios to report.",
        tr="Her biri, bir standart sapmalık artışın ya da bir düzeyin logiti ortalamaya göre ne kadar "
        "değiştirdiğini gösterir. Ceza bunları küçültür; raporlanacak odds oranları için analyse kullan.",
    )
    return [ReportTable(["", say(en="weight", tr="ağırlık")], rows), caution]


def _methods(training: Training, lang: str) -> str:
    l2, k, n_groups = show(Number(training.l2, ".3g"), lang), training.n_folds, training.n_groups
    whole_en = f", with each of the {n_groups} groups kept whole" if n_groups else ""
    whole_tr = f"{n_groups} grubun hiçbiri bölünmeden, " if n_groups else ""
    return pick(
        lang,
        en=f"Logistic regression with an L2 penalty of {l2}, chosen for the lowest log loss in stratified "
        f"{k}-fold cross-validation{whole_en}. Numbers were standardised, with the mean in each gap. Each "
        "level, and each column's gaps, had a 0/1 column. All of this was learnt anew in each fold, and each "
        "fold was measured at the penalty that the other folds preferred.",
        tr=f"L2 cezalı lojistik regresyon kullanıldı. Ceza ({l2}), {whole_tr}tabakalı {k} katlı çapraz "
        "doğrulamada en düşük log kaybına göre seçildi. Sayılar standartlaştırıldı, eksikleri ortalamayla "
        "dolduruldu. Her düzeye ve her sütunun eksiklerine birer 0/1 sütunu ayrıldı. Bunların hepsi her "
        "katta yeniden öğrenildi; her kat, öteki katların seçtiği cezayla ölçüldü.",
    )


def predictions_report(
    training: Training,
    raws: Mapping[str, Any],
    columns: Sequence[Column],
    doubts: Doubts,
    probabilities: Floats,
    threshold: float,
    lang: str,
) -> Document:
    """The new rows as they came, with a probability, a decision and any doubt about each."""
    say = partial(pick, lang)
    remarks: list[list[str]] = [[] for _ in probabilities]
    counts: list[list[Cell]] = []
    for (name, doubt), is_doubtful in (doubts | _new_gaps(training, columns)).items():
        words = in_words(doubt, lang)
        counts.append([name, words, int(is_doubtful.sum())])
        for row in np.flatnonzero(is_doubtful):
            remarks[row].append(f"{name}: {words}")
    is_flagged = probabilities >= threshold
    added = [
        [Number(value) for value in probabilities.tolist()],
        [training.labels[flag] for flag in is_flagged.tolist()],
        list(map("; ".join, remarks)),
    ]
    cells = {name: _cells(raw) for name, raw in raws.items()}
    titles = say(en=["probability", "decision", "note"], tr=["olasılık", "karar", "not"])
    for title, column in zip(titles, added, strict=True):
        while title in cells:
            title += " (model)"
        cells[title] = column
    label, cut = training.labels[1], show(Number(threshold, "g"), lang)
    summary: list[str | ReportTable] = [
        say(
            en=f"The probability is that of {label!r}. It is at or above the threshold {cut} in "
            f"{is_flagged.sum()} of {len(is_flagged)} rows.",
            tr=f"Olasılık, {label!r} olma olasılığıdır. {len(is_flagged)} satırın {is_flagged.sum()} "
            f"tanesinde eşiğe ({cut}) eşit ya da ondan büyük.",
        )
    ]
    if counts:
        summary.append(ReportTable(say(en=["column", "note", "rows"], tr=["sütun", "not", "satır"]), counts))
    sections = [
        Section("predictions", say(en="Predictions", tr="Tahminler"), [ReportTable.from_columns(cells)]),
        Section("summary", say(en="Summary", tr="Özet"), summary),
    ]
    return Document(sections, lang)


def _cells(raw: Any) -> list[Any]:
    cells, codes = distinct_cells(as_cells(raw))
    return [cells[code] for code in codes.tolist()]


def _new_gaps(training: Training, columns: Sequence[Column]) -> Doubts:
    """Those in columns where the training rows had none."""
    complete = (column for column in columns if not training.encoder.gap_shares[column.name])
    gaps = {(c.name, "gap"): c.codes == GAP if isinstance(c, Categories) else c.gaps for c in complete}
    return {key: rows for key, rows in gaps.items() if rows.any()}
