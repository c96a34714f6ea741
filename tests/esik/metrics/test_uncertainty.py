from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics as sklearn

import esik
from esik.metrics.intervals import share_interval, wilson_interval


def sample(n, seed=0, decimals=1):
    rng = np.random.default_rng(seed)
    y = (np.arange(n) % 3 == 0).astype(int)
    first = rng.normal(size=n) + y
    return y, first.round(decimals), (first + rng.normal(size=n)).round(decimals)


def delong_by_definition(y, *scores):
    """Every pair is compared, as in the paper."""
    wins = np.array([(np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2 for s in scores])
    covariance = np.cov(wins.mean(axis=2)) / wins.shape[1] + np.cov(wins.mean(axis=1)) / wins.shape[2]
    return wins.mean(axis=(1, 2)), covariance


@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize("n", [12, 200])
def test_delong_follows_its_definition(n, decimals):
    y, first, second = sample(n, n, decimals)
    auc, covariance = delong_by_definition(y, first, second)
    error, reach = np.sqrt(covariance[0, 0]), stats.norm.ppf(0.95)
    low, high = np.clip(auc[0] + np.array([-reach, reach]) * error, 0, 1)
    assert_allclose(esik.roc_auc_interval(y, first, 0.9, method="delong"), [auc[0], low, high, error])
    difference, error = auc[0] - auc[1], np.sqrt([1, -1] @ covariance @ [1, -1])
    z = difference / error
    expected = [
        difference,
        difference - reach * error,
        difference + reach * error,
        error,
        z,
        2 * stats.norm.sf(abs(z)),
    ]
    assert_allclose(esik.compare_auc(y, first, second, 0.9, method="delong"), expected, atol=1e-12)


def test_a_perfect_ranking_of_few_rows_is_not_certain():
    y, s = np.arange(100) >= 97, np.arange(100.0)
    perfect, backwards = esik.roc_auc_interval(y, s), esik.roc_auc_interval(y, -s)
    assert perfect.low < 0.75
    assert (perfect.high, backwards.low, backwards.high) == pytest.approx((1, 0, 1 - perfect.low))
    assert esik.roc_auc_interval(y, s, method="delong") == (1, 1, 1, 0)
    lows = [esik.roc_auc_interval(y, np.where(s == 97, 96.5 - wrong, s)).low for wrong in range(60)]
    assert lows[0] == perfect.low
    assert (np.diff(lows) < 0).all()


def test_on_a_large_sample_the_defaults_are_delongs():
    y, first, second = sample(30_000, decimals=0)
    for function, scores in ((esik.roc_auc_interval, [first]), (esik.compare_auc, [first, second])):
        assert_allclose(function(y, *scores)[:4], function(y, *scores, method="delong")[:4], atol=1e-4)


@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
@pytest.mark.parametrize("p", [2, 3, 10, 40])
@pytest.mark.parametrize("name", ["auc", "average_precision"])
def test_a_first_mistake_never_raises_the_lower_end(name, p, level):
    y, s = np.arange(100) >= 100 - p, np.arange(100.0)
    rankings = [np.where(s == 100 - p, 99.5 - p - wrong, s) for wrong in (0, 1, 2, 5, 20)]
    lows = [esik.evaluate(y, ranking, 50, level=level).metrics[name].low for ranking in rankings]
    assert (np.diff(lows) < 0).all()


def test_the_comparisons_interval_agrees_with_its_test():
    rejected = 0
    for seed in range(40):
        y, first, second = sample(15, seed)
        result, swapped = esik.compare_auc(y, first, second, 0.7), esik.compare_auc(y, second, first, 0.7)
        assert result.std_error == max(esik.compare_auc(y, first, second, method="delong").std_error, 0.1)
        assert (result.low <= 0 <= result.high) == (result.p_value >= 0.3)
        assert (result.low, result.high) == pytest.approx((-swapped.high, -swapped.low))
        rejected += result.p_value < 0.3
    assert rejected


def test_the_comparison_is_a_t_test_of_the_gains():
    y, first, second = np.arange(20_000) < 6, *np.random.default_rng(0).normal(size=(2, 20_000))
    gains = (first[y, None] > first[~y]).mean(axis=1) - (second[y, None] > second[~y]).mean(axis=1)
    expected = 2 * stats.t.sf(abs(stats.ttest_1samp(gains, 0).statistic), 6)
    assert esik.compare_auc(y, first, second).p_value == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("level", "least"), [(0.8, 0.79), (0.9, 0.88), (0.95, 0.92), (0.99, 0.985)])
