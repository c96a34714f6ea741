"""Every decimal in the prose comes from the page's code or outputs, or is declared under `given:`."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from esik_site.checks.problem import Problem
from esik_site.pages import FORMULA, INLINE_CODE, Page, line_of

IN_CODE = re.compile(r"(?<![\w.])(-?)((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)")
NOT_PROSE = re.compile(r"\]\((?:[^()\s]|\([^()\s]*\))+\)|\{[#.][a-z][^}\n]*\}|https?://\S+|^ *::: .*", re.M)
IN_PROSE = re.compile(
    r"""
    (?P<sign>(?<![\w)}\]%$])[-+])?
    (?P<before>%\ ?|yüzde\s)?
    (?<![^\W_])(?<!\d[.,])  # not the end of a name, or of a longer number
    (?P<digits>\d+(?:[.,]\d+)+ | (?<![.,)\]}])[.,]\d+)
    (?P<after>\ ?%|\sper\s?cent\b)?
    (?:e(?P<exponent>[+-]?\d+) | \ *(?:\\times|\\cdot|[×·])\ *10\^\{?(?P<power>[+-]?\d+))?
    """,
    re.X | re.I,
)
SUPERSCRIPT = re.compile(r"[⁻⁰¹²³⁴-⁹]+")


def _values(page: Page) -> set[Decimal]:
    """The numbers that the code holds or prints. Comments give none."""
    values = set()
    for fence in page.fences:
        if fence.kind == "text":
            values |= {Decimal(sign + digits) for sign, digits in IN_CODE.findall(fence.code)}
        elif fence.kind in ("python", "cell", "starter", "checks"):
            try:
                code = ast.unparse(ast.parse(fence.code)).replace("- ", " -")
            except SyntaxError:
                continue
            values |= {Decimal(sign + digits) for sign, digits in IN_CODE.findall(code)}
    return values


def _plain(page: Page) -> str:
    """The prose with every decimal, in code, maths or words, written as the language writes it in words."""
    mark = page.language(",", ".")

    def in_code(match: re.Match[str]) -> str:
        return match[0].replace(",", ", ").replace(".", mark).replace("$", "")

    def in_maths(match: re.Match[str]) -> str:
        without_lengths = re.sub(r"[\d.]+(?:ex|em)\b", "", match[0])
        spaced = re.sub(r"(?<!\{),", ", ", without_lengths).replace("{,}", ",").replace(r"\%", "%")
        signed = re.sub(r"(?<=[$=(]) *- +", " -", spaced)
        return re.sub(r"(\\[a-z]+)(?=[-\d])", r"\1 ", signed).lstrip("$")

    text = FORMULA.sub(in_maths, INLINE_CODE.sub(in_code, NOT_PROSE.sub("]", page.prose)))
    with_powers = SUPERSCRIPT.sub(lambda match: "^" + unicodedata.normalize("NFKC", match[0]), text)
    return re.sub("[−–]", "-", with_powers)


def _is_given(match: re.Match[str], digits: str, values: set[Decimal]) -> bool:
    shown = Decimal(digits).scaleb(int(match["exponent"] or match["power"] or 0))
    readings = [shown, shown.scaleb(-2)] if match["before"] or match["after"] else [shown]
    # Without a sign of its own, a number may be a size: "falls by 0.5" where the output says -0.5.
    sizes = {{"-": -value, "+": value}.get(match["sign"], abs(value)) for value in values}
    return any(
        abs(size - reading) <= Decimal(5).scaleb(int(reading.as_tuple().exponent) - 1)
        for reading in readings
        for size in sizes
    )


def check(page: Page) -> Iterator[Problem]:
    mark, thousands = page.language(",", "."), page.language(".", ",")
    number = re.compile(rf"(?:[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d*)([{mark}]\d+)?")
    declared = {str(key).lstrip("-") for key in page.meta.get("given") or {}}
    values, used = _values(page), set()
    for match in IN_PROSE.finditer(_plain(page)):
        as_in_code = match["digits"].replace(mark, ".")
        if as_in_code in declared or match["digits"] in declared:
            used |= {as_in_code, match["digits"]}
        elif not (parts := number.fullmatch(match["digits"])):
            yield Problem(
                page,
                line_of(match),
                f"{match[0]}: the decimal mark of this language is '{mark}'. List a version under `given:`",
            )
        elif parts[1] and not _is_given(match, parts[0].replace(thousands, "").replace(mark, "."), values):
            remedy = (
                "Print it, or if it is a constant or an input, list it under `given:` in the front matter"
            )
            yield Problem(page, line_of(match), f"no code or output on this page gives {match[0]}. {remedy}")
    for unused in sorted(declared - used):
        yield Problem(page, 1, f"{unused} is listed under `given:`, but the prose does not use it")
