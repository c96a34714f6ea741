import json
import os
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

import esik
from esik import DataError, TableModel
from esik.tables.columns import read_column
from esik.tables.predicting import tuning

FORMAT_1 = Path(__file__).with_name("table_model_1.json")


def customers(n=400, seed=0):
    rng = np.random.default_rng(seed)
    age, city = rng.integers(18, 80, n), rng.choice(["İzmir", "Muğla", "Van"], n)
    income, loan = rng.lognormal(10, 0.5, n).round(2), rng.choice(["Evet", "Hayır"], n)
    score = (age - 50) / 15 + 1.5 * (loan == "Evet") - (city == "Van") - 1.5
    return {
        "müşteri": np.array([f"M-{number}" for number in range(n)]),
        "yaş": age,
        "gelir": np.where(rng.random(n) < 0.1, np.nan, income),
        "il": city,
        "kredi": loan,
        "şube": rng.choice(["01", "02", "10"], n),
        "kayıt": np.datetime64("2026-01-01") + rng.integers(300, size=n),
        "ayrıldı": np.where(score + rng.logistic(size=n) > 0, "evet", "hayır"),
    }


TABLE, NEW = customers(), customers(50, seed=1)


@pytest.fixture(scope="module")
def model():
    return TableModel("evet", cost_fn=4).fit(TABLE, "ayrıldı")


def test_it_is_the_penalised_fit_on_scaled_numbers_and_dummies(model):
    def matrix(table):
        numbers = [
            (table[name] - np.nanmean(TABLE[name])) / np.nanstd(TABLE[name]) for name in ("yaş", "gelir")
        ]
        levels = [
            table[name] == level for name in ("il", "kredi", "şube") for level in np.unique(TABLE[name])
        ]
        return np.nan_to_num(np.column_stack([*numbers, np.isnan(table["gelir"]), *levels]))

    by_hand = esik.LogisticRegression(l2=model.l2_).fit(matrix(TABLE), TABLE["ayrıldı"])
    assert_allclose(model.predict_proba(NEW), by_hand.predict_proba(matrix(NEW)), atol=1e-6)
    assert_allclose(model.decision_function(NEW), by_hand.decision_function(matrix(NEW)), atol=1e-5)
    assert model.left_out_ == {"müşteri": "id", "kayıt": "date"}


def test_the_costs_set_the_threshold_for_the_positive_class(model):
    assert (model.threshold_, model.classes_.tolist()) == (0.2, ["evet", "hayır"])
    assert_array_equal(model.predict(NEW) == "evet", model.predict_proba(NEW)[:, 0] >= 0.2)


def test_the_penalty_is_the_best_in_cross_validation():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 12))
    for strength in (0.15, 1.5):
        y = X.sum(axis=1) * strength + rng.logistic(size=150) > 0
        columns, folds = [read_column(x, str(j)) for j, x in enumerate(X.T)], tuning.make_folds(y, None)

        def loss(l2, y=y, folds=folds):
            parts = []
            for train, test in folds:
                Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
                parts.append(
                    esik.log_loss(
                        y[test],
                        esik.LogisticRegression(l2).fit(Z[train], y[train]).predict_proba(Z[test])[:, 1],
                    )
                )
            return np.mean(parts)

        assert loss(tuning.tune(columns, y, folds)[0]) < min(map(loss, tuning.PENALTIES)) + 0.001


def test_its_estimate_of_itself_holds_on_new_rows():
    table, new = customers(3000), customers(10_000, seed=2)
    model = TableModel("evet", cost_fn=4).fit(table, "ayrıldı")
    truth, p = new["ayrıldı"] == "evet", model.predict_proba(new)[:, 0]
    assert model.performance_["roc_auc"] == pytest.approx(esik.roc_auc_score(truth, p), abs=0.03)
    assert model.performance_["recall"] == pytest.approx(esik.recall_score(truth, p >= 0.2), abs=0.04)
    assert esik.roc_auc_score(*model.held_out_) == pytest.approx(model.performance_["roc_auc"])
    assert model.baseline_["cost"] == pytest.approx(np.mean(table["ayrıldı"] == "hayır"))


