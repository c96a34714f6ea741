"""Firth's method, profile intervals, and when intervals are withheld."""

import numpy as np
import pytest
import statsmodels.api as sm
from firthmodels import FirthLogisticRegression
from scipy import optimize, special, stats

from esik import LogisticRegression, RedundantColumnWarning, analyse, datasets
from esik.distributions import chi_square_tail
from esik.model.firth import Surrogate
from esik.model.inference import Inference
from esik.model.profile import Profile
from esik.model.solve import solve


@pytest.fixture(params=["parabolas", "bisection"])
def both_searches(request, monkeypatch):
    if request.param == "bisection":
        monkeypatch.setattr(Profile, "_walk", lambda *arguments: (np.nan, np.nan))


@pytest.mark.usefixtures("both_searches")
def test_the_deviance_rises_by_the_chi_square_at_each_end(simulate):
    X, y = simulate(80, 2)
    X, counts = X * [1, 100] + [50, 0], 1 + np.arange(80) % 3
    summary, design = LogisticRegression().fit(X, y, counts).summary(0.9, "profile"), sm.add_constant(X)

    def deviance(columns, offset=None):
        return sm.GLM(y, columns, sm.families.Binomial(), offset, freq_weights=counts).fit().deviance

    best = deviance(design)
    for j, column in enumerate(design.T):
        held = summary.low[j], summary.high[j], 0
        rises = [deviance(np.delete(design, j, 1), value * column) - best for value in held]
        assert rises[:2] == pytest.approx([stats.chi2.ppf(0.9, 1)] * 2, abs=1e-4)
        assert summary.p_value[j] == pytest.approx(stats.chi2.sf(rises[2], 1), rel=1e-4)
    test = Inference(solve(X, y, counts * 1.0)).lr_test([1, 2])
    assert (test.statistic, test.df) == (pytest.approx(deviance(design[:, :1]) - best), 2)


@pytest.mark.usefixtures("both_searches")
@pytest.mark.parametrize("is_separated", [False, True])
def test_firth_agrees_with_firthmodels(simulate, is_separated):
    X, y = simulate(40, 2)
    X[:, 1] = y * (np.arange(40) % 3 == 0) if is_separated else X[:, 1]
    ours, theirs = LogisticRegression(firth=True).fit(X, y), FirthLogisticRegression().fit(X, y).lrt()
    summary = ours.summary(intervals="profile")
    assert ours.coef_[0] == pytest.approx(np.ravel(theirs.coef_), abs=1e-4)
    ends = np.roll(theirs.conf_int(method="pl"), 1, axis=0)
    assert np.column_stack([summary.low, summary.high]) == pytest.approx(ends, abs=1e-3)
    assert summary.p_value == pytest.approx(np.roll(theirs.lrt_pvalues_, 1), abs=1e-4)


@pytest.mark.parametrize(("n", "d", "classes"), [(150, 20, 2), (1500, 5, 2), (400, 4, 3), (20_000, 2, 2)])
def test_the_shortcuts_of_a_costly_profile_change_nothing(simulate, monkeypatch, n, d, classes):
    X, y = simulate(n, d, classes=classes)
    X[:, 0] = (y == 0) & (np.arange(n) < 12)  # A rare category with an empty cell.
    found = []
    for costly in 0, np.inf:
        monkeypatch.setattr("esik.model.profile.COSTLY", costly)
        summary = LogisticRegression(firth=True).fit(X, y).summary(intervals="profile")
        joint = Inference(solve(X, y, firth=True)).lr_test([2]).statistic
        found.append(np.concatenate([summary.low, summary.high, summary.p_value, [joint / 10]]))
    assert found[0] == pytest.approx(found[1], abs=5e-5)


def test_a_hessian_that_rounding_has_spoilt_is_not_used(simulate, monkeypatch):
    fit = solve(*simulate(200, 3), firth=True)
    gradient = fit.loss.gradient
    monkeypatch.setattr(fit.loss, "gradient", lambda theta, z: -gradient(theta, z))
    hessian = Surrogate(fit.loss, fit.theta).hessian(fit.loss.scores(fit.theta))
    assert np.linalg.eigvalsh(hessian).min() > 0


def test_firths_profile_with_many_small_levels_stays_near():
    """Long steps reach scores where rounding has flattened the penalty, and must not end there."""
    rng = np.random.default_rng(0)
    level, dose = np.arange(160) % 40, rng.normal(size=160)
    X = np.column_stack([np.eye(40)[level][:, 1:], dose])
    fit = Inference(
        solve(X, 2 + 2 * rng.normal(size=40)[level] + dose + rng.logistic(size=160) > 0, firth=True)
    )
    low, high = fit.profile((-1, 1))
    assert max(-low.min(), high.max()) < 12
    contrasts, sizes = fit._contrasts()
    j = low.argmin()
    assert -fit._profile._bisect(-contrasts[j], 1.920729, fit.theta) * sizes[j] == pytest.approx(
        low[j], abs=1e-3
    )


