"""Content hashes, which name whatever the build keeps between runs."""

import hashlib
from pathlib import Path

from esik_site.paths import LIBRARY, ROOT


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
