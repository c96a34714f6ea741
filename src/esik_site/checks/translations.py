"""Prose that changes in one language is carried to the other.

`docs/translations.json` holds the hash of each language's prose as it was when the two last agreed.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from esik_site.cache import fingerprint
from esik_site.checks.problem import Problem
from esik_site.pages import Page


def _ledger(page: Page) -> Path:
    return page.folder.with_name("translations.json")


def _confirmed(page: Page) -> dict[str, dict[str, str]]:
    return dict(json.loads(_ledger(page).read_text("utf-8"))) if _ledger(page).exists() else {}


def _hash(page: Page) -> str:
    """Blind to line breaks, code and outputs: other rules keep those in step."""
    return fingerprint(str(page.meta.get("description")), " ".join(page.prose.split()))


def check(page: Page) -> Iterator[Problem]:
    record = _confirmed(page).get(page.name, {})
    if not page.twin.path.exists() or record.get(page.language.code) == _hash(page):
        return
    if record.get(page.twin.language.code) == _hash(page.twin):
        state = f"the prose changed here only, so {page.twin.label} is now stale. Bring it up to date"
    else:
        state = "the prose is new in both languages. See that they say the same"
    yield Problem(page, 1, f"{state}, then run `make confirm PAGES={page.label}`")


def confirm(page: Page) -> None:
    """Records that the page and its translation, as they stand, say the same."""
    records = _confirmed(page) | {page.name: {one.language.code: _hash(one) for one in (page, page.twin)}}
    kept = {name: record for name, record in records.items() if (page.folder / name).exists()}
    _ledger(page).write_text(json.dumps(kept, indent=2, sort_keys=True) + "\n", "utf-8")
