import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics as sklearn

import esik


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
    assert_allclose(esik.roc_auc_interval(y, first, 0.9), [auc[0], low, high, error])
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
    assert_allclose(esik.compare_auc(y, first, second, 0.9), expected, atol=1e-12)


def test_a_perfect_ranking_of_few_rows_is_not_certain():
    y, s = [0, 0, 0, 1, 1], np.arange(5)
    assert_allclose(esik.roc_auc_interval(y, s), [1, 0.025**0.5, 1, 0])
    assert_allclose(esik.roc_auc_interval(y, -s), [0, 0, 1 - 0.025**0.5, 0])
    assert esik.roc_auc_interval(np.arange(2000) >= 1000, np.arange(2000)).low > 0.99


def test_the_same_ranking_is_no_difference():
    y, s, _ = sample(30)
    assert esik.compare_auc(y, s, np.exp(s)) == (0, 0, 0, 0, 0, 1)


def test_delong_refuses_what_has_no_variance():
    with pytest.raises(ValueError, match="no variance"):
        esik.compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 1, 1, 1])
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
        esik.bootstrap_interval(getattr(esik, name), y, s, n_resamples=40, level=0.8, random_state=3),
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
    options = {"groups": groups, "n_resamples": 50, "pos_label": "ill"}
    plain = esik.bootstrap_interval(
        lambda y, s, pos_label: metric(y, s, pos_label=pos_label), names[y], s, **options
    )
    assert_allclose(esik.bootstrap_interval(metric, names[y], s, **options), plain)


@pytest.mark.parametrize("groups", [None, [0, 1, 1, 2, 2]])
def test_resamples_with_one_class_are_drawn_again(groups):
    y = [1, 0, 0, 0, 0]
    for metric in (esik.roc_auc_score, esik.recall_score):
        assert esik.bootstrap_interval(metric, y, y, groups=groups, n_resamples=100) == (1, 1, 1, 0)


def test_copies_of_a_row_add_no_certainty_when_grouped():
    y, s, _ = sample(40)
    ids = [spelling for i in range(40) for spelling in (i, str(i), float(i))]
    grouped = esik.bootstrap_interval(
        esik.roc_auc_score, y.repeat(3), s.repeat(3), groups=ids, n_resamples=100
    )
    assert_allclose(grouped, esik.bootstrap_interval(esik.roc_auc_score, y, s, n_resamples=100))


def test_many_classes_of_text():
    y, pred = np.random.default_rng(0).choice(["cat", "fly", "fish"], (2, 40)).tolist()
    ours = esik.bootstrap_interval(esik.accuracy_score, y, pred, n_resamples=50)
    assert ours == esik.bootstrap_interval(lambda y, pred: np.mean(y == pred), y, pred, n_resamples=50)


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
        (lambda y, s: 1.0 if y.sum() == 2 else np.nan, {}, "on a resample it gave nan"),
        (esik.f1_score, {"groups": [1, 1, 1, 1]}, "two groups"),
        (esik.f1_score, {"groups": [1, 2]}, "y has 4, groups has 2"),
        (esik.f1_score, {"n_resamples": 1}, "at least 2"),
    ],
)
def test_the_bootstrap_refuses(metric, options, message):
    with pytest.raises(ValueError, match=message):
        esik.bootstrap_interval(metric, [0, 0, 1, 1], [0, 1, 1, 1], **options)
