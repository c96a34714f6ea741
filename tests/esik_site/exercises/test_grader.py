import pytest

from esik_site.exercises.grader import MAX_SHOWN, Check, grade, parse_check


def graded(code, checks):
    return grade(code, checks, lambda stream, text: None)


def test_a_check_has_a_call_a_value_and_a_message():
    line = 'f("ş # ==") == ("ğ", 1)  # İki değer == bir # çift.'
    assert parse_check(line) == Check('f("ş # ==")', '("ğ", 1)', "İki değer == bir # çift.")


@pytest.mark.parametrize("line", ["f(1) == 2", "f(1) == 2  #", "f(1)  # m", "f(1) < 2  # m", "f(1 == 2  # m"])
def test_a_malformed_check_is_refused(line):
    with pytest.raises(ValueError, match="the check `f"):
        parse_check(line)


@pytest.mark.parametrize(
    ("got", "expected", "passed"),
    [
        ("0.11920292", "0.1192", True),
        ("0.121", "0.1192", False),
        ("1000.5", "1000.0", True),
        ("1798", "1797", False),
        ("np.float32(0.5)", "0.5", True),
        ("np.array([[1, 2.0001]])", "[[1, 2]]", True),
        ("(np.array([1.0]), np.int32(2))", "[[1], 2]", True),
        ("np.array([True, False])", "[1, 0]", True),
        ("{'tp': np.int64(1)}", "{'tp': 1}", True),
        ("np.inf", "np.inf", True),
        ("np.nan", "0.5", False),
        ("0.9999", "True", False),
        ("np.array([0.5])", "0.5", False),
        ("0.5", "[0.5, 0.5]", False),
        ("[0.5]", "[0.5, 0.5]", False),
        ("np.array([[0.5], [0.5]])", "[0.5, 0.5]", False),
        ("'0.5'", "0.5", False),
        ("'ab'", "['a', 'b']", False),
        ("None", "0", False),
    ],
)
def test_what_counts_as_the_expected_value(got, expected, passed):
    outcome = graded(f"import numpy as np\ndef f(): return {got}", f"f() == {expected}  # m")
    assert (outcome["passed"], outcome["results"][0]["raised"]) == (passed, False)


def test_feedback_holds_the_call_both_values_and_the_message():
    [result] = graded("def f(x): return x / 3", "f(np.array([1, 3])) == [1, 3]  # Do not divide.")["results"]
    assert result == {
        "call": "f(np.array([1, 3]))",
        "got": "[0.333333, 1.0]",
        "expected": "[1, 3]",
        "message": "Do not divide.",
        "raised": False,
        "passed": False,
    }


def test_an_error_fails_its_own_check_only():
    outcome = graded("def f(x):\n    return 1 / x", "f(0) == 0  # m\n\nf(2) == 0.5  # m\n")
    assert [result["passed"] for result in outcome["results"]] == [False, True]
    assert not outcome["passed"]
    assert "line 2, in f" in outcome["results"][0]["got"]
    assert outcome["results"][0]["got"].endswith("ZeroDivisionError: division by zero")


@pytest.mark.parametrize("code", ["def f(:", "", "raise SystemExit", "def f(): raise SystemExit"])
def test_code_that_never_answers_does_not_pass(code):
    assert not graded(code, "f() == 1  # m")["passed"]


def test_a_long_value_is_shortened():
    [result] = graded("def f(): return list(range(10**5))", "f() == 1  # m")["results"]
    assert len(result["got"]) == MAX_SHOWN + 1
