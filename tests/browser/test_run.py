"""Running and editing snippets, with the real Pyodide."""

import ast
import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from esik_site.exercises.checks import parse_checks
from esik_site.pages import all_pages
from esik_site.run.execute import MAX_LINES
from esik_site.run.packages import needed_packages

LESSON = "en/lessons/01-score-to-probability/"
PATIENT = {"timeout": 90_000}
RUN_ALL = """async ([address, requests]) => {
    const { run } = await import(address);
    const outcomes = [];
    for (const request of requests) {
        let text = "";
        const outcome = await run(request, (news) => (text += news.text ?? ""));
        outcomes.push({ ...outcome, text: outcome.status === "done" ? text : text + outcome.status });
    }
    return outcomes;
}"""


class Snippet:
    """The first runnable snippet of a page."""

    def __init__(self, page):
        self.root = page.locator("[data-module='run/snippet']").first
        self.area = self.root.get_by_role("textbox")
        self.status = self.root.get_by_role("status")
        self.output = self.root.locator(".run-output code")
        self.status.wait_for(state="attached")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def run(self, code, status):
        self.area.fill(code)
        self.press("Run")
        expect(self.status).to_contain_text(status, **PATIENT)


def editing(page):
    snippet = Snippet(page)
    snippet.press("Edit")
    return snippet


def test_every_runnable_block_prints_what_its_page_shows(visit, site_url):
    blocks = {
        ast.dump(ast.parse(snippet.code)): (f"{page.label}:{snippet.line}", snippet)
        for page in all_pages()
        for snippet in page.snippets
        if not needed_packages(snippet.code)
    }.values()
    assert len(blocks) > 100
    codes = [{"code": snippet.code} for _, snippet in blocks]
    outcomes = visit(LESSON).evaluate(RUN_ALL, [f"{site_url}assets/run/python.js", codes])
    printed = [outcome["text"] for outcome in outcomes]
    differences = [
        f"{place} shows\n{snippet.output}but the browser prints\n{text}"
        for (place, snippet), text in zip(blocks, printed, strict=True)
        if text.rstrip() != snippet.output.rstrip()
    ]
    assert not differences, "\n".join(differences)


def test_every_exercise_is_graded_alike_in_the_page_with_no_further_download(visit, site, site_url):
    """The page's NumPy has narrower integers, and gives no warning of an overflow."""
    pages = "".join(file.read_text("utf-8") for file in site.glob("en/**/index.html"))
    tasks = [json.loads(unescape(text)) for _, text in re.findall(r"""data-task=(["'])(.*?)\1""", pages)]
    requests, hints = [], []
    for task in tasks:
        mistakes = parse_checks(task["checks"]).mistakes[:2]  # test_lessons.py tries them all
        codes = [task["solution"], *(one.code(task["starter"], task["solution"]) for one in mistakes)]
        requests += [{"code": code, "task": task} for code in codes]
        hints += ["", *(one.hint for one in mistakes)]
    page, fetched = visit(LESSON), []
    page.context.on("request", lambda request: fetched.append(request.url))
    outcomes = page.evaluate(RUN_ALL, [f"{site_url}assets/run/python.js", requests])
    assert tasks
    assert [outcome.get("hint") for outcome in outcomes] == hints
    assert [outcome.get("passed") for outcome in outcomes] == [not hint for hint in hints]
    assert not [url for url in fetched if re.search("narwhals|calamine|charset|xlsx", url)]


def test_a_reader_runs_edits_breaks_and_stops_a_snippet(visit, axe):
    page = visit(LESSON)
    snippet = Snippet(page)
    shown = snippet.root.locator(".snippet-output code").first.text_content()
    assert page.workers == []
    expect(snippet.root.locator(".snippet-output:visible")).to_have_count(1)
    snippet.press("Run")
    expect(snippet.root.get_by_role("progressbar")).to_be_visible()
    expect(snippet.status).to_contain_text("the same as the page's", **PATIENT)
    expect(snippet.output).to_have_text(shown)
    expect(snippet.root.locator(".snippet-output:visible")).to_have_count(1)

    snippet.press("Edit")
    snippet.run("import numpy as np\nnp.set_printoptions(precision=1)\nx = 1\nprint('<b>ş</b>')", "Done.")
    expect(snippet.output).to_have_text("<b>ş</b>")
    snippet.run("import numpy as np\nprint(np.array([0.125]))\nprint(x)", "stopped with an error")
    expect(snippet.output).to_have_text(re.compile(r'^\[0.125\]\nTraceback.*\n  File "main.py", line 3'))
    expect(snippet.output).to_contain_text("NameError")
    axe(page)
    snippet.run("def f(): f()\nf()", "stopped with an error")
    expect(snippet.output).to_contain_text("RecursionError")
    snippet.run("import pandas", "stopped with an error")
    snippet.run("while True: print('again')", "too long")
    assert snippet.output.text_content() == "again\n" * MAX_LINES

    endless = "print('before')\nwhile True: pass"
    snippet.run(endless, "Running")
    expect(snippet.output).to_have_text("before", **PATIENT)
    snippet.press("Stop")
    expect(snippet.status).to_contain_text("Stopped")
    expect(snippet.area).to_have_value(endless)
    snippet.run(endless, "Running")
    # Running another snippet ends the endless one.
    other = page.locator("[data-module='run/snippet']").nth(1)
    other.get_by_role("button", name="Run").click()
    expect(snippet.status).to_contain_text("Stopped")
    expect(other.get_by_role("status")).to_contain_text("the same as the page's", **PATIENT)

    snippet.run(endless, "Running")
    expect(snippet.output).to_have_text("before", **PATIENT)
    snippet.press("Reset")
    expect(snippet.output).to_be_hidden()
    expect(snippet.status).to_have_text("")


