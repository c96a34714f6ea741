from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import calibration
from sklearn import metrics as sklearn

import esik

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)
RANKED = [
    esik.threshold_counts,
    esik.roc_curve,
    esik.roc_auc_score,
    esik.pr_curve,
    esik.average_precision_score,
    esik.best_threshold,
]
OF_PROBABILITIES = [
    esik.brier_score_loss,
    esik.calibration_bins,
    partial(esik.calibration_bins, strategy="quantile"),
]


@st.composite
def problems(draw):
    score = st.sampled_from([0.0, 0.25, 0.5, 1.0]) | st.floats(0, 1)
    rows = draw(st.lists(st.tuples(st.integers(0, 1), score, st.integers(1, 16)), min_size=2, max_size=25))
    y, s, weights = map(np.array, zip(*rows, strict=True))
    y[:2] = 0, 1
    return y, s, weights / 8 if draw(st.booleans()) else None


def flat(result):
    return np.hstack(result if isinstance(result, tuple) else [result])


@seeded
@given(problems(), st.booleans())
def test_results_are_scikit_learns(problem, drop):
    y, s, weights = problem
    for name in ("roc_auc_score", "average_precision_score", "brier_score_loss"):
        ours = getattr(esik, name)(y, s, sample_weight=weights)
        assert type(ours) is float
        assert ours == pytest.approx(getattr(sklearn, name)(y, s, sample_weight=weights), abs=1e-12)
    options = {"sample_weight": weights, "drop_intermediate": drop}
    assert_allclose(esik.roc_curve(y, s, **options), sklearn.roc_curve(y, s, **options))
    precision, recall, thresholds = sklearn.precision_recall_curve(y, s, sample_weight=weights)
    expected = np.flip([precision[:-1], recall[:-1], thresholds], axis=1)
    assert_allclose(esik.pr_curve(y, s, sample_weight=weights), expected)


@pytest.mark.parametrize(
    "s",
    [
        np.array([0.1, 0.7, 0.7, 0.3], dtype=np.float32),
        np.array([-np.inf, np.inf, 0.0, -0.0]),
        np.array([3, 1, 0, 2], dtype=np.int64) + 2**60,
        np.array([0, 255, 3, 3], dtype=np.uint8),
        np.array([True, True, False, True]),
    ],
)
def test_each_threshold_gives_the_counts_beside_it(s):
    y = np.array([0, 1, 0, 1])
    thresholds, *counts = esik.threshold_counts(y, s)
    assert len(thresholds) == len(np.unique(s)) + 1
    assert [esik.confusion_counts(y, s >= t) for t in thresholds.tolist()] == list(zip(*counts, strict=True))
    pairs = [(a > b) + (a == b) / 2 for a in s[y == 1] for b in s[y == 0]]
    assert esik.roc_auc_score(y, s) == np.mean(pairs)
    assert esik.roc_auc_interval(y, s).estimate == np.mean(pairs)


@pytest.mark.parametrize("function", RANKED + OF_PROBABILITIES)
def test_weights_are_repeated_rows_in_any_order(function):
    rng = np.random.default_rng(2)
    y, s, weights = rng.integers(2, size=60), rng.random(60).round(2), rng.integers(4, size=60)
    y[0], weights[0] = 7, 0  # A class that only an absent row has.
    rows = rng.permutation(np.repeat(np.arange(60), weights))
    assert_allclose(flat(function(y, s, sample_weight=weights)), flat(function(y[rows], s[rows])))


@pytest.mark.parametrize("function", RANKED + OF_PROBABILITIES)
def test_text_labels_need_the_positive_class(function):
    y, s = ["hasta", "hasta", "sağlıklı", "sağlıklı"], np.array([0.9, 0.8, 0.2, 0.1])
    s.flags.writeable = False
    with pytest.raises(ValueError, match="pos_label="):
        function(y, s)
    assert_allclose(flat(function(y, s, pos_label="hasta")), flat(function([1, 1, 0, 0], s)))


@pytest.mark.parametrize("function", [*RANKED, *OF_PROBABILITIES, esik.roc_auc_interval, esik.evaluate])
@pytest.mark.parametrize(
    ("y", "s", "message"),
    [
        ([0, 1], [[0.8, 0.2], [0.3, 0.3]], "do not add up to 1 at row 1"),
        ([0.2, 0.7], [0, 1], "the true labels come first"),
        ([0, 1], [0.2, np.nan], "missing value.* row 1"),
        ([0, 1], ["0.2", "0.7"], "not a number"),
        ([0, 1, 2], [0.1, 0.2, 0.3], "Two classes are needed"),
        ([0, 1, 1], [0.1, 0.2], "y has 3, [sp] has 2"),
    ],
)
def test_bad_scores_are_refused(function, y, s, message):
    with pytest.raises(ValueError, match=message):
        function(y, s)


