import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from esik.tables.explaining.clusters import Clusters


@pytest.fixture(params=[15, 400])
def study(request):
    """Groups of unequal size, in no order. Of 400, most are too light to be corrected."""
    rng, count = np.random.default_rng(0), request.param
    groups = rng.permutation(np.r_[np.arange(count), rng.integers(count, size=count * 2)])
    n = len(groups)
    p = rng.uniform(0.2, 0.8, n)
    X = np.c_[np.ones(n), groups % 3 == 0, rng.normal(size=n)]
    root = np.linalg.inv(np.linalg.cholesky(X.T * (p * (1 - p)) @ X))
    return root @ X.T, p * (1 - p), (rng.random(n) < p) - p, groups, 1e-5 if count == 15 else 0.02


def test_the_correction_is_what_whole_matrices_give(study):
    columns, variances, residuals, groups, tolerance = study
    contrast, count = np.array([0.3, 2.0, -1.0]), groups.max() + 1
    weighted, members = (columns * np.sqrt(variances)).T, np.equal.outer(np.arange(count), groups)
    # The sandwich is the squared length of `form` times noise of variance 1.
    form = members * (weighted @ contrast)
    form -= form @ weighted @ weighted.T
    gram = form @ form.T
    gradients = members @ (columns * residuals).T
    sandwich = np.sum((gradients @ contrast) ** 2)
    left_out = [
        contrast @ np.linalg.solve(weighted[~rows].T @ weighted[~rows], gradient)
        for rows, gradient in zip(members, gradients, strict=True)
    ]
    jackknife = np.sum(np.square(left_out)) * (count - 1) / count
    unbiased = sandwich * (contrast @ contrast) / np.trace(gram)
    assert_allclose(
        Clusters(columns, variances, residuals, groups, has_floor=False).errors(contrast),
        [
            np.sqrt(sandwich * count / (count - 1)),
            np.sqrt((unbiased + jackknife) / 2),
            np.trace(gram) ** 2 / np.sum(gram**2),
        ],
        rtol=tolerance,
    )


def test_a_joint_test_of_equal_groups_is_hotellings():
    """With one row of each kind in each group, the weights are means, whose df are known."""
    count, rng = 12, np.random.default_rng(0)
    columns = np.tile(np.eye(2), count) / np.sqrt(count)
    clusters = Clusters(columns, np.ones(24), rng.normal(size=24), np.arange(24) // 2, has_floor=False)
    test = clusters.test(np.eye(2), np.array([2.0, 1.0]))
    assert_allclose(
        [test.df, test.df2, test.p_value], [2, count - 2, stats.f.sf(test.statistic, 2, count - 2)]
    )


def test_the_floor_keeps_a_level_without_residuals_uncertain(study):
    columns, variances, residuals, groups, _ = study
    clusters = Clusters(columns, variances, residuals / 100, groups, has_floor=True)
    assert_allclose(clusters.errors(np.array([0, 3.0, 4.0]))[:2], 5)
