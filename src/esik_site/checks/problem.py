"""What a rule reports."""

import difflib
from typing import NamedTuple

from esik_site.pages import Page


class Problem(NamedTuple):
    page: Page
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.page.label}:{self.line}: {self.message}"


def difference(first: str, second: str, names: tuple[str, str]) -> str:
    return "\n".join(difflib.unified_diff(first.split("\n"), second.split("\n"), *names, lineterm=""))
