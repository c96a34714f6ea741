"""`LogisticRegression.fit` against scikit-learn, statsmodels, glum and firthmodels, then its other calls."""

import contextlib
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import glum
import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from firthmodels import FirthLogisticRegression
from scipy import sparse
from scipy.special import expit, log_softmax
from sklearn import linear_model, metrics
from sklearn.feature_extraction.text import TfidfTransformer
from threadpoolctl import threadpool_limits

import esik
from benchmarks.harness import Row, Work, against, at_most, peak_bytes, race, seconds
from esik.loss import Floats

Weights = Floats  # A row for each class that is scored: its weights, then its intercept.

SHAPES = [(200, 5), (1_000, 30), (2_000, 10), (10_000, 20), (3_000, 100), (10_000, 100)]
SHAPES += [(10_000, 200), (20_000, 200), (100_000, 20), (1_000_000, 20), (100_000, 200)]
WIDE_SHAPES = [(500, 2_000, False), (500, 2_000, True), (1_300, 5_000, False), (4_000, 5_000, False)]
SOFTMAX_SHAPES = [(300, 4, 3), (1_000, 20, 10), (5_000, 20, 3), (2_000, 100, 10)]
SOFTMAX_SHAPES += [(20_000, 50, 10), (100_000, 20, 5)]
OUR_GAP, PEER_GAP = 1e-8, 1e-6


def rows() -> Iterator[Row]:
    for part in _two_classes, _wide, _dummies, _softmax, _text, _firth, _other_inputs, _other_functions:
        with warnings.catch_warnings(action="ignore"):  # A peer that stops short says so, and is left out.
            yield from part()


def _two_classes() -> Iterator[Row]:
    for n, d in SHAPES:
        for is_raw in (False, True):
            X, y = _table(n, d, is_raw)
            name = f"fit, {'raw correlated' if is_raw else 'well-scaled'}"
            peers = _close_peers(
                X, y, 0, ["lbfgs", "newton-cholesky"][:: -1 if is_raw else 1], _statsmodels, _glum
            )
            yield _race(name, X, y, 0, peers)
            # On few cores, the peers' several thread pools can slow each other, which would flatter us.
            with threadpool_limits(1):
                yield _race(f"{name}, one thread", X, y, 0, peers)
            if n == 1_000_000 and is_raw:
                yield _memory("fit, extra memory", X, y)


def _wide() -> Iterator[Row]:
    for n, d, is_raw in WIDE_SHAPES:
        (X, y), name = _table(n, d, is_raw), f"fit, wide{', raw correlated' * is_raw}, l2=1"
        peers = _close_peers(X, y, 1, ["newton-cholesky"] * is_raw + ["lbfgs", "newton-cg"])
        yield _race(name, X, y, 1, peers)
        with threadpool_limits(1):
            yield _race(f"{name}, one thread", X, y, 1, peers)
        defaults = {"scikit-learn lbfgs": partial(linear_model.LogisticRegression().fit, X, y)}
        yield _race(f"{name}, peer at its defaults", X, y, 1, defaults, target=1)
    X, y = _table(6_000, 5_000, is_raw=False)

    def refuse() -> None:
        with contextlib.suppress(esik.SeparationError):
            _ours(0, X, y)
            raise ValueError("The separation was missed.")

    yield at_most("fit, separated", _size(X), seconds(refuse)[0], 30)


def _dummies() -> Iterator[Row]:
    for n, levels in (10_000, 30), (500_000, 95):
        rng, shares = np.random.default_rng(0), 1 / (3 + np.arange(levels))
        X = np.hstack(
            [rng.normal(size=(n, 5)), np.eye(levels)[rng.choice(levels, n, p=shares / shares.sum())]]
        )
        y = (X @ rng.normal(size=X.shape[1]) / 2 + rng.logistic(size=n) > 0).astype(np.int64)
        yield _race("fit, every dummy", X, y, 0, _close_peers(X, y, 0, ["lbfgs", "newton-cg"]))
    yield _memory("fit, every dummy, extra memory", X, y)


def _softmax() -> Iterator[Row]:
    for n, d, classes in SOFTMAX_SHAPES:
        X = np.random.default_rng(0).normal(size=(n, d))
        y, solvers = _labels(X, classes, 1), ["lbfgs", "newton-cg", "newton-cholesky"]
        yield _race(f"fit, {classes} classes, l2=1", X, y, 1, _close_peers(X, y, 1, solvers))


