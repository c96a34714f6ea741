"""The home page's outline and the menu tell the same story."""

import re

import pytest

from esik_site.content import pipeline
from esik_site.language import LANGUAGES
from esik_site.markup import parse
from esik_site.pages import Page, labs
from esik_site.paths import DOCS, ROOT


@pytest.mark.parametrize("t", LANGUAGES.values(), ids=list(LANGUAGES))
def test_the_outline_follows_the_menu_and_a_lab_closes_each_part(t):
    home = Page(DOCS / t.code / "index.md")
    parts = parse(pipeline.expand(home.text, home, "")).select("ul.outline")
    menu = re.findall(r"- ((?:lessons|labs)/.+)\.md", (ROOT / "mkdocs.yml").read_text("utf-8"))
    assert [link["href"] for part in parts for link in part.select("a")] == [f"{name}/" for name in menu]
    counted = [part.select("[data-lesson]")[-1]["data-lesson"] for part in parts]
    assert counted == [lab.path.stem for lab in labs(t)]


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("index.md", "en/"),
        ("guides/index.md", "en/guides/"),
        ("guides/youden-index.md", "en/guides/youden-index/"),
    ],
)
def test_only_a_page_called_index_takes_its_folders_address(name, url):
    assert Page(DOCS / "en" / name).url == url
