"""The site's two languages."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Language:
    """Picks one of two wordings: `t("eşik", "threshold")`."""

    code: Literal["tr", "en"]

    def __call__(self, turkish: str, english: str) -> str:
        return turkish if self.code == "tr" else english

    def number(self, value: float, digits: int = 2) -> str:
        """The value with this language's decimal mark and a true minus sign."""
        return f"{value:.{digits}f}".replace(".", self(",", ".")).replace("-", "−")


TURKISH, ENGLISH = Language("tr"), Language("en")
LANGUAGES: dict[str, Language] = {language.code: language for language in (TURKISH, ENGLISH)}
