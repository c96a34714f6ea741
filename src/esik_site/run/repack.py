"""Makes the standard library and NumPy quicker to download and to start.

Compiling the modules that every run loads takes longer than the rest of the start, so they are served as
bytecode. Bytecode belongs to one Python version: `repack.js` runs this module inside Pyodide itself.
"""

import importlib.util
import marshal
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

NEVER_IMPORTED = re.compile(r"/(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$")


def bytecode(source: bytes, filename: str) -> bytes:
    """A .pyc file that needs no source beside it (PEP 552: hash-based, unchecked)."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return header + marshal.dumps(compile(source, filename, "exec", dont_inherit=True))


def repack(source: Path, target: Path, home: str) -> None:
    """Copies an archive without its tests and headers, compiling the modules now loaded from `home`."""
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as new:
        for name in old.namelist():
            if name.endswith(".py") and f"{home}/{name}" in loaded:
                new.writestr(f"{name}c", bytecode(old.read(name), f"{home}/{name}"))
            elif ".dist-info/" in name or not NEVER_IMPORTED.search(name):
                new.writestr(name, old.read(name))
