"""What the strict build must have made, read from its files."""

import re
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

import pytest

import esik
from esik import datasets, plot
from esik_site import glossary
from esik_site.checks import snippets
from esik_site.figures.store import catalogue
from esik_site.language import ENGLISH, LANGUAGES
from esik_site.markup import parse
from esik_site.pages import Page, all_pages
from esik_site.paths import ROOT

PAGES = all_pages()
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.label)


def soup_of(file):
    """Without the spans that only colour code or lay out a formula, which are most of a page's tags."""
    html, count = file.read_text("utf-8"), 1
    while count:
        html, count = re.subn(r'<span(?: (?:class|style)="[^"]*")*>([^<]*)</span>', r"\1", html)
    return parse(html)


@cache
def ids_of(file):
    return set(re.findall(r' id="([^"]+)"', file.read_text("utf-8")))


@each_page
def test_page(site, page):
    file = site / page.url / "index.html"
    soup = soup_of(file)
    blocks = [
        (block.select_one(".language-python code").get_text(), block.select_one(".snippet-output code"))
        for block in soup.find_all(class_="snippet")
        if block.find(class_="language-python")
    ]
    shown = [(code.strip(), output.get_text().strip() if output else "") for code, output in blocks]
    assert shown == [(snippet.code.strip(), snippet.output.strip()) for snippet in page.snippets], (
        "the blocks that readers see are exactly those that were run"
    )

    listings = [pre.get_text().strip() for pre in soup.find_all("pre")]
    for fence in page.fences:
        if fence.kind in ("markdown", "sql", "csv", "cell"):
            assert fence.code.strip() in listings

    assert soup.html["lang"] == page.language.code
    assert page.title in soup.title.get_text()
    assert soup.select_one('meta[name="description"]')["content"] == page.meta["description"]
    assert {link["hreflang"] for link in soup.find_all("link", rel="alternate")} == {"tr", "en"}
    assert len(soup.find_all("h1")) == 1

    tags = soup.find_all(["a", "img", "link", "script", "source"])
    for link in {tag.get("href") or tag.get("src") or tag.get("srcset") for tag in tags} - {None}:
        address, anchor = urldefrag(link)
        if not re.match(r"https?:|data:", address):
            assert not address.startswith("/"), "an address from the root would break under a sub-path"
            target = (file.parent / unquote(address)).resolve()
            target = target / "index.html" if target.is_dir() else target
            assert target.is_file(), address
            assert not anchor or anchor in ids_of(target), f"{address}#{anchor}"

    ids = [tag["id"] for tag in soup.article.find_all(id=True)]
    assert len(ids) == len(set(ids))
    verbatim = {id(one) for tag in soup.find_all(["code", "annotation", "textarea"]) for one in tag.strings}
    text = "".join(string for string in soup.article.strings if id(string) not in verbatim)
    assert not re.search(r"\$|\\\(|\{\{|\{#|///|\*\*|!!!|\?\?\?|\]\(", text), "markup was left unrendered"


def test_every_figure_is_shown():
    shown = {link.target.rpartition("/")[2] for page in PAGES for link in page.links if link.is_figure}
    assert shown >= {f"{name}.svg" for name in catalogue()}


def test_every_term_is_introduced_in_a_lesson():
    linked = {
        link.target.partition("glossary.md#")[2]
        for page in PAGES
        if page.lesson_number
        for link in page.links
    }
    assert set(glossary.terms(ENGLISH)) - linked == set()


@pytest.mark.parametrize("t", LANGUAGES.values(), ids=LANGUAGES)
def test_the_reference_has_every_public_name(site, t):
    names = [f"{module.__name__}.{name}" for module in (esik, datasets, plot) for name in module.__all__]
    documented = ids_of(site / t("", "en") / "reference/api/index.html")
    assert [name for name in names if name not in documented and not name.rpartition(".")[2].isupper()] == []


def test_the_turkish_reference_offers_its_source_in_turkish(site):
    html = (site / "reference/api/index.html").read_text("utf-8")
    assert '<summary lang="tr">Kaynak kodu: <code>src/esik/maths.py' in html
    assert "Source code in" not in html


def test_the_sitemap_has_every_page(site):
    listed = re.findall(r"<loc>(.*?)</loc>", (site / "sitemap.xml").read_text("utf-8"))
    root = min(listed, key=len)
    assert sorted(listed) == sorted(root + page.url for page in PAGES)


def test_the_404_page_leads_home_in_both_languages(site):
    soup = soup_of(site / "404.html")
    assert soup.html["lang"] == "tr"
    assert soup.select_one('article [lang="en"] a')["href"].endswith("/en/")


def test_the_wheel_is_the_typed_library_alone(site):
    (wheel,) = (site / "assets/wheels").glob("*.whl")
    with ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = archive.read(next(name for name in names if name.endswith("METADATA"))).decode()
    assert {name.partition("/")[0] for name in names if ".dist-info" not in name} == {"esik"}
    assert "esik/py.typed" in names
    assert [need for need in re.findall(r"Requires-Dist: (.*)", metadata) if "extra" not in need] == [
        "narwhals>=2.0",
        "numpy>=2.0",
    ]


def test_an_address_makes_links_for_search_engines_absolute(tmp_path, monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://example.org/course/")
    monkeypatch.setenv("ESIK_ONLY", "guides/install.md")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q", "-d", tmp_path], check=True)
    soup = soup_of(tmp_path / "en/guides/install/index.html")
    assert [link["href"] for link in soup.select('link[rel="canonical"], link[hreflang="tr"]')] == [
        "https://example.org/course/en/guides/install/",
        "https://example.org/course/guides/install/",
    ]
    assert "https://example.org/course/assets/wheels/esik-" in soup.article.get_text()
    assert 'href="/course/assets/styles/site.css"' in (tmp_path / "404.html").read_text("utf-8")


def test_the_readmes_block_prints_what_it_shows():
    (snippet,) = Page(ROOT / "README.md").snippets
    assert snippets.start(snippet).result() == (snippet.output, "")
