"""A small run of the hardest settings. The full simulation is `benchmarks/coverage.py`."""

import numpy as np
import pytest
from scipy.stats import norm

import esik

Y = np.arange(200) < 5


def share_held(intervals, truth):
    return np.mean([interval.low <= truth <= interval.high for interval in intervals])


def test_auc_with_five_positives():
    rng = np.random.default_rng(0)
    samples = rng.normal(size=(3000, 200)) + np.sqrt(2) * norm.ppf(0.9) * Y
    assert 0.93 < share_held([esik.roc_auc_interval(Y, s) for s in samples], 0.9) < 0.995
    assert share_held([esik.roc_auc_interval(Y, s, method="delong") for s in samples[:400]], 0.9) < 0.85


def test_auc_with_three_positives_and_a_subgroup_that_is_missed():
    rng, y = np.random.default_rng(0), np.arange(33) < 3
    samples = rng.normal(size=(2000, 33)) + 9 * y * (rng.random((2000, 33)) > 0.05)
    assert share_held([esik.roc_auc_interval(y, s) for s in samples], 0.975) > 0.92


@pytest.mark.parametrize(("p", "share"), [(5, 0.03), (10, 0.2), (20, 0.1), (100, 0.02)])
def test_auc_with_a_subgroup_below_every_negative(p, share):
    rng, y = np.random.default_rng(0), np.arange(200) < p
    samples = rng.normal(size=(500, 200)) + y * np.where(rng.random((500, 200)) < share, -20, 20)
    assert share_held([esik.roc_auc_interval(y, s) for s in samples], 1 - share) > 0.92


def test_average_precision_with_rare_high_scores_among_the_negatives():
    rng, y = np.random.default_rng(0), np.arange(100) < 50
    samples = np.sinh(rng.normal(size=(400, 100))) + 2.5 * y
    truth = esik.average_precision_score(np.tile(y, 400), samples.ravel())
    intervals = [esik.bootstrap_interval(esik.average_precision_score, y, s) for s in samples]
    assert 0.93 < share_held(intervals, truth) < 0.99


def test_equal_aucs_of_different_shapes_raise_few_false_alarms():
    rng = np.random.default_rng(0)
    noise, is_found = rng.normal(size=(400, 200)), rng.random((400, 200)) > 0.3
    even = np.where(Y, 0.4 * noise + norm.ppf(0.85) * np.sqrt(1.16), noise)
    results = [esik.compare_auc(Y, a, b) for a, b in zip(even, noise + 9 * Y * is_found, strict=True)]
    assert np.mean([result.p_value < 0.05 for result in results]) < 0.075


def test_the_difference_of_two_aucs_with_five_positives():
    first, second = np.random.default_rng(0).normal(size=(2, 400, 200))
    equal = [esik.compare_auc(Y, a + Y / 2, b + Y / 2) for a, b in zip(first, second, strict=True)]
    assert 0.02 < np.mean([result.p_value < 0.05 for result in equal]) < 0.075
    unequal = [
        esik.compare_auc(Y, a + 2.7 * Y, a + b / 2 + 2 * Y) for a, b in zip(first, second, strict=True)
    ]
    assert share_held(unequal, norm.cdf(2.7 / np.sqrt(2)) - norm.cdf(2 / np.sqrt(2.5))) > 0.93


def test_mcc_of_a_model_that_is_almost_never_wrong():
    rng, y = np.random.default_rng(0), np.arange(20) < 10
    intervals = [
        esik.bootstrap_interval(esik.matthews_corrcoef, y, y != (rng.random(20) < 0.01)) for _ in range(300)
    ]
    assert share_held(intervals, 0.98) > 0.93


def test_brier_score_of_a_model_that_is_sure_and_rarely_wrong():
    rng, y = np.random.default_rng(0), np.arange(100) < 50
    samples = np.where(y != (rng.random((300, 100)) < 0.022), 0.999, 0.001)
    assert share_held([esik.bootstrap_interval(esik.brier_score_loss, y, p) for p in samples], 0.022) > 0.93


def test_the_calibration_slope_with_rare_extreme_predictions():
    rng, y = np.random.default_rng(0), np.arange(50) < 25
    samples = esik.sigmoid((np.sinh(1.2 * rng.normal(size=(300, 50))) + 3 * y - 1.5) / 2)
    truth = esik.evaluate(np.tile(y, 300), samples.ravel()).metrics["calibration_slope"].estimate
    assert share_held([esik.evaluate(y, p).metrics["calibration_slope"] for p in samples], truth) > 0.92


def test_the_calibration_intercept_with_rare_negatives_and_a_missed_subgroup():
    rng = np.random.default_rng(0)
    y = rng.random((300, 400)) < 0.93
    p = esik.sigmoid(1.5 * rng.normal(size=y.shape) + 1 + y * np.where(rng.random(y.shape) < 0.1, -9, 4.5))
    truth = esik.evaluate(y.ravel(), p.ravel()).metrics["calibration_intercept"].estimate
    reports = map(esik.evaluate, y, p)
    assert share_held([report.metrics["calibration_intercept"] for report in reports], truth) > 0.92


def test_the_calibration_intercept_with_a_missed_subgroup_as_large_as_the_negative_class():
    rng, people = np.random.default_rng(0), np.arange(500) // 5
    y = (rng.random((300, 100)) < 0.91)[:, people]
    p = esik.sigmoid(1.5 * rng.normal(size=y.shape) + 1 + y * np.where(rng.random(y.shape) < 0.1, -9, 4.5))
    truth = esik.evaluate(y.ravel(), p.ravel()).metrics["calibration_intercept"].estimate
    reports = [esik.evaluate(*sample, groups=people) for sample in zip(y, p, strict=True)]
    assert share_held([report.metrics["calibration_intercept"] for report in reports], truth) > 0.92


def test_twenty_people_of_eight_rows():
    rng, people = np.random.default_rng(0), np.arange(160) // 8
    y = people < 9
    samples = 0.8 * rng.normal(size=(250, 20))[:, people] + 0.6 * rng.normal(size=(250, 160)) + y
    reports = [esik.evaluate(y, s, 0.5, groups=people).metrics for s in samples]
    share = norm.cdf(0.5)
    truths = {"recall": share, "accuracy": share, "lr_positive": share / (1 - share), "mcc": 2 * share - 1}
    for name, truth in (truths | {"auc": norm.cdf(np.sqrt(0.5))}).items():
        assert 0.92 <= share_held([report[name] for report in reports], truth) < 0.995, name


def test_six_huge_groups_among_a_hundred():
    rng, people = np.random.default_rng(0), np.arange(100).repeat(np.where(np.arange(100) < 6, 60, 2))
    labels = (rng.random((300, 100)) < 0.5)[:, people]
    samples = 0.9 * rng.normal(size=(300, 100))[:, people] + 0.19**0.5 * rng.normal(size=labels.shape)
    reports = [
        esik.evaluate(y, s + 2 * y, 1, groups=people).metrics for y, s in zip(labels, samples, strict=True)
    ]
    share = norm.cdf(1)
    truths = dict.fromkeys(["accuracy", "precision", "f1"], share) | {"mcc": 2 * share - 1}
    for name, truth in truths.items():
        assert share_held([report[name] for report in reports], truth) > 0.92, name
