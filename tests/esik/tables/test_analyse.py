import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from python_calamine import CalamineWorkbook
from scipy import stats

import esik
from esik import DataError, LogisticRegression, analyse, datasets

PREDICTORS = ["age", "sex", "exercise", "systolic"]
FORMULA = "died ~ age + sex + C(exercise, Treatment('moderate')) + systolic"


@pytest.fixture(scope="module")
def table():
    return {name: column[:600] for name, column in datasets.smokers().items()}


@pytest.fixture(scope="module")
def frame(table):
    return pd.DataFrame(table).dropna(subset=PREDICTORS)


@pytest.fixture(scope="module")
def result(table):
    return analyse(table, "died", PREDICTORS, reference={"sex": "female", "exercise": "moderate"})


@pytest.fixture(scope="module")
def oracle(frame):
    return glm(FORMULA, frame)


def glm(formula, frame, **options):
    return smf.glm(formula, frame, family=sm.families.Binomial()).fit(tol=1e-12, **options)


def rise(fit, contrast, value):
    """Twice the rise in the loss when a contrast of the weights is held at a value."""
    return 2 * (fit.llf - fit.model.fit_constrained((np.array([contrast]), np.array([value]))).llf)


def effect(result, predictor, label, given=""):
    (found,) = (row for row in result.effects if row[:3] == (predictor, label, given))
    return found


def test_the_model_is_statsmodels(result, oracle, frame):
    assert result.summary.names == [
        "intercept",
        "age",
        "sex: male",
        "exercise: little",
        "exercise: much",
        "systolic",
    ]
    order = [0, 4, 1, 2, 3, 5]
    assert_allclose(result.summary.estimate, oracle.params.iloc[order], rtol=1e-6)
    assert_allclose(result.summary.std_error, oracle.bse.iloc[order], rtol=1e-5)
    assert (result.n, result.events, result.dropped) == (len(frame), frame.died.sum(), 600 - len(frame))
    assert_allclose(
        [result.deviance, result.null_deviance, result.aic],
        [oracle.deviance, oracle.null_deviance, oracle.aic],
    )
    assert_allclose(result.nagelkerke, oracle.pseudo_rsquared("cs") / -np.expm1(2 * oracle.llnull / result.n))
    assert_allclose(result.overall.statistic, oracle.null_deviance - oracle.deviance)
    for end in (result.summary.low[2], result.summary.high[2]):
        assert_allclose(rise(oracle, np.eye(6)[1], end), stats.chi2.ppf(0.95, 1), rtol=1e-4)


def test_each_predictor_has_a_test_and_a_crude_odds_ratio_on_the_same_rows(result, oracle, frame):
    for name, df, rest in [("sex", 1, "age + exercise + systolic"), ("exercise", 2, "age + sex + systolic")]:
        statistic = glm(f"died ~ {rest}", frame).deviance - oracle.deviance
        assert_allclose(result.tests[name], [statistic, df, stats.chi2.sf(statistic, df)], rtol=1e-5)
    (a, b), (c, d) = pd.crosstab(frame.sex, frame.died).to_numpy()
    male = effect(result, "sex", "male")
    assert (male.rows, male.events, effect(result, "sex", "female").is_reference) == (c + d, d, True)
    assert_allclose([male.crude.value, result.crude.odds_ratio[2]], a * d / (b * c))
    assert result.crude.names == result.summary.names


def test_diagnostics(result, oracle, frame):
    groups = frame.assign(p=oracle.mu).groupby(pd.qcut(oracle.mu, 10), observed=True)
    rows, observed, expected = groups.size(), groups.died.sum(), groups.p.sum()
    statistic = ((observed - expected) ** 2 / (expected * (1 - expected / rows))).sum()
    assert_allclose(result.hosmer_lemeshow, [statistic, 8, stats.chi2.sf(statistic, 8)], rtol=1e-6)
    covariance = oracle.cov_params().to_numpy()[1:, 1:]
    det, rest = np.linalg.det, [0, 3, 4]
    gvif = det(covariance[1:3, 1:3]) * det(covariance[np.ix_(rest, rest)]) / det(covariance)
    assert_allclose(result.vif["exercise"], gvif**0.5, rtol=1e-6)
    assert (result.cautions, result.influential, result.firth) == ({}, [], False)


def test_wald_intervals_units_and_levels(table, oracle):
    found = analyse(table, "died", PREDICTORS, units={"age": 10}, intervals="wald", level=0.9)
    row = effect(found, "age", "per 10 units").adjusted
    assert_allclose(
        row[:3], np.exp(10 * np.r_[oracle.params.age, oracle.conf_int(0.1).loc["age"]]), rtol=1e-5
    )
    assert "90% confidence intervals and p-values of odds ratios are Wald's" in found.methods


