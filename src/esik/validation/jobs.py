"""Running many fits: here or through joblib, with a count of them if someone is waiting."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from numbers import Integral
from typing import Any, TypeVar

Result = TypeVar("Result")

QUIET_SECONDS = 2.0


def run(work: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], n_jobs: int | None) -> list[Result]:
    """`work(*job)` for each job, in order."""
    results: list[Result] = []
    screen, due = _Screen(), time.monotonic() + QUIET_SECONDS
    try:
        for result in _results(work, jobs, n_jobs):
            results.append(result)
            if time.monotonic() >= due:
                screen.show(f"{len(results)} of {len(jobs)} fits done")
                due = time.monotonic() + 0.2
    finally:
        screen.clear()
    return results


def _results(
    work: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], n_jobs: int | None
) -> Iterable[Result]:
    if not _is_parallel(n_jobs):
        return (work(*job) for job in jobs)
    # scikit-learn's wrappers of joblib also carry its settings, such as pandas output, to the workers.
    tools = import_module("sklearn.utils.parallel" if "sklearn.base" in sys.modules else "joblib")
    backend, _ = import_module("joblib.parallel").get_active_backend()
    parallel = tools.Parallel(n_jobs, return_as="generator" if backend.supports_return_generator else "list")
    results: Iterable[Result] = parallel(tools.delayed(work)(*job) for job in jobs)
    return results


def _is_parallel(n_jobs: int | None) -> bool:
    if n_jobs is None:  # A `joblib.parallel_config` around the call may ask for workers.
        return bool(sys.modules.get("joblib")) and sys.modules["joblib"].effective_n_jobs(None) != 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a number of workers, or -1 for one a core, not {n_jobs!r}.")
    if n_jobs != 1 and find_spec("joblib") is None:
        raise ModuleNotFoundError(
            "n_jobs needs joblib, which is not installed. Leave it out, or run: python -m pip install joblib",
            name="joblib",
        )
    return n_jobs != 1


class _Screen:
    """One line that rewrites itself in a terminal or a notebook, and leaves no trace. A pipe gets nothing."""

    def __init__(self) -> None:
        self.text = ""
        self.handle: Any = None

    def show(self, text: str) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel"):
            if self.handle is None:
                self.handle = import_module("IPython.display").display(
                    {"text/plain": ""}, raw=True, display_id=True
                )
            self.handle.update({"text/plain": text}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{text:{len(self.text) or 1}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.text = text

    def clear(self) -> None:
        if self.text:
            self.show("")
