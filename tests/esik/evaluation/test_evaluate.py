import re
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.stats.proportion import proportion_confint

import esik
from esik.metrics.intervals import share_interval

Y, S = esik.datasets.screening()


def simulate(rng, n):
    p = esik.sigmoid(rng.normal(-1, 2, n))
    return rng.random(n) < p, p


def test_the_report_holds_what_the_single_functions_give():
    report, pred = esik.evaluate(Y, S), S >= 0.5
    expected = {
        "accuracy": esik.accuracy_score(Y, pred),
        "precision": esik.precision_score(Y, pred),
        "recall": esik.recall_score(Y, pred),
        "specificity": esik.specificity_score(Y, pred),
        "f1": esik.f1_score(Y, pred),
        "mcc": esik.matthews_corrcoef(Y, pred),
        "auc": esik.roc_auc_score(Y, S),
        "average_precision": esik.average_precision_score(Y, S),
        "brier": esik.brier_score_loss(Y, S),
    }
    assert report.counts == (4, 2, 3, 11)
    expected |= {"npv": 11 / 14, "lr_positive": 26 / 7, "lr_negative": 39 / 77}
    assert {name: report.metrics[name].estimate for name in expected} == pytest.approx(expected)
    assert_allclose(report.metrics["accuracy"][1:3], proportion_confint(15, 20, 0.05, "wilson"))
    corrected = proportion_confint(14.5, 20, 0.2, "wilson")[0], proportion_confint(15.5, 20, 0.2, "wilson")[1]
    assert_allclose(esik.evaluate(Y, S, level=0.8).metrics["accuracy"][1:3], corrected)