@pytest.mark.parametrize(
    ("scale", "offset", "label"),
    [(1e4, 0, "per 100000 units"), (1e-3, 0, "per 0.01 units"), (1, 1.7e9, "per 1 unit")],
)
def test_units_and_offsets_change_nothing_but_the_label(table, scale, offset, label):
    def fit(age):
        return analyse({**table, "age": age}, "died", ["age", "sex"], interactions=[("age", "sex")])

    plain, moved = fit(table["age"]), fit(table["age"] * scale + offset)
    assert moved.effects[0].label == label
    assert_allclose(moved.summary.estimate[[1, 3]] * scale, plain.summary.estimate[[1, 3]], rtol=1e-6)
    assert_allclose(list(moved.tests.values()), list(plain.tests.values()), rtol=1e-5)


def test_counted_rows_give_the_same_answer():
    frame = pd.DataFrame(datasets.smokers())
    found = analyse(frame, "died", ["age", "race"], intervals="wald").crude
    alone = glm("died ~ age", frame)
    assert_allclose([found.estimate[1], found.std_error[1]], [alone.params.age, alone.bse.age], rtol=1e-6)


def test_crude_wald_intervals_of_levels_are_those_of_a_fit(frame):
    frame = frame.assign(dose=np.where(frame.sex == "male", 7.5, 5))
    found = analyse(frame, "died", ["dose", "exercise"], reference={"exercise": "moderate"}, intervals="wald")
    for rows, term in [(slice(1, 2), "dose"), (slice(2, 4), "C(exercise, Treatment('moderate'))")]:
        fit, crude = glm(f"died ~ {term}", frame), found.crude
        theirs = np.c_[fit.params, fit.conf_int(), fit.pvalues][1:]
        assert_allclose(np.c_[crude.estimate, crude.low, crude.high, crude.p_value][rows], theirs, rtol=1e-5)
    assert_allclose(np.log(effect(found, "dose", "7.5").crude.high), 2.5 * found.crude.high[1])


@pytest.mark.parametrize("intervals", ["profile", "wald"])
@pytest.mark.parametrize("rows", [200, 1600])
def test_a_crude_row_is_the_analysis_of_that_predictor_alone(rows, intervals):
    table = {name: column[:rows] for name, column in datasets.smokers().items()}
    table["weight"] = table["weight"] * 1e6 + 1.7e12
    names, settings = ["age", "weight", "exercise"], {"intervals": intervals}
    alone = [row.adjusted for name in names for row in analyse(table, "died", name, **settings).effects]
    crude = [row.crude for row in analyse(table, "died", names, **settings).effects]
    assert_allclose(crude, alone, rtol=1e-4)


def test_the_reference_level(table):
    def reference(column, **options):
        found = analyse({**table, "c": column}, "died", ["c"], **options)
        return next(row.label for row in found.effects if row.is_reference)

    mostly_ones = (table["age"] > 30).astype(int)
    assert reference(table["exercise"]) == pd.Series(table["exercise"]).mode()[0]
    assert reference(table["exercise"], reference={"C": "MUCH "}) == "much"
    assert reference(pd.Categorical(table["exercise"], ["none", "much", "moderate", "little"])) == "much"
    assert [reference(mostly_ones), reference(mostly_ones, reference={"c": 1})] == ["0", "1"]
    assert reference(mostly_ones == 1) == "False"


def test_an_untidy_table_gives_the_same_result(table, result):
    untidy = dict(table)
    untidy["died"] = [
        ("Hayır", "HAYIR", "Evet", "evet ")[2 * died + k % 2] for k, died in enumerate(table["died"])
    ]
    untidy["systolic"] = ["-" if np.isnan(value) else f"{value:.0f},0" for value in table["systolic"]]
    untidy = {name: [*np.array(untidy[name], object).tolist(), None] for name in [*PREDICTORS, "died"]}
    for frame in (untidy, pd.DataFrame(untidy), pl.DataFrame(untidy)):
        found = analyse(
            frame, "died", PREDICTORS, pos_label="EVET", reference={"sex": "female", "exercise": "moderate"}
        )
        assert_allclose(found.summary.estimate, result.summary.estimate)
        assert found.dropped == result.dropped + 1


