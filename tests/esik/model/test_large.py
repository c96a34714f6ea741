"""A large fit samples rows, so these tables hide what matters in rows that a sample would miss."""

import pickle
import tracemalloc
from itertools import islice, pairwise

import numpy as np
import pytest
from scipy import sparse

from esik import (
    LogisticRegression,
    RedundantColumnWarning,
    SeparationError,
    log_loss_from_logits,
)
from esik.loss import Loss, log_loss_of
from esik.model import discriminants, sampling, solve, tall, wide
from esik.model.lbfgs import MEMORY, Point, _line_search, is_safe, lbfgs
from esik.model.newton import newton


def fit_by(path, monkeypatch, X, y, weights=None, l2=0.0):
    with monkeypatch.context() as patch:
        patch.setattr(solve, "solve_carefully" if path == "fast" else "solve_large", lambda problem: None)
        return LogisticRegression(l2).fit(X, y, weights)


@pytest.mark.parametrize(("n", "d"), [(20_000, 4), (9000, 60)])
@pytest.mark.parametrize("kind", ["scaled", "raw", "rare class", "rare column", "weights", "penalty"])
def test_it_gives_the_plain_answer_unaided(simulate, monkeypatch, n, d, kind):
    X, y = simulate(n, d, intercept=-4.5 if kind == "rare class" else 0.3)
    if kind == "raw":
        X = np.asfortranarray(X + 300 * X[:, :1] + 2024) * np.geomspace(1e-3, 1e9, d)
    if kind == "rare column":
        X[:, 1], X[1001:1007, 1], y[1001:1007] = 0, 1, [0, 1, 1, 0, 1, 1]
    settings = {"weights": np.arange(n) % 5 if kind == "weights" else None, "l2": 50.0 * (kind == "penalty")}
    fast, plain = (fit_by(path, monkeypatch, X, y, **settings) for path in ("fast", "plain"))
    assert fast.decision_function(X) == pytest.approx(plain.decision_function(X), abs=2e-4)
    assert fast.summary().std_error == pytest.approx(plain.summary().std_error, rel=1e-4, nan_ok=True)
    if kind not in ("weights", "penalty"):
        losses = [log_loss_from_logits(y, model.decision_function(X)) for model in (fast, plain)]
        assert losses[0] - losses[1] < 1e-9


@pytest.mark.parametrize("kind", ["plain", "offsets", "correlated pair", "rare column", "rare class"])
def test_a_small_sample_is_kept_only_for_plain_columns(simulate, monkeypatch, kind):
    X, y = simulate(4000, 100, intercept=-6 if kind == "rare class" else 0)
    if kind == "correlated pair":
        X[:, 1] += X[:, 0]
    if kind == "rare column":
        X[:, 1] = np.arange(4000) == 5
    X, samples = X + 50 * (kind == "offsets"), []
    monkeypatch.setattr(tall, "draw_sample", lambda p: samples.append(sampling.draw_sample(p)) or samples[0])
    fast, plain = (fit_by(path, monkeypatch, X, y, l2=1.0) for path in ("fast", "plain"))
    assert len(samples[0].rows) == (250 if kind in ("plain", "offsets") else 500)
    assert penalised_loss(fast, X, y) < penalised_loss(plain, X, y) + 1e-9

    design = np.column_stack([np.ones(4000), X - samples[0].centre])[samples[0].rows]
    gram = design.T @ (design * samples[0].stands_for[:, None]) + np.diag([0] + [4] * 100)
    assert samples[0].least_squares(gram) == pytest.approx(np.eye(101), abs=1e-3)


@pytest.mark.parametrize(("kind", "l2", "seed"), [("sum", 0.01, 0), ("sum", 1, 11), ("dummies", 0.01, 0)])
def test_a_redundant_column_under_a_weak_penalty_leaves_no_more_than_promised(monkeypatch, kind, l2, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(2000, 270))
    if kind == "sum":
        X[:, 4] = X[:, :4].sum(axis=1)
    else:
        X[:, :135] = np.eye(135)[rng.integers(135, size=2000)]
    y = (X @ rng.normal(size=270) / 12 + rng.logistic(size=2000) > 0).astype(int)
    best = penalised_loss(fit_by("plain", monkeypatch, X, y, l2=l2), X, y)
    assert penalised_loss(LogisticRegression(l2).fit(X, y), X, y) < best + 1e-8


