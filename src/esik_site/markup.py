"""Reading and making HTML."""

from bs4 import BeautifulSoup, Tag


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


_new_tag = parse("").new_tag


def element(name: str, classes: str, /, *children: Tag | str, **attributes: object) -> Tag:
    """A new element. Strings among the children stay text.

    `data_x=1` gives `data-x="1"`; True gives a bare attribute, and None or False none.
    """
    written = {
        key.replace("_", "-"): "" if value is True else str(value)
        for key, value in {"class": classes or None, **attributes}.items()
        if value is not None and value is not False
    }
    tag = _new_tag(name, attrs=written)
    tag.extend(children)
    return tag