def test_an_interval_spans_a_second_minimum_that_the_test_finds(monkeypatch):
    """From the estimate, the penalised deviance passes 3.84 at 0.003, and falls below it again before 0."""
    data = datasets.breast_cancer()
    X, y = data.X[200:230, [3, 13]], data.y[200:230]
    summary = LogisticRegression(firth=True).fit(X, y).summary(intervals="profile")
    design = sm.add_constant(X)

    def deviance(weights):
        z = design @ weights
        information = design.T * special.expit(z) * special.expit(-z) @ design
        return 2 * (np.logaddexp(0, z) - y * z).sum() - np.linalg.slogdet(information).logabsdet

    def lowest(held):
        return optimize.minimize(lambda w: deviance([w[0], held, w[1]]), [-3, 0.1], method="Nelder-Mead").fun

    rises = np.array([lowest(0), lowest(summary.low[1])]) - deviance(summary.estimate)
    assert summary.low[1] < 0
    assert stats.chi2.sf(rises, 1) == pytest.approx([summary.p_value[1], 0.05], abs=1e-4)
    monkeypatch.setattr(Inference, "is_thin", True)  # So that analyse turns to Firth too.
    result = analyse({"a": X[:, 0], "b": X[:, 1], "y": y}, "y", ["a", "b"])
    assert result.summary.low == pytest.approx(summary.low, abs=1e-5)


@pytest.mark.usefixtures("both_paths")
@pytest.mark.parametrize("counts", [[[5, 0], [2, 7]], [[5, 0, 3], [2, 7, 1]], [[900, 0], [20, 700]]])
def test_firth_adds_a_half_to_each_cell_of_a_table(counts):
    x, y = np.indices(np.shape(counts)).reshape(2, -1)
    model, cells = LogisticRegression(firth=True).fit(x[:, None], y, np.ravel(counts)), np.add(counts, 0.5)
    assert model.predict_proba([[0], [1]]) == pytest.approx(cells / cells.sum(axis=1, keepdims=True))
    summary = model.summary(intervals="profile")
    assert ((summary.low < summary.estimate) & (summary.estimate < summary.high)).all()


def test_firth_takes_a_redundant_column_and_no_second_penalty(d8):
    with pytest.warns(RedundantColumnWarning):
        summary = LogisticRegression(firth=True).fit(d8[0] * [1, 2], d8[1]).summary(intervals="profile")
    assert summary.estimate[1:] == pytest.approx([2 * np.log(3.5 / 1.5), 0])
    assert np.isnan(summary.high).tolist() == [False, False, True]
    with pytest.raises(ValueError, match="needs l2=0"):
        LogisticRegression(1, firth=True).fit(*d8)


@pytest.mark.parametrize("intervals", ["wald", "profile"])
def test_a_thin_table_gets_no_intervals_until_firth(intervals):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 20))
    y = 1.5 * X[:, 0] + rng.logistic(size=100) > 0
    summary = LogisticRegression().fit(X, y).summary(intervals=intervals)
    assert np.isnan([summary.low, summary.p_value]).all()
    assert "firth=True" in str(summary)
    summary = LogisticRegression(firth=True).fit(X, y).summary(intervals=intervals)
    assert summary.low[1] < 1.5 < summary.high[1]
    assert "Profile-likelihood" in str(summary)


def test_one_rare_category_does_not_make_a_large_table_thin(simulate):
    X, y = simulate(5000, 40)
    X[:, 0], y[:60] = np.arange(5000) < 60, np.arange(60) == 0
    assert np.isfinite(LogisticRegression().fit(X, y).summary().low).all()


def test_one_or_two_events_in_a_rare_level_get_a_profile_interval():
    """An exact sum over the events among 30 rare rows. Wald's interval would miss 11 times in 100."""
    X, rest = (np.arange(630) < 30)[:, None], np.arange(600) < 90
    fits = [LogisticRegression().fit(X, np.r_[np.arange(30) < events, rest]) for events in range(1, 8)]
    summaries = [fit.summary() for fit in fits]
    assert ["Profile-likelihood" in str(summary) for summary in summaries] == [True] * 2 + [False] * 5
    risks = np.geomspace(0.001, 0.05, 200)[:, None]
    weights = np.log(risks / (1 - risks) * 510 / 90)
    is_missed = weights < [summary.low[1] for summary in summaries]
    assert (stats.binom.pmf(range(1, 8), 30, risks) * is_missed).sum(axis=1).max() < 0.07


def test_a_warm_start_saves_steps_and_changes_nothing(simulate):
    X, y = simulate(classes=3)
    cold = solve(X + 10, y, l2=1.0)
    warm = solve(X + 10, y, l2=1.0, start=cold.estimate)
    assert (warm.steps, warm.estimate) == (1, pytest.approx(cold.estimate))


@pytest.mark.parametrize("df", [1, 2, 3, 8, 51, 400])
def test_the_chi_square_tail(df):
    for x in 0, 1e-9, 0.5, df, 3 * df, 1200, np.inf:
        assert chi_square_tail(x, df) == pytest.approx(stats.chi2.sf(x, df), rel=1e-10, abs=0)


@pytest.mark.parametrize(("n", "is_wald"), [(200, False), (20_000, True)])
def test_after_firth_a_rare_category_gets_walds_interval_only_with_many_rows(simulate, n, is_wald):
    X, y = simulate(n)
    X[:, 0] = np.arange(n) % 20 == 0
    assert ("Profile-likelihood" not in str(LogisticRegression(firth=True).fit(X, y).summary())) == is_wald


def test_a_huge_score_causes_no_warning_in_a_summary(simulate):
    X, y = simulate()
    X[0, 0], y[0] = 1e5, LogisticRegression().fit(X, y).coef_[0, 0] > 0
    assert np.isfinite(LogisticRegression().fit(X, y).summary(intervals="profile").low).all()
