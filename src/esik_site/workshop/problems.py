"""What went wrong, in words for someone who knows no Python, with a button for each way to settle it."""

from esik import DataError
from esik.tables.table import ColumnInfo, Table
from esik_site.language import Language
from esik_site.workshop.choices import Choices
from esik_site.workshop.controls import Answer, Html, answers, join, link, tag
from esik_site.workshop.overview import Column

GUIDE = "guides/own-table"


def problem(*parts: str) -> Html:
    return tag("div", "workshop-problem", *parts, tabindex=-1, role="alert")


def message(*text: str) -> Html:
    return problem(tag("p", "", *text))


def past_the_limit(cause: str, t: Language) -> Html:
    return message(
        cause,
        t(" Gereken satır ve sütunları yeni bir dosyaya kopyala", " Copy what you need to a new file"),
        _or_at_home(t),
    )


def unexpected(t: Language) -> Html:
    return message(
        t(
            "Hesap tamamlanamadı; bellek yetmemiş olabilir. Daha az sütunla ya da satırla yeniden dene",
            "The work could not be finished, perhaps for lack of memory. Try fewer columns or rows",
        ),
        _or_at_home(t),
    )


def _or_at_home(t: Language) -> Html:
    guide = link(t("kılavuzu izleyerek", "follow the guide"), GUIDE)
    return join([t(" veya ", ", or "), guide, t(" bilgisayarında çalış.", " to work on your own computer.")])


def explained(error: DataError, choices: Choices, table: Table | None) -> Html:
    """For an error in running the script, once it had read this table."""
    return _offer(*_with_gaps(*_remedy(error, choices), error, choices, table), choices)


def _with_gaps(
    text: str, offered: list[Answer], error: DataError, choices: Choices, table: Table | None
) -> tuple[str, list[Answer]]:
    """If the error is about stray cells, the first answer is to read them as gaps."""
    if error.setting in ("kinds", "gaps") and table and (name := error.column or "") in table:
        column = Column.of(name, table[name], ColumnInfo.of(table[name]))
        if offer := column.as_gaps(choices, *map(str, error.choices if error.setting == "gaps" else ())):
            return f"{text} {column.censoring(choices)}".rstrip(), [offer, *offered]
    return text, offered


def unread(error: DataError, choices: Choices, sheets: tuple[str, ...], as_found: Table | None) -> Html:
    """For a file that could not be read. Its own controls are then hidden, so buttons stand in for them."""
    t, kinds = choices.t, f"{choices.stage}kinds:{error.column}"
    if choices[kinds] and error.setting != "decimal" and "exact" not in error.choices:
        undo = (t("Tür değişikliğini geri al", "Undo the change of kind"), kinds, "")
        text, offered = _with_gaps(_cause(error, t), [undo], error, choices, as_found)
    elif question := _ambiguity(error, choices):  # Another sheet is no answer to it.
        return _offer(*question, choices)
    else:
        text, offered = _cause(error, t), []
    offered += [(t(f"“{s}” sayfasını oku", f"Read sheet “{s}”"), f"{choices.stage}sheet", s) for s in sheets]
    return _offer(text, offered, choices)


def _offer(text: str, offered: list[Answer], choices: Choices) -> Html:
    where = tag("strong", "", f"{choices.new_file if choices.stage else choices.file}: ")
    return problem(tag("p", "", where, text), answers(offered) if offered else "")


def _cause(error: DataError, t: Language) -> str:
    """The library's message, up to the sentence that says which argument to pass."""
    text = error.text(t.code)
    if (argument := text.find(f" {error.setting}=")) < 0:
        return text
    return text[: text.rfind(". ", 0, argument + 1) + 1] or text


def _ambiguity(error: DataError, choices: Choices) -> tuple[str, list[Answer]] | None:
    t, name, cause = choices.t, error.column, _cause(error, choices.t)
    kinds, which = f"{choices.stage}kinds:{name}", t(" Hangisi?", " Which is it?")
    if error.setting == "decimal":
        control = f"{choices.stage}decimal:{name}"
        return cause + which, [
            (t("Virgül ondalık, nokta binlik: 1.234,5", "Comma for decimals: 1.234,5"), control, ","),
            (t("Nokta ondalık, virgül binlik: 1,234.5", "Point for decimals: 1,234.5"), control, "."),
        ]
    if error.setting == "kinds" and "exact" in error.choices:
        apart = (t("Farklı, ayrı tut", "Different: keep them apart"), kinds, "exact")
        if "text" not in error.choices:
            return cause + _bring_again(t), [apart]
        merged = (t("Aynı, birleştir", "The same: merge them"), kinds, "text")
        return cause + t(" Bunlar aynı şey mi?", " Do they mean the same?"), [merged, apart]
    return None


def _bring_again(t: Language) -> str:
    return t(
        " Dosyayı düzeltip yeniden getirirsen seçimlerin yerinde kalır.",
        " If you mend the file and bring it again, your choices will stay.",
    )


def _remedy(error: DataError, choices: Choices) -> tuple[str, list[Answer]]:
    t, name, cause = choices.t, error.column, _cause(error, choices.t)
    is_predictor = choices[f"use:{name}"] and choices["question"] != "diagnose" and name != choices["outcome"]
    leave_out = (
        [(t("Bu sütunu kullanma", "Leave this column out"), f"use:{name}", "")] if is_predictor else []
    )
    if ambiguity := _ambiguity(error, choices):
        return ambiguity
    if error.setting in ("kinds", "categories"):
        category = (t("Bu sütun bir kategori", "This column is a category"), f"kinds:{name}", "text")
        offered = [*leave_out, category] if is_predictor and not choices.stage else leave_out
        return cause + _bring_again(t), offered
    if error.setting == "gaps":
        return cause, [(t("Gerçek bir değer", "It is a true value"), f"keep:{name}", "yes"), *leave_out]
    if error.setting == "keep" and name:
        keep = t("Önceden biliniyor, kullan", "It is known beforehand")
        if choices["question"] == "explain":  # There only an id is refused.
            keep = t("Kimlik değil, kullan", "Not an id: use it")
        elif choices.stage:  # And in new rows, only another unit.
            keep = t("Birim aynı, kullan", "The unit is the same")
        return cause, [*leave_out, (keep, f"keep:{name}", "yes")]
    if error.setting == "marker":
        return _direction(error, choices)
    return cause, leave_out


def _direction(error: DataError, choices: Choices) -> tuple[str, list[Answer]]:
    t, name = choices.t, choices["marker"]
    ways = {
        "high": t("Yüksek değer pozitif demek", "A high value means positive"),
        "low": t("Düşük değer pozitif demek", "A low value means positive"),
    }
    text = t(
        f"“{name}” seçtiğinin tersi yönde gidiyor; bu yönde işe yarar bir kesim noktası yok. Yönü çevir ya "
        "da pozitif sınıfı doğru seçtiğine bak.",
        f"“{name}” runs against the direction that you chose, so no cut-off is of use. Turn the direction, "
        "or check the positive class.",
    )
    return text, [(ways[way], "direction", way) for way in error.choices]
