"""Turkish and English: choosing the wording, errors that carry both, and spellings of the same word."""

from typing import Any, TypeVar
from unicodedata import combining, normalize

T = TypeVar("T")

LANGUAGES = ("en", "tr")
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"


def pick(lang: str, *, en: T, tr: T) -> T:
    """The wording for a language, which is "en" or "tr".

    Examples:
        >>> pick("tr", en="threshold", tr="eşik")
        'eşik'
    """
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of 'en', 'tr', not {lang!r:.60}.")
    return tr if lang == "tr" else en


class DataError(ValueError):
    """Something in the data needs mending or deciding. The message exists in English and in Turkish.

    Attributes:
        column: The name of the column at fault, if one is.
        setting: The name of the argument that would settle the matter, if one would.
        choices: The values to choose from for that argument (for that column, if it takes one a column).
        lang: The language that `str(error)` speaks.

    Examples:
        >>> error = DataError(en="The file is empty.", tr="Dosya boş.")
        >>> str(error), error.text("tr")
        ('The file is empty.', 'Dosya boş.')
    """

    def __init__(
        self,
        en: str,
        tr: str,
        *,
        column: str | None = None,
        setting: str | None = None,
        choices: tuple[Any, ...] = (),
    ) -> None:
        super().__init__(en, tr)  # Unpickling calls the class with these two, then restores the rest.
        self.column, self.setting, self.choices, self.lang = column, setting, choices, "en"

    def text(self, lang: str = "en") -> str:
        """The message in the given language."""
        return str(pick(lang, en=self.args[0], tr=self.args[1]))

    def __str__(self) -> str:
        return self.text(self.lang)


class speaking:
    """Within `with speaking(lang):`, a `DataError` that is raised shows its message in that language."""

    def __init__(self, lang: str) -> None:
        self.lang = pick(lang, en="en", tr="tr")

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, DataError):
            error.lang = self.lang


def tidy(text: str) -> str:
    """The text in Unicode's composed form, with single spaces inside it and none around it."""
    if not text.isascii():
        for mark in _INVISIBLE:
            text = text.replace(mark, "")
    return " ".join(normalize("NFC", text).split())


def fold_text(text: str) -> str:
    """A key that spellings of one word share. Case, spacing, a final full stop and an i's dot are ignored.

    A capital I is ı in Turkish and i in English, and a file does not say which it is.

    Examples:
        >>> [fold_text(text) for text in ("HAYIR", "Hayır.", "İzmir", " izmir ", "Çay")]
        ['hayir', 'hayir', 'izmir', 'izmir', 'çay']
    """
    return _lower(tidy(text)).removesuffix(".")


def tidy_joined(texts: str) -> str:
    """`tidy` for many texts that are joined by NUL characters, which is several times quicker."""
    if "  " not in (spaced := f" {texts} ".replace("\0", " ")) and spaced.isprintable():
        return normalize("NFC", texts)
    return tidy(texts).replace(" \0", "\0").replace("\0 ", "\0")


def fold_texts(texts: list[str]) -> list[str]:
    """`fold_text` for many texts."""
    parts = _lower(tidy_joined("\0".join(texts))).removesuffix(".").replace(".\0", "\0").split("\0")
    return parts if len(parts) == len(texts) else list(map(fold_text, texts))


def variants(texts: list[str], keys: list[str]) -> list[tuple[str, str]]:
    """Each of the distinct texts that has the key of an earlier one, as a pair (earlier, later)."""
    if len(set(keys)) == len(keys):
        return []
    first = dict(zip(reversed(keys), reversed(texts), strict=True))
    return [(first[key], text) for key, text in zip(keys, texts, strict=True) if first[key] != text]


def without_accents(label: str) -> str:
    """`fold_text`, as typed on a keyboard with no ç, ğ, ö, ş or ü."""
    return "".join(letter for letter in normalize("NFD", fold_text(label)) if not combining(letter))


def is_one_slip(a: str, b: str) -> bool:
    """Whether one letter is added, dropped, changed or swapped, other than in a code as in "stage II"."""
    for word, other in zip(a.replace("_", " ").split(), b.replace("_", " ").split(), strict=False):
        is_code = len(other) < 3 or not (word + other).strip("ivx") or any(map(str.isdigit, other))
        if word != other and is_code:
            return False
    for _ in range(2):  # Cut off the beginning that they share, and then the end.
        while a and a[:1] == b[:1]:
            a, b = a[1:], b[1:]
        a, b = a[::-1], b[::-1]
    is_slip = max(len(a), len(b)) == 1 or (len(a) == 2 and a == b[::-1])
    return is_slip and not any(letter.isdigit() or letter in "+-<>" for letter in a + b)


def _lower(text: str) -> str:
    # Python turns İ into an i followed by a second, combining dot.
    return normalize("NFKC", text).casefold().replace("i\u0307", "i").replace("ı", "i")