def test_the_exact_coverage_of_a_share(level, least):
    for n in [*range(1, 61), 200]:
        _, low, high, _ = np.transpose([share_interval(hits, n - hits, level) for hits in range(n + 1)])
        true = np.r_[low[1:] - 1e-9, high[:-1] + 1e-9][:, None]  # It is lowest just past an interval's end.
        chances = stats.binom.pmf(np.arange(n + 1), n, true)
        assert (chances * ((low <= true) & (true <= high))).sum(axis=1).min() > least, n


@pytest.mark.parametrize(("hits", "misses"), [(5, 5), (5, 25), (8, 900), (1, 9)])
def test_a_higher_level_gives_a_share_a_wider_interval(hits, misses):
    _, low, high, _ = np.transpose([share_interval(hits, misses, level / 100) for level in range(50, 100)])
    assert (np.diff(low) < 0).all()
    assert (np.diff(high) > 0).all()


@pytest.mark.parametrize(
    ("hits", "n", "method"),
    [
        (0, 1, "exact"),
        (4, 20, "exact"),
        (5, 20, "wilson"),
        (33, 40, "exact"),
        (32, 40, "wilson"),
        (2, 10**7, "exact"),
    ],
)
def test_a_share_has_a_published_interval(hits, n, method):
    expected = stats.binomtest(hits, n).proportion_ci(0.95, method)
    assert_allclose(share_interval(hits, n - hits, 0.95)[1:3], expected, rtol=1e-4)


def test_an_own_metric_that_saw_no_mistake_is_not_certain():
    y = np.arange(200) < 30
    assert 0.85 < esik.bootstrap_interval(lambda y, pred: pred[y].mean(), y, y).low < 0.92


def test_mcc_of_one_class_could_be_anything():
    assert esik.bootstrap_interval(esik.matthews_corrcoef, [0, 0, 0], [0, 0, 0])[:3] == (0, -1, 1)


def test_weak_scores_of_the_first_class_can_be_resampled():
    rng = np.random.default_rng(5)
    y, p = rng.choice(["ill", "well"], 80), rng.random(80)
    one = esik.bootstrap_interval(esik.log_loss, y, p, pos_label="ill", n_resamples=300)
    assert_allclose(
        esik.bootstrap_interval(esik.log_loss, y, np.c_[p, 1 - p], n_resamples=300), one, rtol=0.05
    )


def test_the_same_ranking_is_no_difference():
    y, s, _ = sample(30)
    assert esik.compare_auc(y, s, np.exp(s), method="delong") == (0, 0, 0, 0, 0, 1)
    result = esik.compare_auc(y, s, np.exp(s))  # Ten positive rows cannot show that they always agree.
    assert (result.difference, result.p_value) == (0, 1)
    assert (result.low, result.high) == pytest.approx((-0.098, 0.098), abs=1e-3)


def test_delong_refuses_what_has_no_variance():
    with pytest.raises(ValueError, match="no variance"):
        esik.compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 1, 1, 1], method="delong")
    with pytest.raises(ValueError, match="at least 2 positive"):
        esik.roc_auc_interval([0, 0, 1], [1, 2, 3])
    with pytest.raises(ValueError, match="y has 4, s2 has 3"):
        esik.compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 2, 3])
    with pytest.raises(ValueError, match=r"0\.95 for 95%"):
        esik.roc_auc_interval([0, 0, 1, 1], [1, 2, 3, 4], 95)


@pytest.mark.parametrize("name", ["roc_auc_score", "average_precision_score"])
def test_the_bootstrap_is_the_plain_loop(name):
    y, s, _ = sample(60)
    rng, metric = np.random.default_rng(3), getattr(sklearn, name)
    draws = [metric(y[rows], s[rows]) for rows in (rng.integers(60, size=60) for _ in range(40))]
    expected = [metric(y, s), *np.quantile(draws, [0.1, 0.9]), np.std(draws, ddof=1)]
    assert_allclose(
        esik.bootstrap_interval(
            getattr(esik, name), y, s, n_resamples=40, level=0.8, random_state=3, method="percentile"
        ),
        expected,
    )


@pytest.mark.parametrize(
    "metric", [esik.roc_auc_score, esik.average_precision_score, esik.f1_score, esik.log_loss]
)
@pytest.mark.parametrize("groups", [None, np.arange(45) % 7])
def test_short_cuts_give_what_any_function_gets(metric, groups):
    y, s, _ = sample(45)
    names = np.array(["well", "ill"])
    s = names[(s > 0).astype(int)] if metric is esik.f1_score else esik.sigmoid(s)
    options = {"groups": groups, "n_resamples": 50, "pos_label": "ill", "method": "percentile"}
    plain = esik.bootstrap_interval(
        lambda y, s, pos_label: metric(y, s, pos_label=pos_label), names[y], s, **options
    )
    assert_allclose(esik.bootstrap_interval(metric, names[y], s, **options), plain)


