"""What plots say: terms in both languages, numbers with the right decimal mark, and users' names as typed."""

from collections.abc import Sequence

from matplotlib import rcParams
from matplotlib.ticker import LogFormatterSciNotation, ScalarFormatter

TURKISH = {
    "absolute error": "mutlak hata",
    "accuracy": "doğruluk",
    "average precision": "ortalama kesinlik",
    "balanced accuracy": "dengeli doğruluk",
    "chance": "şans düzeyi",
    "class": "sınıf",
    "decision boundary": "karar sınırı",
    "epoch": "epok",
    "false positive rate": "yanlış pozitif oranı",
    "feature": "öznitelik",
    "label": "etiket",
    "log loss": "log kaybı",
    "loss": "kayıp",
    "lowest cost": "en düşük maliyet",
    "mean loss": "ortalama kayıp",
    "negative Brier score": "eksi Brier skoru",
    "negative log loss": "eksi log kaybı",
    "no estimate": "kestirim yok",
    "number of training rows": "eğitim satırı sayısı",
    "observed share of positives": "gözlenen pozitif oranı",
    "odds ratio (log scale)": "odds oranı (log ölçek)",
    "perfect calibration": "kusursuz kalibrasyon",
    "precision": "kesinlik",
    "precision and recall": "kesinlik ve duyarlılık",
    "predicted class": "tahmin edilen sınıf",
    "predicted probability": "tahmin edilen olasılık",
    "probability": "olasılık",
    "recall": "duyarlılık",
    "recall, specificity": "duyarlılık, özgüllük",
    "score": "skor",
    "specificity": "özgüllük",
    "squared error": "kare hata",
    "threshold": "eşik",
    "total cost": "toplam maliyet",
    "training": "eğitim",
    "true class": "gerçek sınıf",
    "validation": "doğrulama",
}


def say(term: str, lang: str) -> str:
    """A term in the given language. One that is not listed above, such as AUC, is the same in both."""
    return TURKISH.get(term, term) if lang == "tr" else term


def number(value: float, lang: str, spec: str = ".3g") -> str:
    """The value with the language's decimal mark and a true minus sign."""
    return decimal_mark(format(value, spec).replace("-", "−"), lang)


def as_typed(name: object) -> str:
    """A user's name, kept from matplotlib, which takes text between dollar signs for a formula."""
    return str(name).replace("$", r"\$") if rcParams["text.parse_math"] else str(name)


def class_names(classes: Sequence[object], names: Sequence[str] | None) -> list[str]:
    """What to call each class: the name that the caller gave it, or else its label."""
    if names is not None and (isinstance(names, str | dict | set) or len(names) != len(classes)):
        raise ValueError(f"names must list a name for each of the classes {list(classes)}; got {names!r}.")
    return [str(name) for name in (classes if names is None else names)]


def decimal_mark(text: str, lang: str) -> str:
    """Numbers that are already text, with the language's decimal mark."""
    return text.replace(".", "{,}" if "$" in text else ",") if lang == "tr" else text


class LinearTicks(ScalarFormatter):
    """matplotlib's usual tick labels, with the language's decimal mark."""

    lang = "en"

    def __call__(self, x: float, pos: int | None = None) -> str:
        return decimal_mark(super().__call__(x, pos), self.lang)

    def get_offset(self) -> str:
        return decimal_mark(super().get_offset(), self.lang)


class LogTicks(LogFormatterSciNotation):
    """Tick labels for a log axis: plain numbers where those are short, and powers of ten elsewhere."""

    lang = "en"

    def __call__(self, x: float, pos: int | None = None) -> str:
        power = super().__call__(x, pos)  # empty for a tick that has no room for a label
        low, high = sorted(self.axis.get_view_interval()) if self.axis else (x, x)
        if power and low >= 1e-5 and high < 1e6:
            return number(x, self.lang, "g")
        return decimal_mark(power, self.lang)
