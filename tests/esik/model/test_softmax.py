import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from esik import LogisticRegression, RedundantColumnWarning, SeparationError, datasets


@pytest.mark.usefixtures("both_paths")
@pytest.mark.parametrize(("n", "classes"), [(300, 3), (4000, 5)])
def test_it_agrees_with_statsmodels(simulate, n, classes):
    X, y = simulate(n, 3, classes=classes)
    X = X * [1, 100, 0.1] + [20, 0, 5]
    model, theirs = LogisticRegression().fit(X, y), sm.MNLogit(y, sm.add_constant(X)).fit(disp=0)
    assert model.predict_proba(X) == pytest.approx(theirs.predict(), abs=1e-6)
    assert model.summary().estimate == pytest.approx(theirs.params.T.ravel(), rel=1e-4)
    assert model.summary().std_error == pytest.approx(theirs.bse.T.ravel(), rel=1e-5)


@pytest.mark.usefixtures("both_paths")
@pytest.mark.parametrize(("n", "d"), [(100, 3), (30, 50), (1000, 15)])
def test_a_penalised_fit_is_laid_out_as_scikit_learns(simulate, scikit_learn, n, d):
    X, y = simulate(n, d, classes=4)
    y, weights = np.array(list("dbca"))[y], 0.5 + np.arange(n) % 3
    ours, theirs = LogisticRegression(2).fit(X, y, weights), scikit_learn(2).fit(X, y, weights)
    for name in "coef_", "intercept_":
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-5)
    assert ours.predict_log_proba(X) == pytest.approx(theirs.predict_log_proba(X), abs=1e-4)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


def test_a_redundant_column_and_a_far_offset_change_nothing(simulate):
    X, y = simulate(classes=3)
    X = X.round()
    wider = np.column_stack([X + 1e12, X[:, 0] - X[:, 1]])
    with pytest.warns(RedundantColumnWarning, match="'x3'"):
        model = LogisticRegression().fit(wider, y)
    assert not model.coef_[:, 3].any()
    assert model.predict_proba(wider) == pytest.approx(LogisticRegression().fit(X, y).predict_proba(X))


def test_the_summary_reads_each_class_against_the_declared_first():
    x, counts = [0, 0, 0, 1, 1, 1], [30, 20, 10, 10, 20, 40]
    y = pd.Categorical(["low", "mid", "high"] * 2, ["low", "mid", "high"], ordered=True)
    model = LogisticRegression().fit({"x": x}, y, counts)
    summary = model.summary()
    assert summary.names == ["mid: intercept", "mid: x", "high: intercept", "high: x"]
    assert summary.odds_ratio == pytest.approx([2 / 3, 3, 1 / 3, 12])
    assert model.classes_.tolist() == ["high", "low", "mid"]
    assert model.predict_proba([[0]])[0] == pytest.approx([1 / 6, 1 / 2, 1 / 3])
    with pytest.raises(ValueError, match="read against the first, 'low'"):
        model.summary(pos_label="high")


def test_digits_are_separated_and_fit_under_a_penalty():
    data = datasets.digits()
    with pytest.raises(SeparationError):
        LogisticRegression().fit(data.X, data.y)
    assert LogisticRegression(10).fit(data.X, data.y).score(data.X, data.y) > 0.99


@pytest.mark.parametrize("slip", ["Hasta", "hasta ", "hsata", "hasa", "hastta", "saglikli", "?"])
def test_a_misspelt_label_is_not_a_third_class(simulate, slip):
    X, y = simulate(40)
    labels = np.where(y, "hasta", "sağlıklı").tolist()
    labels[: 1 if slip == "?" else 2] = [slip] * (1 if slip == "?" else 2)
    with pytest.raises(ValueError, match=repr(slip).replace("?", r"\?")):
        LogisticRegression(1).fit(X, labels)


def test_a_slip_that_was_copied_down_is_still_refused(simulate):
    with pytest.raises(ValueError, match="'yse' in 4 of its rows"):
        LogisticRegression(1).fit(simulate(60)[0], np.repeat(["yse", "yes", "no"], [4, 30, 26]))


@pytest.mark.parametrize(("rare", "n", "common"), [("other", 2, "mother"), ("mother", 4, "other")])
def test_words_one_letter_apart_are_fitted_with_a_warning(simulate, rare, n, common):
    labels = np.repeat([rare, common, "father"], [n, 25, 15 - n])
    with pytest.warns(UserWarning, match=f"'{rare}' in {n} of its rows.*fitted as two classes") as caught:
        model = LogisticRegression(1).fit(simulate(40)[0], labels)
    assert (set(model.classes_), caught[0].filename) == ({rare, common, "father"}, __file__)


@pytest.mark.parametrize(
    "classes",
    [
        ["stage I", "stage II", "stage III"],
        ["class1", "class2", "class3"],
        ["tip A", "tip B", "tip C"],
        ["auto(l4)", "auto(s5)", "auto(v4)"],
    ],
)
def test_classes_that_differ_by_a_code_are_classes(simulate, classes):
    labels = np.repeat(classes, [20, 18, 2])
    assert LogisticRegression(1).fit(simulate(40)[0], labels).classes_.tolist() == classes


def test_a_measurement_is_not_many_classes(simulate):
    with pytest.raises(ValueError, match="cut it into classes"):
        LogisticRegression(1).fit(simulate(40)[0], np.arange(40))


@pytest.mark.parametrize(
    ("classes", "stray"), [([0, 1], 99), ([1, 2], -9), ([1.0, 2.0, 3.0], 9.0), (["evet", "hayır"], "E")]
)
def test_a_code_for_gaps_or_an_initial_is_no_class(classes, stray):
    y = classes * 30 + [stray] * 6
    with pytest.raises(ValueError, match=r"in 6 of its rows"):
        LogisticRegression(1).fit(np.arange(len(y))[:, None], y)


@pytest.mark.parametrize("y", [[0, 1, 9] * 20, [6, 7, 8] * 20 + [9] * 3, ["A", "B", "O"] * 20 + ["AB"] * 3])
def test_classes_that_only_look_like_those_are_fitted(y):
    assert LogisticRegression(1).fit(np.arange(len(y))[:, None], y).classes_.tolist() == sorted(set(y))
