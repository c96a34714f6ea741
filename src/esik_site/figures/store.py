"""Which figures exist, and their SVG files: drawn in the background, and kept until their code changes."""

import re
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from esik_site.cache import cached, fingerprint, library_fingerprint
from esik_site.interpreter import POOL, python

SOURCES = Path(__file__).parent
DEFINITION = re.compile(r"^@figure\(.*\n(?:@.*\n)*def (\w+)", re.M)


def catalogue() -> dict[str, Path]:
    """Each figure's module. Read from the source text, so that no check has to import matplotlib."""
    modules: dict[str, Path] = {}
    for path in sorted(SOURCES.glob("*.py")):
        for function in DEFINITION.findall(path.read_text("utf-8")):
            name = function.replace("_", "-")
            if modules.setdefault(name, path) != path:
                raise ValueError(f"{modules[name].name} and {path.name} both draw {name}: rename one.")
    return modules


def _sources(module: Path) -> list[Path]:
    """The module and, at any depth, the site's modules that it imports."""
    found = [module, SOURCES / "render.py"]
    for path in found:
        for dotted in re.findall(r"^from esik_site\.([\w.]+) import", path.read_text("utf-8"), re.M):
            target = SOURCES.parent.joinpath(*dotted.split("."))
            files = sorted(target.glob("*.py")) if target.is_dir() else [target.with_suffix(".py")]
            found += [file for file in files if file not in found]
    return found


def _draw(module: Path, library: str) -> Path:
    def draw(folder: Path) -> None:
        result = python("-m", "esik_site.figures.render", module.stem, str(folder))
        if result.returncode:
            raise RuntimeError(f"The figures of {module.name} could not be drawn:\n{result.stderr}")

    return cached(f"figures/{module.stem}-{fingerprint(library, *_sources(module))}", draw)


class Figures:
    """The named figures. Drawing starts at once; asking for a file waits for it."""

    def __init__(self, names: Iterable[str]) -> None:
        modules, library = catalogue(), library_fingerprint()
        wanted = {name: modules[name] for name in names if name in modules}
        jobs = {module: POOL.submit(_draw, module, library) for module in sorted(set(wanted.values()))}
        self._folders: dict[str, Future[Path]] = {name: jobs[module] for name, module in wanted.items()}

    def files(self, name: str) -> list[Path]:
        if name not in self._folders:
            raise ValueError(f"No figure is called {name}: define it in src/esik_site/figures.")
        return sorted(self._folders[name].result().glob(f"{name}.*.svg"))

    def all_files(self) -> list[Path]:
        return [file for name in self._folders for file in self.files(name)]
