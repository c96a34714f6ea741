"""Every block passes ruff, under the project's own rules."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from esik_site.checks.problem import Problem
from esik_site.pages import Page
from esik_site.paths import ROOT

# To a reader, esik is one more installed package; and a block has to fit the page's column.
FOR_BLOCKS = ["--config", "lint.isort.known-third-party = ['esik']", "--line-length", "79", "--ignore-noqa"]


def check(page: Page) -> Iterator[Problem]:
    if not page.snippets:
        return
    with tempfile.TemporaryDirectory() as folder:
        for snippet in page.snippets:
            Path(folder, f"{snippet.line}.py").write_text(snippet.code, "utf-8")
        options = ["--config", str(ROOT / "pyproject.toml"), *FOR_BLOCKS, "--no-cache", "--exit-zero"]
        command = [sys.executable, "-m", "ruff", "check", *options, "--output-format", "json", folder]
        findings = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for finding in findings:
        line = int(Path(finding["filename"]).stem) + finding["location"]["row"]
        yield Problem(page, line, f"ruff {finding['code']}: {finding['message']}")
