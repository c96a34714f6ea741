"""The speed tables of the reference page, from the results that `make bench` stored."""

import json
import re
from typing import Any

from esik_site.language import TURKISH, Language
from esik_site.paths import ROOT

RESULTS = ROOT / "benchmarks" / "results.json"
Row = dict[str, Any]

IN_TURKISH = {
    "a loop over hashlib": "hashlib döngüsü",
    "esik in one process": "tek süreçte esik",
    "on a local Dask cluster, same scores": "yerel Dask kümesinde, aynı skorlar",
    "fit and summary": "fit ve summary",
    "raw correlated": "ham, ilişkili",
    "well-scaled": "ölçekli",
    "one thread": "tek iş parçacığı",
    "extra memory": "ek bellek",
    "text labels": "metin etiket",
    "integer ids": "tam sayı kimlik",
    "text ids": "metin kimlik",
    "classes": "sınıf",
    "wide": "geniş",
    "peer at its defaults": "rakip varsayılan ayarlarıyla",
    "separated": "ayrışmış",
    "limit": "süre sınırı",
    "every dummy": "bütün kukla sütunlar",
    "sparse counts": "seyrek sayımlar",
    "sparse": "seyrek",
    "profile intervals": "profil aralıkları",
    "wald intervals": "Wald aralıkları",
    "Turkish Excel's CSV": "Türkçe Excel'in CSV'si",
    "17-digit numbers": "17 basamaklı sayılar",
    "text ids that repeat": "yinelenen metin kimlikler",
    "Turkish names": "Türkçe adlar",
    "free text": "serbest metin",
    "quoted text and CRLF": "tırnaklı metin ve CRLF",
    "numbers alone": "yalnızca sayılar",
    "an empty cell": "boş hücre",
    "time stamps": "tarih ve saat",
    "the file": "dosyanın boyutu",
    "the size of X": "X'in boyutu",
    "one row as a data frame": "veri çerçevesinde tek satır",
    "one row as a dict": "sözlükte tek satır",
    "chosen cut-off": "seçilen kesim noktası",
    "curve and interaction": "eğri ve etkileşim",
    "saved as html": "html kaydıyla",
    "saved as xlsx": "xlsx kaydıyla",
    "fresh clone": "yeni klon",
    "script and style": "betik ve stil",
    "heaviest lesson": "en ağır ders",
    "first download": "ilk indirme",
    "saved lesson": "kaydedilen ders",
    "median lesson": "ortanca ders",
    "first result": "ilk sonuç",
    "median later result": "sonrakilerin ortancası",
    "slowest later result": "sonrakilerin en yavaşı",
    "cold": "önbelleksiz",
    "lesson": "ders",
    "lists": "liste",
    "text": "metin",
    "ties": "eşit skorlar",
    "weights": "ağırlıklı",
    "stratified": "tabakalı",
    "grouped": "gruplu",
    "rows": "satır",
    "performance": "performans",
    "accessibility": "erişilebilirlik",
    "Run": "Çalıştır",
}


def _words(text: str, t: Language) -> str:
    text = text.replace(" x ", " × ").replace(" × ", "&nbsp;×&nbsp;")
    if t != TURKISH:
        return text
    longest_first = "|".join(sorted(IN_TURKISH, key=len, reverse=True))
    text = re.sub(rf"\b(?:{longest_first})\b", lambda match: IN_TURKISH[match[0]], text)
    return re.sub(r"(?<=\d),(?=\d{3})", ".", text)


def _figure(value: float, t: Language) -> str:
    return t.number(value, 0 if value >= 10 else 1 if value >= 3 else 2)


def _amount(value: float, unit: str, t: Language) -> str:
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-3 else (value * 1e6, "µs")
    return _figure(value, t) + ("" if unit == "points" else f"&nbsp;{unit}")


def marked(text: str, row: Row) -> str:
    """The text, which stands out if the row missed its target."""
    return f"**{text}&nbsp;✗**" if row["met"] is False else text


