"""`LogisticRegression.fit` against scikit-learn, statsmodels and glum, then the model's other functions."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import glum
import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from scipy.special import expit
from sklearn import linear_model, metrics
from threadpoolctl import threadpool_limits

import esik
from benchmarks.harness import Row, against, at_most, peak_bytes, race, seconds
from esik.maths import Floats

Weights = tuple[Floats, float]
Fit = Callable[[Any, Any], Weights]

SHAPES = [(200, 5), (2_000, 10), (10_000, 20), (10_000, 100), (100_000, 20), (1_000_000, 20), (100_000, 200)]
OUR_GAP, PEER_GAP = 1e-8, 1e-6


def rows() -> Iterator[Row]:
    for n, d in SHAPES:
        for is_raw in (False, True):
            X, y = _table(n, d, is_raw)
            name = f"fit, {'raw correlated' if is_raw else 'well-scaled'}"
            yield _race_to_optimum(name, X, y)
            # On few cores, the peers' several thread pools can slow each other, which would flatter us.
            with threadpool_limits(1):
                yield _race_to_optimum(f"{name}, one thread", X, y)
            if n == 1_000_000 and is_raw:
                extra = peak_bytes(partial(_ours, X, y))
                yield at_most("fit, extra memory", _size(X), extra / 1e6, X.nbytes / 1e6, "MB")
    yield from _other_inputs()
    yield from _other_functions()


def _table(n: int, d: int, is_raw: bool) -> tuple[Floats, Any]:
    """Raw columns share a common factor, and have units from 0.01 to 1,000 and offsets of their own."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    if is_raw:
        X = 0.9 * rng.normal(size=(n, 1)) + 0.44 * X
    z = X @ rng.normal(size=d)
    y = (1.5 * z / z.std() + rng.logistic(size=n) > 0.5).astype(np.int64)
    return ((X + rng.uniform(0, 10, d)) * 10 ** rng.uniform(-2, 3, d) if is_raw else X), y


def _size(X: Floats) -> str:
    return f"{X.shape[0]:,} × {X.shape[1]}"


def _weights(model: Any) -> Weights:
    return np.ravel(model.coef_), float(np.ravel(model.intercept_)[0])


def _ours(X: Any, y: Any) -> Weights:
    return _weights(esik.LogisticRegression().fit(X, y))


def _scikit_learn(solver: str, X: Any, y: Any) -> Weights:
    return _weights(linear_model.LogisticRegression(C=np.inf, solver=solver).fit(X, y))


def _statsmodels(X: Any, y: Any) -> Weights:
    found = sm.Logit(y, np.column_stack([X, np.ones(len(X))]), check_rank=False).fit(disp=0).params
    return found[:-1], found[-1]


def _glum(X: Any, y: Any) -> Weights:
    return _weights(glum.GeneralizedLinearRegressor(family="binomial", alpha=0).fit(X, y))


PEERS: dict[str, Fit] = {
    "scikit-learn lbfgs": partial(_scikit_learn, "lbfgs"),
    "scikit-learn newton-cholesky": partial(_scikit_learn, "newton-cholesky"),
    "statsmodels": _statsmodels,
    "glum": _glum,
}


def _race_to_optimum(name: str, X: Floats, y: Any) -> Row:
    """Race the peers that come close enough to the optimum with their default settings."""

    def loss(weights: Weights) -> float:
        z = X @ weights[0] + weights[1]
        return float(np.mean(np.logaddexp(0, z) - y * z))

    ours = _ours(X, y)
    gap = _gap_to_optimum(X, y, ours)
    if not gap <= OUR_GAP:
        raise ValueError(f"{name}, {_size(X)}: esik's mean loss is {gap:.1e} above the optimum.")
    with warnings.catch_warnings(action="ignore"):  # A peer that stops short says so, and is left out.
        trials = {peer: _trial(partial(fit, X, y)) for peer, fit in PEERS.items()}
        close = {
            peer: took for peer, (found, took) in trials.items() if loss(found) - loss(ours) + gap <= PEER_GAP
        }
        contenders = [peer for peer, took in close.items() if took < 2 * min(close.values()) + 0.1]
        our_time, *times = seconds(
            *(partial(fit, X, y) for fit in [_ours, *map(PEERS.__getitem__, contenders)])
        )
    peer_time, peer = min(zip(times, contenders, strict=True))
    return against(name, _size(X), our_time, peer, peer_time, 2)


def _trial(fit: Callable[[], Weights]) -> tuple[Weights, float]:
    """One timed fit, so that a peer far behind the others need not run again."""
    start = time.perf_counter()
    return fit(), time.perf_counter() - start


def _gap_to_optimum(X: Floats, y: Any, weights: Weights) -> float:
    """What one exact Newton step on all the rows would gain, worked out with no help from esik."""
    design = np.column_stack([(X - X.mean(axis=0)) / X.std(axis=0), np.ones(len(X))])
    p = expit(X @ weights[0] + weights[1])
    gradient = (p - y) @ design
    design *= np.sqrt(p * (1 - p))[:, None]
    return float(gradient @ np.linalg.solve(design.T @ design, gradient) / 2 / len(X))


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
        peers = {"scikit-learn lbfgs": partial(_scikit_learn, "lbfgs", *data)}
        yield race(
            f"fit, {kind}", _size(X), partial(_ours, *data), peers, target=None, agree=_close, budget=0.3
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
        "sigmoid": (lambda: esik.sigmoid(z), "SciPy", lambda: expit(z)),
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
    return bool(np.allclose(np.append(*ours), np.append(*theirs), rtol=0, atol=2e-3))
