"""Has mkdocs-jupyter execute a notebook, and keeps the outputs until the notebook or the library changes."""

import json
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as SitePage

from esik_site.build.patches import swap_render
from esik_site.cache import fingerprint, library_fingerprint
from esik_site.content import cells
from esik_site.pages import Page
from esik_site.paths import CACHE


def cell_outputs(page: Page, site_page: SitePage, config: MkDocsConfig, files: Files) -> list[str]:
    execute = swap_render(site_page, None)
    stored = (
        CACHE / "notebooks" / f"{fingerprint(page.path, Path(cells.__file__), library_fingerprint())}.json"
    )
    if not stored.exists():
        execute(config, files)
        outputs = cells.outputs(site_page.content or "", page)
        stored.parent.mkdir(parents=True, exist_ok=True)
        stored.write_text(json.dumps(outputs), "utf-8")
    return list(json.loads(stored.read_text("utf-8")))