def _text() -> Iterator[Row]:
    """Documents of 80 words, whose frequencies follow Zipf's law."""
    for n, d, classes, kind in (
        (5_000, 20_000, 2, "counts"),
        (5_000, 20_000, 5, "tf-idf"),
        (20_000, 200_000, 2, "tf-idf"),
    ):
        shares = 1 / (10 + np.arange(d))
        words = np.random.default_rng(0).choice(d, 80 * n, p=shares / shares.sum())
        X = sparse.csr_matrix((np.ones(80 * n), (np.arange(n).repeat(80), words)), shape=(n, d))
        y, X = _labels(X, classes, 3), X if kind == "counts" else TfidfTransformer().fit_transform(X)
        peers = _close_peers(X, y, 1, ["lbfgs", "newton-cg", "sag"])
        yield _race(f"fit, sparse {kind}, {classes} classes, l2=1", X, y, 1, peers)


def _firth() -> Iterator[Row]:
    def ours(X: Floats, y: Any) -> Floats:
        summary = esik.LogisticRegression(firth=True).fit(X, y).summary(intervals="profile")
        return np.column_stack([summary.low, summary.high, summary.p_value])

    def theirs(X: Floats, y: Any) -> Floats:
        model = FirthLogisticRegression().fit(X, y).lrt()
        return np.roll(np.column_stack([model.conf_int(method="pl"), model.lrt_pvalues_]), 1, axis=0)

    for n, d in (40, 3), (200, 10), (300, 40), (20_000, 10):
        X, y = _table(n, d, is_raw=False)
        peers = {"firthmodels": partial(theirs, X, y)}
        yield race("Firth, profile intervals", _size(X), partial(ours, X, y), peers, target=2, agree=_close)