def _races(rows: list[Row], t: Language) -> list[list[str]]:
    head = [
        t("İş", "Work"),
        t("Boyut", "Size"),
        "esik",
        t("Rakip", "Peer"),
        t("Oran", "Ratio"),
        t("Hedef", "Target"),
    ]
    return [head] + [
        [
            _words(row["name"], t),
            _words(row["size"], t),
            _amount(row["ours"], row["unit"], t),
            _words(
                "the size of X" if (row["peer_name"], row["unit"]) == ("limit", "MB") else row["peer_name"], t
            ),
            marked(f"{_figure(row['ratio'], t)}×", row),
            f"{t.number(row['target'], 0 if row['target'] >= 1 else 2)}×" if row["target"] else "",
        ]
        for row in rows
    ]


def _limits(rows: list[Row], t: Language) -> list[list[str]]:
    return [[t("İş", "Work"), t("Ölçülen", "Measured"), t("Hedef", "Target")]] + [
        [
            _words(f"{row['name']}, {row['size']}", t),
            marked(_amount(row["ours"], row["unit"], t), row),
            _amount(row["peer"], row["unit"], t),
        ]
        for row in rows
    ]


def _input_kinds(rows: list[Row], t: Language) -> list[list[str]]:
    """A line a function: its time with each kind of input, then its growth at ten times the rows."""
    kinds = {"list": t("liste", "list"), "text": t("metin", "text")} | {
        k: k for k in ("float32", "pandas", "polars", "PyArrow")
    }
    growths = {
        "time growth": t("süre artışı", "time growth"),
        "memory growth": t("bellek artışı", "memory growth"),
    }
    by_function: dict[str, dict[str, Row]] = {}
    for row in rows:
        function, kind = row["name"].split(", ")
        by_function.setdefault(function, {})[kind] = row
    return [[t("Fonksiyon", "Function"), "NumPy", *kinds.values(), *growths.values()]] + [
        [
            f"`{function}`",
            _amount(found["list"]["peer"], "s", t),
            *(marked(_amount(found[k]["ours"], "s", t), found[k]) if k in found else "" for k in kinds),
            *(marked(f"{_figure(1 / found[k]['ratio'], t)}×", found[k]) for k in growths),
        ]
        for function, found in by_function.items()
    ]


def _growth(rows: list[Row], t: Language) -> list[list[str]]:
    head = [t("İş", "Work"), t("Olağan boyut", "Usual size"), t("On katı", "Ten times"), t("Artış", "Growth")]
    return [head] + [
        [
            _words(row["name"], t),
            _amount(row["peer"], "s", t),
            _amount(row["ours"], "s", t),
            marked(f"{_figure(1 / row['ratio'], t)}×", row),
        ]
        for row in rows
    ]


def _setting(results: dict[str, Any], t: Language) -> str:
    """One line for each distinct date, machine and set of versions."""
    lines = []
    for result in results.values():
        machine = result["hardware"]
        versions = ", ".join(f"{name} {version}" for name, version in result["versions"].items())
        cores = f"{machine['cores']} {t('çekirdek', 'cores')}"
        lines.append(f"{result['date']}; {machine['processor']}, {cores}, {machine['system']}; {versions}.")
    return "\n\n".join(dict.fromkeys(lines))


SUITES_SHOWN = (
    dict.fromkeys(["fit", "metrics", "validation", "tables", "analysis"], _races)
    | dict.fromkeys(["workshop", "site", "clone"], _limits)
    | {"inputs": _input_kinds, "growth": _growth}
)


def markdown(suite: str, t: Language) -> str:
    results = json.loads(RESULTS.read_text("utf-8"))
    if suite == "setting":
        return _setting(results, t)
    if suite not in SUITES_SHOWN:
        raise ValueError(f"No suite is called {suite!r}. Choose from {', '.join(SUITES_SHOWN)}.")
    if suite not in results:
        command = f"`make bench SUITES={suite}`"
        return t(
            f"Bu tablo henüz ölçülmedi; {command} ölçer.",
            f"This table is not measured yet; {command} does it.",
        )
    head, *body = SUITES_SHOWN[suite](results[suite]["rows"], t)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *body])
