"""Puts each figure in the page: a picture for each theme, with a narrow drawing for phones."""

import re
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup

from esik_site.content.markup import element
from esik_site.figures.store import Figures
from esik_site.language import Language

REFERENCE = re.compile(r"\]\((?:\.\./)*figures/([\w-]+)\.svg\)")
FOLDER = "assets/figures"


def mark(markdown: str) -> str:
    """Gives figures an address of their own kind, since they are not files under `docs/`."""
    return REFERENCE.sub(r"](figure:\1)", markdown)


def _size(svg: Path) -> str:
    width, height = re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg.read_text("utf-8"))[0]
    return f'width="{round(float(width) * 1.4)}" height="{round(float(height) * 1.4)}"'


def decorate(soup: BeautifulSoup, t: Language, figures: Figures, root: str) -> None:
    """`root` leads from the page to the top of the site."""
    for image in soup.select('figure img[src^="figure:"]'):
        name, frame = str(image["src"]).removeprefix("figure:"), image.find_parent("figure")
        assert frame is not None
        files = {file.name: file for file in figures.files(name)}
        for theme in ("dark", "light"):
            wide, narrow = (files[f"{name}.{t.code}.{layout}.{theme}.svg"] for layout in ("wide", "narrow"))
            picture = (
                f'<picture class="only-{theme}">'
                f'<source media="(max-width: 34em)" srcset="{root}{FOLDER}/{narrow.name}" {_size(narrow)}>'
                f'<img src="{root}{FOLDER}/{wide.name}" alt="{escape(str(image["alt"]))}" {_size(wide)} '
                'loading="lazy"></picture>'
            )
            frame.insert(0, element(picture))
        if widget := image.get("data-widget"):
            frame["data-widget"] = widget
        (image.find_parent("p") or image).decompose()
