"""Reports as text, HTML, workbooks and data frames."""

import math
import os
import zipfile
from datetime import datetime
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from python_calamine import CalamineWorkbook

from esik.display import Document, Number, ReportTable, Section, Span, show

AWKWARD = ["=1+1", "<img src=x>", "<r>a & b</r>", "$a_$", "mailto:x", "0042", "{=A1}"]


def report(lang="en"):
    rows = [
        ["yaş", 12, Number(1.23456), Span(0.5, math.inf, ".2f"), Number(2e-5, "p")],
        ["  kır", np.int64(3), "reference", None, Number(math.nan, "p")],
    ]
    table = ReportTable(["", "n", "odds", "95%", "p"], rows)
    return Document([Section("about", "", ["Two rows."]), Section("odds", "Odds", [table, "A note."])], lang)


def sheets(document, path):
    document.save(path)
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def test_text():
    assert str(report("tr")).splitlines() == [
        "Two rows.",
        "",
        "Odds",
        "        n       odds       95%       p",
        "yaş    12      1,235  0,50–inf  <0,001",
        "  kır   3  reference                 -",
        "A note.",
    ]
    assert "0.50 to inf" in str(report("en"))


@pytest.mark.parametrize(
    ("cell", "english", "turkish"),
    [
        (Number(-0.0001), "0.000", "0,000"),
        (Number(0.95, ".0%"), "95%", "%95"),
        (Number(123456.0, "auto"), "1.23e+05", "1,23e+05"),
        (Number(7, "d", "TP"), "TP 7", "TP 7"),
        (Span(math.nan, math.nan), "-", "-"),
        (Span(-0.5, 0.25, ".2f"), "-0.50 to 0.25", "-0,50; 0,25"),
        (Span(1e-8, 166.606, "ratio.3f"), "<0.001–167", "<0,001–167"),
        (Span(99.5, 4e6, "ratio.2f"), "99.50–>10000", "99,50–>10000"),
        (np.float64(2 / 3), "0.6666666666666666", "0,6666666666666666"),
        ("v1.5", "v1.5", "v1.5"),
    ],
)
def test_cells(cell, english, turkish):
    assert (show(cell), show(cell, "tr")) == (english, turkish)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_has_the_unrounded_numbers(library):
    frame = report().to_frame(library=library)
    assert list(frame.columns) == ["name", "n", "odds", "95%, low", "95%, high", "p"]
    np.testing.assert_array_equal(frame["odds"], [1.23456, math.nan])


def test_another_library_of_frames_is_refused():
    with pytest.raises(ValueError, match="'pandas' or 'polars', not 'pyarrow'"):
        report().to_frame(library="pyarrow")


def test_columns_with_one_heading_are_both_kept():
    assert ReportTable(["", "p", "p"], [["a", 1, 2]]).to_dict() == {"name": ["a"], "p": [1], "p (3)": [2]}


def test_sections_are_found_by_key():
    assert "Two rows" not in report().to_html("odds")
    with pytest.raises(ValueError, match=r"no section 'fit'.*'about', 'odds'"):
        report().to_dict("fit")


def test_a_workbook_keeps_numbers(tmp_path):
    found = sheets(report("tr"), tmp_path / "a.XLSX")
    assert list(found) == ["about", "Odds"]
    assert found["Odds"][:2] == [
        ["", "n", "odds", "95%, alt", "95%, üst", "p"],
        ["yaş", 12, 1.23456, 0.5, "∞", 2e-5],
    ]
    with zipfile.ZipFile(tmp_path / "a.XLSX") as book:
        styles = ElementTree.fromstring(book.read("xl/styles.xml"))
    assert '[<0.001]"<"0.00"1";0.000' in [one.get("formatCode") for one in styles.iterfind(".//{*}numFmt")]


def test_a_workbook_keeps_dates(tmp_path):
    days = [datetime(2024, 7, 22), datetime(2024, 7, 22, 9, 30), datetime(1850, 1, 2)]
    document = Document([Section("a", "", [ReportTable.from_columns({"day": days})])])
    assert sheets(document, tmp_path / "a.xlsx")["a"][1:] == [[days[0].date()], [days[1]], ["1850-01-02"]]


def test_text_stays_text(tmp_path):
    table = ReportTable.from_columns({"=id": [*AWKWARD, 10**18 + 1]})
    document = Document([Section("a", "a/b: " + "c" * 40, [table])] * 2)
    for rows in sheets(document, tmp_path / "a.xlsx").values():
        assert [row[0] for row in rows[1:]] == ["=id", *AWKWARD, "1000000000000000001"]
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")
    document.save(tmp_path / "a.html")
    page = BeautifulSoup((tmp_path / "a.html").read_bytes(), "html.parser")
    assert [cell.text for cell in page.tbody.select("th")][:-1] == AWKWARD


def test_words_are_set_flush_left_and_numbers_flush_right():
    rows = [["a", "a note", "reference", None], ["b", None, Number(1.0), Span(1, 2)]]
    page = BeautifulSoup(
        Document([Section("a", "", [ReportTable(list("wxyz"), rows)])]).to_html(), "html.parser"
    )
    sides = [cell["style"].removeprefix("text-align:") for cell in page.tbody.tr]
    assert sides == ["left", "left", "right", "right"]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "a.xlsx"
    path.write_text("old")
    with pytest.raises(ValueError, match="32,767"):
        Document([Section("a", "", ["x" * 40_000])]).save(path)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*a\.xlsx"):
        report().save(path)
    with pytest.raises(ValueError, match=r"\.html.*\.xlsx"):
        report().save(tmp_path / "a.docx")
    with pytest.raises(OSError, match=r"a\.xlsx.b\.html"):
        report().save(path / "b.html")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
