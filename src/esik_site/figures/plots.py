"""Figures that a block draws: which picture belongs to which block, and the run that makes it."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from esik_site.cache import cached, fingerprint, library_fingerprint
from esik_site.interpreter import Run, Start, run_block, slow_imports
from esik_site.pages import Page
from esik_site.parsing import Snippet

REFERENCE = re.compile(r"\]\((?:\.\./)*figures/([\w-]+)\.svg\)")
PICTURE = re.compile(rf"!\[.*{REFERENCE.pattern}")
BACKEND = "module://esik_site.figures.backend"
DRAWN_BY = [Path(__file__).with_name(name) for name in ("backend.py", "canvas.py")]


class Drawn(NamedTuple):
    run: Run
    figures: list[Path]
    """A folder for each figure that the block opened. It is empty if the figure was never shown."""


class _FailedError(Exception):
    """Keeps a failed run out of the cache."""


def may_draw(code: str) -> bool:
    return re.search(r"matplotlib|\bplot\b", code) is not None


def picture_under(page: Page, snippet: Snippet) -> str | None:
    """The name of the figure that follows the block and its output, with no prose between."""
    after = page.text.split("\n")[(snippet.shown or snippet.source).last_line :]
    match = PICTURE.match(next(filter(None, (line.strip("> ") for line in after)), ""))
    return match[1] if match else None


def draw(code: str, library: str | None = None) -> Drawn:
    """Runs the block untouched, with a backend whose `plt.show()` saves. The build and the check share it."""
    library = library or library_fingerprint()

    def make(folder: Path) -> None:
        run = run_block(code, Start(slow_imports(code), BACKEND, library), ESIK_PLOTS=str(folder))
        if run.failure:
            raise _FailedError(run)
        (folder / "printed.txt").write_text(run.printed, "utf-8")

    try:
        folder = cached(f"plots/{fingerprint(code, library, sys.version, *DRAWN_BY)}", make)
    except _FailedError as error:
        return Drawn(error.args[0], [])
    return Drawn(Run((folder / "printed.txt").read_text("utf-8"), ""), sorted(folder.glob("figure-*")))


def fault(drawn: Drawn) -> str | None:
    """Why this run gives no one picture for the page."""
    if drawn.run.failure:
        return f"does not run cleanly on its own:\n{drawn.run.failure}"
    if len(drawn.figures) > 1:
        return f"draws {len(drawn.figures)} figures: make them one, with plot.panels, or split the block"
    if not drawn.figures or not any(drawn.figures[0].iterdir()):
        return "shows no figure, or an empty one: draw something, and end with plt.show()"
    return None
