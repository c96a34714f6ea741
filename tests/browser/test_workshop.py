"""From a messy workbook to a thesis table, in the page. Python is slow to start, so the tests are long."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import matplotlib.image
from playwright.sync_api import expect

import esik
from esik_site.markup import parse

PATIENCE = 120_000
THESIS, SEX, SPORT = "tez verisi.xlsx", "<img src=x>", 'Spor "düzenli" mi\'s'
USED = ["Yaş", SEX, SPORT, "VKİ"]
STORED = """async () => [localStorage.length, sessionStorage.length, document.cookie.length,
    (await indexedDB.databases()).length, (await caches.keys()).length, location.search.length]"""
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PASTE = """() => new Promise((done) => {
    addEventListener("paste", ({ clipboardData }) => done(clipboardData.getData("text/html")));
})"""
CHANGE_WHILE_IT_RUNS = """() => {
    document.querySelector(".workshop-start").click();
    document.querySelector('[name="use:sport"]').click();
}"""
OUTSIDE = """(svg) => {
    const frame = svg.closest(".widget").getBoundingClientRect();
    return [...svg.querySelectorAll("text")].map((text) => text.getBoundingClientRect())
        .filter((box) => box.left < frame.left || box.right > frame.right).length;
}"""


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def settle(page, selector):
    found = page.locator(selector).first
    expect(found).to_be_visible(timeout=PATIENCE)
    return found


def bring(page, path, button="Dosya seç"):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(path)


def result(page):
    page.locator(".workshop-start").click()
    settle(page, "[data-slot=result] table")
    return page.locator("[data-slot=result]")


def save(page, name, folder):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def assert_the_script_prints_the_same_here(page, folder):
    script = save(page, "Python kodu", folder)
    assert script.read_text("utf-8") == page.locator(".workshop-script").text_content()
    done = subprocess.run([sys.executable, "-X", "utf8", script], cwd=folder, capture_output=True, check=True)
    assert done.stdout.decode() == page.locator(".workshop-printed").text_content()


def test_each_question_from_a_messy_workbook_with_nothing_sent_or_stored(
    visit, axe, site, site_url, thesis, tmp_path
):
    folder = Path(shutil.copytree(thesis, tmp_path / "thesis"))
    page, requests = visit("workshop/"), []
    page.context.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: visit.faults.append(socket.url))
    bring(page, folder / THESIS)
    expect(settle(page, ".workshop-file")).to_contain_text("400 satır, 10 sütun")

    page.get_by_label("Eksik say").check()
    expect(page.locator(".workshop-notes")).to_contain_text("eksik sayıldı", timeout=PATIENCE)
    page.get_by_label("Sonuç sütunu").select_option("Diyabet")
    for name in USED:
        page.get_by_role("checkbox", name=name, exact=True).check()
    shown = result(page)
    expected = esik.analyse(esik.read_table(folder / THESIS), "Diyabet", USED, pos_label="Evet", lang="tr")
    assert_the_script_prints_the_same_here(page, folder)
    press(page, "Tabloyu Word için kopyala")
    page.evaluate(f"() => {{ window.pasted = ({PASTE})() }}")
    page.keyboard.press("ControlOrMeta+v")
    pasted, wanted = (
        parse(html).select("th, td") for html in (page.evaluate("pasted"), expected.to_html("odds_ratios"))
    )
    assert [cell.text for cell in pasted] == [cell.text for cell in wanted]
    assert "border-top" in pasted[0]["style"]
    words = [text.text for text in ElementTree.parse(save(page, "SVG", folder)).iterfind(".//{*}text")]
    assert {row["label"] for row in expected.forest()} <= set(words)
    assert expected.forest()[0]["text"] in words
    pixels = matplotlib.image.imread(save(page, "PNG", folder))
    assert pixels.shape[1] > 1800
    assert 0.8 < pixels.mean() < 0.999
    assert page.locator("article img").count() == 0
    axe(page)

    page.get_by_label("Sonuç ne kadar iyi").check()
    expect(shown).to_be_empty()
    expect(page.locator("[data-slot=takeaway]")).to_be_empty()
    bring(page, folder / "yeni.xlsx", "İkinci dosyayı seç")
    settle(page, "[data-slot=new-overview] .workshop-file")
    result(page)
    model = esik.load(save(page, "Model (JSON)", tmp_path))
    written = esik.read_table(save(page, "Bütün tahminler", tmp_path))["olasılık"]
    assert abs(written - model.predict_proba(esik.read_table(folder / "yeni.xlsx"))[:, 0]).max() < 1e-12
    assert_the_script_prints_the_same_here(page, folder)

    page.get_by_label("Bu test ne kadar iyi").check()
    page.get_by_label("Testin ölçümü").select_option("HDL")
    press(page, "Analiz et")
    settle(page, ".workshop-problem")
    press(page, "Düşük değer pozitif demek")
    expect(settle(page, ".workshop-reading")).to_contain_text("HDL ≤")
    expect(page.get_by_label("Düşük değer")).to_be_checked()
    assert_the_script_prints_the_same_here(page, folder)

    # Every request is for a file of the site, under the very address that the build gave it.
    manifest = json.dumps(json.loads((site / "assets/python/manifest.json").read_bytes()))
    fetched = [request for request in requests if not request.url.startswith("blob:")]
    assert any("calamine" in request.url for request in fetched)
    for request in fetched:
        address = urlsplit(request.url.removeprefix(site_url))
        assert (request.method, request.post_data) == ("GET", None)
        assert (site / address.path).is_file()
        assert address.query in manifest
    assert not any(page.evaluate(STORED))


def test_slips_on_a_dark_phone_by_touch_and_keyboard(visit, axe, thesis, tmp_path):
    page = visit("en/workshop/", phone=True, dark=True)
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(30_000_001)
    bring(page, tmp_path / "large.csv", "Choose a file")
    expect(settle(page, ".workshop-problem").get_by_role("link")).to_have_attribute(
        "href", "../guides/own-table/"
    )

    page.evaluate(DROP, ["gelir.txt", list((thesis / "gelir.txt").read_bytes())])
    page.get_by_role("button", name="Stop").tap()
    expect(page.locator(".workshop-problem")).to_contain_text("Stopped")
    page.get_by_role("button", name="Try again").tap()
    settle(page, "button:has-text('Comma for decimals')").tap()
    expect(settle(page, ".workshop-file")).to_contain_text("41 rows")

    page.get_by_role("button", name="Try a sample").tap()
    expect(settle(page, ".workshop-file")).to_contain_text("3000 rows")
    page.get_by_label("hdl: kind").select_option("text")
    expect(page.get_by_label("hdl: kind")).to_be_focused(timeout=PATIENCE)
    expect(page.get_by_role("checkbox", name="bmi")).to_be_checked()
    page.get_by_text("More options").tap()
    page.get_by_label("bmi: per how many units?").fill("five")
    page.keyboard.press("Enter")
    expect(settle(page, ".workshop-problem")).to_contain_text("“five”")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("5\n")
    expect(settle(page, ".workshop-reading")).to_contain_text("per 5 units")
    expect(page.locator("#result")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".workshop-table [data-more-right]").first).to_be_visible()
    assert [svg.evaluate(OUTSIDE) for svg in page.locator(".workshop-chart svg").all()] == [0, 0, 0]
    axe(page)
    assert matplotlib.image.imread(save(page, "PNG", tmp_path))[..., :3].min() < 0.2  # dark ink, on white
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")

    page.evaluate(CHANGE_WHILE_IT_RUNS)
    expect(page.locator(".workshop-stale")).to_be_visible()
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()
    expect(result(page)).not_to_contain_text("sport")

    page.evaluate(DROP, ["empty.xlsx", []])
    expect(settle(page, ".workshop-problem")).to_contain_text("empty.xlsx")
    expect(page.locator("[data-slot=result]")).to_be_empty()
    expect(page.locator(".workshop-start")).to_be_hidden()
