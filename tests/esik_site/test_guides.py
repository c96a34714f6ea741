"""What the guides and notebooks claim beyond their printed outputs, tried on the pages' own code."""

import re
import unicodedata
from pathlib import Path

import duckdb
import matplotlib.pyplot as plt
import nbconvert
import nbformat.v4
import numpy as np
import pandas as pd
import pytest

import esik
from esik_site.checks.algebra import equations, key
from esik_site.content import cells
from esik_site.pages import Page
from esik_site.paths import DOCS


def code_of(name, kind):
    """The languages hold the same code, so the Turkish page speaks for both."""
    return [fence.code for fence in Page(DOCS / "tr" / name).fences if fence.kind == kind]


# The hash split in SQL


@pytest.fixture(scope="module")
def database():
    with duckdb.connect(config={"threads": 1}) as connection:
        for statements in code_of("guides/hash-split-sql.md", "sql"):
            connection.execute(statements)
        yield connection


def some_ids(kind):
    rng = np.random.default_rng(0)
    if kind == "VARCHAR":
        letters = list("abcçgğıiİIoösşuüÇĞÖŞÜâ 0'.:😀")
        words = ["".join(rng.choice(letters, rng.integers(1, 9))) for _ in range(1000)]
        return [*words, *(unicodedata.normalize("NFD", word) for word in words), "042", "42.0", "NULL"]
    low, high = {
        "INTEGER": (-(2**31), 2**31 - 1),
        "BIGINT": (-(2**63), 2**63 - 1),
        "UBIGINT": (0, 2**64 - 1),
        "DOUBLE": (1 - 2**53, 2**53 - 1),
        "DECIMAL(38, 0)": (-(10**37), 10**37),
        "DECIMAL(18, 2)": (-(10**15), 10**15),
    }[kind]
    spread = [low + (high - low) * int(step) // 2**62 for step in rng.integers(2**62, size=1000)]
    return [low, high, *spread, *range(max(low, -500), 500)]


@pytest.mark.parametrize(
    "kind", ["VARCHAR", "INTEGER", "BIGINT", "UBIGINT", "DOUBLE", "DECIMAL(38, 0)", "DECIMAL(18, 2)"]
)
def test_sql_puts_every_id_on_the_side_that_hash_split_does(database, kind):
    ids, shares = some_ids(kind), [0.01, 0.2, 1 / 3, 0.5, 0.99]
    database.register("given", pd.DataFrame({"text": pd.Series(map(str, ids), dtype=object)}))
    database.execute(f"CREATE OR REPLACE TABLE ids AS SELECT text::{kind} AS id FROM given")
    sides = ", ".join(f"hash_split(id, test_size := {share}, salt := $salt)" for share in shares)
    for salt in ["", "2027", "güz", unicodedata.normalize("NFD", "güz")]:
        query = f"SELECT hash_fraction(id, salt := $salt), {sides} FROM ids"
        fractions, *masks = database.execute(query, {"salt": salt}).fetchnumpy().values()
        assert fractions.tolist() == esik.hash_fraction(ids, salt).tolist()
        assert np.array_equal(masks, [esik.hash_split(ids, share, salt, exact_ids=True) for share in shares])
    assert np.array_equal(
        database.sql("SELECT hash_split(id) FROM ids").df().iloc[:, 0], esik.hash_split(ids, exact_ids=True)
    )


def test_sql_takes_minus_zero_as_zero(database):
    assert database.execute("SELECT id_text('-0.0'::DOUBLE)").fetchall() == [("0",)]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        *[(value, "missing id") for value in ["NULL::VARCHAR", "NULL::BIGINT", "NULL::DOUBLE", "''"]],
        *[(value, "too large") for value in ["pow(2, 53)", "-pow(2, 60)", "'inf'::DOUBLE"]],
        *[
            (value, "not text or a whole number")
            for value in ["42.5", "42.5::DOUBLE", "1e-9", "42::FLOAT", "true", "DATE '2027-01-02'", "uuid()"]
        ],
        ("'042'::ENUM('042')", "not text or a whole number"),
        ("'42'::BLOB", "not text or a whole number"),
    ],
)
def test_sql_refuses_what_is_no_id(database, value, words):
    database.execute(f"CREATE OR REPLACE TABLE ids AS SELECT {value} AS id")
    with pytest.raises(duckdb.InvalidInputException, match=words):
        database.execute("SELECT * FROM ids WHERE hash_split(id)").fetchall()