@pytest.mark.parametrize("function", RANKED[1:])
def test_one_class_is_refused_with_the_cause(function):
    with pytest.raises(ValueError, match=r"only one class \(0 positive, 3 negative\)"):
        function([0, 0, 0], [0.1, 0.2, 0.3])
    with pytest.raises(ValueError, match="only one class"):
        function([0, 0, 1], [0.1, 0.2, 0.3], sample_weight=[1, 1, 0])


@pytest.mark.parametrize("function", OF_PROBABILITIES)
def test_logits_are_not_probabilities(function):
    with pytest.raises(ValueError, match=r"outside \[0, 1\] at row 1.*sigmoid"):
        function([0, 1], [0.3, 2.0])


def test_known_values():
    assert esik.roc_auc_score([0, 0, 1, 1], [40, 41, 42, 43]) == 1
    assert esik.average_precision_score([1] + [0] * 9, [0.3] * 10) == pytest.approx(0.1)
    assert esik.average_precision_score([1, 1], [0.2, 0.3]) == 1
    assert esik.brier_score_loss([0, 0], [0.5, 0.5]) == 0.25


def test_auc_counts_more_pairs_than_fit_32_bits():
    y = np.tile(np.array([0, 1], dtype=np.int32), 70_000)
    s = np.arange(140_000, dtype=np.int32)
    assert esik.roc_auc_score(y, s) == 70_001 / 140_000
    assert esik.roc_auc_interval(y, s).estimate == pytest.approx(70_001 / 140_000)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_calibration_is_scikit_learns(strategy):
    rng = np.random.default_rng(0)
    y, p = rng.integers(2, size=200), rng.random(200)
    bins = esik.calibration_bins(y, p, 5, strategy)
    expected = calibration.calibration_curve(y, p, n_bins=5, strategy=strategy)
    assert_allclose((bins.positive_rate, bins.mean_probability), expected)


def test_bins_hold_their_lower_edge_and_empty_ones_stay():
    bins = esik.calibration_bins([0, 1, 1, 0, 1], [0.0, 0.3, 0.5, 0.7, 1.0])
    assert bins.counts.tolist() == [1, 0, 0, 1, 0, 1, 0, 1, 0, 1]
    assert bins.edges.tolist() == [i / 10 for i in range(11)]
    assert np.isnan(bins.positive_rate).tolist() == (bins.counts == 0).tolist()
    assert esik.calibration_bins([0, 1, 1], [0.4] * 3, 3, "quantile").counts.tolist() == [0, 0, 3]


def youden(y, pred, **options):
    return esik.recall_score(y, pred, **options) + esik.specificity_score(y, pred, **options) - 1


@seeded
@given(problems())
def test_best_threshold_is_the_highest_of_the_best(problem):
    y, s, weights = problem
    s = s if esik.roc_auc_score(y, s, sample_weight=weights) >= 0.5 else -s
    candidates = [np.inf, *np.unique(s)[::-1]]
    named = {
        "f1": esik.f1_score,
        "mcc": esik.matthews_corrcoef,
        "accuracy": esik.accuracy_score,
        "youden": youden,
    }
    for metric, score in [*named.items(), (esik.recall_score, esik.recall_score), (None, esik.f1_score)]:
        merits = np.round([score(y, s >= t, sample_weight=weights) for t in candidates], 11)
        assert esik.best_threshold(y, s, metric, sample_weight=weights) == candidates[merits.argmax()]
    counts = [esik.confusion_counts(y, s >= t, sample_weight=weights) for t in candidates]
    costs = [Fraction(c.fp) + 3 * Fraction(c.fn) for c in counts]
    chosen = esik.best_threshold(y, s, cost_fp=0.1, cost_fn=0.3, sample_weight=weights)
    assert type(chosen) is float
    assert chosen == candidates[costs.index(min(costs))]


