"""Labels, numbers and settings, in every container that people hold them in."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import esik
from esik.inputs.arrays import as_floats, as_numbers, as_scores
from esik.inputs.labels import as_binary, as_labels
from esik.inputs.options import as_count, as_fraction, as_number

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "objects": lambda values: np.array(values, dtype=object),
    "column": lambda values: np.array(values).reshape(-1, 1),
    "nested list": lambda values: [[value] for value in values],
    "masked": np.ma.array,
    "pandas": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "categorical": lambda values: pd.Series(values, dtype="category"),
    "pandas frame": lambda values: pd.DataFrame({"head": values}),
    "arrow": pa.array,
    "arrow column": lambda values: pa.chunked_array([values]),
    "polars": pl.Series,
    "polars frame": lambda values: pl.DataFrame({"a": values}),
}
containers = pytest.mark.parametrize("hold", CONTAINERS.values(), ids=CONTAINERS)


@containers
@pytest.mark.parametrize("repeats", [1, 700])
@pytest.mark.parametrize(
    ("no", "yes", "pos_label"),
    [
        (0, 1, None),
        (False, True, None),
        (0.0, 1.0, None),
        (1, 0, 0),
        (-1, 1, 1),
        (1, 2, 2),
        ("sağ", "hasta", "hasta"),
    ],
)
def test_labels_are_read_by_position(hold, repeats, no, yes, pos_label):
    positive = as_binary(hold([no, yes, yes] * repeats), pos_label)
    assert positive.tolist() == [False, True, True] * repeats


@containers
def test_numbers_are_read_by_position(hold):
    assert as_numbers(hold([0.5, 2.0, -1.0]), "s").tolist() == [0.5, 2.0, -1.0]


@pytest.mark.parametrize(
    "values",
    [
        [1, np.nan, 0],
        [1, None, 0],
        [1, pd.NA, 0],
        ["a", np.nan, "b"],
        ["a", None, "b"],
        ["a", pd.NaT, "b"],
        [["a"], [np.nan], ["b"]],
        np.array([1, np.float32("nan"), 0], dtype=object),
        np.array(["a", None, "b"], dtype=np.dtypes.StringDType(na_object=None)),
        np.ma.array([1, 1, 0], mask=[False, True, False]),
        pd.Series([1, None, 0], dtype="Int64"),
        pd.Series([True, None, False], dtype="boolean"),
        pd.Series(["a", None, "b"], dtype="string"),
        pd.Series(["a", None, "b"], dtype="category"),
        pa.array([1, None, 0]),
        pa.array(["a", None, "b"]).dictionary_encode(),
        pa.chunked_array([["a", None], ["b"]]).dictionary_encode(),
        pl.Series([1, None, 0]),
        pl.Series([True, None, False]),
        pl.Series(["a", None, "b"]),
        pl.Series(["a", None, "b"], dtype=pl.Categorical),
    ],
)
@pytest.mark.parametrize("check", [as_labels, as_numbers])
def test_a_missing_value_is_refused_with_its_row(check, values):
    with pytest.raises(ValueError, match=r"truth has a m(issing|asked) value.* at row 1\b"):
        check(values, "truth")


@pytest.mark.parametrize("hold", [pd.Series, pl.Series, CONTAINERS["categorical"], CONTAINERS["nullable"]])
def test_a_missing_value_is_found_at_the_end_of_a_long_text_column(hold):
    with pytest.raises(ValueError, match=r"missing value.* at row 3000 "):
        as_labels(hold(["a", "b"] * 1500 + [None]), "y")


@pytest.mark.parametrize("dtype", [pl.Categorical, pl.Enum(["unused", "b", "a"])])
def test_long_polars_categories_are_read_as_their_text(dtype):
    labels = ["a", "b", "b"] * 1000
    assert as_labels(pl.Series(labels, dtype=dtype), "y").tolist() == labels


def test_a_missing_value_in_a_table_has_a_row_and_a_column():
    with pytest.raises(ValueError, match="at row 1, column 0"):
        as_floats([[1, 2], [None, 3]], "z")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([], "no rows"),
        (1, "one value per row, not int"),
        ("01", "not str"),
        ({0, 1}, "not set"),
        (iter([0, 1]), "not list_iterator"),
        ([[0, 1], [1, 0]], r"shape is \(2, 2\).*one column"),
        ([[0, 1], [1]], "differ in length"),
        ([1, "1"], "text mixed.* row 1"),
        (["1", "0", 1], "text mixed.* row 2"),
        ([0, 0.7], "row 1.*apply a threshold"),
        ([0, np.inf], "not a class label"),
        (pd.qcut([1, 2, 3, 4], 2), r"holds Interval.*text \(str\)"),
        ([1j, 2j], "holds complex"),
        (np.array([b"a", b"b"]), "Convert it"),
    ],
)
def test_what_is_not_a_column_of_labels_is_refused(values, message):
    with pytest.raises(ValueError, match=message):
        as_labels(values, "y")


@pytest.mark.parametrize(
    ("y", "pos_label", "message"),
    [
        (["hasta", "sağlıklı"], None, "'hasta', 'sağlıklı'.*pos_label="),
        ([1, 2], None, "pos_label="),
        ([-1, 1], None, "pos_label="),
        (["0", "1"], None, "pos_label="),
        (["ill", "well"], "Ill", "not among.*'ill', 'well'"),
        ([0, 1], "1", "not among"),
        ([0, 1], 2, "not among"),
        ([0, 1], [1], "not among"),
        (["1", "1"], 1, "not among"),
        ([0, 1, 2], 1, "there are 3"),
    ],
)
def test_the_positive_class_is_never_guessed(y, pos_label, message):
    with pytest.raises(ValueError, match=message):
        as_binary(y, pos_label)


@pytest.mark.parametrize(
    ("y", "pos_label"), [(["well", "well"], "ill"), ([1, 1], 2), ([0, 0], None), ([-1, -1], 1)]
)
def test_a_column_may_hold_no_positive_row(y, pos_label):
    assert as_binary(y, pos_label).tolist() == [False, False]


def test_a_letter_is_the_same_composed_and_decomposed():
    assert as_binary(["\u015f", "s\u0327", "x"], "s\u0327").tolist() == [True, True, False]


@pytest.mark.parametrize("values", [[2**70, 2**70 + 1], [2**60, 2**60 + 1, 0.5]])
def test_integers_are_never_tied_by_rounding(values):
    with pytest.raises(ValueError, match="too large to tell apart"):
        as_scores(values, "s")
    assert as_scores([2**70, 1, np.inf], "s").tolist() == [2**70, 1, np.inf]


def test_text_is_not_read_as_numbers():
    with pytest.raises(ValueError, match=r"not a number \('0,5'\) at row 1.*decimal"):
        as_numbers([1, "0,5"], "s")
    assert as_numbers([Decimal("0.5"), 1], "s").tolist() == [0.5, 1.0]


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1], "negative weight at row 1"),
        ([0, 0], "0 in every row"),
        ([1e308, 1e308], "overflow"),
        ([1], "has 1. Give one value a row"),
        ([1, np.inf], "infinite"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(ValueError, match=f"sample_weight.*{message}"):
        esik.accuracy_score([0, 1], [0, 1], sample_weight=weights)


@pytest.mark.parametrize(
    ("check", "value"),
    [
        (as_fraction, 95),
        (as_fraction, 0),
        (as_number, np.nan),
        (as_number, "0.5"),
        (as_count, 2.5),
        (as_count, 0),
        (as_count, True),
    ],
)
def test_bad_settings_are_refused_by_name(check, value):
    with pytest.raises(ValueError, match=r"^setting must be"):
        check(value, "setting")
