import numpy as np
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from scipy.stats import norm
from statsmodels.stats.proportion import proportion_confint

import esik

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
    assert {name: metric.estimate for name, metric in report.metrics.items()} == pytest.approx(expected)
    auc, delong = report.metrics["auc"], esik.roc_auc_interval(Y, S)
    assert (auc.high, auc.std_error) == (delong.high, delong.std_error)
    assert auc.low == pytest.approx(0.6033, abs=1e-4)  # Newcombe's end. DeLong's is 0.7055.
    assert_allclose(report.metrics["recall"][1:3], proportion_confint(4, 7, method="wilson"))
    assert_allclose(
        esik.evaluate(Y, S, level=0.8).metrics["accuracy"][1:3], proportion_confint(15, 20, 0.2, "wilson")
    )


def test_intervals_cover_the_truth_about_as_often_as_they_claim():
    rng = np.random.default_rng(0)
    truth = esik.evaluate(*simulate(rng, 400_000)).metrics
    reports = [esik.evaluate(*simulate(rng, 150)).metrics for _ in range(600)]
    for name, true in truth.items():
        coverage = np.mean([report[name].low <= true.estimate <= report[name].high for report in reports])
        assert 0.915 < coverage < (1 if name == "average_precision" else 0.98), name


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
        assert (-1 if name == "mcc" else 0) <= metric.low <= metric.estimate <= metric.high <= 1, name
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
    assert perfect.metrics["recall"].low == pytest.approx(proportion_confint(4, 4, method="wilson")[0])


def test_the_auc_interval_holds_with_rare_positives_and_a_good_model():
    rng, y = np.random.default_rng(0), np.arange(1000) < 10
    shift = np.sqrt(2) * norm.ppf(0.96)
    intervals = [esik.evaluate(y, rng.normal(shift * y), 1).metrics["auc"] for _ in range(200)]
    assert sum(auc.low <= 0.96 <= auc.high for auc in intervals) >= 185


def test_two_healthy_people_are_worth_two_rows_however_often_they_were_measured():
    y, people = np.arange(320) >= 20, np.arange(320) // 10
    wrong = np.isin(np.arange(320), [0, 1, 10, 11, 12, 50, 60, 70])
    metrics = esik.evaluate(y, np.where(y != wrong, 0.8, 0.2), groups=people).metrics
    assert_allclose(metrics["specificity"][:3], [0.75, *proportion_confint(1.5, 2, method="wilson")])
    assert metrics["mcc"].low < 0
    assert metrics["auc"].low < 0.5
    assert metrics["recall"].low > 0.95  # Thirty ill people are enough for the bootstrap.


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
    assert lines[0] == "20 rows, 7 of the positive class (ill)"
    assert lines[3:6] == ["predicted well predicted ill", "true well TN 11 FP 2", "true ill FN 3 TP 4"]
    assert "recall 0.571 0.250 to 0.842" in lines
    assert "always guessing the larger class: accuracy 0.650" in lines


def test_the_text_points_out_traps():
    assert "lower for the positive class" in str(esik.evaluate(Y, 1 - S))
    assert "lower for the positive class" not in str(esik.evaluate(Y, S))
    assert "nobody is flagged" in str(esik.evaluate(Y, S, np.inf))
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