def test_groups_keep_noise_from_looking_like_skill():
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(40), 6)
    table = {f"x{j}": rng.normal(size=40)[person] for j in range(30)} | {"y": person % 2}
    assert TableModel().fit(table, "y", groups=False).performance_["roc_auc"] > 0.9
    names = [f"{'Ali' if row % 2 else 'ALİ'} {number}" for row, number in enumerate(person)]
    grouped = TableModel().fit(table | {"kişi": names}, "y", groups=person)
    assert grouped.performance_["roc_auc"] < 0.65
    assert grouped.left_out_ == {"kişi": "id"}
    assert "40 groups kept whole" in str(grouped.report())
    assert TableModel().fit(table | {"kişi": names}, "y", "kişi").performance_["roc_auc"] < 0.65


@pytest.mark.parametrize("write", [int, "H-{}".format])
def test_an_id_that_comes_again_keeps_its_rows_together_unasked(write):
    rng = np.random.default_rng(0)
    person = np.arange(40).repeat(5)
    table = {f"x{j}": rng.normal(size=40)[person] for j in range(20)}
    table |= {"Hasta No": list(map(write, person)), "y": rng.integers(2, size=40)[person]}
    found, told = TableModel().fit(table, "y"), TableModel().fit(table, "y", groups="Hasta No")
    assert_array_equal(found.held_out_, told.held_out_)
    assert found.left_out_ == {"Hasta No": "groups"}
    assert "held out together and it is no predictor: 'Hasta No'" in str(found.report())


def measured(n, seed):
    rng = np.random.default_rng(seed)
    return {
        "kg": rng.normal(75, 12, n).round(1),
        "cm": rng.normal(170, 9, n).round(),
        "age": rng.integers(20, 61, n),
        "week": rng.integers(1, 13, n),
        "income": rng.lognormal(10, 0.8, n).round(),
        "balance": rng.normal(2000, 5000, n).round(2),
        "debt": rng.lognormal(8, 1, n).round() * (rng.random(n) < 0.3),
        "flag": (rng.random(n) < 0.05) * 1,
        "y": rng.integers(2, size=n),
    }


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.json"
    TableModel().fit(measured(600, 0), "y").save(path)
    return path


@pytest.mark.parametrize(
    ("name", "factor"),
    [
        *(("kg", 1000), ("kg", 2.2), ("cm", 0.01), ("cm", 1 / 2.54), ("age", 12), ("flag", 100)),
        *(("income", 0.001), ("income", 100), ("balance", 0.001), ("debt", 1000)),
    ],
)
def test_a_column_in_another_unit_is_refused_unless_it_is_kept(saved, name, factor):
    model, new = esik.load(saved), measured(100, 1)
    new[name] = new[name] * factor
    for score in (model.predict, model.predict_proba, model.decision_function, model.predictions):
        with pytest.raises(DataError, match=rf"'{name}' seems to be in another unit.*keep=\['{name}'\]"):
            score(new)
    assert model.set_params(keep=[name]).predictions(new)


def test_unusual_rows_and_a_population_that_has_moved_are_scored(saved):
    model, new = esik.load(saved), measured(100, 1)
    for change in ({"age": new["age"] + 20}, {"income": new["income"] * 2}, {"flag": [1] * 100}):
        model.predict(new | change)
    for name, step in (("age", 45), ("week", 12)):
        with pytest.warns(UserWarning, match=f"'{name}', in 100 of 100 rows: the whole column has moved"):
            model.predict(new | {name: new[name] + step})
    for n in (1, 3, 100):
        rows = {name: column[:n] for name, column in (new | {"kg": [75_000, *new["kg"][1:]]}).items()}
        with pytest.warns(UserWarning, match=f"'kg', in 1 of {n} rows: far from the training values"):
            model.predict(rows)
    old = measured(600, 0)
    for rows in (order[end] for order in map(np.argsort, old.values()) for end in (np.s_[:5], np.s_[-5:])):
        model.predictions({name: column[rows] for name, column in old.items()})


