"""Which figures exist, and their SVG files: drawn in the background, and kept until their code changes."""

import re
from collections.abc import Iterable
from pathlib import Path

from esik_site.cache import cached, fingerprint, library_fingerprint
from esik_site.interpreter import POOL, python

SOURCES = Path(__file__).parent
DEFINITION = re.compile(r"^@figure\(.*?^def (\w+)", re.M | re.S)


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


def _draw(module: Path, key: str) -> Path:
    def draw(folder: Path) -> None:
        result = python("-m", "esik_site.figures.render", module.stem, str(folder))
        if result.returncode:
            raise ValueError(f"The figures of {module.name} could not be drawn:\n{result.stderr}")

    return cached(f"figures/{module.stem}-{key}", draw)


class Figures:
    """The named figures. Drawing starts at once; asking for a file waits for it."""

    def __init__(self, names: Iterable[str]) -> None:
        modules, self.library = catalogue(), library_fingerprint()
        self._modules = {name: modules[name] for name in names if name in modules}
        wanted = sorted(set(self._modules.values()))
        self._keys = {module: fingerprint(self.library, *_sources(module)) for module in wanted}
        self._folders = {module: POOL.submit(_draw, module, key) for module, key in self._keys.items()}

    def keys(self, names: Iterable[str]) -> list[str]:
        """These change when one of the named figures does, or when it comes or goes."""
        return [self._keys[self._modules[name]] for name in names if name in self._modules]

    def files(self, name: str) -> list[Path]:
        if name not in self._modules:
            raise ValueError(f"No figure is called {name}: define it in src/esik_site/figures.")
        return sorted(self._folders[self._modules[name]].result().glob(f"{name}.*.svg"))

    def all_files(self) -> list[Path]:
        return [file for name in self._modules for file in self.files(name)]