def test_an_interaction_is_shown_as_effects_within_the_other(table):
    found = analyse(table, "died", ["age", "sex"], reference={"sex": "female"}, interactions=[("age", "sex")])
    fit = glm("died ~ sex * age", pd.DataFrame(table))
    assert found.summary.names[-1] == "age × sex: male"
    assert_allclose(found.summary.estimate, fit.params.iloc[[0, 2, 1, 3]], rtol=1e-6)
    assert_allclose(found.summary.std_error, fit.bse.iloc[[0, 2, 1, 3]], rtol=1e-5)
    median = np.median(table["age"])
    for row, contrast in [
        (effect(found, "age", "per 1 unit", "sex = male"), [0, 0, 1, 1]),
        (effect(found, "sex", "male", f"age = {median:.0f}"), [0, 1, 0, median]),
    ]:
        assert_allclose(np.log(row.adjusted.value), fit.params @ contrast)
        assert_allclose(rise(fit, contrast, np.log(row.adjusted.high)), 3.8415, rtol=1e-4)
        assert_allclose(stats.chi2.sf(rise(fit, contrast, 0), 1), row.adjusted.p_value, rtol=1e-3)
    assert effect(found, "sex", "male").adjusted is None
    assert [test.df for test in found.tests.values()] == [2, 2, 1]
    assert "coefficients" not in [section.key for section in found.sections()]


def test_a_curve_is_a_natural_spline_read_against_the_median(table):
    found = analyse(table, "died", ["weight", "sex"], curves=["weight"], interactions=[("sex", "weight")])
    frame, knots = pd.DataFrame(table), np.percentile(table["weight"], [5, 35, 65, 95]).tolist()
    ends = f"lower_bound={knots[0]}, upper_bound={knots[3]}"
    spline = f"cr(weight, knots={knots[1:3]}, {ends}, constraints='center')"
    fit = glm(f"died ~ {spline} * sex", frame)
    assert_allclose(found.deviance, fit.deviance)
    assert_allclose(
        found.linearity["weight"][:2], [glm("died ~ weight * sex", frame).deviance - fit.deviance, 4]
    )

    rows = [row for row in found.effects if (row.predictor, row.given) == ("weight", "sex = female")]
    logits = esik.logit(
        fit.predict(pd.DataFrame({"weight": [float(row.label) for row in rows], "sex": ["female"] * 5}))
    )
    assert_allclose([row.adjusted.value for row in rows], np.exp(logits - logits[2]), rtol=1e-6)
    at_knots = esik.logit(fit.predict(pd.DataFrame({"weight": knots, "sex": [found.effects[5].label] * 4})))
    assert_allclose(found.summary.estimate[1:4], (at_knots - at_knots[1])[[0, 2, 3]], rtol=1e-6)

    curve = json.loads(json.dumps(found.curve("weight"), allow_nan=False))
    for line in curve["lines"]:
        expected = fit.predict(
            pd.DataFrame({"weight": curve["x"], "sex": [line["label"].split()[-1]] * len(curve["x"])})
        )
        assert_allclose(line["y"], expected, rtol=1e-6)
        assert np.all(np.less(line["low"], line["y"]) & np.less(line["y"], line["high"]))


def test_a_curve_of_a_column_that_is_mostly_zero(table):
    dose = np.where(np.arange(600) % 12 == 0, table["weight"], 0)
    found = analyse({**table, "dose": dose}, "died", ["dose"], curves=["dose"])
    assert found.tests["dose"].df == 2
    assert len(found.effects) >= 3


def test_groups_give_sandwich_errors_and_no_test_of_independent_rows():
    frame = pd.DataFrame(datasets.workers())[:1600]
    found = analyse(frame, "union", ["school_years", "wage"], groups="person")
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": frame.person, "use_correction": False}}
    for ours, formula in [
        (found.summary.std_error, "school_years + wage"),
        (found.crude.std_error[2], "wage"),
    ]:
        theirs = glm(f"union ~ {formula}", frame, **clustered).bse * np.sqrt(200 / 199)
        assert_allclose(ours, theirs.iloc[-np.size(ours) :], rtol=1e-5)
    reach = (found.summary.high - found.summary.estimate) / found.summary.std_error
    assert np.all((reach > 1.96) & (reach < 2.2))
    assert_allclose(found.tests["wage"].p_value, found.summary.p_value[2])
    assert not any(word in str(found) for word in ("Hosmer", "AIC", "ikelihood-ratio"))
    assert "clustered by person (200 groups" in found.methods
    shown = pickle.loads(pickle.dumps(found)).to_dict("tests")
    assert_allclose(stats.f.sf(shown["Wald F"], shown["df"], shown["Denominator df"]), shown["p"])