def test_slips_that_would_pass_in_silence_are_refused(tmp_path):
    table = {"age": [*range(20, 60, 2)] * 2, "y": [0, 1, 1, 0] * 10}
    model = TableModel().fit(table, "y")
    for score in (model.predict, model.predictions):
        with pytest.raises(DataError, match=r"gaps={'age': \[999\]}"):
            score({"age": [999]})
    for scoring, ages in ((model, [99, 998]), (TableModel(keep="Age").fit(table, "y"), [999])):
        with pytest.warns(UserWarning, match="far from"):
            assert len(scoring.predict({"age": ages})) == len(ages)
    with pytest.raises(ValueError, match=r"JSON.*report\(\)"):
        model.save(tmp_path / "thesis.xlsx")
    model.threshold_ = 30
    with pytest.raises(ValueError, match=r"0\.3 for 30%"):
        model.predict(table)


def test_new_rows_are_matched_by_name_and_spelling(model):
    retyped = dict(reversed(NEW.items())) | {
        "kredi": ["EVET" if cell == "Evet" else "HAYIR " for cell in NEW["kredi"]],
        "il": [cell.replace("İ", "i") for cell in NEW["il"]],
        "şube": NEW["şube"].astype(int),
    }
    for table in (retyped, pd.DataFrame(retyped), pl.DataFrame(retyped)):
        assert_array_equal(model.predict_proba(table), model.predict_proba(NEW))
    assert_array_equal(model.predict_proba(pd.DataFrame(retyped)[:9]), model.predict_proba(NEW)[:9])


def test_a_new_level_is_scored_as_the_training_average_and_counted(model):
    rows = {name: column[:1].repeat(400) for name, column in NEW.items()} | {"il": TABLE["il"]}
    with pytest.warns(UserWarning, match="'il', in 1 of 1 rows: a new level"):
        logit = model.decision_function({name: column[:1] for name, column in rows.items()} | {"il": ["Muş"]})
    assert logit[0] == pytest.approx(model.decision_function(rows).mean())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"yaş": [None] * 50}, "'yaş' has no usable value"),
        ({"il": ["Muş"] * 45 + ["Van"] * 5}, "Most of column 'il'"),
        ({"yaş": ["12kg"] + [30] * 49}, "'12kg'"),
    ],
)
def test_broken_new_rows_are_refused(model, change, cause):
    with pytest.raises(DataError, match=cause):
        model.predict(NEW | change)


def test_a_blank_outcome_is_left_out_and_counted(model):
    extra = {name: np.append(column, NEW[name][:7]) for name, column in TABLE.items()}
    extra["ayrıldı"], extra["il"] = [*TABLE["ayrıldı"], *[None] * 7], [*TABLE["il"], *["Muş"] * 7]
    fitted = clone(model).fit(extra, extra["ayrıldı"])
    assert_array_equal(fitted.predict_proba(NEW), model.predict_proba(NEW))
    assert "Sonucu boş olan 7 satır" in str(fitted.report("tr"))


