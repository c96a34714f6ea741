"""What holds on every page, and the frame around them. `visit` adds: no console error, no bad request."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from esik_site import glossary
from esik_site.language import TURKISH
from esik_site.pages import all_pages

PAGES = all_pages()
LESSON = next(page for page in PAGES if page.label.startswith("docs/tr/lessons/07"))
BUDGET = 80_000
SHOW_EVERYTHING = """async () => {
    for (const box of document.querySelectorAll("article details")) box.open = true;
    const images = [...document.images];
    for (const image of images) image.loading = "eager";
    await Promise.all([document.fonts.ready, ...images.map((image) => image.decode())]);
    const modules = [...document.querySelectorAll("[data-module]")].map((element) => element.dataset.module);
    const base = document.querySelector("script[type=module]").src;
    await Promise.all(modules.map((name) => import(new URL(`${name}.js`, base))));
}"""
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
LOADED = "performance.getEntriesByType('resource').map((entry) => entry.name)"


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.label)
def test_every_page_is_accessible_light_and_fits_a_phone(visit, axe, site, site_url, source):
    page = visit(source.url)
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.evaluate(SHOW_EVERYTHING)
    page.evaluate(NEXT_FRAME)
    files = [
        site / name.removeprefix(site_url) for name in page.evaluate(LOADED) if name.startswith(site_url)
    ]
    assert not [file for file in files if "python" in file.parts or file.suffix == ".json"]
    assert sum(len(gzip.compress(f.read_bytes())) for f in files if f.suffix in (".js", ".css")) <= BUDGET
    axe(page)

    page.click(".theme-switch")
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate(NEXT_FRAME)
    page.evaluate(NEXT_FRAME)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)


def test_the_language_switch_keeps_the_page_and_the_section(visit, site_url):
    page = visit(f"{LESSON.url}#summary")
    expect(page.locator(".language-switch")).to_have_attribute("href", f"{site_url}{LESSON.twin.url}#summary")
    page.click(".language-switch")
    expect(page.locator("h1")).to_contain_text(LESSON.twin.title)


def test_the_theme_follows_the_system_until_the_reader_chooses(visit, site_url):
    page = visit(LESSON.url, dark=True)
    figure = page.locator("figure:not([data-widget])").first
    expect(figure.locator(".only-dark img")).to_be_visible()
    expect(figure.locator(".only-light img")).to_be_hidden()
    page.click(".theme-switch")
    page.goto(site_url + LESSON.twin.url)
    expect(figure.locator(".only-light img")).to_be_visible()
    expect(figure.locator(".only-dark img")).to_be_hidden()


@pytest.mark.parametrize("secure", [True, False])
def test_copy_takes_the_code_without_its_output(visit, secure):
    page = visit(LESSON.url, permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("window.realClipboard = navigator.clipboard")
    if not secure:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    button = page.locator(".snippet-copy").first
    button.click()
    expect(button).to_have_text("Kopyalandı")
    assert page.evaluate("realClipboard.readText()").strip() == LESSON.snippets[0].code.strip()


@pytest.mark.parametrize("way", ["hover", "focus", "tap"])
def test_a_term_with_a_suffix_shows_its_definition(visit, site_url, way):
    terms = glossary.terms(TURKISH)
    source, link, term = next(
        (source, link, terms[key])
        for source in PAGES
        if source.lesson_number and source.language == TURKISH
        for link in source.links
        if (key := link.target.partition("glossary.md#")[2]) and link.text.lower().startswith(terms[key].name)
        if len(link.text) > len(terms[key].name)
    )
    page = visit(source.url, phone=way == "tap")
    page.evaluate(SHOW_EVERYTHING)
    getattr(page.locator("a.term", has_text=link.text).first, way)()
    card = page.get_by_role("tooltip")
    expect(card).to_contain_text(term.definition)
    expect(card).to_be_in_viewport(ratio=1)
    assert page.url == site_url + source.url
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_the_menu_opens_by_keyboard_on_a_phone(visit):
    page = visit(LESSON.url, phone=True)
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".md-sidebar--primary")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()


def test_the_install_command_names_the_place_where_the_site_really_is(visit, site_url):
    page = visit("guides/install/")
    command = page.locator("[data-built-for] code").first
    expect(command).to_contain_text(f"{site_url}assets/wheels/")
    address = next(word for word in command.inner_text().replace('"', " ").split() if word.startswith("http"))
    assert page.request.get(address).body().startswith(b"PK")


def test_a_downloaded_notebook_installs_from_there_too(visit, site_url):
    page = visit(LESSON.url)
    page.evaluate(SHOW_EVERYTHING)
    with page.expect_download() as download:
        page.click(".eyebrow a")
    assert download.value.suggested_filename == f"{LESSON.path.stem}.ipynb"
    setup = json.loads(download.value.path().read_text("utf-8"))["cells"][1]["source"]
    assert f"%pip install {site_url}assets/wheels/" in setup


def test_a_lesson_prints_in_light_colours_without_controls(visit):
    page = visit(LESSON.url, dark=True)
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(31, 39, 51)")
    expect(page.locator("button:visible, .md-sidebar:visible, .only-dark img:visible")).to_have_count(0)
    expect(page.locator(".only-light img:visible")).to_have_count(page.locator("figure").count())
