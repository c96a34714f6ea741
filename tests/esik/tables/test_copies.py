"""Copied rows stay together, and rows that merely coincide are left alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from esik import TableModel, analyse, load

RNG = np.random.default_rng(0)


def table_of(X, logits):
    y = logits + np.random.default_rng(1).logistic(size=len(X)) > 0
    return {f"x{j}": x for j, x in enumerate(X.T)} | {"y": y}


def copied(table, times):
    rows = np.random.default_rng(2).permutation(np.arange(len(table["y"])).repeat(times))
    return {"row": np.arange(len(rows))} | {name: column[rows] for name, column in table.items()}


X, ANSWERS = RNG.normal(size=(150, 30)), RNG.integers(3, size=(2000, 12))
MEASURED = table_of(np.where(X > 2, np.nan, X), 0.5 * X[:, 0])
RARE = table_of(X, X[:, 0] - 2.5)
LETTERS = np.array(list("abc"))[ANSWERS]
HEIGHT, WEIGHT = RNG.normal(170, 9, 2000).round(), RNG.normal(75, 12, 2000).round()
DOSES = RNG.random(40).repeat(5)
IS_NEW = np.arange(150) < 50


@pytest.mark.parametrize(
    ("table", "times"),
    [
        (MEASURED, 5),
        (MEASURED, 1 + (np.arange(150) % 4 == 0)),
        (RARE, np.where(RARE["y"], 10, 1)),
        (table_of(LETTERS[:150], ANSWERS[:150, 0] - 1), 5),
        (table_of(X[:, :1], X[:, 0]), 3),
    ],
    ids=["all", "some", "oversampled", "categories", "one column"],
)
def test_copies_are_held_out_with_their_original(table, times, tmp_path):
    copies, originals = copied(table, times), copied(table | {"y": np.arange(150)}, times)["y"]
    found, told = (TableModel().fit(copies, "y", groups) for groups in (None, originals))
    assert_array_equal(found.held_out_, told.held_out_)
    found.save(tmp_path / "model.json")
    assert f"{len(originals) - 150} rows look like copies" in str(load(tmp_path / "model.json").report())
    assert "copies" not in str(TableModel().fit(copies, "y", groups=False).report())


def test_copies_do_not_flatter_the_auc():
    table = copied(MEASURED, 5)
    honest, found = (TableModel().fit(each, "y").performance_["roc_auc"] for each in (MEASURED, table))
    assert found < honest + 0.05 < TableModel().fit(table, "y", groups=False).performance_["roc_auc"]


def test_copies_do_not_narrow_an_interval_even_of_a_category():
    table = table_of(X[:, :4], X[:, 0]) | {"sex": LETTERS[:150, 0] == "a"}
    once, found = (analyse(each, "y", ["sex"]) for each in (table, copied(table, 5)))
    assert_allclose(found.summary.estimate, once.summary.estimate)
    assert_allclose(found.summary.high - found.summary.low, once.summary.high - once.summary.low, rtol=0.05)
    assert "Of the 750 rows, 150 are distinct" in found.cautions["copies"]
    assert (found.groups, "identical rows (150 groups" in found.methods, "AIC" in str(found)) == (
        None,
        True,
        False,
    )
    assert "copies" not in analyse(copied(table, 5), "y", ["sex"], groups=False).cautions


def test_a_crowd_of_empty_accounts_is_no_copy_among_rows_that_are():
    table = copied(table_of(X[:, :5] * ~IS_NEW[:, None], 9.0 * IS_NEW), 3)
    assert "200 rows look like copies" in str(TableModel().fit(table, "y").report())


@pytest.mark.parametrize(
    "table",
    [
        table_of(LETTERS[:, :3], ANSWERS[:, 0] - 1),
        table_of(LETTERS[:, :8], ANSWERS[:, 0] - 5),
        table_of(LETTERS[:, :4], 99 * (ANSWERS[:, :4].sum(axis=1) - 4.5)),
        table_of(np.c_[HEIGHT, WEIGHT, WEIGHT / HEIGHT**2], (WEIGHT - 75) / 12),
        table_of(np.c_[DOSES, np.log(DOSES)], 6 * (DOSES - 0.5)),
        table_of(X[:, :5] * ~IS_NEW[:, None], 9.0 * IS_NEW),
    ],
    ids=["categories", "a rare outcome", "a rule", "a derived column", "doses", "empty accounts"],
)
def test_rows_that_coincide_are_no_copies(table):
    found, told = (TableModel().fit(table, "y", groups) for groups in (None, False))
    assert_array_equal(found.held_out_, told.held_out_)
    assert "copies" not in analyse(table | {"y again": table["y"]}, "y", ["x0", "x1"]).cautions


def test_a_few_equal_rows_leave_the_method_as_it_is():
    table = table_of(RNG.normal(size=(1000, 3)), 0)
    few, many = (copied(table, 1 + (np.arange(1000) < count)) for count in (60, 200))
    assert ["copies" in analyse(each, "y", ["x0"]).cautions for each in (few, many)] == [False, True]
