"""KaTeX accepts every formula."""

from collections.abc import Iterator

from esik_site import tex
from esik_site.checks.problem import Problem
from esik_site.pages import Page


def check(page: Page) -> Iterator[Problem]:
    for formula in page.formulas:
        try:
            tex.render(formula.tex, formula.display)
        except tex.TexError as error:
            yield Problem(page, formula.line, f"bad TeX: {error}")
