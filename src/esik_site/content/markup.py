"""Making HTML with BeautifulSoup."""

from bs4 import BeautifulSoup, Tag


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def element(html: str) -> Tag:
    """The element that this HTML spells out. Text put into it must be escaped by the caller."""
    return next(child for child in parse(html).children if isinstance(child, Tag))