@pytest.mark.parametrize("groups", [None, [0, 1, 1, 2, 2]])
def test_resamples_with_one_class_are_drawn_again(groups):
    y = [1, 0, 0, 0, 0]
    for metric in (esik.roc_auc_score, esik.recall_score):
        assert esik.bootstrap_interval(metric, y, y, groups=groups, n_resamples=100, method="percentile") == (
            1,
            1,
            1,
            0,
        )


def test_copies_of_a_row_add_no_certainty_when_grouped():
    y, s, rival = sample(40)
    ids = [spelling for i in range(40) for spelling in (i, str(i), float(i))]
    options = {"n_resamples": 100, "method": "percentile"}
    grouped = esik.bootstrap_interval(esik.roc_auc_score, y.repeat(3), s.repeat(3), groups=ids, **options)
    assert_allclose(grouped, esik.bootstrap_interval(esik.roc_auc_score, y, s, **options))
    grouped = esik.compare_auc(y.repeat(3), s.repeat(3), rival.repeat(3), groups=ids)
    assert_allclose(grouped.std_error, esik.compare_auc(y, s, rival).std_error, rtol=0.05)


def test_many_classes_of_text():
    y, pred = np.random.default_rng(0).choice(["cat", "fly", "fish"], (2, 40)).tolist()
    ours = esik.bootstrap_interval(esik.accuracy_score, y, pred)
    assert_allclose(ours, wilson_interval(esik.accuracy_score(y, pred), 40, 0.95))
    assert_allclose(esik.bootstrap_interval(lambda y, pred: np.mean(y == pred), y, pred), ours, atol=0.04)


def test_two_columns_give_a_paired_difference():
    y, first, second = sample(300)

    def gain(y, both):
        return esik.roc_auc_score(y, both[:, 0]) - esik.roc_auc_score(y, both[:, 1])

    paired = esik.bootstrap_interval(gain, y, np.column_stack([first, second]), n_resamples=400)
    assert paired.std_error == pytest.approx(esik.compare_auc(y, first, second).std_error, rel=0.15)


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("auc", {}, "must be a function"),
        (esik.confusion_matrix, {}, "one finite number"),
        (sklearn.recall_score, {}, "needs 10 rows of each class.*esik.recall_score"),
        (sklearn.recall_score, {"groups": [1, 2, 1, 2]}, "needs 15 groups"),
        (esik.f1_score, {"method": "bca"}, "percentile"),
        (lambda y, s: 1.0 if y.sum() == 2 else np.nan, {"method": "percentile"}, "on a resample it gave nan"),
        (esik.f1_score, {"groups": [1, 1, 1, 1], "method": "percentile"}, "two groups"),
        (esik.f1_score, {"groups": [1, 2]}, "y has 4, groups has 2"),
        (esik.f1_score, {"n_resamples": 1}, "at least 2"),
    ],
)
def test_the_bootstrap_refuses(metric, options, message):
    with pytest.raises(ValueError, match=message):
        esik.bootstrap_interval(metric, [0, 0, 1, 1], [0, 1, 1, 1], **options)


def rare_classes(size):
    """Three classes of this many rows beside a large one, and a model's probabilities."""
    codes = np.repeat(range(4), [size, size, size, 170])
    p = esik.softmax(np.random.default_rng(0).normal(size=(len(codes), 4)) + np.eye(4)[codes])
    return np.array(list("abcd"))[codes], p


def test_a_resample_that_lacks_one_of_several_classes_still_has_a_loss():
    y, p = rare_classes(2)
    rng, losses = np.random.default_rng(0), -np.log(p[y[:, None] == list("abcd")])
    draws = [losses[rng.integers(len(y), size=len(y))].mean() for _ in range(50)]
    found = esik.bootstrap_interval(esik.log_loss, y, p, n_resamples=50, method="percentile")
    assert_allclose(found[:3], [losses.mean(), *np.quantile(draws, [0.025, 0.975])])


def test_an_own_metric_is_given_every_class():
    y, p = rare_classes(10)
    auc = partial(esik.roc_auc_score, multi_class="ovr")
    unlucky, other = (esik.bootstrap_interval(auc, y, p, random_state=seed) for seed in (0, 1))
    assert_allclose(unlucky, other, atol=0.02)


def test_the_brier_score_of_several_classes_has_the_interval_of_evaluate():
    y, p = rare_classes(3)
    assert_allclose(
        esik.bootstrap_interval(esik.brier_score_loss, y, p), esik.evaluate(y, p).metrics["brier"]
    )


def test_a_few_measurements_are_not_taken_for_classes():
    y = np.random.default_rng(0).normal(size=40)
    found = esik.bootstrap_interval(lambda y, s: np.mean(y - s), y, np.zeros(40))
    assert found.std_error == pytest.approx(stats.sem(y), rel=0.15)
