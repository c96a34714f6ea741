import sys

import pytest

from esik_site.language import ENGLISH, TURKISH
from esik_site.run import integers
from esik_site.run.execute import MAX_CHARACTERS, MAX_LINES, execute
from esik_site.run.reach import reaches_outside


def run(code):
    printed = {"out": "", "err": "", "hint": ""}

    def write(stream, text):
        printed[stream] += text

    return execute(code, write, ENGLISH), printed["out"], printed["err"]


def test_output_keeps_its_stream():
    code = "import sys\nprint('eşik', end='')\nprint('x', file=sys.stderr)"
    assert run(code) == ("done", "eşik", "x\n")


def test_the_code_is_the_main_module():
    code = "import pickle\nclass A: ...\nprint(__name__, type(pickle.loads(pickle.dumps(A()))) is A)"
    before = sys.modules["__main__"], sys.stdin
    assert run(code) == ("done", "__main__ True\n", "")
    assert (sys.modules["__main__"], sys.stdin) == before


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("x = 1", "print('x' in globals())"),
        ("np.seterr(all='raise')", "print(np.geterr())"),
        ("np.set_printoptions(precision=1)", "print(np.array([0.12345]))"),
        ("warnings.simplefilter('error')", "warnings.warn('careful')"),
        ("warnings.warn('careful')", "warnings.warn('careful')"),
        ("import decimal; decimal.getcontext().prec = 2", "import decimal; print(decimal.Decimal(1) / 3)"),
        ("import sys; sys.stdout = None", "print('heard')"),
        ("open('left.txt', 'w').close()", "import os; print(os.listdir())"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\n1 / 0"])
def test_one_run_does_not_reach_the_next(change, probe, ending):
    imports = "import warnings\nimport numpy as np\n"
    before = run(imports + probe)
    assert run(imports + change + ending)[0] == ("error" if ending else "done")
    assert run(imports + probe) == before
    assert before[0] == "done"


@pytest.mark.parametrize("module", ["random", "numpy.random"])
def test_a_seed_is_forgotten(module):
    seeded = run(f"import {module} as r; r.seed(0); print(r.random())")
    run(f"import {module} as r; r.seed(0)")
    assert run(f"import {module} as r; print(r.random())") != seeded


@pytest.mark.parametrize(
    "code",
    [
        "np.random.seed = 42",
        "del np.exp",
        "r = np.random; r.seed, x = 42, 1",
        "from esik import LogisticRegression as L; L.fit = None",
        "setattr(np, 'exp', 3)",
        "np.__dict__.update(exp=3)",
        "np.typecodes['All'] = ''",
        "np.typecodes.clear()",
        "import sys; sys.setrecursionlimit(50)",
        "from os import environ",
    ],
)
def test_code_that_could_reach_the_next_run_is_told_from_ordinary_code(code):
    ordinary = "import numpy as np\nx = np.append([1], 2); x[0] = 3; [].append(1); np.random.seed(42)\n"
    assert not reaches_outside(ordinary)
    assert reaches_outside(ordinary + code)


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print(np.array([100000], 'i4') ** 2)", "[10000000000]"),
        ("a, b = np.array([70000, 60000], 'i4'); a *= b; print(a, -b * b + 1)", "4200000000 -3599999999"),
        ("print((np.array([2, 3], 'i4') * 2).dtype, np.sum([1, 2]).dtype)", "int32 int32"),
        ("print(np.square(np.array([100000], 'i4')), [1] * 2, 'a' + 'b')", "[10000000000] [1, 1] ab"),
        ("print(np.array([100000], 'int32') ** 2)", "[1410065408]"),
    ],
)
def test_integers_grow_to_64_bits_unless_the_code_names_their_size(code, printed, monkeypatch):
    monkeypatch.setattr(integers, "NEEDED", True)
    assert run(f"import numpy as np\n{code}") == ("done", f"{printed}\n", "")


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("input()", "input()"),
        ("raise SystemExit('message')", "sys.exit()"),
        ("import no_such_package", "on your computer"),
        ("if 1:\nx = 1", "indent"),
        ("print(“a”)", "straight quotes"),
        ("if 1\n    x = 1", "colon"),
        ("print(1", "partner"),
        ("if x = 1: pass", "write =="),
        ("return 1", "inside the function"),
        ("np.exp(1)", "import numpy"),
        ("Print(1)", "capitals"),
        ("0.5 ^ 2", "power"),
        ("p = 0,5; 1 - p", "use a point"),
        ("h = 0,001", "use a point"),
        ("hours = 10,5 / 3; f'{hours:.2f}'", "use a point"),
        ("h = 1; 2h", "2 * h"),
        ("def f():\n    ...return 1", "three dots"),
        ("import numpy as np; np.ones(2)['age']", "no names"),
        ("import numpy as np; np.ones(2)[0, 0]", "each dimension"),
        ("import numpy as np; f'{np.ones(2):.2f}'", "np.round"),
        ("import numpy as np; np.isnan(['a', None])", "None"),
        ("ln(2)", "np.log"),
        ("import numpy as np; np.ln(2)", "np.log"),
        ("logit(0.5)", "from esik import"),
        ("'a' + 1", "Text and numbers"),
        ("[1, 2] / 2", "plain list"),
        ("x = 2; x(1 + 1)", "A * is missing"),
        ("[1][1]", "starts at 0"),
        ("print(1) + 1", "return may be missing"),
        ("open('mine.csv')", "files on your computer"),
        ("import numpy, math; math.exp(numpy.ones(2))", "np.exp"),
        ("import numpy; x = numpy.ones(2); x > 0 & x < 1", "in brackets"),
        ("import numpy; numpy.ones(2) + numpy.ones(3)", ".shape"),
        ("import numpy; numpy.ones(2)[numpy.ones(3) > 0]", "same out of both"),
        ("import esik; esik.LogisticRegression().fit([[1], [2]], [0, 1, 1])", "same out of both"),
        ("import esik; esik.LogisticRegression.fit([[1], [2]], [0, 1])", "LogisticRegression().fit"),
        ("recall_score([1], [1])", "from esik import"),
    ],
)
def test_a_beginners_slip_gets_its_hint(code, hint):
    printed = {}
    assert execute(code, printed.__setitem__, ENGLISH) == "error"
    assert hint in printed["hint"]


