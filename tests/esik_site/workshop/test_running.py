"""From choices to a script, its result in words, and the messages on the way."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import esik
from esik_site.language import ENGLISH, LANGUAGES
from esik_site.pages import Page
from esik_site.paths import DOCS
from esik_site.workshop import explaining, parts, problems, script
from esik_site.workshop.choices import Choices

THESIS, SEX, SPORT = "tez verisi.xlsx", "<img src=x>", 'Spor "düzenli" mi\'s'
USED = ["Yaş", SEX, SPORT, "VKİ"]
QUESTIONS = {
    "explain": {"curve:VKİ": "yes", "first:0": "Yaş", "second:0": SEX, f"reference:{SPORT}": "Evet"},
    "predict": {"cost_fn": "4,5"},
    "diagnose": {"marker": "HbA1c", "prevalence": "%7"},
}


@pytest.fixture
def page(visit):
    return visit("en").bring(THESIS).do("read", {"outcome": "Diyabet"})


def drawings(page):
    return {
        one["data-name"]: json.loads(one["data-drawing"]) for one in page.slots["result"].select(".widget")
    }


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_script_prints_the_same_alone_and_names_stay_text(visit, question):
    page = visit().bring(THESIS)
    page.new_file = "yeni.xlsx" * (question == "predict")
    page.run({"question": question, "outcome": "Diyabet", **QUESTIONS[question]}, USED).text("result")
    code, printed = (block.text for block in page.slots["takeaway"]("code"))
    assert Path("tez verisi-analiz.py").read_text("utf-8") == code
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-W", "error", "-c", code], capture_output=True, check=True
    )
    assert done.stdout.decode() == printed
    cells = [cell.text for cell in page.slots["result"].select("section:not([data-part=predictions]) td")]
    assert len(cells) > 10
    assert all(cell in printed for cell in cells)
    assert any("–" in cell for cell in cells)
    assert all(Path(button["value"]).exists() for button in page.slots["takeaway"].select("[data-do]"))
    assert not [html for html in page.slots.values() if html.select("img, b")]
    assert page.steps == sorted(page.steps)


@pytest.mark.parametrize("text", ["a\"b'c", "a\nb\\", '"]);import os#', "{x}\u2028\x00", "İş", ""])
def test_any_text_is_one_literal(text):
    value = {text: [(text, text), 1.5, True]}
    assert ast.literal_eval(script.literal(value)) == value


@pytest.mark.parametrize("names", [("a.csv", "a-report.xlsx"), ("b-predictions.xlsx", "b.csv")])
def test_the_script_never_overwrites_the_readers_files(names):
    assert not set(script.file_names(Choices(ENGLISH, {}, *names)).values()) & set(names)


def test_odds_ratios_are_read_out_and_drawn_as_esik_gives_them(page):
    text = page.run({"unit:Yaş": "10"}, USED).text("result")
    found = esik.analyse(esik.read_table(THESIS), "Diyabet", USED, pos_label="Evet", units={"Yaş": 10})
    ratio, low, high, _ = found.effects[0].adjusted
    assert (
        f"Yaş: the odds are multiplied by {ratio:.2f} per 10 units (95% interval {low:.2f}–{high:.2f})"
        in text
    )
    unclear = re.search(r"([^.]*): the interval includes 1", text)[1]
    for effect in found.effects:
        if not effect.is_reference:
            assert (effect.predictor in unclear) == (effect.adjusted.low < 1 < effect.adjusted.high)
    assert "show no cause" in text
    assert drawings(page)["odds-ratios"]["rows"] == found.forest()
    assert [y for _, y in drawings(page)["curve-Yaş"]["shapes"][1]["points"]] == found.curve("Yaş")["lines"][
        0
    ]["y"]


def test_each_line_of_an_interaction_is_read_out(page):
    page.run({"first:0": "Yaş", "second:0": SEX}, ["Yaş", SEX]).text("result")
    table = esik.read_table(THESIS)
    found = esik.analyse(table, "Diyabet", ["Yaş", SEX], pos_label="Evet", interactions=[("Yaş", SEX)])
    for line in found.curve("Yaş")["lines"]:
        assert f"→ {line['y'][-1]:.0%} ({line['label']})" in page.text("result")


def test_a_cut_off_is_read_out_and_marked_on_its_curve(page):
    text = page.run({"question": "diagnose", "marker": "HDL", "direction": "low", "threshold": "45,5"}).text(
        "result"
    )
    rows = esik.read_table(THESIS).complete("HDL")
    ill, flagged = rows["Diyabet"] == "Evet", rows["HDL"] <= 45.5
    assert "positive if HDL ≤ 45.5" in text
    assert f"catches {flagged[ill].mean():.1%} of the positives" in text
    assert f"Rows left out for a gap: {400 - len(ill)}." in text
    _, curve, mark = drawings(page)["roc"]["shapes"]
    assert mark["points"] == [pytest.approx([flagged[~ill].mean(), flagged[ill].mean()])]
    assert pytest.approx(mark["points"][0]) in curve["points"]


def test_a_model_is_read_out_saved_and_used_on_a_second_file(page):
    page.new_file = "yeni.xlsx"
    text = page.run({"question": "predict", "cost_fn": "4"}, USED).text("result")
    model = esik.load("tez verisi-model.json")
    assert (model.threshold_, list(model.feature_names_in_)) == (0.2, USED)
    assert f"caught {model.performance_['recall']:.0%} of the positives" in text
    written = esik.read_table("yeni-predictions.xlsx")["probability"]
    assert written == pytest.approx(model.predict_proba(esik.read_table("yeni.xlsx"))[:, 0])
    assert set(drawings(page)) == {"roc", "calibration"}


@pytest.mark.parametrize("question", QUESTIONS)
def test_thin_data_is_called_thin(page, question):
    page.run({"question": question, "marker": "HbA1c"}, USED)
    assert "is thin" not in page.text("result")
    assert "is thin" in page.run({"sheet": "Pilot"}).text("result")


@pytest.mark.parametrize(
    ("values", "control"),
    [
        ({"outcome": ""}, "outcome"),
        ({"positive:Diyabet": ""}, "positive:Diyabet"),
        ({"use:Yaş": "", "use:Diyabet": "yes"}, "use:"),
        ({"groups": "Diyabet"}, "groups"),
        ({"first:0": "Yaş"}, "second:0"),
        ({"unit:Yaş": "ten"}, "unit:Yaş"),
        ({"question": "predict", "cost_fp": "0"}, "cost_fp"),
        ({"question": "predict", "cost_fn": "1.500"}, "cost_fn"),
        ({"question": "diagnose"}, "marker"),
        ({"question": "diagnose", "marker": "HDL", "prevalence": "120"}, "prevalence"),
        ({"question": "diagnose", "marker": "HbA1c", "direction": "probability"}, "direction"),
    ],
)
def test_a_slip_in_the_form_points_at_its_control(page, values, control):
    page.run({"use:Yaş": "yes"} | values)
    assert (page.control, bool(page.problem.text)) == (control, True)


@pytest.mark.parametrize(
    ("values", "cause", "answer"),
    [
        ({"use:Bel": "yes"}, "cm'", "Leave this column out"),
        ({"question": "predict", "use:Bel": "yes"}, "cm'", "Leave this column out"),
        (
            {"question": "predict", "use:Tanı yaşı": "yes", "sheet": "Pilot"},
            "gives the outcome away",
            "known beforehand",
        ),
        ({"use:Bel": "yes"}, "cm'", "Treat as gaps"),
        ({"question": "diagnose", "marker": "Bel"}, "cm'", "Treat as gaps"),
        ({"question": "diagnose", "marker": "HDL"}, "runs against", "A low value"),
    ],
)
def test_a_problem_in_the_data_has_a_button_that_settles_it(page, values, cause, answer):
    page.run(values, ["Yaş"])
    assert cause in page.problem.text
    assert "=" not in page.problem.text
    assert page.answer(answer).run().text("result")


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_outcome_with_many_values_is_named(page, question):
    page.run({"question": question, "outcome": "HDL", "marker": "VKİ"}, ["Yaş"])
    assert "'HDL' must take two values" in page.problem.text


def test_ids_alone_are_refused_without_python(page):
    assert page.run({"question": "predict"}, ["Hasta No"]).problem.text.endswith("'Hasta No'. Add a column.")


def test_a_test_that_is_not_worth_its_alarms_has_no_cut_off(visit):
    rows = "".join(f"{i};{1.5 if i % 3 == 0 else 0.5}\n" for i in range(30))
    page = visit("en").bring("a.csv", f"x;y\n{rows}")
    text = page.run({"question": "diagnose", "positive:y": "1.5", "marker": "x", "cost_fp": "50"}).text(
        "result"
    )
    assert all(
        words in text for words in ("y = 1.5 in 10 of", "call nobody positive", "beats tossing a coin")
    )


def test_one_level_that_stands_out_among_many_is_not_read_as_a_finding(visit):
    rows = "".join(f"level {k},{int(i < (30 if k == 7 else 20))}\n" for k in range(8) for i in range(40))
    text = visit("en").bring("a.csv", f"x,y\n{rows}").run(use=["x"]).text("result")
    assert "x: one comparison stands out" in text
    assert "times those" not in text


def test_a_model_that_flags_every_row_is_not_praised_for_its_recall(page):
    text = page.run({"question": "predict", "cost_fn": "1000"}, [SEX]).text("result")
    assert "of no use" in text
    assert "caught" not in text


def test_a_model_that_is_too_good_is_doubted(page):
    assert "surprisingly" not in page.run({"question": "predict"}, ["Yaş"]).text("result")
    assert "surprisingly" in page.run({"keep:Tanı yaşı": "yes"}, ["Tanı yaşı"]).text("result")


def test_a_stray_cell_in_a_marker_and_a_missing_new_column_are_named(page):
    assert re.search("'Bel'.*cm'", page.run({"question": "diagnose", "marker": "Bel"}).problem.text)
    Path("few.csv").write_text("Yaş,HDL\n40,50\n", "utf-8")
    page.new_file = "few.csv"
    assert re.match("few.csv: .*'VKİ'", page.run({"question": "predict"}, ["Yaş", "VKİ"]).problem.text)


def test_values_in_a_second_unit_can_be_made_gaps(visit):
    rows = (f"{150 + i % 43 if i > 1 else f'1,7{i + 1}'};{int(i % 3 == 0)}\n" for i in range(60))
    page = visit("en").bring("a.csv", "cm;y\n" + "".join(rows)).run(use=["cm"])
    assert re.search("such as 1.71 in 2 of its rows[^=]*It is a true value", page.problem.text)
    assert "58 rows" in page.answer("Treat as gaps").run().text("result")


def test_new_rows_in_another_unit_are_asked_about(page):
    Path("months.csv").write_text("Yaş,HDL\n480,50\n600,40\n720,45\n", "utf-8")
    page.new_file = "months.csv"
    text = page.run({"question": "predict"}, ["Yaş"]).problem.text
    assert re.match("months.csv: Column 'Yaş' seems to be in another unit[^=]*$", text)
    assert "of 3 rows" in page.answer("The unit is the same").run().text("result")


@pytest.mark.parametrize("question", ["explain", "predict", "diagnose"])
def test_a_person_id_reaches_the_library(visit, question):
    table = esik.datasets.workers()
    lines = zip(*(table[name][:480].tolist() for name in ("person", "wage", "union")), strict=True)
    page = visit("en").bring("a.csv", "who,wage,union\n" + "".join(f"{a},{b},{c}\n" for a, b, c in lines))
    text = page.run({"question": question, "groups": "who", "marker": "wage"}, ["wage", "who"]).text("result")
    assert re.search(r"60 groups|60 clusters", text)


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(("answer", "is_gap"), [("Treat as gaps", True), ("true value", False)])
def test_a_code_for_gaps_is_asked_about(visit, question, answer, is_gap):
    cells = "".join(f"{999 if i == 3 else i % 17 + i % 2},{i % 2}\n" for i in range(60))
    page = visit("en").bring("a.csv", f"x,y\n{cells}").run({"question": question, "marker": "x"}, ["x"])
    assert page.problem.p.text.endswith("looks like a code for a gap.")
    assert ('gaps={"x": ["999"]}' in page.answer(answer).run().text("takeaway")) == is_gap


def test_stray_cells_become_gaps_in_the_script_and_in_a_second_file(visit):
    rows = "".join(f"{ {3: '<5', 8: '12kg'}.get(i, i % 17) },{i % 2}\n" for i in range(60))
    page = visit("en").bring("a.csv", f"x,y\n{rows}")
    assert "limit of measurement" in page.text("overview")
    assert "limit of measurement" in page.run(use=["x"]).problem.text
    assert "58 rows" in page.answer("Treat as gaps").run().text("result")
    assert "limit of measurement" in page.text("overview")
    assert 'gaps={"x": ["<5", "12kg"]}' in page.text("takeaway")
    Path("b.csv").write_text("x,z\n" + "4,a\n7,a\n" * 9 + "unknown,a\n", "utf-8")
    page.new_file = "b.csv"
    page.run({"question": "predict"})
    button = page.problem.button
    assert 'gaps={"x": ["unknown"]}' in page.run({button["data-control"]: button["value"]}).text("takeaway")


@pytest.mark.parametrize("kind", ["", "text"])
def test_a_level_in_two_spellings_is_asked_about_and_text_dates_are_not_offered(visit, kind):
    rows = (f"{'EK'[i % 2] if i > 2 else 'Kadın'},0{1 + i % 5}.02.24,{int(i % 3 == 0)}\n" for i in range(60))
    page = visit("en").bring("a.csv", "sex,day,y\n" + "".join(rows))
    assert "sex may spell a level in two ways" in page.text("form")
    assert not page.slots["form"].select("[name='use:day']")
    page.do("read" if kind else "run", {"kinds:sex": kind, "use:sex": "yes"})
    assert re.search("'Kadın' in 3 .* write them alike. If you mend", page.problem.text)
    assert "Kadın" in page.answer("keep them apart").run().text("result")
    assert "use:day" in str(page.do("read", {"kinds:day": "text"}).slots["form"])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_link_leads_to_a_heading(lang):
    sources = " ".join(path.read_text("utf-8") for path in Path(parts.__file__).parent.glob("*.py"))
    guides = re.findall(r'"(guides/[\w#-]+)"', sources)
    assert problems.GUIDE in guides
    assert set(explaining.TOPICS.values()) <= parts.LESSONS.keys()
    for target in [*guides, *(f"lessons/{lesson}" for lesson in parts.LESSONS.values())]:
        name, _, section = target.partition("#")
        assert (section or "top") in [heading.id for heading in Page(DOCS / lang / f"{name}.md").headings], (
            target
        )
