"""What the build keeps between runs, under `.cache/`, named by a hash of what it was made from."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from esik_site.paths import CACHE, LIBRARY, ROOT


def fingerprint(*parts: str | Path) -> str:
    """A short hash of some texts and of some files' contents."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.read_bytes() if isinstance(part, Path) else part.encode()).digest())
    return digest.hexdigest()[:16]


def library_fingerprint() -> str:
    """Changes with the library's code and data, and with the pinned tools."""
    files = (path for path in LIBRARY.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return fingerprint(ROOT / "pyproject.toml", *sorted(files))


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It appears whole, by a rename, so two builds can run at once."""
    folder = CACHE / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise the other build was first
                    raise
    return folder
