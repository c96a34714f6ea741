"""Renders a page's formulas, so that the reader's browser needs no script for them."""

import re
from html import unescape

from esik_site import tex

# A bracket before a formula and punctuation after it go inside its span, to stay on its line.
FORMULA = re.compile(r'(\(?)<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\2>([.,;:?)]*)', re.S)
FITS_A_PHONE = 18
"""An inline formula of about this many signs is kept on one line."""


def render(html: str) -> str:
    def replace(match: re.Match[str]) -> str:
        before, tag, source, after = match.groups()
        formula = tex.render(unescape(source).strip(), tag == "div")
        classes = "maths long" if len(re.sub(r"\\[a-z]+|[{}\s]", "", source)) > FITS_A_PHONE else "maths"
        return f'<{tag} class="{classes}">{before}{formula}{after}</{tag}>'

    return FORMULA.sub(replace, html)
