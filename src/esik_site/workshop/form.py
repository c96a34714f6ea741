"""The controls that depend on a file's columns. Each starts with the value that the reader had given it."""

import json

from esik.language import fold_text
from esik.tables.files.cells import as_text
from esik_site.workshop.choices import DIAGNOSE, NO_ID, PREDICT, Choices
from esik_site.workshop.controls import (
    Html,
    answers,
    button,
    chip,
    chips,
    field,
    group,
    hint,
    join,
    options,
    select,
    shown,
    tag,
)
from esik_site.workshop.options import more_options
from esik_site.workshop.overview import Column, value_text

AFFIRMATIVE = {"1", "true", "evet", "var", "hasta", "pozitif", "yes", "positive", "present", "ill", "+"}


def form(columns: list[Column], choices: Choices) -> Html:
    usable = [column for column in columns if column.doubt not in ("date", "constant")]
    return join(
        [
            *_outcome(usable, choices),
            _predictors(usable, choices),
            _test(usable, choices),
            _person(usable, choices),
            more_options(usable, choices),
        ]
    )


def _person(columns: list[Column], choices: Choices) -> Html:
    """An id that repeats is chosen beforehand, until the reader turns that very column down."""
    t, chosen, none = choices.t, choices["groups"], ""
    names = {column.name: column.name for column in columns}
    about = t("Aynı kişinin birden çok satırı varsa seç.", "Choose it if anyone has more than one row.")
    if name := next((column.name for column in columns if column.doubt == "person"), None):
        about += t(f" “{name}” sütununda kimlikler yineleniyor.", f" The ids in “{name}” repeat.")
        none = NO_ID + name
        chosen = chosen if chosen in (none, *names) else name
    names = {none: t("Yok: her satır ayrı bir kişi", "None: one row for each person")} | names
    return field(t("Kişi kimliği", "Person id"), select("groups", names, chosen), about)


def _outcome(columns: list[Column], choices: Choices) -> list[Html]:
    t = choices.t
    binary = [column for column in columns if len(column.values) == 2]
    others = [column for column in columns if len(column.values) > 2]
    chosen = choices["outcome"]
    if len(binary) == 1 and chosen not in (column.name for column in columns):
        chosen = binary[0].name
    lists = {t("İki değer alanlar", "With two values"): binary, t("Öteki sütunlar", "Other columns"): others}
    outcome = tag(
        "select",
        "",
        options({"": t("Seç…", "Choose…")}, chosen),
        *(
            tag("optgroup", "", options({column.name: column.name for column in found}, chosen), label=label)
            for label, found in lists.items()
            if found
        ),
        name="outcome",
    )
    about = t(
        "İki değer alan sütun: hasta ve sağlıklı, geçti ve kaldı gibi.",
        "A column with two values, such as ill and healthy, or passed and failed.",
    )
    return [
        field(t("Sonuç sütunu", "Outcome column"), outcome, about),
        *(_positive(column, choices) for column in binary),
        *(_too_many_values(column, choices) for column in others),
    ]


def _positive(column: Column, choices: Choices) -> Html:
    """A class is chosen beforehand only if its name says yes and the other's does not."""
    t, control = choices.t, f"positive:{column.name}"
    plain = [
        int(value) if isinstance(value, float) and value.is_integer() else value for value in column.values
    ]
    values = {json.dumps(value, ensure_ascii=False): value for value in plain}
    likely = [key for key, value in values.items() if fold_text(str(value)) in AFFIRMATIVE]
    is_plain = len(likely) == 1 and (column.info.kind == "text" or 0 in plain)  # 1 beside 2 may be either.
    chosen = choices[control] if choices[control] in values else likely[0] if is_plain else ""
    radios = (
        chip("radio", control, key, value_text(v, t), checked=key == chosen) for key, v in values.items()
    )
    legend = t(
        "Hangi değerle ilgileniyorsun? (pozitif sınıf)", "Which value is of interest? (positive class)"
    )
    return group(legend, chips(radios), **shown({"outcome": [column.name]}))


def _too_many_values(column: Column, choices: Choices) -> Html:
    t, count = choices.t, len(column.values)
    values = "; ".join(f"{value_text(value, t):.40}" for value in column.values[:6])
    values += "…" if count > 6 else "."
    text = t(
        f"Bu sütun iki değil, {count} değer alıyor: {values} Dosyanda değerleri ikiye indir ya da başka bir "
        "sütun seç.",
        f"This column takes {count} values, not two: {values} Merge them into two in your file, or choose "
        "another column.",
    )
    no_class = tag("input", "", type="hidden", name=f"positive:{column.name}", value="null")
    rarest = [] if column.strays else [as_text(column.values[-1])]
    offer = column.as_gaps(choices, *rarest) if count == 3 else None
    parts = [tag("p", "", text, no_class), *([answers([offer])] if offer else [])]
    return tag("div", "workshop-caution", *parts, **shown({"outcome": [column.name]}))


def _predictors(columns: list[Column], choices: Choices) -> Html:
    t = choices.t
    doubts = {
        "id": t("kimlik gibi", "looks like an id"),
        "person": t("kişi kimliği gibi", "looks like a person id"),
        "code": t("eksik değer kodu var gibi", "may hold a code for gaps"),
        "gaps": t("çoğu boş", "mostly empty"),
        "synonyms": t("bir düzey iki türlü yazılmış gibi", "may spell a level in two ways"),
        "stray": t("sayı olmayan hücre var", "has a stray cell"),
    }
    boxes = (
        chip(
            "checkbox",
            f"use:{column.name}",
            "yes",
            column.name,
            tag("small", "", f" {doubts[column.doubt]}") if column.doubt else "",
            checked=bool(choices[f"use:{column.name}"]),
            data_usual=column.doubt in ("", "code", "synonyms"),
            **shown(unless=column.is_taken),
        )
        for column in columns
    )
    early = t(
        "Yalnızca tahmin anında bilinecek sütunları işaretle.",
        "Tick only the columns that will be known when a prediction is made.",
    )
    return group(
        t("Kullanılacak sütunlar", "Columns to use"),
        chips(boxes),
        chips(
            [
                button(t("Tümünü işaretle", "Tick all"), "all", "quiet"),
                button(t("Temizle", "Clear"), "none", "quiet"),
            ]
        ),
        hint(early, **shown(PREDICT)),
        **shown(unless=DIAGNOSE),
    )


def _test(columns: list[Column], choices: Choices) -> Html:
    t, chosen = choices.t, choices["direction"] or "high"
    numbers = {c.name: c.name for c in columns if c.info.kind == "number" or c.doubt == "stray"}
    directions = {
        "high": t("Yüksek değer", "A high value"),
        "low": t("Düşük değer", "A low value"),
        "probability": t("Sütun zaten bir olasılık", "The column is a probability"),
    }
    radios = (
        chip("radio", "direction", key, text, checked=key == chosen) for key, text in directions.items()
    )
    return tag(
        "div",
        "",
        field(
            t("Testin ölçümü", "The test's measurement"),
            select("marker", {"": t("Seç…", "Choose…")} | numbers, choices["marker"]),
            t(
                "Bir kan değeri ya da ölçek puanı gibi bir sayı.",
                "A number, such as a blood level or a score.",
            ),
        ),
        group(t("Pozitif sınıfa hangisi işaret eder?", "Which points to the positive class?"), chips(radios)),
        **shown(DIAGNOSE),
    )
