"""The whole course as one PDF."""

import shutil
import tempfile
from pathlib import Path

from esik_site import glossary
from esik_site.cache import cached, fingerprint
from esik_site.figures.store import Figures, names
from esik_site.interpreter import run_block
from esik_site.pages import Page

SOURCES = Path(__file__).parent


def make(pages: list[Page], figures: Figures, site_url: str) -> Path:
    """The PDF of these lessons and labs, in this order, with the answers and the glossary after them."""

    def typeset(draft: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for page in pages:
                for name in names(page):
                    shutil.copy(figures.folder(page, name) / "wide.light.svg", Path(folder, f"{name}.svg"))
            arguments = [str(page.path) for page in pages], site_url, folder
            code = f"from esik_site.book.typesetting import typeset; typeset(*{arguments!r})"
            if failure := run_block(code).failure:
                language = pages[0].language("Turkish", "English")
                raise ValueError(f"The PDF in {language} could not be set: {failure}")
            shutil.copy(Path(folder, "book.pdf"), draft)

    code = {*SOURCES.glob("*.*"), *SOURCES.parent.rglob("*.py")}  # The site's modules read the pages for it.
    files = [*sorted(code), glossary.SOURCE, *(page.path for page in pages)]
    key = fingerprint(
        *files, figures.library, site_url, *(key for page in pages for key in figures.keys(page))
    )
    return cached(f"book/{key}", typeset) / "book.pdf"
