"""What holds on every page, and the frame around them. `visit` adds: no console error, no bad request."""

import gzip
import io
import json
import re

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from esik_site import glossary
from esik_site.language import TURKISH
from esik_site.pages import all_pages

PAGES = all_pages()
LESSON = next(page for page in PAGES if page.label.startswith("docs/tr/lessons/07"))
BUDGET = 50_000
"""Gzipped bytes of script and style on a page."""
TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 80))"""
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
def test_every_page_is_accessible_light_and_fits_a_phone_and_paper(visit, axe, site, site_url, source):
    page = visit(source.url)
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.evaluate(SHOW_EVERYTHING)
    page.evaluate(NEXT_FRAME)
    files = [
        site / name.removeprefix(site_url) for name in page.evaluate(LOADED) if name.startswith(site_url)
    ]
    assert not [file for file in files if "python" in file.parts or file.suffix == ".json"]
    assert sum(len(gzip.compress(f.read_bytes())) for f in files if f.suffix in (".js", ".css")) <= BUDGET
    # The two languages have the same markup, so one is audited light and wide, and one dark and narrow.
    if source.language == TURKISH:
        axe(page)

    page.click(".theme-switch")
    page.set_viewport_size({"width": 320, "height": 740})
    page.evaluate(NEXT_FRAME)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(TOO_WIDE, ".table-scroll:not([data-more-right])") == []
    assert page.evaluate(TOO_WIDE, ".snippet > .highlight code") == []
    if source.language != TURKISH:
        axe(page)

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})  # A4 within its margins
    assert page.evaluate(TOO_WIDE, ".table-scroll") == []


def test_the_check_of_contrast_sees_one_faint_word_and_one_faint_token(visit, axe):
    page = visit("en/guides/install/")
    page.locator("article > p").last.evaluate("p => p.innerHTML += '<span style=color:#ccc>faint</span>'")
    page.locator(".language-python .kn").last.evaluate("token => token.style.color = '#ddd'")
    with pytest.raises(AssertionError, match=r'(?s)^(?=.*faint)(?=.*class="kn")'):
        axe(page)


def test_the_language_switch_keeps_the_page_and_the_section(visit, site_url):
    page = visit(f"{LESSON.url}#summary")
    expect(page.locator(".language-switch")).to_have_attribute("href", f"{site_url}{LESSON.twin.url}#summary")
    page.click(".language-switch")
    expect(page.locator("h1")).to_contain_text(LESSON.twin.title)


@pytest.mark.parametrize("place", ["recall", "last"])
def test_the_language_switch_keeps_a_short_entry_even_after_a_reload(visit, place):
    term = list(glossary.terms(TURKISH))[-1] if place == "last" else place
    page = visit(f"reference/glossary/#{term}")
    for _ in range(2):
        page.evaluate(NEXT_FRAME)
        expect(page.locator(".language-switch")).to_have_attribute("href", re.compile(f"/en/.*#{term}$"))
        page.reload()


def test_back_shows_the_chosen_theme_and_a_closed_menu(visit):
    page = visit("en/reference/credits/", phone=True)
    page.evaluate("window.kept = true")
    page.tap(".drawer-open")
    page.locator(".menu a", has_text="Glossary").tap()
    page.wait_for_url("**/glossary/")
    page.tap(".theme-switch[aria-pressed]")
    with page.expect_navigation(wait_until="commit"):
        page.evaluate("history.back()")
    state = """() => window.kept && document.body.dataset.mdColorScheme === "slate"
        && document.querySelector(".theme-switch").ariaPressed === "true"
        && !document.getElementById("__drawer").checked"""
    # Playwright loses track of a page that comes out of the back/forward cache, so this asks Chromium itself.
    question = {
        "expression": f"new Promise(done => setTimeout(done, 300)).then({state})",
        "awaitPromise": True,
    }
    assert (
        page.context.new_cdp_session(page).send("Runtime.evaluate", question)["result"].get("value") is True
    )


def test_the_menu_shows_the_current_page_and_each_link_that_tab_reaches(visit):
    page = visit("en/reference/glossary/", viewport={"width": 1280, "height": 720})
    current = page.locator(".menu [aria-current]")
    expect(current).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0
    page.set_viewport_size({"width": 1100, "height": 720})
    page.click(".drawer-open")
    expect(current).to_be_in_viewport(ratio=0.99)
    current.focus()
    for _ in range(
        current.evaluate("link => [...link.closest('ul').querySelectorAll(':scope > li > a')].length")
    ):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_be_in_viewport()
    expect(page.locator("#__drawer")).not_to_be_checked()  # the focus has gone on to what it covered


def test_a_wide_table_has_a_shadow_on_the_side_where_it_goes_on(visit):
    table = visit("en/guides/from-scikit-learn/", phone=True).locator(".table-scroll").first
    table.evaluate("box => box.firstChild.style.minWidth = '900px'")
    table.evaluate("box => box.scrollLeft = 1000")
    expect(table).to_have_attribute("data-more-left", "")
    expect(table).to_have_css("box-shadow", re.compile(r"^color.*, rgba\(0, 0, 0, 0\)"))


def test_a_notebooks_plot_is_dark_in_the_dark_theme(visit):
    plot = visit("en/notebooks/learning-curves/", dark=True).locator("img.plot").first
    assert imread(io.BytesIO(plot.screenshot()))[..., :3].mean() < 0.3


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


def test_on_a_phone_the_header_names_the_lesson_and_the_menu_opens_by_keyboard(visit, axe):
    page = visit(LESSON.url, phone=True)
    expect(page.locator("header").get_by_text(f"07 · {LESSON.title}")).to_be_in_viewport()
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".md-sidebar--primary")).to_be_in_viewport()
    axe(page)
    page.locator(".menu [aria-current]").focus()
    page.keyboard.press("Escape")
    expect(page.locator(".md-sidebar--primary")).to_be_hidden()
    expect(page.locator("#__drawer")).to_be_focused()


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


@pytest.mark.parametrize("phone", [False, True])
def test_figures_that_were_never_scrolled_to_are_there_for_printing(visit, phone):
    page = visit(LESSON.url, dark=True, phone=phone)
    loaded = "[...document.querySelectorAll('.only-light img')].every((image) => image.naturalWidth)"
    assert page.locator(".only-light img").count() > 1
    page.wait_for_function(loaded)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    page.evaluate(NEXT_FRAME)
    assert page.evaluate(loaded)
    page.close()
    visit.faults[:] = [fault for fault in visit.faults if ".light.svg" in fault]  # paper needs no dark one


@pytest.mark.parametrize(
    ("path", "box", "words"),
    [
        ("en/lessons/12-reading-coefficients/", ".snippet-output:has([data-more-right])", "Scroll sideways"),
        ("notebooks/own-data/", ".snippet-output table:has-text('Ham OR')", "Yana kaydır"),
    ],
)
def test_a_wide_output_says_on_a_phone_that_it_scrolls(visit, path, box, words):
    page = visit(path, phone=True)
    page.evaluate(NEXT_FRAME)
    assert words in page.locator(box).first.evaluate("box => getComputedStyle(box, '::before').content")
    assert page.evaluate(TOO_WIDE, ".snippet-output > .table-scroll") == []  # a report's prose stays put


def test_what_the_keyboard_reaches_is_outlined_and_clear_of_the_header(visit):
    page = visit(LESSON.url, viewport={"width": 1280, "height": 720})
    page.evaluate(SHOW_EVERYTHING)
    page.locator("article a").last.focus()
    is_seen = """() => {
        const shown = document.activeElement.closest(".run-sheet") ?? document.activeElement;
        const header = document.querySelector(".md-header").getBoundingClientRect();
        return shown.getBoundingClientRect().top >= header.bottom
            && getComputedStyle(shown).outlineStyle !== "none";
    }"""
    for _ in range(50):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(is_seen), page.evaluate("document.activeElement.outerHTML")