def test_a_failed_download_says_so_and_can_be_tried_again(visit):
    page = visit(LESSON)
    snippet = editing(page)
    failures = {
        "worker.js": lambda route: route.abort(),
        "patches.js": lambda route: route.abort(),
        "manifest.json": lambda route: route.fulfill(status=503),
        "pyodide.asm.js": lambda route: route.abort(),
        "pyodide.asm.wasm": lambda route: route.fulfill(status=404),
        "asm.wasm": lambda route: route.fulfill(body="a page in place of the file"),
        "stdlib.zip": lambda route: route.abort(),
        "numpy.tar.xz": lambda route: route.fulfill(status=500),
    }
    for name, failure in failures.items():
        page.context.route(re.compile(name), failure)
        snippet.run(f"print('{name}')", "could not be loaded")
        expect(snippet.area).to_have_value(f"print('{name}')")
        page.context.unroute_all()
    snippet.run("print('at last')", "Done.")
    visit.faults.clear()


def test_a_script_gets_files_and_packages_on_a_host_that_knows_no_types(visit, site, site_url):
    page, fetched = visit(LESSON), []
    wasm = next(site.glob("assets/python/pyodide-*/pyodide.asm.wasm"))
    page.context.route("**/*.wasm", lambda route: route.fulfill(path=wasm, content_type="text/plain"))
    page.context.on("request", lambda request: fetched.append(request.url))
    call = """async ([address, code]) => {
        const { run } = await import(address);
        const files = { "ş.csv": new Uint8Array([254, 10, 49]) };
        const request = { code, inputs: { n: 2, none: null }, files };
        const heard = {};
        const outcome = await run(request, (news) => Object.assign(heard, news));
        const written = Object.entries(outcome.files ?? {}).map(([name, bytes]) => [name, bytes[0]]);
        return { ...heard, ...outcome, files: written };
    }"""

    def script(code):
        return page.evaluate(call, [f"{site_url}assets/run/python.js", code])

    plain = script(
        "import esik, numpy as np\nprogress(0.5, 'half')\nX, y = esik.datasets.students()\n"
        "esik.LogisticRegression().fit(X[:, None], y).summary(); esik.datasets.penguins()\n"
        "result = [inputs, np.array([1, np.nan])]"
    )
    assert (plain["status"], plain["loading"], plain["progress"], plain["text"]) == (
        "done",
        1,
        0.5,
        "half",
    ), plain
    assert plain["result"] == [{"n": 2, "none": None}, [1, None]]
    assert not [url for url in fetched if re.search("rare|narwhals|calamine|charset|xlsx|mjs", url)]

    workbook = script(
        "import esik, narwhals, xlsxwriter\nbook = xlsxwriter.Workbook('out.xlsx')\n"
        "book.add_worksheet().write_column(0, 0, ['a', 3]); book.close()\n"
        "result = [dict(esik.read_table(name)) for name in ('out.xlsx', 'ş.csv')]"
    )
    assert workbook.get("result") == [{"a": [3]}, {"ş": [1]}], workbook
    assert workbook["files"] == [["out.xlsx", ord("P")]]
    assert script("import numpy as np\nresult = np.fft.fft([1, 2]).real").get("result") == [3, -1]
    assert sum("rare" in url for url in fetched) == 1


def test_slips_get_hints_and_no_run_affects_the_next(visit):
    page = visit(LESSON)
    snippet = editing(page)
    hint = snippet.root.locator(".run-hint")
    snippet.run("input()", "stopped with an error")
    expect(hint).to_contain_text("Put the value in the code")
    snippet.run("import numpy as np\nnp.random.seed = 42", "Done.")
    expect(hint).to_be_hidden()
    snippet.run("import numpy as np\nnp.random.seed(42)\nraise SystemExit('bye')", "stopped with an error")
    expect(snippet.output).to_contain_text("SystemExit: bye")

    snippet.run(
        "import numpy as np\ntp, tn, fp, fn = np.array([300, 400, 100, 200])\n"
        "D = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)\n"
        "print(f'{(tp * tn - fp * fn) / np.sqrt(D):.3f}', np.array([100000]) ** 2, np.prod([1000] * 4))",
        "Done.",
    )
    expect(snippet.output).to_have_text("0.408 [10000000000] 1000000000000")
    snippet.area.press("1")
    expect(snippet.status).to_have_text("The code has changed since this run.")

    page.context.route(re.compile("rare"), lambda route: route.fulfill(status=404))
    snippet.run("import calendar", "could not be loaded")
    visit.faults.clear()