def test_a_level_at_one_value_of_a_number_is_not_given_the_counts_of_all_values(table):
    found = analyse(table, "died", ["age", "sex"], interactions=[("age", "sex")])
    assert {row.rows for row in found.effects if row.given} == {None}
    assert effect(found, "sex", "male").rows == np.count_nonzero(table["sex"] == "male")


def test_a_rare_level_has_one_interval_in_the_table_and_in_the_plot():
    row = np.arange(3000)
    found = analyse({"kind": np.where(row < 12, "rare", "usual"), "y": row % 20 == 19}, "y", ["kind"])
    drawn, ratio = found.curve("kind", scale="odds_ratio"), effect(found, "kind", "rare").adjusted
    at = drawn["x"].index("rare")
    assert_allclose([drawn["lines"][0][end][at] for end in ("low", "high")], [ratio.low, ratio.high])
    assert "on one side at most" in found.cautions["firth"]


def test_intervals_keep_their_level_on_few_groups():
    rng, p_values = np.random.default_rng(0), []
    group = np.repeat(np.arange(14), np.arange(4, 46, 3))
    for _ in range(200):
        y = rng.normal(size=14)[group] + rng.logistic(size=len(group)) > 0
        found = analyse({"y": y, "x": group % 3 == 0, "g": group}, "y", ["x"], groups="g")
        p_values.append(found.summary.p_value[1])
    assert 0.92 <= np.mean(np.array(p_values) >= 0.05) <= 0.99


def test_a_comparison_that_one_group_carries_gets_no_interval():
    frame = pd.DataFrame(datasets.workers())[:400]
    found = analyse(frame.assign(first=frame.person == 13), "union", ["first", "wage"], groups="person")
    assert np.isnan(found.summary.low).tolist() == [False, True, False]
    assert np.isnan(found.tests["first"].p_value)
    assert "groups" in found.cautions


def test_an_empty_cell_brings_firths_method():
    table = {"x": [1] * 3 + [0] * 10, "y": [1] * 5 + [0] * 8}
    found = analyse(table, "y", "x")
    assert found.firth
    assert_allclose(found.summary.odds_ratio[1], 3.5 * 8.5 / (0.5 * 2.5))
    same = LogisticRegression(firth=True).fit({"x": table["x"]}, table["y"]).summary(intervals="profile")
    assert_allclose([found.summary.high, found.summary.p_value], [same.high, same.p_value], rtol=1e-4)
    assert "some values of x occur with only one outcome" in found.methods
    assert "profile penalised likelihood" in found.methods


def test_thin_data_brings_firths_method():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 40))
    table = {f"x{j}": x for j, x in enumerate(X.T)}
    found = analyse(
        {**table, "y": X[:, :4].sum(axis=1) + rng.logistic(size=200) > 0}, "y", table, intervals="wald"
    )
    assert "so few observations" in found.cautions["firth"]


@pytest.mark.parametrize(("width", "rare"), [(20, 0), (1, 4)], ids=["thin", "separated"])
def test_firths_method_leaves_the_deviance_comparable(table, width, rare):
    y = table["died"][:300]
    X = np.column_stack([table["age"][:300], np.random.default_rng(0).normal(size=(300, width))])
    if rare:
        X[:, -1] = y * (y.cumsum() <= rare)
    columns = {f"x{j}": x for j, x in enumerate(X.T)}
    found = analyse({**columns, "y": y}, "y", columns, intervals="wald")
    oracle = sm.GLM(y, sm.add_constant(X), sm.families.Binomial()).fit()
    assert found.firth
    assert_allclose([found.deviance, found.aic], [oracle.deviance, oracle.aic])
    assert "without Firth's penalty" in found.to_html("fit").replace("&#x27;", "'")


def test_what_the_data_cannot_tell_apart_is_blank(table):
    found = analyse({**table, "months": 12 * table["age"]}, "died", ["age", "months", "sex"])
    assert "age and months" in found.cautions["redundant"]
    assert [np.isnan(row.adjusted.value) for row in found.effects] == [True, True, False, False]
    assert [test.df for test in found.tests.values()] == [0, 0, 1]

    frame = pd.DataFrame(table).query("not (sex == 'male' and exercise == 'moderate')")
    found = analyse(
        frame,
        "died",
        ["sex", "exercise"],
        reference={"sex": "male", "exercise": "moderate"},
        interactions=[("sex", "exercise")],
    )
    blank = {row[1:3] for row in found.effects if row.given and np.isnan(row.adjusted.value)}
    assert blank == {("female", "exercise = moderate"), ("little", "sex = male"), ("much", "sex = male")}
    assert found.tests["sex:exercise"].df == 1