@pytest.mark.parametrize("groups", [None, np.arange(20) // 2])
def test_the_single_functions_give_the_same_intervals(groups):
    metrics = esik.evaluate(Y, S, groups=groups).metrics
    assert esik.roc_auc_interval(Y, S, groups=groups) == metrics["auc"]
    for name, metric, s in [
        ("recall", esik.recall_score, S >= 0.5),
        ("mcc", esik.matthews_corrcoef, S >= 0.5),
        ("auc", esik.roc_auc_score, S),
        ("average_precision", esik.average_precision_score, S),
        ("brier", esik.brier_score_loss, np.c_[1 - S, S]),
    ]:
        assert_allclose(esik.bootstrap_interval(metric, Y, s, groups=groups), metrics[name])


@pytest.mark.parametrize("n", [300, 5000])
def test_calibration_is_that_of_two_logistic_regressions(n):
    y, p = simulate(np.random.default_rng(2), n)
    z = 1.7 * esik.logit(p) + 0.4
    metrics = esik.evaluate(np.r_[y, 0, 1], np.r_[esik.sigmoid(z), 0, 1]).metrics
    designs = {"slope": (np.c_[np.ones(n), z], None), "intercept": (np.ones(n), z)}
    for name, (X, offset) in designs.items():
        plain, robust = (GLM(y, X, Binomial(), offset).fit(cov_type=kind) for kind in ("nonrobust", "HC0"))
        found = metrics[f"calibration_{name}"]
        expected = plain.params[-1], max(plain.bse[-1], robust.bse[-1])
        assert (found.estimate, found.std_error) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("p", "reason"),
    [([0.1, 0.2, 0.8, 0.9], "overlap"), ([0.3] * 4, "vary"), ([0.1, 1, 0.4, 0.9], "0 or 1 was wrong")],
)
@pytest.mark.parametrize("copies", [1, 1000])
def test_a_slope_that_does_not_exist_is_explained(p, reason, copies):
    report = esik.evaluate([0, 0, 1, 1] * copies, p * copies)
    assert "calibration_slope" not in report.metrics
    assert reason in str(report)


def test_a_prevalence_is_like_repeating_the_rows_of_a_class():
    rows, costs = np.r_[np.flatnonzero(Y), np.flatnonzero(Y == 0).repeat(7)], {"cost_fp": 2, "cost_fn": 9}
    repeated = esik.evaluate(Y[rows], S[rows], **costs).metrics
    moved = esik.evaluate(Y, S, prevalence=1 / 14, **costs).metrics
    assert {"precision", "npv", "cost"} < set(moved)
    for name, metric in moved.items():
        assert metric.estimate == pytest.approx(repeated[name].estimate), name
    assert repeated["cost"].estimate == pytest.approx((2 * 14 + 9 * 3) / 98)
    cheapest = esik.evaluate(Y, S, "cost", prevalence=1 / 14, **costs).threshold
    assert cheapest == esik.best_threshold(Y[rows], S[rows], **costs)


@pytest.mark.parametrize("marker", ["high", "low"])
@pytest.mark.parametrize(
    "values",
    [
        np.array([1, 2, 2, 3]) / 3,
        np.float32([0.1, 0.7, 0.7, 0.9]),
        1 + np.array([0, 1, 1, 2]) * 2.0**-52,
        np.array([1, 2, 2, 3]) + 2**60,
        np.uint8([0, 7, 7, 255]),
        np.array([-np.inf, -1e-9 / 3, -1e-9 / 3, np.inf]),
    ],
)
def test_the_printed_rule_gives_the_printed_counts(values, marker):
    y = np.array([0, 1, 1, 1] if marker == "high" else [1, 1, 1, 0]).repeat(2)
    for threshold in (values[1], "youden"):
        report = esik.evaluate(y, values.repeat(2), threshold, marker=marker)
        rule = str(report).splitlines()[1].removeprefix("Positive when ")
        assert (
            esik.confusion_counts(y, eval(rule, {"value": values.repeat(2)})) == report.counts == (6, 0, 0, 2)
        )
        assert "brier" not in report.metrics


def test_a_marker_that_points_low_is_the_mirror_image():
    y = np.where(Y, "hasta", "sağlıklı")
    low, high = (esik.evaluate(y, s, pos_label="hasta", marker=m) for s, m in ((-S, "low"), (S, "high")))
    assert low.metrics == high.metrics
    assert -low.threshold == high.threshold == esik.best_threshold(Y, S, "youden")
    assert esik.evaluate(Y[::-1], S[::-1], marker="high").metrics == high.metrics
    with pytest.raises(esik.DataError, match="daha düşük") as caught:
        esik.evaluate(Y, -S, marker="high", lang="tr")
    assert (caught.value.setting, caught.value.choices) == ("marker", ("low",))


def test_a_cut_off_chosen_on_noise_is_found_to_be_worthless():
    rng, y = np.random.default_rng(0), np.arange(60) < 25
    reports = [esik.evaluate(y, rng.normal(0.2 * y), "youden") for _ in range(25)]
    seen = np.mean([r.apparent["recall"] + r.apparent["specificity"] - 1 for r in reports])
    fair = np.mean([r.metrics["recall"].estimate + r.metrics["specificity"].estimate - 1 for r in reports])
    assert seen > 0.2
    assert fair == pytest.approx(0.06, abs=0.08)  # No cut-off truly does better than 0.08.


def test_pos_label_picks_one_of_two_columns():
    y = np.where(Y, "evet", "hayır")
    assert esik.evaluate(y, np.c_[S, 1 - S], pos_label="evet").metrics == esik.evaluate(Y, S).metrics


def test_several_classes():
    rng = np.random.default_rng(0)
    p, names = rng.dirichlet([1, 1, 1], 90), np.array(["a", "b", "c"])
    y, pred = names[rng.multinomial(1, p).argmax(axis=1)], names[p.argmax(axis=1)]
    report = esik.evaluate(y, p)
    expected = {
        "accuracy": esik.accuracy_score(y, pred),
        "auc": esik.roc_auc_score(y, p, multi_class="ovr"),
        "brier": esik.brier_score_loss(y, p),
    } | {m: getattr(esik, f"{m}_score")(y, pred, average="macro") for m in ("precision", "recall", "f1")}
    assert {name: metric.estimate for name, metric in report.metrics.items()} == pytest.approx(expected)
    assert report.matrix.tolist() == esik.confusion_matrix(y, pred).tolist()
    assert report.by_class["b"]["auc"] == esik.roc_auc_interval(y == "b", p[:, 1])
    assert esik.evaluate(y, p[:, ::-1], labels=names[::-1]).by_class == report.by_class
    assert "b: AUC" in report.to_dict("classes")["name"]
    assert "macro recall" in str(report)
    with pytest.raises(ValueError, match="threshold is for two classes"):
        esik.evaluate(y, p, 0.5)
    with pytest.raises(esik.DataError, match="no row of the class 'c'"):
        esik.evaluate(y[y != "c"], p[y != "c"], labels=names)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prevalence": 5}, "0.05 for 5%"),
        ({"cost_fn": -5}, "not negative"),
        ({"threshold": "cost"}, "with a cost_fn"),
        ({"marker": True}, "'high', 'low'"),
        ({"lang": "de"}, "'en', 'tr'"),
        ({"groups": [1, 2]}, "groups has 2"),
        ({"groups": Y, "marker": "high"}, "from different groups"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        esik.evaluate(Y, S, **options)


def test_a_cost_that_is_left_out_is_1():
    assert esik.evaluate(Y, S, cost_fn=4).metrics == esik.evaluate(Y, S, cost_fp=1, cost_fn=4).metrics
    assert esik.evaluate(Y, S, cost_fp=4).costs == (4, 1)
    assert esik.best_threshold(Y, S, cost_fn=4) == esik.best_threshold(Y, S, cost_fp=1, cost_fn=4)


def test_a_markers_report_names_it_and_the_prevalence():
    text = str(esik.evaluate(Y, S, 0.4, marker="high", name="S100B"))
    assert "Positive when S100B >= 0.4" in text
    assert "for a prevalence of 35%, as in these rows." in text


def test_the_turkish_report_has_the_same_numbers():
    options = {
        "marker": "high",
        "prevalence": 0.125,
        "cost_fp": 1,
        "cost_fn": 2.5,
        "groups": np.arange(20) // 2,
    }
    english, turkish = (esik.evaluate(Y, S, lang=lang, **options) for lang in ("en", "tr"))
    assert re.findall(r"\d+,\d+", turkish.to_html()) == [
        number.replace(".", ",") for number in re.findall(r"\d+\.\d+", english.to_html())
    ]
    assert turkish.to_dict()["kestirim"] == [metric.estimate for metric in english.metrics.values()]


@pytest.mark.parametrize(
    ("y", "s"),
    [
        ([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]),
        ([1, 1, 0, 0], [0.1, 0.2, 0.8, 0.9]),
        ([0, 0, 1, 1], [0, 0, 1, 1]),
        ([0, 1, 0, 1], [0.1, 0.2, 0.3, 0.4]),
        ([0, 1], [0.1, 0.9]),
    ],
)
@pytest.mark.parametrize("grouped", [False, True])
def test_few_rows_never_give_certainty(y, s, grouped):
    for name, metric in esik.evaluate(y, s, groups=range(len(y)) if grouped else None).metrics.items():
        assert metric.low <= metric.estimate <= metric.high or np.isnan(metric.estimate), name
        if not name.startswith(("lr", "calibration")):
            assert (-1 if name == "mcc" else 0) <= metric.low < metric.high <= 1, name
        assert metric.high - metric.low > 0.1, name


def test_copies_of_a_row_add_no_certainty_when_grouped():
    y, p = simulate(np.random.default_rng(1), 150)
    once = esik.evaluate(y, p).metrics
    grouped = esik.evaluate(y.repeat(9), p.repeat(9), groups=np.arange(150).repeat(9)).metrics
    for name in once:
        assert grouped[name].high - grouped[name].low == pytest.approx(
            once[name].high - once[name].low, rel=0.35
        )
    perfect = esik.evaluate([0, 1] * 200, [0.1, 0.9] * 200, groups=np.arange(400) % 8)
    assert perfect.metrics["recall"].low == pytest.approx(proportion_confint(4, 4, method="beta")[0])


def test_two_healthy_people_are_worth_two_rows_however_often_they_were_measured():
    y, people = np.arange(320) >= 20, np.arange(320) // 10
    wrong = np.isin(np.arange(320), [0, 1, 10, 11, 12, 50, 60, 70])
    metrics = esik.evaluate(y, np.where(y != wrong, 0.8, 0.2), groups=people).metrics
    assert metrics["specificity"].low == pytest.approx(share_interval(1.5, 0.5, 0.95).low)
    assert metrics["mcc"].low < 0
    assert metrics["auc"].low < 0.5
    assert metrics["recall"].low > 0.9


def test_a_score_at_the_threshold_is_positive():
    assert esik.evaluate([0, 1], [0.4, 0.5]).counts == (1, 0, 0, 1)
    assert esik.evaluate([0, 1], np.float32([0.4, 0.7]), 0.7).counts == (1, 0, 0, 1)


def test_logits_need_a_threshold_and_get_no_brier_score():
    with pytest.raises(ValueError, match="threshold=0"):
        esik.evaluate(Y, esik.logit(S))
    report = esik.evaluate(Y, esik.logit(S), 0)
    assert report.counts == (4, 2, 3, 11)
    assert "brier" not in report.metrics
    assert "not probabilities" in str(report)


def test_the_text_labels_every_number():
    lines = [
        " ".join(line.split())
        for line in str(esik.evaluate(np.where(Y, "ill", "well"), S, pos_label="ill")).splitlines()
    ]
    assert lines[0] == "20 rows, 7 of the positive class (ill)."
    assert lines[3:6] == ["predicted well predicted ill", "true well TN 11 FP 2", "true ill FN 3 TP 4"]
    assert "accuracy 0.750 0.531 to 0.888" in lines
    assert "Always guessing the commonest class gives an accuracy of 0.650." in lines


def test_the_text_points_out_traps():
    assert "lower for the positive class" in str(esik.evaluate(Y, 1 - S))
    assert "lower for the positive class" not in str(esik.evaluate(Y, S))
    assert "Nobody is called positive" in str(esik.evaluate(Y, S, np.inf))
    assert "not predicted labels" in str(esik.evaluate(Y, S >= 0.5))


def test_class_names_show_as_typed_in_html():
    report = esik.evaluate(np.where(Y, "<b>x</b>", "$a_$ &amp;"), S, pos_label="<b>x</b>")
    page = BeautifulSoup(report._repr_html_(), "html.parser")
    assert page.b is None
    assert [cell.text for cell in page.table.select("tbody th")] == ["true $a_$ &amp;", "true <b>x</b>"]
    assert "mathjax_ignore" in page.div["class"]


def test_the_report_keeps_its_own_copy():
    y, s = Y.astype(bool), S.copy()
    report = esik.evaluate(y, s)
    y[:], s[:] = False, 0
    assert report.y.sum() == 7
    assert report.scores.tolist() == S.tolist()


@pytest.mark.parametrize("prevalence", [np.float16(0.125), np.float32(0.125), Fraction(1, 8)])
def test_the_type_of_the_prevalence_changes_nothing(prevalence):
    found, expected = (esik.evaluate(Y, S, prevalence=one) for one in (prevalence, 0.125))
    assert (found.to_dict(), str(found)) == (expected.to_dict(), str(expected))
