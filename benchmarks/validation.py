"""Cross-validation and learning curves against scikit-learn, the splits on a million rows, and Dask."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import Any

import joblib
import numpy as np
from distributed import Client, LocalCluster
from sklearn import linear_model, model_selection

import esik
from benchmarks.harness import Row, race

SHAPES = [(500, 5), (10_000, 20), (100_000, 20)]
SOLVERS = ("lbfgs", "newton-cholesky")


def rows() -> Iterator[Row]:
    for n_rows, n_columns in SHAPES:
        yield from _model_rows(n_rows, n_columns)
    yield from _split_rows(1_000_000)
    yield _dask_row(10_000, 20)


def _problem(n_rows: int, n_columns: int) -> tuple[Any, Any]:
    """Well-scaled independent columns, which suit scikit-learn's default solver best."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n_rows, n_columns))
    score = X @ rng.normal(size=n_columns) * 2 / np.sqrt(n_columns) - 0.5
    return X, (score + rng.logistic(size=n_rows) >= 0).astype(np.int64)


def _model_rows(n_rows: int, n_columns: int) -> Iterator[Row]:
    """Both sides use the same five folds. Only our time includes making them."""
    X, y = _problem(n_rows, n_columns)
    size, ours = f"{n_rows:,} x {n_columns}", esik.LogisticRegression(l2=1)
    theirs = {f"scikit-learn {solver}": linear_model.LogisticRegression(solver=solver) for solver in SOLVERS}
    folds = esik.kfold_splits(y)

    for scoring in ("accuracy", "roc_auc"):
        given = {"X": X, "y": y, "scoring": scoring}
        yield race(
            f"cross_validate, {scoring}",
            size,
            partial(esik.cross_validate, ours, **given),
            {
                name: partial(model_selection.cross_validate, model, cv=folds, **given)
                for name, model in theirs.items()
            },
            target=2,
            agree=lambda a, b: _close(a["test_score"], b["test_score"], n_rows),
        )
    yield race(
        "learning_curve",
        size,
        partial(esik.learning_curve, ours, X, y),
        {
            name: partial(model_selection.learning_curve, model, X, y, cv=folds, shuffle=True, random_state=0)
            for name, model in theirs.items()
        },
        target=2,
        # The smaller parts are random samples, so only the last size trains both sides on the same rows.
        agree=lambda a, b: (
            np.array_equal(a.train_sizes, b[0]) and _close(a.validation_scores[-1], b[2][-1], n_rows)
        ),
    )


def _close(ours: Any, theirs: Any, n_rows: int) -> bool:
    """Whether each fold's score is within 0.001, or one row of the fold if that is more."""
    return bool(np.abs(ours - theirs).max() <= max(1e-3, 5.01 / n_rows))


def _split_rows(n_rows: int) -> Iterator[Row]:
    rng, size = np.random.default_rng(0), f"{n_rows:,} rows"
    y, numbers = rng.random(n_rows) < 0.2, rng.integers(n_rows // 3, size=n_rows)
    for kind, ids in {
        "integer": numbers,
        "text": [f"müşteri-{number}" for number in numbers.tolist()],
    }.items():
        peers = {"a loop over hashlib": partial(_hash_by_hand, ids)}
        yield race(f"hash_split, {kind} ids", size, partial(esik.hash_split, ids), peers, target=None)

    stratified = model_selection.StratifiedKFold(shuffle=True, random_state=0)
    grouped = model_selection.GroupKFold()
    for name, splitter, groups in (("stratified", stratified, None), ("grouped", grouped, numbers)):
        yield race(
            f"kfold_splits, {name}",
            size,
            partial(esik.kfold_splits, y, groups=groups),
            {f"scikit-learn {type(splitter).__name__}": partial(_listed, splitter, y, groups)},
            target=None,
            agree=lambda a, b: np.allclose(
                [len(test) for _, test in a], [len(test) for _, test in b], rtol=0.01
            ),
        )


def _hash_by_hand(ids: Any) -> list[bool]:
    return [int.from_bytes(hashlib.sha256(f":{id_}".encode()).digest()[:8]) / 2**64 < 0.2 for id_ in ids]


def _listed(splitter: Any, y: Any, groups: Any) -> list[Any]:
    return list(splitter.split(y, y, groups))


def _dask_row(n_rows: int, n_columns: int) -> Row:
    """The same scores, bit for bit, from two worker processes. Work this small gains nothing by them."""
    X, y = _problem(n_rows, n_columns)
    validate = partial(esik.cross_validate, esik.LogisticRegression(), X, y)

    def on_dask() -> Any:
        with joblib.parallel_config(backend="dask"):
            return validate(n_jobs=-1)

    # Even without a dashboard the scheduler serves HTTP, so that too is kept to the loopback address.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=http
    )
    with cluster, Client(cluster) as client:
        row = race(
            "cross_validate on a local Dask cluster, same scores",
            f"{n_rows:,} x {n_columns}",
            on_dask,
            {"esik in one process": validate},
            target=None,
            agree=lambda a, b: np.array_equal(a["test_score"], b["test_score"]),
        )
        if not sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()):
            raise RuntimeError("No fold ran on the Dask workers.")
    return row
