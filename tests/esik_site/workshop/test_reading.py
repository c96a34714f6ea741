"""Bringing a file: what is shown, what is asked, and what is kept."""

from pathlib import Path

import pytest
import xlsxwriter

THESIS = "tez verisi.xlsx"


def test_a_messy_workbook_is_shown_as_it_was_read(visit):
    page = visit().bring(THESIS)
    assert "400 satır, 10 sütun" in page.text("overview")
    notes = page.slots["overview"].select_one(".workshop-notes").text
    assert all(word in notes for word in ("'EVET'", "Pilot", "cm'"))
    rows = {row.th.text: row("td") for row in page.slots["overview"].select("tbody tr")}
    assert [rows[name][0].option.text for name in ("Yaş", "Bel", "Diyabet")] == [
        "sayı",
        "karışık",
        "kategori",
    ]
    assert rows["Diyabet"][2].text.startswith("Hayır (")
    usual = [box.text for box in page.slots["form"].select("[data-usual]")]
    assert {"Yaş", "<img src=x>"} <= set(usual)
    assert not [name for name in usual if name.startswith(("Hasta No", "Bel", "Tanı"))]


def test_another_sheet_or_kind_keeps_the_choices(visit):
    chosen = {"outcome": "Diyabet", "positive:Diyabet": '"Hayır"', "use:Yaş": "yes", "cost_fn": "2,5"}
    page = visit().bring(THESIS).do("read", chosen | {"sheet": "Pilot", "kinds:HDL": "text"})
    assert "60 satır" in page.text("overview")
    assert page.values.items() >= (chosen | {"sheet": "Pilot", "kinds:HDL": "text"}).items()
    assert "reference:HDL" in page.values


def test_settings_that_the_next_file_has_no_place_for_are_dropped(visit):
    page = (
        visit().bring(THESIS).do("read", {"sheet": "Pilot", "kinds:Tanı yaşı": "text", "kinds:HDL": "text"})
    )
    assert "20 satır" in page.bring("yeni.xlsx").text("overview")
    assert page.values["kinds:HDL"] == "text"


@pytest.mark.parametrize(
    ("cells", "chosen"),
    [("0 1", "1"), ("1 2", None), ("Evet Hayır", '"Evet"'), ("A B", None), ("TRUE FALSE", "true")],
)
def test_the_positive_class_is_guessed_only_from_a_plain_yes(visit, cells, chosen):
    page = visit().bring("a.csv", "x,y\n" + "".join(f"{i},{cells.split()[i % 2]}\n" for i in range(9)))
    assert (page.values["outcome"], page.values.get("positive:y")) == ("y", chosen)


@pytest.mark.parametrize(
    ("answer", "span"), [("Virgül ondalık", "950 … 26"), ("Nokta ondalık", "20,1 … 950")]
)
def test_an_ambiguous_number_is_settled_by_a_button(visit, answer, span):
    page = visit().bring("gelir.txt")
    assert "'Gelir' sütununda" in page.problem.text
    assert "=" not in page.problem.text
    assert span in page.answer(answer).text("overview")
    assert 'decimal={"Gelir": ' in page.run(use=["Gelir"]).text("takeaway")


@pytest.mark.parametrize(("answer", "levels"), [("merge", "(9)"), ("apart", "(3)")])
def test_codes_that_differ_in_case_are_settled_by_a_button(visit, answer, levels):
    page = visit("en").bring("a.csv", "x,gene\n" + "1,AA\n2,Aa\n3,aa\n" * 3)
    assert "=" not in page.problem.text
    assert levels in page.answer(answer).text("overview")


@pytest.mark.parametrize("kind", ["number", "date"])
def test_an_impossible_kind_can_be_undone(visit, kind):
    page = visit().bring(THESIS).do("read", {"kinds:Bel": kind, "use:Yaş": "yes"})
    assert "'Bel'" in page.problem.text
    assert page.answer("geri al").text("overview")
    assert page.values["use:Yaş"]


def test_asking_for_numbers_offers_to_make_the_stray_cells_gaps(visit):
    page = visit().bring(THESIS).do("read", {"kinds:Bel": "number"})
    assert "eksik sayıldı" in page.answer("Eksik say").text("overview")


def test_a_question_about_a_column_offers_only_its_answers(visit):
    with xlsxwriter.Workbook("a.xlsx") as book:
        book.add_worksheet("Veri").write_column(0, 0, ["cinsiyet", "E", "K", "e"])
        book.add_worksheet("Boş")
    assert [b.text for b in visit().bring("a.xlsx").problem("button")] == [
        "Aynı, birleştir",
        "Farklı, ayrı tut",
    ]