@pytest.mark.parametrize(
    "setting", ["test_size := 20", "test_size := 0", "test_size := NULL", "salt := NULL"]
)
def test_sql_refuses_a_bad_setting(database, setting):
    with pytest.raises(duckdb.InvalidInputException, match="give a test_size"):
        database.execute(f"SELECT hash_split(customer, {setting}) FROM visits").fetchall()


def test_the_views_hold_the_rows_that_the_page_says(database):
    customers = np.repeat(np.arange(100), 5)
    test = esik.hash_split(customers, test_size=0.25, salt="v1")
    for view, rows in [("test_rows", test), ("train_rows", ~test)]:
        assert sorted(database.table(view).df()["customer"]) == customers[rows].tolist()


# The guide to one's own table

SMOKERS = esik.datasets.smokers()


def read(text, lang):
    return esik.read_table(text.encode(), lang=lang)


MISTAKES = [
    lambda lang: read("a;b\n27.629;x\n950;y\n", lang),
    lambda lang: read("a;b\nAA;1\nAa;2\naa;3\n", lang),
    lambda lang: esik.analyse({"x": ["E", "K", "Kadın"] * 8, "y": [0, 1] * 12}, "y", ["x"], lang=lang),
    lambda lang: esik.analyse({"x": ["01.02.24"] * 8, "y": [0, 1] * 4}, "y", ["x"], lang=lang),
    lambda lang: esik.analyse({"x": [*map(str, range(39)), "12kg"], "y": [0, 1] * 20}, "y", ["x"], lang=lang),
    lambda lang: esik.analyse({"x": [*range(39), 999], "y": [0, 1] * 20}, "y", ["x"], lang=lang),
    lambda lang: esik.analyse({"x": [*range(150, 189), 1.75], "y": [0, 1] * 20}, "y", ["x"], lang=lang),
    lambda lang: esik.analyse(SMOKERS, "died", ["agee"], lang=lang),
    lambda lang: esik.analyse(SMOKERS, "sex", ["age"], lang=lang),
    lambda lang: esik.analyse(SMOKERS, "exercise", ["age"], pos_label="much", lang=lang),
    lambda lang: esik.TableModel(lang=lang).fit(SMOKERS, "died"),
    lambda lang: (
        esik.TableModel(lang=lang).fit({"age": SMOKERS["age"]}, SMOKERS["died"]).predict({"age": [500] * 9})
    ),
    lambda lang: esik.evaluate(SMOKERS["died"], SMOKERS["cholesterol"], marker="high", lang=lang),
]


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_library_says_what_the_table_of_messages_quotes(language):
    table = Page(DOCS / language / "guides/own-table.md").text.partition("{#errors}")[2]
    for words, mistake in zip(re.findall(r"^\| `(.+?)` \|", table, re.M), MISTAKES, strict=True):
        with pytest.raises(esik.DataError, match=words):
            mistake(language)


def test_each_setting_in_the_table_changes_the_analysis():
    section = Page(DOCS / "en/guides/own-table.md").text.partition("{#explain}")[2].partition("{#model}")[0]
    settings = re.findall(r"\| `(\w+=.+)` \|$", section.replace('"id"', '"who"'), re.M)
    table = SMOKERS | {"stage": SMOKERS["id"] % 3, "who": SMOKERS["id"] % 50}
    call = 'esik.analyse(table, "died", ["age", "sex", "exercise", "stage"], {})'
    reports = {repr(eval(call.format(one), {"esik": esik, "table": table})) for one in ["", *settings]}
    assert len(reports) == len(settings) + 1 > 5


# The formula sheet and the assignments


def test_the_formulas_of_fit_give_what_analyse_reports():
    result = esik.analyse(SMOKERS, "died", ["age", "sex"])
    X = np.column_stack([np.ones(result.n), SMOKERS["age"], SMOKERS["sex"] == "male"])
    z = X @ result.summary.estimate
    known = {"ell_i": np.logaddexp(0, z) - SMOKERS["died"] * z, "Dev_0": result.null_deviance}
    known |= {"n": result.n, "m": X.shape[1]}
    section = Page(DOCS / "en/guides/formulas.md").text.partition("{#fit}")[2].partition("{#diagnostic}")[0]
    values = []
    for tex in re.findall(r"\| \$(.+)\$ \|", section)[1:]:
        (equation,) = equations(tex)
        values.append(equation.sides[-1].value(known))
        known[key(equation.sides[0].tex)] = values[-1]
    deviance, statistic, aic, _, nagelkerke = values
    expected = [result.deviance, result.overall.statistic, result.aic, result.nagelkerke]
    assert [deviance, statistic, aic, nagelkerke] == pytest.approx(expected)


