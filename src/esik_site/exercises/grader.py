"""Checks a reader's function. The page's worker and the tests of the lessons both call `grade`."""

import ast
import math
from dataclasses import dataclass
from typing import Any, TypedDict

from esik_site.run.execute import FILENAME, Namespace, Status, Write, execute, short_traceback

TOLERANCE = 1e-3
MAX_SHOWN = 300


@dataclass(frozen=True)
class Check:
    """One line of a `checks` fence: `call == expected  # message`."""

    call: str
    expected: str
    message: str


class Result(TypedDict):
    call: str
    expected: str
    message: str
    got: str
    raised: bool
    passed: bool


class Grade(TypedDict):
    status: Status
    results: list[Result]
    passed: bool


def parse_check(line: str) -> Check:
    """Raises `ValueError` unless the line has the form `call == literal  # message`."""
    try:
        test = ast.parse(line, mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"the check `{line}` is not Python: {error.msg}") from None
    source = line.encode()  # the tree counts columns in bytes
    message = source[test.end_col_offset :].decode().partition("#")[2].strip()
    match test:
        case ast.Compare(left=call, ops=[ast.Eq()], comparators=[expected]) if message:
            sides = (source[side.col_offset : side.end_col_offset].decode() for side in (call, expected))
            return Check(next(sides), next(sides), message)
    raise ValueError(f"the check `{line}` must have the form `call == literal  # message`")


def parse_checks(text: str) -> list[Check]:
    return [parse_check(line.strip()) for line in text.splitlines() if line.strip()]


def plain(value: Any) -> Any:
    """The value with NumPy's arrays and scalars turned into Python's."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    return value


def agrees(got: object, expected: object) -> bool:
    """Sequences agree item by item and decimals within the tolerance. The rest, counts included, is exact."""
    match got, expected:
        case (list() | tuple()) as items, (list() | tuple()) as wanted:
            return len(items) == len(wanted) and all(map(agrees, items, wanted))
        case (int(), int()) | (_, bool()):
            return got == expected
        case (int() | float()) as number, (int() | float()) as target:
            return math.isclose(number, target, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return got == expected


def shown(value: object) -> str:
    """Like `repr`, with decimals to six digits."""
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, list | tuple):
        items = ", ".join(map(shown, value[:MAX_SHOWN]))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return repr(value)


def try_check(check: Check, namespace: Namespace) -> Result:
    import numpy as np  # here, so that a snippet without NumPy does not wait for it

    expected = plain(eval(check.expected, {"np": np}))
    try:
        value = plain(eval(compile(check.call, f"check of {FILENAME}", "eval"), {**namespace, "np": np}))
        got, raised, passed = shown(value), False, agrees(value, expected)
        got = got if len(got) <= MAX_SHOWN else f"{got[:MAX_SHOWN]}…"
    except Exception as error:
        got, raised, passed = short_traceback(error).strip(), True, False
    return Result(
        call=check.call, expected=check.expected, message=check.message, got=got, raised=raised, passed=passed
    )


def grade(code: str, checks: str, write: Write) -> Grade:
    """Runs the code, then each check on what it defined. With no checks it only runs the code."""
    cases = parse_checks(checks)
    results: list[Result] = []
    status = execute(code, write, lambda names: results.extend(try_check(case, names) for case in cases))
    passed = status == "done" and all(result["passed"] for result in results)
    return Grade(status=status, results=results, passed=passed)
