"""Runs a reader's code as if in a new interpreter. This module runs in the page's worker."""

import contextvars
import io
import linecache
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import ModuleType
from typing import Any, Literal

from esik_site.language import Language
from esik_site.run.hints import error_hint
from esik_site.run.integers import HELPERS, widened
from esik_site.run.on_demand import Unreachable

FILENAME = "main.py"
MAX_CHARACTERS = 60_000
MAX_LINES = 2_000
MAX_FRAMES = 3

Status = Literal["done", "error", "cut", "failed"]
Write = Callable[[str, str], object]  # the stream ("out", "err", "hint" or "progress"), then the text
Namespace = dict[str, Any]
Step = Callable[[Namespace], object]


class Flood(BaseException):
    """Ends a run that prints too much. It is no `Exception`, so the reader's `except` lets it pass."""


class Output:
    """Hands what one run prints to `write`, up to the limits."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.characters = MAX_CHARACTERS
        self.lines = MAX_LINES

    def send(self, stream: str, text: str) -> None:
        kept = "".join(text[: self.characters].splitlines(keepends=True)[: self.lines])
        self.characters -= len(kept)
        self.lines -= kept.count("\n")
        if kept:
            self.write(stream, kept)
        if kept != text:
            raise Flood


class Stream(io.StringIO):
    """Stands in for `sys.stdout` or `sys.stderr`."""

    def __init__(self, output: Output, stream: str) -> None:
        super().__init__()
        self.output, self.stream = output, stream

    def write(self, text: str) -> int:
        self.output.send(self.stream, text)
        return len(text)


@contextmanager
def clean_interpreter(output: Output) -> Iterator[Namespace]:
    """A new `__main__` in an empty folder, with seeds and filters put back afterwards. See reach.py."""
    with ExitStack() as undo:
        undo.enter_context(chdir(undo.enter_context(tempfile.TemporaryDirectory())))
        undo.enter_context(redirect_stdout(Stream(output, "out")))
        undo.enter_context(redirect_stderr(Stream(output, "err")))
        undo.enter_context(warnings.catch_warnings(action="default"))
        undo.callback(forget_seeds)
        undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
        main = sys.modules["__main__"] = ModuleType("__main__")
        undo.callback(setattr, sys, "stdin", sys.stdin)
        sys.stdin = io.StringIO()
        warnings.showwarning = lambda message, category, filename, lineno, file=None, line=None: output.send(
            "err", warnings.formatwarning(message, category, filename, lineno)
        )
        yield vars(main)


def forget_seeds() -> None:
    for name in {"random", "numpy.random"} & sys.modules.keys():
        with suppress(TypeError, AttributeError):  # `seed = 42`, after which the interpreter is replaced
            sys.modules[name].seed()


def short_traceback(error: BaseException) -> str:
    """The error under the last few lines that led to it, of the reader's own code only."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if frame.filename == FILENAME]
    report.stack = traceback.StackSummary.from_list(frames[-MAX_FRAMES:])
    return "".join(report.format(chain=False))[:MAX_CHARACTERS]


def run_in(namespace: Namespace, code: str, filename: str) -> None:
    namespace.update(HELPERS)
    exec(compile(widened(code, filename), filename, "exec"), namespace)


def execute(
    code: str, write: Write, t: Language, then: Step | None = None, first: Step | None = None
) -> Status:
    """Runs `first` on the empty names, the code and, if it ends well, `then` on the names that it defined."""

    def run() -> None:
        with clean_interpreter(Output(write)) as namespace:
            if first:
                first(namespace)
            try:
                run_in(namespace, code, FILENAME)
            except SystemExit as ending:
                if ending.code:
                    raise
            if then:
                then(namespace)

    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    try:
        # NumPy keeps its error state and print options in context variables: a new context has the defaults.
        contextvars.Context().run(run)
    except Flood:
        return "cut"
    except Unreachable:
        return "failed"
    except BaseException as error:
        write("err", short_traceback(error))
        write("hint", error_hint(error, t))
        return "error"
    return "done"
