"""Renders a page's formulas, so that the reader's browser needs no script for them."""

import re
from html import unescape

from esik_site import tex

FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>([.,;:?)]*)', re.S)
FITS_A_PHONE = 18
"""An inline formula of about this many signs is kept on one line."""


def render(html: str) -> str:
    def replace(match: re.Match[str]) -> str:
        display = match[1] == "div"
        formula = tex.render(unescape(match[2]).strip(), display)
        classes = "maths long" if len(re.sub(r"\\[a-z]+|[{}\s]", "", match[2])) > FITS_A_PHONE else "maths"
        return f'<{match[1]} class="{classes}">{formula}{match[3]}</{match[1]}>'

    return FORMULA.sub(replace, html)
