"""What `analyse` and `TableModel` notice unasked: people with several rows, dates, synonyms and gap codes."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from esik import DataError, TableModel, analyse, load, read_table

PERSON = np.arange(1, 41).repeat(3)
CODES = [f"X{person:02}" for person in PERSON]
READINGS = np.random.default_rng(1).normal(50, 12, 120).astype(int)


def visits(**columns):
    rng = np.random.default_rng(0)
    return {"x": rng.normal(size=120), "arm": PERSON % 2, "y": rng.integers(2, size=120), **columns}


@pytest.mark.parametrize(
    ("name", "ids", "is_person"),
    [
        ("Hasta No", PERSON + 100, True),
        ("patientId", PERSON % 12, True),
        ("Çocuk", PERSON + 100, True),
        ("Dosya no", [None, *CODES[1:]], True),
        ("kod", CODES, True),
        ("sıçan", PERSON, True),
        ("Subject", PERSON % 12 + 300, True),
        ("hhid", PERSON + 100, True),
        ("TC", 10**10 + 7 * READINGS, True),
        ("customer_id", PERSON.clip(min=20), True),
        ("TC", READINGS + 150, False),
        ("NO", READINGS, False),
        ("öğrenci", READINGS, False),
        ("Hasta No", [*range(119), 5], False),
        ("Ölçüm No", PERSON % 12, False),
        ("Çocuk No", PERSON % 6, False),
        ("Anne adı", [f"Ayşe {chr(350 + k % 30)}" for k in range(120)], False),
        ("il kodu", [f"{person:02}" for person in PERSON], False),
        ("yaş", PERSON + 20, False),
        ("tanı", CODES[::3] * 3, False),
    ],
)
def test_an_id_that_comes_again_is_the_groups_unasked(name, ids, is_person):
    table = visits(**{name: ids})
    found = analyse(table, "y", ["x", "arm"])
    assert (found.groups == name) == ("repeated" in found.cautions) == is_person
    assert (TableModel().fit(table, "y").left_out_.get(name) == "groups") == is_person


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_groups_that_are_found_count_as_those_that_are_given(frame):
    table = frame(visits(kod=CODES))
    found, told, refused = (analyse(table, "y", ["x", "arm"], groups=g) for g in (None, "kod", False))
    assert_array_equal(found.summary.low, told.summary.low)
    assert_array_equal(refused.summary.low, analyse(visits(), "y", ["x", "arm"]).summary.low)
    assert found.methods == told.methods != refused.methods
    assert "kod" in TableModel().fit(table, "y", groups=False).feature_names_in_


@pytest.mark.parametrize("name", ["Hasta No", "kod"])
@pytest.mark.parametrize("forms", [["K{}", "k{}", "K{} "], [" ali{} ", "Ali{}", "ALİ{}."]])
def test_the_spellings_of_an_id_are_one_person(name, forms):
    table = visits(**{name: [forms[row % 3].format(person) for row, person in enumerate(PERSON)]})
    for groups in (None, name):
        assert f"by {name} (40 groups" in analyse(table, "y", ["x"], groups=groups).methods
        assert "40 groups" in str(TableModel().fit(table, "y", groups).report())


def test_shuffled_and_uneven_visits_are_known_by_a_trait_but_not_by_a_band():
    assert analyse(visits(hasta=READINGS, sex=READINGS % 2), "y", ["x"]).groups == "hasta"
    assert analyse(visits(hasta=READINGS, busy=READINGS > 50), "y", ["x"]).groups is None


@pytest.mark.parametrize("name", ["TC", "NO", "Barthel index", "no of visits"])
def test_a_measurement_is_no_id_for_its_name(name):
    table = visits(**{name: np.random.default_rng(1).integers(120, 320, 120)})
    assert "id" not in analyse(table, "y", [name]).cautions
    assert name in TableModel().fit(table, "y").feature_names_in_


def test_nines_within_a_long_tail_are_no_code_in_new_rows(tmp_path):
    table = {"claims": [99, 120, *[0, 1, 2] * 400], "y": [0, 1] * 601}
    TableModel().fit(table, "y").save(tmp_path / "model.json")
    model = load(tmp_path / "model.json")
    assert not any(model.predictions(table).to_dict()["note"])
    with pytest.raises(DataError, match="holds 999"):
        model.predict({"claims": [999]})


def test_what_pairs_were_matched_on_gets_no_interval():
    pair = np.arange(60).repeat(2)
    table = {"pair": pair, "age": 20 + pair % 31, "sex": pair % 2, "y": [0, 1] * 60}
    found = analyse(table, "y", ["age", "sex"], groups="pair")
    assert np.isnan([*found.summary.low, *found.crude.p_value, found.overall.p_value]).all()
    assert "groups" in found.cautions


DATES = (
    "%Y-%m-%d|%d.%m.%Y|%m/%d/%Y %H:%M|%Y-%m-%dT%H:%M|%d.%m.%y|%m/%d/%y|%b %d, %Y|%B %d|%d-%b-%y|%d%b%Y|%b-%y|"
    "%Y-%m|%m/%Y|%A, %d %B %Y|%d Şubat %Y Cuma|AĞUSTOS %Y|%H:%M"
)


@pytest.mark.parametrize("form", [*DATES.split("|"), None])
def test_dates_are_left_out_however_pandas_holds_them(form):
    days = pd.Series(pd.date_range("2026", periods=30, freq="401h")).repeat(4).to_numpy()
    table = pd.DataFrame(visits(day=days))
    table["day"] = table["day"].dt.strftime(form) if form else table["day"].dt.to_period("W")
    assert TableModel().fit(table, "y").left_out_ == {"day": "date"}
    assert not form or TableModel().fit(table.astype({"day": "category"}), "y").left_out_ == {"day": "date"}
    assert not form or TableModel(keep=["day"]).fit(table, "y").left_out_ == {}
    with pytest.raises(DataError, match="'day' holds dates or times"):
        analyse(table, "y", ["day"])


def test_dates_in_a_file_are_known_beside_a_stray_and_can_be_declared_levels():
    days = ["01.02.24", "Jan 5, 2024", "5/3/24", "bilinmiyor"] * 30
    data = pd.DataFrame(visits(day=days)).to_csv(index=False).encode()
    assert TableModel().fit(read_table(data), "y").left_out_ == {"day": "date"}
    with pytest.raises(DataError, match=r"such as '.*24'.*categories=\['day'\]"):
        analyse(read_table(data), "y", ["day"])
    assert analyse(read_table(data), "y", ["day"], categories=["day"]).tests["day"].df == 3
    assert TableModel().fit(read_table(data, kinds={"day": "text"}), "y").left_out_ == {}


def with_levels(levels):
    """The last one is in two rows."""
    *usual, rare = levels.split("|")
    return visits(c=[rare, rare, *(usual * 118)[:118]])


@pytest.mark.parametrize(
    "levels",
    [
        *(
            "47.11.01|10.71.01|56.10.08",
            "1:20|1:40|1:80",
            "1-2|3-5|6-10",
            "2022-23|2023-24",
            "Ocak|Mart|Mayıs",
        ),
        *("A|B|O|AB", "A|B|AB|Bilinmiyor", "A|B|C|Control", "I|II|IV|III", "A|AA|BBB|AAA", "S|M|L|XL|XXL"),
        *("M|F|Missing", "E|H|Emin değilim", "E|K|Bilinmiyor", "Lise|Lisans|Lisansüstü"),
        *("Tip 1|Tip 2|Tip 3", "A Rh+|B Rh+|A Rh-", "other|father|mother", "T1|T2|T1a", "Var|Yok|Belirsiz"),
        *("Şube C|Şube Ç|Şube D", "9-C|9-Ç|9-D", "1-2|3-5|12", "A|A-|A+", "H|L|N", "Rh|Rh-|Rh+"),
    ],
)
def test_codes_and_levels_that_only_look_like_dates_or_like_each_other(levels):
    table = with_levels(levels)
    assert analyse(table, "y", ["c"]).tests["c"].df == levels.count("|")
    assert "c" in TableModel().fit(table, "y").feature_names_in_


@pytest.mark.parametrize(
    "levels",
    [
        *("E|K|Kadın", "M|F|Female", "E|H|Evet", "Erkek|Kadın|K", "Y|N|No|yes", "M|F|Kadın", "E|B|D|Bekar"),
        *("Evet|Hayır|1", "Pozitif|Negatif|poz.", "Lise|Üniversite|Universite", "Erkek|Kadın|Erkk"),
        *("18-25|26-35|18 – 25", "Tip 1|Tip 2|tip1", "part-time|full-time|Part time", "E|H|1", "A|B|AB|0|O"),
        *("A Rh-|0 Rh-|O Rh-", "Yüksek lisans|Lise|Yukseklisans"),
    ],
)
def test_a_level_that_may_be_written_in_two_ways_is_asked_about(levels):
    frame, rare = pd.DataFrame(with_levels(levels)), levels.split("|")[-1]
    data = frame.to_csv(index=False).encode()
    assert f"{rare!r} beside" in read_table(data).notes()[0]
    for call in (
        lambda: analyse(read_table(data), "y", ["c"]),
        lambda: analyse(frame, "y", ["c"], reference={"c": levels.split("|")[0]}),
        lambda: TableModel().fit(frame.astype({"c": "category"}), "y"),
        lambda: read_table(data, kinds={"c": "text"}),
    ):
        with pytest.raises(DataError, match=f"'c' has {rare!r} in 2 of its rows.*write them alike.*'exact'"):
            call()
    assert analyse(read_table(data), "y", ["x"]).n == 120
    assert analyse(read_table(data, kinds={"c": "exact"}), "y", ["c"]).tests["c"].df == levels.count("|")


def test_a_categorical_column_stays_one_in_pyarrow():
    grade = pd.Categorical(np.array(["high", "high", "low"])[PERSON % 3], ["low", "high"], ordered=True)
    table = pd.DataFrame(visits(grade=grade, site=pd.Categorical(PERSON % 3 * (PERSON % 2))))
    for frame in (table, pa.Table.from_pandas(table)):
        names = analyse(frame, "y", ["grade", "site"]).summary.names
        assert names == ["intercept", "grade: high", "site: 1", "site: 2"]


def test_a_column_of_lists_that_is_not_used_does_no_harm():
    table = {"no": [[1]] * 120} | visits(kod=CODES)
    assert analyse(table, "y", ["x"]).groups == "kod"


def test_a_person_is_no_predictor_unless_there_are_too_few_to_cluster():
    with pytest.raises(DataError, match=r"'id' looks like the id of people.*keep=\['id'\]"):
        analyse(visits(id=CODES), "y", ["x", "id"])
    assert analyse(visits(id=PERSON), "y", ["x", "id"], keep=["id"]).groups is None
    with pytest.raises(DataError, match=r"not independent.*has 6.*categorical predictor.*groups=False"):
        analyse(visits(id=PERSON % 6), "y", ["x"])
    assert analyse(visits(id=PERSON % 6), "y", ["x", "id"], categories=["id"]).groups is None


@pytest.mark.parametrize(
    "fit",
    [
        lambda table, keep: analyse(table, "y", ["age"], keep=keep),
        lambda table, keep: TableModel(keep=keep).fit(table, "y"),
    ],
)
@pytest.mark.parametrize(
    ("usual", "odd", "is_code"),
    [
        (PERSON + 20, [999], True),
        (PERSON % 5, [-9], True),
        (PERSON % 2, [9, 9], True),
        (PERSON % 4, [9], False),
        (PERSON + 10, [99], False),
        (PERSON + 10, [99, 99], True),
        (PERSON % 3 * 100 + 199, [999] * 20, False),
    ],
)
def test_a_code_for_gaps_is_refused_unless_it_is_kept(fit, usual, odd, is_code):
    table = visits(age=[*odd, None, *usual[len(odd) + 1 :]])
    fit(table, ["age"] * is_code)
    if is_code:
        with pytest.raises(DataError, match=rf"gaps={{'age': \[{odd[0]}\]}}.*keep="):
            fit(table, [])


@pytest.mark.parametrize("factor", [0.01, 10])
def test_values_in_a_second_unit_are_refused_unless_they_are_kept(factor):
    table = visits(cm=np.round((READINGS + 120) * np.where(PERSON < 4, factor, 1), 2))
    with pytest.raises(DataError, match=r"'cm' has values such as .* in 9 of its rows.*keep=") as caught:
        analyse(table, "y", ["cm"])
    with pytest.raises(DataError, match="in 9 of its rows"):
        TableModel().fit(table, "y")
    data, gaps = pd.DataFrame(table).to_csv(index=False).encode(), {"cm": caught.value.choices}
    assert analyse(read_table(data, gaps=gaps), "y", ["cm"]).dropped == 9
    assert analyse(table, "y", ["cm"], keep=["cm"]).n == 120


def test_a_long_tail_doses_and_zeros_are_one_unit():
    table = visits(tail=np.exp(READINGS / 4), dose=10.0 ** (PERSON % 3), hours=READINGS * (PERSON > 9))
    assert analyse(table, "y", ["tail", "dose", "hours"]).n == 120
