"""The build's only two reaches into other packages' internals. `test_build.py` guards each."""

from collections.abc import Callable

import mkdocs.utils
from mkdocs.structure.pages import Page


def count_notebooks_as_pages() -> None:
    """mkdocs-static-i18n rebuilds the file list, which undoes mkdocs-jupyter's marking of notebooks as
    pages, and they would be published as raw files. MkDocs decides by this tuple of suffixes."""
    if ".py" not in mkdocs.utils.markdown_extensions:
        vars(mkdocs.utils)["markdown_extensions"] += (".py",)


def swap_render(page: Page, render: Callable[..., None] | None) -> Callable[..., None]:
    """Gives the page another way to render, or with `None` its plain one, and returns the way it had.

    MkDocs has no event that replaces rendering, so mkdocs-jupyter sets `render` on the page object. We take
    that off to run it only when the notebook has changed, and set our own to reuse an unchanged page.
    """
    before = page.render
    vars(page).pop("render", None)
    if render:
        vars(page)["render"] = render
    return before
