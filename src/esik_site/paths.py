"""Where things are in a checkout."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"
LIBRARY = ROOT / "src" / "esik"