def test_a_sheet_that_cannot_be_read_offers_the_others(visit):
    with xlsxwriter.Workbook("a.xlsx") as book:
        book.add_worksheet("Veri").write_column(0, 0, ["x", 1, 2])
        book.add_worksheet("Boş")
    page = visit().bring("a.xlsx").do("read", {"sheet": "Boş"})
    assert [button.text for button in page.problem("button")] == ["“Veri” sayfasını oku"]
    assert "2 satır" in page.answer("Veri").text("overview")


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\n\x00\x01\xff\xfe", b"PK\x03\x04 damaged", b"a;b\n"])
def test_what_is_no_table_gets_a_message_in_each_language(visit, content):
    turkish, english = (visit(lang).bring("a.xlsx", content).problem.text for lang in ("tr", "en"))
    assert turkish.startswith("a.xlsx: ")
    assert turkish != english
    assert "=" not in turkish + english


def test_too_many_columns_point_to_the_guide(visit):
    page = visit("en").bring(
        "a.csv", "\n".join(",".join(f"{a}{j}" for j in range(501)) for a in ("x", "", ""))
    )
    assert "501 columns" in page.problem.text
    assert page.problem.a["href"] == "../guides/own-table/"


@pytest.mark.parametrize("lang", ["tr", "en"])
@pytest.mark.parametrize("question", ["explain", "predict", "diagnose"])
def test_the_sample_answers_each_question_as_it_stands(visit, lang, question):
    page = visit(lang).do("sample", {"question": question})
    assert "3000" in page.text("overview")
    page.file = page.slots["overview"].strong.text
    assert Path(page.file).exists()
    assert page.run().text("result")
    assert page.slots["result"].select("table")


def test_the_last_files_outcome_does_not_stand_in_the_way(visit):
    page = visit().bring(THESIS).do("read", {"outcome": "Diyabet"})
    assert page.bring("a.csv", "x,y\n1,0\n2,1\n3,1\n").values["outcome"] == "y"


@pytest.mark.parametrize(
    ("name", "people", "is_person"),
    [("Hasta No", 20, True), ("patientId", 20, True), ("Hasta No", 59, False), ("Kişi sayısı", 20, False)],
)
def test_an_id_that_repeats_is_the_person_id_until_the_reader_says_otherwise(visit, name, people, is_person):
    page = visit().bring("a.csv", f"{name},y\n" + "".join(f"{i % people},{i % 7 % 2}\n" for i in range(60)))
    assert (page.values["groups"] == name) == is_person
    page.do("read", {"groups": page.slots["form"].select_one("[name=groups] option")["value"]})
    assert page.values["groups"] != name
    page.run(use=[name])
    assert ("groups=False" in page.text("takeaway")) == is_person


def test_a_no_is_the_reference_until_the_reader_says_otherwise(visit):
    page = visit().bring("a.csv", "hap,y\n" + "Evet,1\nEvet,0\nEvet,1\nHayır,1\nHayır,0\n" * 4)
    assert 'reference={"hap": "Hayır"}' in page.run({"outcome": "y"}, ["hap"]).text("takeaway")
    assert "reference" not in page.do("read", {"reference:hap": ""}).run().text("takeaway")


def test_stray_cells_can_be_ticked_as_gaps_and_brought_back(visit):
    page = visit().bring(THESIS)
    box = page.slots["overview"].select_one("[name='gaps:Bel']")
    assert "eksik sayıldı" in page.do("read", {box["name"]: box["value"]}).text("overview")
    assert page.values["gaps:Bel"] == box["value"]
    assert "karışık" not in page.text("overview")
    assert "karışık" in page.do("read", {"gaps:Bel": ""}).text("overview")


@pytest.mark.parametrize(
    ("cells", "offered"),
    [
        ("20 45 70 999", '["999"]'),
        ("-9 1 2 3", '["-9"]'),
        ("20 45 85 99", None),
        ("1 2 3 500", None),
        ("0 1 9", '["9"]'),
    ],
)
def test_a_code_for_gaps_is_pointed_out(visit, cells, offered):
    page = visit().bring("a.csv", "x,y\n" + "".join(f"{cell},1\n" for cell in cells.split() * 3))
    box = page.slots["overview"].select_one("[name='gaps:x']")
    assert (box and box["value"]) == offered
    assert ("kodu var gibi" in page.text("form")) == bool(offered)


@pytest.mark.parametrize("cells", ["0 1 9", "Evet Hayır belirsiz"])
def test_an_outcomes_third_value_can_become_a_gap(visit, cells):
    no, yes, other = cells.split()
    page = visit().bring("a.csv", "x,y\n" + f"1,{no}\n2,{yes}\n" * 5 + f"2,{other}\n")
    (button,) = page.slots["form"].select(".workshop-caution button")
    page.do("read", {button["data-control"]: button["value"]})
    assert len(page.slots["form"].select("[type=radio][name='positive:y']")) == 2