def test_flagging_nobody_can_be_best():
    assert esik.best_threshold([1, 0, 0], [0.1, 0.5, 1.0], cost_fp=5, cost_fn=1) == np.inf
    assert esik.best_threshold([1, 0, 0, 1], [-1, 0, np.inf, 3], cost_fp=5, cost_fn=1) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "auc"}, "metric must be one of"),
        ({"metric": esik.roc_auc_score}, "threshold_counts"),
        ({"metric": "f1", "cost_fp": 1, "cost_fn": 1}, "not both"),
        ({"cost_fp": -1, "cost_fn": 5}, "not negative"),
        ({"cost_fp": 0, "cost_fn": 0}, "not both 0"),
        ({"cost_fp": 1, "cost_fn": np.inf}, "finite"),
    ],
)
def test_an_unclear_goal_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        esik.best_threshold([0, 1], [0.2, 0.8], **options)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_bin_holds_its_lower_edge_in_any_precision(dtype):
    tenths = (np.arange(10) / 10).astype(dtype)
    assert esik.calibration_bins([0, 1] * 5, tenths).counts.tolist() == [1] * 10


@pytest.mark.parametrize("options", [{}, {"metric": "youden"}, {"cost_fp": 1, "cost_fn": 3}])
@pytest.mark.parametrize("n", [4, 200])
def test_a_marker_where_low_means_ill_is_recognised(options, n):
    ill = np.arange(n) % 2 == 0
    ferritin = 100 - 40 * ill + 30 * np.sin(np.arange(n)) * (n > 4)
    with pytest.raises(ValueError, match=r"Low values .* -best_threshold\(y, -s\)"):
        esik.best_threshold(ill, ferritin, **options)
    assert esik.accuracy_score(ill, ferritin <= -esik.best_threshold(ill, -ferritin, **options)) > 0.75


@pytest.mark.parametrize("usual", [0.3, 0])
def test_so_is_a_marker_in_small_units(usual):
    ill = np.arange(200) % 2 == 0
    with pytest.raises(ValueError, match="Low values"):
        esik.best_threshold(ill, usual - 0.01 * ill + 0.01 * np.sin(np.arange(200)))


def test_so_is_a_scale_of_few_points():
    ill = np.arange(200) % 2 == 0
    with pytest.raises(ValueError, match="Low values"):
        esik.best_threshold(ill, 7 - 2 * ill + np.arange(200) % 3)


def test_scores_that_chance_could_have_turned_round_get_only_a_warning():
    y, s = [1, 1, 1, 0, 1, 0, 0, 0], np.arange(8.0)
    for scores in (s, s - 4, s / 8):
        with pytest.warns(UserWarning, match="Low values") as caught:
            assert esik.best_threshold(y, scores, "youden") == np.inf
        assert caught[0].filename == __file__


@pytest.fixture(scope="module")
def four_classes():
    rng = np.random.default_rng(0)
    codes = rng.choice(4, 150, p=[0.1, 0.2, 0.3, 0.4])
    votes = rng.integers(1, 4, (150, 4)) + np.eye(4)[codes]  # Whole votes give many ties.
    return np.array(list("abcd"))[codes], votes / votes.sum(axis=1, keepdims=True), rng.integers(4, size=150)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("brier_score_loss", {}),
        *(
            ("roc_auc_score", {"multi_class": "ovr", "average": a})
            for a in ("macro", "weighted", "micro", None)
        ),
        *(("roc_auc_score", {"multi_class": "ovo", "average": a}) for a in ("macro", "weighted")),
    ],
)
def test_several_classes_give_scikit_learns_results(name, options, four_classes):
    y, p, weights = four_classes
    ours, theirs = (partial(getattr(library, name), **options) for library in (esik, sklearn))
    assert_allclose(ours(y, p), theirs(y, p))
    assert_allclose(ours(y, p, sample_weight=weights), theirs(y.repeat(weights), p.repeat(weights, axis=0)))
    assert_allclose(np.flip(ours(y, p[:, ::-1], labels=list("dcba"))), theirs(y, p))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, 'choose multi_class="ovr"'),
        ({"multi_class": "ovo", "average": None}, "takes average="),
        ({"multi_class": "ovr", "sample_weight": [1, 1, 0]}, "no row of the class 'c'"),
    ],
)
def test_an_auc_that_several_classes_lack_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        esik.roc_auc_score(list("abc"), np.eye(3), **options)


@pytest.mark.parametrize("n", [20, 1000, 100_000])
@pytest.mark.parametrize("weight", [0.1, 1 / 3, 1e-5])
def test_equal_weights_give_the_quantile_bins_of_no_weights(n, weight):
    y, p = np.arange(n) % 2, np.arange(n) / n
    bins = esik.calibration_bins(y, p, 10, "quantile", sample_weight=np.full(n, weight))
    assert_allclose(bins.counts, n * weight / 10)
