import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from bs4 import BeautifulSoup

from esik import LogisticRegression


def test_every_field_agrees_with_statsmodels(simulate):
    X, y = simulate()
    X, counts = X * [1, 100, 0.1] + [2024, 0, 5], 1 + np.arange(len(y)) % 3
    ours = LogisticRegression().fit(X, y, counts).summary(level=0.9)
    theirs = sm.GLM(y, sm.add_constant(X), sm.families.Binomial(), freq_weights=counts).fit(tol=1e-13)
    low, high = theirs.conf_int(alpha=0.1).T
    expected = {
        "estimate": theirs.params,
        "std_error": theirs.bse,
        "z": theirs.tvalues,
        "p_value": theirs.pvalues,
    }
    for field, values in (expected | {"low": low, "high": high}).items():
        assert getattr(ours, field) == pytest.approx(values, rel=1e-5, abs=0)
    odds = np.array([ours.odds_ratio, ours.odds_ratio_low, ours.odds_ratio_high])
    assert odds[:, 1:] == pytest.approx(np.exp([theirs.params[1:], low[1:], high[1:]]))
    assert ours.names == ["intercept", "x0", "x1", "x2"]
    assert "read as counts" in str(ours)


def test_the_text_says_which_class_is_modelled(d8):
    summary = LogisticRegression().fit({"dose": d8[0][:, 0]}, np.where(d8[1], "well", "ill")).summary()
    assert str(summary).splitlines() == [
        "Log-odds of class 'well' against 'ill'",
        "           estimate  std error  p-value  odds ratio  95% low  95% high",
        "intercept   -1.0986     1.1547    0.341      0.3333   0.0347    3.2045",
        "dose         2.1972     1.6330    0.178      9.0000   0.3666  220.9270",
    ]


@pytest.mark.parametrize(("l2", "weights", "reason"), [(1, None, "penalty"), (0, [0.5] * 8, "whole counts")])
def test_no_standard_errors_where_they_do_not_hold(d8, l2, weights, reason):
    summary = LogisticRegression(l2).fit(*d8, weights).summary()
    assert np.isnan([summary.std_error, summary.p_value, summary.low, summary.odds_ratio_high]).all()
    assert np.isfinite(summary.odds_ratio).all()
    assert reason in str(summary)
    assert "std error" not in str(summary)


def test_it_describes_the_fit_and_not_a_later_setting(d8):
    assert "penalty" in str(LogisticRegression(1).fit(*d8).set_params(l2=0).summary())


def test_names_stay_text_in_html(d8):
    summary = (
        LogisticRegression().fit({"<b>x</b>": d8[0][:, 0]}, np.where(d8[1], "<i>a</i>", "$a_$")).summary()
    )
    page = BeautifulSoup(summary._repr_html_(), "html.parser")
    assert not page.select("b, i")
    assert all(name in page.get_text() for name in ("<b>x</b>", "<i>a</i>", "$a_$"))


def test_a_percentage_is_not_a_level(d8):
    with pytest.raises(ValueError, match=r"0\.95 for 95%"):
        LogisticRegression().fit(*d8).summary(95)


@pytest.mark.parametrize("counts", [1, 1 + np.arange(200) % 3])
def test_class_weights_are_not_counts(simulate, counts):
    X, y = simulate()
    summary = LogisticRegression().fit(X, y, np.where(y, 10, 1) * counts).summary()
    assert np.isnan(summary.p_value).all()
    assert "depends on the class" in str(summary)


@pytest.mark.parametrize("classes", [2, 3])
def test_survey_weights_are_not_counts_but_large_counts_are(simulate, classes):
    X, y = simulate(classes=classes)
    model = LogisticRegression().fit(X, y, 500 + 37 * np.arange(len(y)))
    assert np.isnan(model.summary(intervals="profile").p_value).all()
    assert "survey weights" in str(model.summary())
    counts = np.random.default_rng(0).multinomial(5000, model.predict_proba(X))
    counted = LogisticRegression().fit(X.repeat(classes, 0), np.tile(range(classes), len(X)), counts.ravel())
    assert np.isfinite(counted.summary().p_value).all()


@pytest.mark.parametrize("share", [0.2, 0.5])
def test_survey_weights_are_told_from_counts_when_all_columns_are_categories(share):
    rng = np.random.default_rng(0)
    X, people = rng.integers(2, size=(800, 2)), rng.integers(500, 9000, 800)
    assert np.isnan(LogisticRegression().fit(X, rng.random(800) < share, people).summary().p_value).all()
    hits = rng.binomial(people, share)
    counted = LogisticRegression().fit(np.vstack([X, X]), np.repeat([1, 0], 800), [*hits, *people - hits])
    assert np.isfinite(counted.summary().p_value).all()


@pytest.mark.parametrize(("n", "d", "typical"), [(40, 1, 1000), (200, 1, 1000), (1000, 3, 50)])
def test_survey_weights_do_not_pass_as_counts_when_the_classes_are_even(n, d, typical):
    rng, passed = np.random.default_rng(0), 0
    for _ in range(40):
        X, people = rng.integers(2, size=(n, d)), np.ceil(typical * rng.lognormal(0, 0.7, n))
        passed += np.isfinite(LogisticRegression().fit(X, rng.random(n) < 0.5, people).summary().p_value[1])
    assert passed <= 1


def test_a_table_of_counts_may_have_empty_cells_and_columns_that_are_left_out():
    """The Titanic, by class, sex and age. Only sex is used, so the standard error is Woolf's."""
    died = [0, 0, 35, 0, 118, 154, 387, 670, 0, 0, 17, 0, 4, 13, 89, 3]
    lived = [5, 11, 13, 0, 57, 14, 75, 192, 1, 13, 14, 0, 140, 80, 76, 20]
    is_female = np.tile(np.arange(16) >= 8, 2)[:, None]
    summary = LogisticRegression().fit(is_female, np.repeat([0, 1], 16), died + lived).summary()
    assert summary.std_error[1] == pytest.approx(np.sqrt(1 / 1364 + 1 / 367 + 1 / 126 + 1 / 344))


@pytest.mark.parametrize("intervals", ["wald", "profile"])
def test_an_ordered_outcome_or_pos_label_says_whose_odds(d8, intervals):
    X, y = d8[0], pd.Series(pd.Categorical.from_codes(d8[1], ["low", "high"], ordered=True))
    model = LogisticRegression().fit(X, y)
    high, low = model.summary(intervals=intervals), model.summary(intervals=intervals, pos_label="low")
    assert (high.odds_ratio[1], high.title) == (pytest.approx(9), "Log-odds of class 'high' against 'low'")
    assert (low.odds_ratio[1], low.low[1]) == pytest.approx((1 / 9, -high.high[1]))
    assert model.predict([[0], [1]]).tolist() == ["low", "high"]
    assert model.coef_ == pytest.approx(LogisticRegression().fit(X, y.tolist()).coef_)


def test_it_speaks_turkish(d8):
    assert str(LogisticRegression().fit({"doz": d8[0][:, 0]}, d8[1]).summary(lang="tr")).splitlines() == [
        "Logit: 1 (referans sınıf: 0)",
        "             kestirim  std. hata  p değeri  odds oranı  %95 alt   %95 üst",
        "sabit terim   -1,0986     1,1547     0,341      0,3333   0,0347    3,2045",
        "doz            2,1972     1,6330     0,178      9,0000   0,3666  220,9270",
    ]