@pytest.mark.parametrize(
    ("settings", "change", "cause"),
    [
        ({"pos_label": None}, {}, "pos_label="),
        ({"cost_fp": 0}, {}, "cost_fp must be finite and above 0"),
        ({}, {"iptal": TABLE["ayrıldı"] == "evet"}, "'iptal' gives the outcome away"),
        ({"lang": "tr"}, {"yaş": ["<5", *TABLE["yaş"][1:]]}, "sayıların arasında '<5'"),
        ({}, {"yaş": [1, 2]}, "differ in their number of rows"),
        ({}, {"ayrıldı": ["evet"] + ["hayır"] * 399}, "too few rows"),
        ({}, {name: [1] * 400 for name in ("yaş", "gelir", "il", "kredi", "şube")}, "No column is left"),
        ({"keep": list("abcde")}, dict.fromkeys("abcde", TABLE["müşteri"]), "limits are 2000 weights"),
    ],
)
def test_a_table_that_cannot_give_a_sound_model_is_refused(settings, change, cause):
    with pytest.raises(DataError, match=cause):
        TableModel(**{"pos_label": "evet"} | settings).fit(TABLE | change, "ayrıldı")


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_an_array_will_do_and_units_do_not_matter(unit):
    X, y = np.column_stack([TABLE["yaş"], TABLE["gelir"]]), TABLE["ayrıldı"] == "evet"
    plain, scaled = (TableModel().fit(X * size, y).predict_proba(X * size) for size in (1, unit))
    assert_allclose(scaled, plain, atol=1e-6)


@pytest.mark.parametrize("form", ["%d.%m.%Y", "%d %b %Y", "%m/%d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ"])
def test_dates_that_came_as_text_are_left_out_whatever_their_gaps(form):
    written = pd.Series(TABLE["kayıt"]).dt.strftime(form)
    written[:150], written[200:220] = None, "-"
    codes = np.array(["2024-01-001", "2024-02-002"] * 200)
    model = TableModel("evet").fit(TABLE | {"kayıt": written, "kod": codes}, "ayrıldı")
    assert model.left_out_ == {"müşteri": "id", "kayıt": "date"}


@pytest.mark.parametrize("slips", [[4500], [-4500, 700, 1e6]])
def test_a_few_slips_in_a_column_do_not_ruin_the_model(model, slips, tmp_path):
    table = TABLE | {"yaş": np.append(slips, TABLE["yaş"][len(slips) :])}
    TableModel("evet", cost_fn=4).fit(table, "ayrıldı").save(tmp_path / "model.json")
    loaded = esik.load(tmp_path / "model.json")
    ages = table["yaş"].clip(18, 79)
    mended = TableModel("evet").fit(table | {"yaş": ages}, "ayrıldı")
    assert_allclose(loaded.predict_proba(NEW), mended.predict_proba(NEW))
    assert loaded.performance_["roc_auc"] > model.performance_["roc_auc"] - 0.02
    assert f"nearest of the rest ('yaş': {len(slips)})" in str(loaded.report())
    with pytest.warns(UserWarning, match="far from"):
        assert_allclose(loaded.predict_proba(table), mended.predict_proba(table | {"yaş": ages}))
    young = {name: column[:2] for name, column in NEW.items()} | {"yaş": [18, 10]}
    assert np.allclose(loaded.predict_proba(young), mended.predict_proba(young)) == (min(slips) > 0)
    assert "yaş: far from" in loaded.predictions(table).to_dict()["note"][0]
    for untouched in (model, TableModel("evet", keep=["yaş"]).fit(table, "ayrıldı")):
        assert "nearest of the rest" not in str(untouched.report())


def test_a_rare_flag_a_long_tail_and_a_far_cluster_are_no_outliers():
    rows = np.arange(400)
    more = {"flag": (rows == 7) * 1, "tail": 1.02**rows, "cluster": rows % 7 + 1000.0 * (rows < 8)}
    assert "nearest of the rest" not in str(TableModel("evet").fit(TABLE | more, "ayrıldı").report())


def test_a_column_can_be_kept():
    model = TableModel(keep=["doz"]).fit({"doz": range(60)}, [0] * 30 + [1] * 30)
    assert model.predict({"doz": [3, 55]}).tolist() == [0, 1]


