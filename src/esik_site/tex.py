"""Turns TeX into HTML with KaTeX, in one Node process that lives as long as this one."""

import atexit
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from esik_site.paths import NODE_MODULES


class TexError(ValueError):
    """KaTeX refused a formula."""


@cache
def _katex() -> subprocess.Popen[str]:
    if not shutil.which("node") or not (NODE_MODULES / "katex").exists():
        raise RuntimeError("Formulas need KaTeX: install Node 20 or newer, then run `make setup`.")
    script = Path(__file__).with_name("katex.js")
    process = subprocess.Popen(
        ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    atexit.register(process.communicate)
    return process


@cache
def render(tex: str, display: bool) -> str:
    process = _katex()
    assert process.stdin is not None
    assert process.stdout is not None
    print(json.dumps([tex, display]), file=process.stdin, flush=True)
    answer: dict[str, str] = json.loads(process.stdout.readline())
    if "error" in answer:
        raise TexError(answer["error"])
    return answer["html"]
