"""The course's outline, for the home page, and the line that opens each lesson and notebook."""

from html import escape

from bs4 import BeautifulSoup

from esik_site.content.markup import element
from esik_site.language import Language
from esik_site.pages import Page, lessons


def outline(t: Language, first: int, last: int) -> str:
    """Cards for the lessons numbered `first` to `last`."""
    cards = []
    for page in lessons(t)[first : last + 1]:
        total = page.prose.count(".exercise}")
        progress = f'data-module="exercises/progress" data-lesson="{page.path.stem}" data-total="{total}"'
        solved = f'<span class="solved"><span {progress}>{total}</span> {t("alıştırma", "exercises")}</span>'
        cards.append(
            f'<li><a href="lessons/{page.path.stem}/"><span class="number">{page.lesson_number}</span>'
            f"<strong>{escape(page.title)}</strong>"
            f'<span class="about">{escape(page.meta["description"])}</span>'
            f"{solved if total else ''}</a></li>"
        )
    return f'<ul class="outline">{"".join(cards)}</ul>'


def decorate(soup: BeautifulSoup, page: Page, site_url: str) -> None:
    t, title = page.language, soup.h1
    if title is None or not (page.lesson_number or page.is_notebook):
        return
    kind = f"{t('Ders', 'Lesson')} {page.lesson_number}" if page.lesson_number else t("Defter", "Notebook")
    title.insert_before(
        element(
            f'<p class="eyebrow"><span>{kind}</span><a href="{page.path.stem}.ipynb" download '
            f'data-module="page/address" data-built-for="{escape(site_url)}">'
            f"{t('Jupyter defteri olarak indir', 'Download as a Jupyter notebook')}</a></p>"
        )
    )


def mark_addresses(soup: BeautifulSoup, site_url: str) -> None:
    """Lets the browser correct a command that names the site, if it is hosted somewhere else."""
    for listing in soup.select(".listing"):
        if site_url in listing.get_text():
            listing.attrs.update({"data-module": "page/address", "data-built-for": site_url})