def test_it_works_in_cross_validation(model):
    frame = pd.DataFrame(TABLE)
    y, folds = frame.pop("ayrıldı"), esik.kfold_splits(TABLE["ayrıldı"], 3)
    ours = esik.cross_validate(model, dict(frame), y, cv=folds, scoring="roc_auc")["test_score"]
    assert_allclose(ours, cross_val_score(model, frame, y, cv=folds, scoring="roc_auc"))
    assert ours.mean() == pytest.approx(model.performance_["roc_auc"], abs=0.03)
    assert repr(model) == "TableModel(pos_label='evet', cost_fn=4)"


def test_scored_rows_go_to_a_workbook_and_text_stays_text(model, tmp_path):
    new = NEW | {"il": ["Muş", *NEW["il"][1:]], "yaş": [5000, *NEW["yaş"][1:]], "not": ["=1+1"] * 50}
    model.predictions(new, lang="tr").save(tmp_path / "tahmin.xlsx")
    back = esik.read_table(tmp_path / "tahmin.xlsx")
    assert list(back) == [*new, "olasılık", "karar", "not (model)"]
    assert (back["şube"].tolist(), back["not"][0]) == (NEW["şube"].tolist(), "=1+1")
    assert_array_equal(back["kayıt"], NEW["kayıt"])
    assert_allclose(back["olasılık"][1:], model.predict_proba(NEW)[1:, 0])
    assert_array_equal(back["karar"][1:], model.predict(NEW)[1:])
    assert back["not (model)"][0] == "yaş: eğitimdeki değerlerden çok uzak; il: yeni düzey, ortalama sayıldı"


def test_a_saved_model_is_the_same_model_and_holds_no_rows(model, tmp_path):
    copy = pickle.loads(pickle.dumps(model))
    copy.threshold_ = np.float64(0.35)
    copy.save(tmp_path / "model.json")
    loaded = esik.load(tmp_path / "model.json")
    assert_array_equal(loaded.predict_proba(NEW), model.predict_proba(NEW))
    assert (loaded.threshold_, str(loaded.report()), repr(loaded)) == (0.35, str(copy.report()), repr(model))
    text = (tmp_path / "model.json").read_text(encoding="utf-8")
    assert not any(str(cell) in text for cell in [*TABLE["müşteri"], *TABLE["gelir"][:20]])


def test_a_failed_save_leaves_the_old_file_whole(model, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "model.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        model.save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_file_of_format_1_still_gives_its_answers():
    """Never write this file again. A later format gets a file of its own."""
    model = esik.load(FORMAT_1)
    rows = {
        "yaş": [30, 70],
        "gelir": [None, 25000],
        "il": ["Van", "İzmir"],
        "kredi": ["Hayır", "Evet"],
        "şube": [1, 10],
    }
    assert_allclose(model.predict_proba(rows)[:, 0], [0.0249523063, 0.6531315289], atol=1e-9)
    assert (model.threshold_, model.predict(rows).tolist()) == (0.2, ["hayır", "evet"])
    assert "Left out as ids or names: 'müşteri'." in str(model.report())


def test_a_damaged_or_newer_file_is_refused(model):
    data = FORMAT_1.read_bytes()
    edited = data.replace(b'"threshold": 0.2', b'"threshold": 0.3')
    for damaged in (data[:-50], edited, b"", b"[1]", b"{}", b"[" * 100_000, pickle.dumps(model)):
        with pytest.raises(DataError, match="damaged"):
            esik.load(damaged)
    with pytest.raises(DataError, match="daha yeni bir sürümüyle 2"):
        esik.load(json.dumps(json.loads(data) | {"version": 2}).encode(), lang="tr")


@pytest.mark.parametrize("library", [pd, pl])
def test_long_ids_beside_a_gap_keep_their_digits(library):
    ids, x = [10**18 + 1, None, 10**18 + 2], np.linspace(-2, 2, 60)
    new = library.DataFrame({"x": [0.0, 1.0, 0.5], "id": pd.array(ids, "Int64") if library is pd else ids})
    report = TableModel().fit({"x": x}, x + np.sin(50 * x) > 0).predictions(new)
    assert report.to_dict()["id"][::2] == ids[::2]