def test_lbfgs_takes_the_steps_of_the_textbook_update(simulate):
    X, y = simulate(200, 12)
    loss = Loss(np.column_stack([np.ones(200), X * np.geomspace(1, 5, 12)]), y)
    points = list(islice(lbfgs(loss, np.zeros(13), lambda vector: vector / 200), MEMORY + 4))
    pairs = [(b.theta - a.theta, b.gradient - a.gradient) for a, b in pairwise(points)][-MEMORY:]
    inverse = np.eye(13) * np.dot(*pairs[-1]) / np.dot(pairs[-1][1], pairs[-1][1])
    for step, change in pairs:
        left = np.eye(13) - np.outer(step, change) / (step @ change)
        inverse = left @ inverse @ left.T + np.outer(step, step) / (step @ change)
    assert points[-1].step == pytest.approx(-inverse @ points[-1].gradient)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l2", [0, 1, 3000])
def test_the_least_squares_bound_exceeds_newtons_gain(simulate, monkeypatch, classes, l2):
    judge, ratios = tall._newton_gains, []

    def compare(*arguments, by_hessians):
        *by_penalty, bound, of_sample, of_all = judge(*arguments, by_hessians)
        assert len(by_penalty) == bool(l2)
        assert all(gain > of_all for gain in by_penalty)
        ratios.append(bound / of_sample)
        yield of_all

    monkeypatch.setattr(tall, "_newton_gains", compare)
    LogisticRegression(l2).fit(*simulate(20_000, 4, classes=classes))
    assert 1 <= ratios[0] < 10