@pytest.mark.parametrize(
    ("column", "kind"),
    [
        (lambda table: np.arange(600), "id"),
        (lambda table: 1 - table["died"], "leak"),
        (lambda table: table["age"] + np.arange(600) % 3, "collinearity"),
        (lambda table: np.arange(600) % 3 + 1, "codes"),
        (
            lambda table: np.where(np.arange(600) == np.argmin(table["died"]), 1800, table["height"]),
            "influence",
        ),
    ],
)
def test_a_suspect_column_is_named_at_the_top(table, column, kind):
    keep = ["suspect"] * (kind == "influence")
    found = analyse({**table, "suspect": column(table)}, "died", ["age", "suspect"], keep=keep, lang="tr")
    assert "suspect" in found.cautions[kind]
    assert found.cautions[kind] in found.sections()[1].blocks


def test_an_influential_row_is_given_by_its_place_in_the_file(table):
    frame = pd.DataFrame(table)[["died", "height", "systolic"]]
    row = frame.index[frame.died == 1][-1]
    frame.loc[row, "height"] *= 10
    read = esik.read_table(frame.to_csv(index=False).encode())
    with pytest.raises(DataError, match="'height' has values such as 1550 in 1 of its rows"):
        analyse(read, "died", ["height", "systolic"])
    found = analyse(read, "died", ["height", "systolic"], keep=["height"])
    assert found.influential[0][:2] == (row, "height")
    assert f"{row + 2} (height)" in found.cautions["influence"]


@pytest.mark.parametrize(
    ("predictors", "options", "cause"),
    [
        (["agee"], {}, "Did you mean one of 'age'"),
        ([], {}, "at least one predictor"),
        (["died"], {}, "given twice"),
        (["name"], {}, "looks like an id"),
        (["age", "death_year"], {}, "'death_year' gives the outcome away"),
        (["age", "empty"], {}, "'empty' has the most gaps"),
        (["same"], {}, "the same value"),
        (["age"], {"curves": ["weight"]}, "not among the predictors"),
        (["sex"], {"curves": ["sex"]}, "cannot be a curve"),
        (["sex"], {"units": {"sex": 2}}, "takes no unit"),
        (["sex"], {"reference": {"sex": "man"}}, "from 'female', 'male'"),
        (["age"], {"groups": "education"}, "at least 10 groups"),
        (
            ["age", "cigarettes"],
            {"categories": ["age", "cigarettes"], "interactions": [("age", "cigarettes")]},
            "limit",
        ),
    ],
)
def test_refusals_name_the_cause_in_both_languages(table, predictors, options, cause):
    table = {**table, "name": [f"p{i}" for i in range(600)], "same": [1] * 600, "empty": [None] * 600}
    with pytest.raises(DataError) as error:
        analyse(table, "died", predictors, lang="tr", **options)
    assert cause in error.value.text("en")
    assert str(error.value) == error.value.text("tr") != error.value.text("en")


@pytest.mark.parametrize(
    "options",
    [
        {"interactions": [("age",)]},
        {"interactions": [("age", "age")]},
        {"units": {"age": 0}},
        {"reference": "male"},
        {"intervals": "exact"},
        {"level": 95},
        {"lang": "de"},
        {"groups": [1, 2]},
    ],
)
def test_a_wrong_argument_is_named(table, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        analyse(table, "died", ["age", "sex"], **options)


@pytest.mark.parametrize(("lang", "code_page"), [("en", "cp1252"), ("tr", "cp1254")])
def test_the_report_prints_in_the_code_page_of_windows(table, lang, code_page):
    text = str(analyse(table, "died", ["age", "sex"], interactions=[("age", "sex")], lang=lang))
    assert text.encode(code_page, "replace").decode(code_page) == text


def test_the_report_in_every_form(table, result, tmp_path):
    name = "<b>{x}</b>"
    hostile = {**table, name: np.where(table["sex"] == "male", "=1+1", "<img src=x>")}
    found = analyse(hostile, "died", ["age", name], lang="tr")
    male = effect(found, name, "<img src=x>").adjusted
    assert f"{male.value:.2f}".replace(".", ",") in str(found)
    for suffix in ("html", "xlsx"):
        found.save(tmp_path / f"report.{suffix}")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert ("<img" in page, "&lt;b&gt;{x}" in page) == (False, True)
    book = CalamineWorkbook.from_path(tmp_path / "report.xlsx")
    header, *rows = book.get_sheet_by_name("Odds oranları", load_merged_cells=False).to_python()
    assert rows[2][0].strip() == "=1+1"
    assert_allclose(rows[3][header.index("Düzeltilmiş OR")], male.value)
    assert_allclose(found.to_frame().adjusted_high.iloc[2], male.high)
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
