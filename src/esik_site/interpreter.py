"""Runs Python in a new interpreter, as many at a time as there are cores."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

POOL = ThreadPoolExecutor(os.cpu_count())

# The pool already fills the cores; more threads inside each process would only compete.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def python(*arguments: str, cwd: str | None = None, timeout: float = 600) -> subprocess.CompletedProcess[str]:
    """Runs `python ARGUMENTS` with warnings as errors, and gives what it printed."""
    return subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-W", "error", *arguments],
        cwd=cwd,
        env=os.environ | ONE_THREAD | {"MPLBACKEND": "agg"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