@pytest.mark.parametrize("classes", [2, 4])
def test_the_discriminants_of_normal_classes_are_nearly_the_optimum(monkeypatch, classes):
    rng = np.random.default_rng(0)
    y = rng.choice(classes, 40_000, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    X = rng.normal(size=(len(y), 5)) + rng.normal(size=(classes, 5))[y] / 2
    loss = log_loss_of(design := np.column_stack([np.ones(len(y)), X - X.mean(axis=0)]), y, classes)
    monkeypatch.delattr(discriminants, "newton")
    inverse = np.linalg.inv(design.T @ design)
    theta, _ = discriminants.discriminant_start(loss, loss, lambda rows: rows @ inverse)
    assert theta == pytest.approx(newton(loss, theta, 10).theta, abs=0.02)


def penalised_loss(model, X, y):
    own = model.predict_log_proba(X)[np.arange(len(y)), y]
    return (model.l2 / 2 * np.square(model.coef_).sum() - own.sum()) / len(y)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("row", [0, 4321])
@pytest.mark.parametrize("far", [999_999_999, -999_999_999, 1e15, -1e15])
def test_under_a_penalty_a_placeholder_does_not_hold_the_search_still(
    simulate, monkeypatch, far, row, classes
):
    X, y = simulate(7000, 20, classes=classes)
    X[row, 0] = far
    best = penalised_loss(fit_by("plain", monkeypatch, X, y, l2=1.0), X, y)
    assert penalised_loss(LogisticRegression(1).fit(X, y), X, y) < best + 1e-9


def test_a_last_step_may_not_send_a_far_row_to_its_wrong_side():
    loss, theta = Loss(np.array([[1, 0.5], [1, 1e8]]), np.array([False, True])), np.array([0, 1e-6])
    steps = np.array([[0, -1e-7], [0, -1e-6]])
    points = [Point(theta, loss.scores(theta), 0 * step, step, 0) for step in steps]
    assert [is_safe(loss, point) for point in points] == [True, False]


@pytest.mark.parametrize("far", [999_999_999, -999_999_999, 1e15, -1e15, 1e30, -1e30])
def test_a_sparse_table_with_a_placeholder_gets_the_optimum(simulate, far):
    X, y = simulate(300, 5)
    X[7, 0] = far
    best = penalised_loss(LogisticRegression(1).fit(X, y), X, y)
    assert penalised_loss(LogisticRegression(1).fit(sparse.csr_array(X), y), X, y) < best + 1e-9


def test_one_too_large_to_make_dense_is_refused(simulate):
    X, y = simulate(300, 5)
    X[7, 0] = 1e30
    with pytest.raises(ValueError, match="placeholder"):
        LogisticRegression(1).fit(sparse.hstack([X, sparse.csr_array((300, 90_000))]), y)


def test_the_dual_search_goes_on_when_its_scores_have_drifted(monkeypatch):
    rng = np.random.default_rng(2)
    X = 0.9 * rng.normal(size=(600, 1)) + 0.44 * rng.normal(size=(600, 1200))
    y = (X[:, 0] + rng.logistic(size=600) > 0).astype(int)
    X *= 10 ** rng.uniform(-2, 3, 1200)
    factor = np.linalg.qr(X.T, mode="r").T
    best = penalised_loss(fit_by("plain", monkeypatch, factor, y, l2=1.0), factor, y)
    monkeypatch.setattr(wide, "lbfgs", None)
    assert penalised_loss(LogisticRegression(1.0).fit(X, y), X, y) == pytest.approx(best, rel=1e-5)


def test_rows_of_a_wide_table_that_placeholders_make_alike_are_refused(simulate, monkeypatch):
    X, y = simulate(30, 80)
    X[:3, 0] = 1e30
    with pytest.raises(ValueError, match="placeholder"):
        fit_by("plain", monkeypatch, X, y, l2=1.0)


@pytest.mark.parametrize("far", [1e4, -1e4, 1e12, -1e12, 1e60, -1e60])
def test_one_outlier_is_heard(simulate, assert_optimal, far):
    X, y = simulate(20_000, 4)
    X[4321, 0] = far
    assert_optimal(LogisticRegression().fit(X, y), X, y, tolerance=1e-6)


def test_two_rows_decide_between_redundancy_separation_and_a_fit(simulate):
    X, y = simulate(60_000, 9)
    X[:, 8], y[[777, 778]] = X[:, 0], [0, 1]
    with pytest.warns(RedundantColumnWarning, match="'x8'"):
        LogisticRegression().fit(X, y)
    X[777, 8] += 1
    with pytest.raises(SeparationError, match=r"columns 'x0', 'x8'\."):
        LogisticRegression().fit(X, y)
    X[778, 8] += 1
    assert LogisticRegression().fit(X, y).predict_proba(X[777:779])[:, 1].sum() == pytest.approx(1, abs=1e-3)


def test_extra_memory_is_less_than_the_table(simulate):
    X, y = simulate(200_000, 20)
    tracemalloc.start()
    LogisticRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes


def test_a_late_summary_needs_neither_the_callers_table_nor_a_pickled_one(simulate):
    X, y = simulate(20_000, 4)
    expected, model = LogisticRegression().fit(X, y).summary().std_error, LogisticRegression().fit(X, y)
    X[:] = 0
    saved = pickle.dumps(model)
    assert len(saved) < 3000
    assert pickle.loads(saved).summary().std_error.tolist() == expected.tolist()


@pytest.mark.parametrize("kind", ["csr_array", "csc_matrix", "coo_array"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_sparse_table_gives_the_dense_answer(simulate, kind, classes):
    X, y = simulate(120, 30, classes=classes)
    X, weights = (X > 1) * np.arange(30) + 2024 * np.eye(1, 30, 5) * (1 + X / 999), np.arange(120) % 3
    given, dense = getattr(sparse, kind)(X), LogisticRegression(0.5).fit(X, y, weights)
    model = LogisticRegression(0.5).fit(given, y, weights)
    assert model.predict_proba(given) == pytest.approx(dense.predict_proba(X), abs=1e-6)


def test_a_sparse_table_may_hold_a_timestamp(simulate):
    X, y = simulate(300, 20)
    X = np.column_stack([X > 1, 1.7e9 + 1e7 * X[:, 0], 1e5 * np.exp(X[:, 1])])
    expected = LogisticRegression(0.01).fit(X, y).predict_proba(X)
    assert LogisticRegression(0.01).fit(sparse.csr_array(X), y).predict_proba(X) == pytest.approx(
        expected, abs=1e-5
    )


def test_a_sparse_table_is_never_made_dense():
    X, y = sparse.random_array((2000, 200_000), density=1e-4, rng=0).tocsr(), np.arange(2000) % 2
    tracemalloc.start()
    model = LogisticRegression(1).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6  # A dense copy is 3,200 MB.
    assert np.abs((model.predict_proba(X)[:, 1] - y) @ X + model.coef_[0]).max() < 1e-6


def test_a_sparse_table_needs_a_penalty_and_finite_values():
    X = sparse.csr_array([[0, 1.0], [0, 0], [2, 0]])
    with pytest.raises(ValueError, match="needs a penalty"):
        LogisticRegression().fit(X, [0, 1, 0])
    X.data[1] = np.nan
    with pytest.raises(ValueError, match=r"missing value .* row 2, column 0"):
        LogisticRegression(1).fit(X, [0, 1, 0])


@pytest.mark.parametrize(("n", "d", "unit"), [(100, 6000, 1), (60, 300, 1e4)])
def test_a_wide_table_reaches_the_optimum(simulate, monkeypatch, n, d, unit):
    X, y = simulate(n, d)
    X *= np.geomspace(1, unit, d)
    model = LogisticRegression(1).fit(X, y)
    factor = np.linalg.qr(X.T, mode="r").T  # The same problem, in n columns.
    best = fit_by("plain", monkeypatch, factor, y, l2=1)
    assert abs(penalised_loss(model, X, y) - penalised_loss(best, factor, y)) < 1e-8


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", ["scaled", "correlated", "raw", "weights", "sparse raw"])
@pytest.mark.parametrize("float32_from", [1, 10**9])
def test_the_dual_search_reaches_the_optimum_unaided(simulate, monkeypatch, classes, kind, float32_from):
    X, y = simulate(40, 120, classes=classes)
    X = X + 2 * X[:, :1] * (kind == "correlated")
    X = (X + 3) * np.geomspace(0.01, 100, 120) if "raw" in kind else X
    weights = 1.0 + np.arange(40) % 3 * (kind == "weights")
    plain = fit_by("plain", monkeypatch, X, y, weights, l2=1)
    monkeypatch.setattr(wide, "ROUGH_FROM", float32_from)
    monkeypatch.setattr(wide, "lbfgs", None)
    dual = LogisticRegression(1).fit(sparse.csr_array(X) if "sparse" in kind else X, y, weights)
    ours, best = (
        (np.square(model.coef_).sum() / 2 - weights @ model.predict_log_proba(X)[range(40), y])
        / weights.sum()
        for model in (dual, plain)
    )
    assert ours == pytest.approx(best, abs=1e-13 if float32_from > 1 else 1e-8)


@pytest.mark.parametrize("l2", [1e-40, 1e30])
def test_a_wide_table_takes_any_strength_of_penalty(simulate, assert_optimal, l2):
    X, y = simulate(20, 80)
    assert_optimal(LogisticRegression(l2).fit(X, y), X, y, tolerance=1e-5)


def test_a_wide_table_of_zeros_gives_even_odds():
    X = sparse.csr_array((12, 90))
    assert (LogisticRegression(1).fit(X, np.arange(12) % 2).predict_proba(X) == 0.5).all()


def test_a_sparse_fit_ends_where_rounding_stops_its_progress(simulate):
    factors, y = simulate(120, 3)
    X = factors @ np.random.default_rng(1).normal(size=(3, 500))
    expected = LogisticRegression().fit(factors, y).predict_proba(factors)
    model = LogisticRegression(1e-6).fit(sparse.csr_array(X), y)
    assert model.predict_proba(X) == pytest.approx(expected, abs=1e-6)


def test_the_line_search_is_not_misled_by_float32():
    """It trusts the slopes that it is given: the errors times the rounded moves may say something else."""
    rng = np.random.default_rng(0)
    loss = Loss(rng.normal(size=(4000, 1)).astype(np.float32), rng.random(4000) < 0.5)
    z, step = np.zeros(4000, np.float32), np.array([1e-3])
    moves, curvature = loss.scores(step), loss.hessian(z).item() * 1e-6
    length = _line_search(loss, z, step, moves, -3 * curvature, -2 * curvature)
    assert length == pytest.approx(3, rel=0.01)


def test_every_dummy_and_wide_separation_need_no_careful_fit(simulate, monkeypatch):
    monkeypatch.setattr(solve, "solve_carefully", None)
    category = np.arange(20_000) % 29
    category[1001:1004] = 29  # Too rare for a sample to see.
    X, y = np.eye(30)[category], np.arange(20_000) % 3 == 0
    with pytest.warns(RedundantColumnWarning, match="column 'x29'"):
        model = LogisticRegression().fit(X, y)
    shares = np.bincount(category, y) / np.bincount(category)
    assert model.predict_proba(np.eye(30))[:, 1] == pytest.approx(shares, abs=1e-3)
    with pytest.raises(SeparationError, match="and 238 more"):
        LogisticRegression().fit(*simulate(300, 250))