def _table(n: int, d: int, is_raw: bool) -> tuple[Floats, Any]:
    """Raw columns share a common factor, and have units from 0.01 to 1,000 and offsets of their own."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    if is_raw:
        X = 0.9 * rng.normal(size=(n, 1)) + 0.44 * X
    z = X @ rng.normal(size=d)
    y = (1.5 * z / z.std() + rng.logistic(size=n) > 0.5).astype(np.int64)
    return ((X + rng.uniform(0, 10, d)) * 10 ** rng.uniform(-2, 3, d) if is_raw else X), y


def _labels(X: Any, classes: int, strength: float) -> Any:
    rng = np.random.default_rng(1)
    z = X @ rng.normal(size=(X.shape[1], classes))
    return (strength * (z - z.mean(axis=0)) / z.std(axis=0) + rng.gumbel(size=z.shape)).argmax(axis=1)


def _size(X: Any) -> str:
    return f"{X.shape[0]:,} × {X.shape[1]:,}"


def _memory(name: str, X: Floats, y: Any) -> Row:
    return at_most(name, _size(X), peak_bytes(partial(_ours, 0, X, y)) / 1e6, X.nbytes / 1e6, "MB")


def _weights(model: Any) -> Weights:
    return np.column_stack([np.atleast_2d(model.coef_), np.ravel(model.intercept_)])


def _ours(l2: float, X: Any, y: Any) -> Weights:
    return _weights(esik.LogisticRegression(l2).fit(X, y))


_HAS_ALPHA = "alpha" in linear_model.LogisticRegression().get_params()


def _scikit_learn(solver: str, tolerance: float, l2: float, X: Any, y: Any) -> Weights:
    penalty = {"alpha": l2} if _HAS_ALPHA else {"C": 1 / l2 if l2 else np.inf}
    model = linear_model.LogisticRegression(solver=solver, tol=tolerance, max_iter=200, **penalty)
    return _weights(model.fit(X, y))


def _statsmodels(X: Any, y: Any) -> Weights:
    return np.atleast_2d(
        sm.Logit(y, np.column_stack([X, np.ones(len(X))]), check_rank=False).fit(disp=0).params
    )


def _glum(X: Any, y: Any) -> Weights:
    return _weights(glum.GeneralizedLinearRegressor(family="binomial", alpha=0).fit(X, y))


def _race(name: str, X: Any, y: Any, l2: float, peers: Mapping[str, Work], target: float = 2) -> Row:
    our_time, *times = seconds(partial(_ours, l2, X, y), *peers.values())
    peer_time, peer = min(zip(times, peers, strict=True))
    return against(name, _size(X), our_time, peer, peer_time, target)


def _close_peers(
    X: Any, y: Any, l2: float, solvers: list[str], *others: Callable[[Any, Any], Weights]
) -> dict[str, Work]:
    """Check our fit. Return the quicker peers that come close to the optimum, at their loosest tolerance."""

    def loss(weights: Weights) -> float:
        z = X @ weights[:, :-1].T + weights[:, -1]
        logs = log_softmax(z if len(weights) > 1 else z * [0, 1], axis=1)[np.arange(len(y)), y]
        return float(l2 / 2 * np.square(weights[:, :-1]).sum() - logs.sum()) / len(y)

    ours = _ours(l2, X, y)
    if len(ours) == 1 and X.shape[1] <= 2000:
        best = loss(ours) - _gap_to_optimum(X, y, l2, ours)
    else:
        best = loss(_scikit_learn("newton-cg", 1e-10, l2, X, y))
    if not abs(gap := loss(ours) - best) <= OUR_GAP:
        raise ValueError(f"{_size(X)}, l2={l2}: esik's mean loss is {gap:.1e} from the optimum.")

    settings = {
        f"scikit-learn {solver}": [partial(_scikit_learn, solver, 0.1**k, l2, X, y) for k in range(2, 11)]
        for solver in solvers
    }
    close: dict[str, tuple[Work, float]] = {}
    limit = np.inf  # A peer that takes longer cannot be the fastest, and is not timed again.
    for peer, fits in (settings | {fit.__name__.strip("_"): [partial(fit, X, y)] for fit in others}).items():
        for fit in fits:
            start = time.perf_counter()
            found, took = fit(), time.perf_counter() - start
            if took > limit:
                break
            if loss(found) - best <= PEER_GAP:
                close[peer], limit = (fit, took), min(limit, 2 * took + 0.2)
                break
    return {peer: fit for peer, (fit, took) in close.items() if took <= limit}


def _gap_to_optimum(X: Floats, y: Any, l2: float, weights: Weights) -> float:
    """What one exact Newton step on all the rows would gain, worked out with no help from esik."""
    w, spread = weights[0, :-1], X.std(axis=0)
    design, p = (
        np.column_stack([(X - X.mean(axis=0)) / spread, np.ones(len(X))]),
        expit(X @ w + weights[0, -1]),
    )
    gradient = (p - y) @ design + np.append(l2 * w / spread, 0)
    design *= np.sqrt(p * (1 - p))[:, None]
    hessian = design.T @ design + np.diag(np.append(l2 / spread**2, 0))
    step = np.linalg.solve(hessian, gradient) if l2 else np.linalg.lstsq(hessian, gradient, 1e-11)[0]
    return float(gradient @ step / 2 / len(X))


def _other_inputs() -> Iterator[Row]:
    X, y = _table(100_000, 20, is_raw=False)
    columns = {f"x{j}": column for j, column in enumerate(X.T)}
    inputs = {
        "lists": (X.tolist(), y.tolist()),
        "text labels": (X, np.where(y, "ill", "healthy")),
        "float32": (X.astype(np.float32), y),
        "pandas": (pd.DataFrame(columns), pd.Series(y)),
        "polars": (pl.DataFrame(columns), pl.Series(y)),
    }
    for kind, data in inputs.items():
        peers = {"scikit-learn lbfgs": partial(_scikit_learn, "lbfgs", 1e-4, 0, *data)}
        yield race(
            f"fit, {kind}", _size(X), partial(_ours, 0, *data), peers, target=None, agree=_close, budget=0.3
        )


def _other_functions() -> Iterator[Row]:
    X, y = _table(100_000, 20, is_raw=False)
    ours, theirs = esik.LogisticRegression().fit(X, y), linear_model.LogisticRegression().fit(X, y)
    theirs.coef_, theirs.intercept_ = ours.coef_, ours.intercept_
    z = ours.decision_function(X)
    p, design = expit(z), sm.add_constant(X)
    races: dict[str, tuple[Callable[[], Any], str, Callable[[], Any]]] = {
        "predict": (lambda: ours.predict(X), "scikit-learn", lambda: theirs.predict(X)),
        "predict_proba": (lambda: ours.predict_proba(X), "scikit-learn", lambda: theirs.predict_proba(X)),
        "log_loss": (lambda: esik.log_loss(y, p), "scikit-learn", lambda: metrics.log_loss(y, p)),
        "fit and summary": (
            lambda: esik.LogisticRegression().fit(X, y).summary().std_error,
            "statsmodels",
            lambda: sm.Logit(y, design, check_rank=False).fit(disp=0).bse,
        ),
    }
    for name, (work, peer, peer_work) in races.items():
        agree = partial(np.allclose, rtol=1e-5, atol=0)
        yield race(name, f"{len(X):,} rows", work, {peer: peer_work}, target=None, agree=agree, budget=0.3)


def _close(ours: Weights, theirs: Weights) -> bool:
    return bool(np.allclose(ours, theirs, rtol=0, atol=2e-3))