def test_a_dummy_for_each_worker_helps_only_in_a_split_by_row():
    table = esik.datasets.workers()
    y, person = table["union"], table["person"]
    plain = np.column_stack([table[name] for name in ("school_years", "experience", "wage")])
    dummies = np.column_stack([plain, person[:, None] == np.unique(person)])

    def auc(X, groups):
        folds = esik.kfold_splits(y, groups=groups)[:1]
        model = esik.LogisticRegression(l2=1)
        return esik.cross_validate(model, X, y, cv=folds, scoring="roc_auc")["test_score"][0]

    assert auc(dummies, None) > auc(plain, None) + 0.15
    assert auc(dummies, person) < auc(plain, person) + 0.02


# The notebooks


@pytest.fixture
def run_notebook(monkeypatch):
    """Runs a notebook with these values typed into its settings, and returns its variables."""
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))

    def run(name, **settings):
        code, variables = "\n".join(code_of(f"notebooks/{name}.py", "cell")), {}
        for setting, value in settings.items():
            code, count = re.subn(rf"^{setting} = .*", f"{setting} = {value!r}", code, flags=re.M)
            assert count == 1
        exec(code, variables)
        return variables

    return run


def test_a_cell_shows_the_same_output_on_a_slow_machine(tmp_path):
    new = nbformat.v4
    wiped = new.new_output("display_data", {"text/plain": ""})
    pieces = [new.new_output("stream", text=text) for text in ["a", "\n", "b\n"]]
    executed = new.new_notebook(
        cells=[new.new_code_cell("f()", outputs=o) for o in ([wiped, *pieces], [wiped])]
    )
    html, _ = nbconvert.HTMLExporter().from_notebook_node(executed)
    (tmp_path / "two.py").write_text("# %%\nf()\n\n# %%\nf()\n")
    assert cells.outputs(html, Page(tmp_path / "two.py")) == ["<pre><code>a\nb\n</code></pre>", ""]


def test_the_project_notebook_prints_every_result_of_its_lesson(run_notebook, capsys):
    run_notebook("whole-project")
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    lesson = Page(DOCS / "tr/lessons/15-whole-project.md")
    steps = lesson.text.partition("{#report}")[0].count("\n")
    shown = "".join(snippet.output for snippet in lesson.snippets if snippet.line < steps).splitlines()
    assert len(shown) > 30
    assert [line for line in shown if line.split() not in printed and not line.startswith("flag_")] == []


def test_the_template_takes_a_turkish_export_along_all_three_routes(run_notebook, tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    income = rng.integers(500, 30_000, 120)
    left = rng.random(120) < esik.sigmoid((15_000 - income) / 4000)
    table = pd.DataFrame(
        {
            "müşteri": [f"{row // 2:04}" for row in range(120)],
            "gelir": ["-", *(f"{value:_},50".replace("_", ".") for value in income[1:])],
            "il": rng.choice(["34", "35"], 120),
            "iptal": left.astype(int),
            "ayrıldı": np.where(left, rng.choice(["Evet", "EVET"], 120, p=[0.8, 0.2]), "Hayır"),
        }
    )
    monkeypatch.chdir(tmp_path)
    Path("old.csv").write_text("Müşteri listesi;;;;\n" + table.to_csv(sep=";", index=False), "cp1254")
    Path("new.csv").write_text("il;gelir\n53;900,5\n34;29.000\n", "cp1254")
    found = run_notebook(
        "own-data",
        **{"PATH": "old.csv", "OUTCOME": "ayrıldı", "POSITIVE": "Evet", "PERSON": "müşteri"},
        **{"CATEGORIES": ["il"], "PREDICTORS": ["gelir", "il"], "REFERENCE": {"il": 35}},
        **{"DROP": ["iptal"], "COST_FN": 3, "NEW_PATH": "new.csv", "MARKER": "gelir", "ILL_WHEN": "low"},
    )

    assert (found["result"].n, found["result"].events) == (119, left[1:].sum())
    assert found["result"].summary.names == ["intercept", "gelir", "il: 34"]
    model = esik.load("model.json")
    assert (model.threshold_, list(model.feature_names_in_)) == (0.25, ["gelir", "il"])
    assert esik.read_table("predictions.xlsx")["karar"].tolist() == ["Evet", "Hayır"]
    assert found["report"].grouped
    assert found["report"].metrics["auc"].estimate == pytest.approx(esik.roc_auc_score(left[1:], -income[1:]))
    assert {file.stem for file in tmp_path.glob("*.html")} == {"odds-ratios", "model", "test"}