@pytest.mark.parametrize(("t", "hint"), [(TURKISH, "satır"), (ENGLISH, "")])
def test_the_librarys_message_is_repeated_only_to_translate_it(t, hint):
    printed = {}
    execute("import esik; esik.LogisticRegression().fit([[1], [None]], [0, 1])", printed.__setitem__, t)
    assert "missing value" in printed["err"]
    assert hint in printed["hint"] if hint else not printed["hint"]


def test_a_warning_is_shown_and_the_run_goes_on():
    status, out, err = run("import warnings\nwarnings.warn('careful')\nprint('after')")
    assert (status, out) == ("done", "after\n")
    assert err.startswith("main.py:2: UserWarning: careful")


def test_a_traceback_shows_only_the_readers_lines():
    status, out, err = run("import json\nprint('before')\njson.loads('{')")
    assert (status, out) == ("error", "before\n")
    assert [line for line in err.splitlines() if "File" in line] == ['  File "main.py", line 3, in <module>']
    assert "json.loads('{')" in err
    assert "JSONDecodeError" in err.splitlines()[-1]


def test_endless_recursion_has_a_short_traceback():
    status, _, err = run("def f(): g()\ndef g(): f()\nf()")
    assert status == "error"
    assert err.count("File") == 3
    assert "RecursionError" in err


@pytest.mark.parametrize(
    ("code", "status", "said"),
    [
        ("x = 1\nprint(x", "error", "line 2"),
        ("input()", "error", "EOFError"),
        ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
        ("x = 1\nimport no_such_package", "error", "line 2"),
    ],
)
def test_errors_are_reported(code, status, said):
    outcome = run(code)
    assert outcome[0] == status
    assert said in outcome[2]


def test_exit_ends_the_run_quietly():
    assert run("import sys\nprint(1)\nsys.exit()\nprint(2)") == ("done", "1\n", "")


def test_a_flood_is_cut():
    endless = "while True:\n    try: print('x')\n    except Exception: pass"
    assert run(endless) == ("cut", "x\n" * MAX_LINES, "")
    assert run("print('x' * 10**6)") == ("cut", "x" * MAX_CHARACTERS, "")
    assert run(f"for _ in range({MAX_LINES}): print('x')")[0] == "done"