def test_a_silent_download_is_given_up_in_sight_of_the_button(visit):
    page = visit(LESSON, phone=True)
    page.clock.install()
    held = []
    page.context.route("**/manifest.json", lambda route: held.append(route))
    snippet = editing(page)
    snippet.run("1\n" * 80, "Loading")
    expect(snippet.root.get_by_role("progressbar")).to_be_in_viewport()
    page.clock.fast_forward(31_000)
    expect(snippet.status).to_contain_text("could not be loaded")
    expect(snippet.status).to_be_in_viewport()
    for route in held:
        route.abort("aborted")


def test_buttons_that_cannot_load_say_so(visit):
    page = visit(LESSON)
    page.route("**/editor.js", lambda route: route.abort())
    page.reload()
    for owner in ("[data-module='run/snippet']", "[data-module='exercises/function']"):
        expect(page.locator(owner).first.get_by_text("could not be loaded").first).to_be_visible()
    expect(page.locator(".run-start:visible")).to_have_count(0)
    expect(page.locator(".exercise-cases").first).to_be_visible()
    visit.faults.clear()


def test_an_edit_outlives_a_reload_a_reset_and_a_change_of_language(visit, site_url):
    page = visit(LESSON)
    snippet = editing(page)
    original = snippet.area.input_value()
    snippet.area.fill("mine = 1")
    expect(snippet.root.get_by_text("Output of the original code")).to_be_visible()
    page.reload()
    expect(snippet.area).to_have_value("mine = 1")
    snippet.press("Reset")
    expect(snippet.area).to_have_value(original)
    page.goto(site_url + LESSON.removeprefix("en/"))
    expect(snippet.root.get_by_role("button", name="Çalıştır")).to_be_visible()
    snippet.press("Geri al")
    expect(snippet.area).to_have_value("mine = 1")


def test_the_editor_indents_colours_and_lets_the_keyboard_go(visit):
    page = visit(LESSON)
    snippet = editing(page)
    page.keyboard.press("Tab")
    expect(snippet.area).not_to_be_focused()
    snippet.area.fill("")
    page.keyboard.type("if 'if':  # why\nx = 1\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("y")
    expect(snippet.area).to_have_value("if 'if':  # why\n    x = 1\ny")
    expect(snippet.root.locator(".run-sheet span")).to_have_text(["if", "'if'", "# why", "1"])
    page.keyboard.press("Control+a")
    page.keyboard.press("Tab")
    expect(snippet.area).to_have_value("    if 'if':  # why\n        x = 1\n    y")
    page.keyboard.press("Control+z")
    expect(snippet.area).to_have_value("if 'if':  # why\n    x = 1\ny")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(snippet.area).not_to_be_focused()


def test_the_editor_suits_a_phone(visit):
    page = visit(LESSON, phone=True)
    snippet = editing(page)
    snippet.area.fill("")
    page.keyboard.type("x = " + "1 + " * 26)
    expect(snippet.area).to_have_css(
        "font-size", "12.4px"
    )  # as in the blocks, so that as much of a line shows
    expect(snippet.area).to_have_attribute("autocapitalize", "off")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert snippet.area.evaluate("area => area.scrollLeft") == 0  # or the caret would leave its letters
    assert snippet.root.locator(".run-sheet").evaluate("sheet => sheet.scrollLeft") > 400
    page.keyboard.press("Enter")
    assert snippet.root.locator(".run-sheet").evaluate("sheet => sheet.scrollLeft") == 0


@pytest.mark.parametrize("language", ["tr", "en"])
def test_a_block_that_cannot_run_names_its_package(visit, language):
    source = next(
        page
        for page in all_pages()
        if page.language.code == language
        and any("scikit-learn" in needed_packages(snippet.code) for snippet in page.snippets)
    )
    snippet = visit(source.url).locator(".snippet", has_text="from sklearn").first
    expect(snippet.locator(".run-needs")).to_contain_text("scikit-learn")
    expect(snippet.locator(".run-start")).to_have_count(0)


def test_a_runs_wide_output_is_marked_as_scrolling(visit):
    snippet = editing(visit(LESSON, phone=True))
    snippet.run("print('wide ' * 40)", "Done")
    expect(snippet.output).to_have_attribute("data-more-right", "")
    snippet.run("print('narrow')", "Done")
    expect(snippet.output).not_to_have_attribute("data-more-right", "")
