"""Names a page's blocks, so that a reader's saved edit stays with its block as the page changes.

`docs/blocks/` records each name with the code that it stood for. A block takes the name whose code is most
like its own. One that was rewritten past recognition claims its name by `<!-- block: NAME -->` above it.
"""

import ast
import json
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from esik_site.cache import fingerprint
from esik_site.pages import Page, PageError
from esik_site.run.packages import needed_packages

CLAIM = re.compile(r"<!-- block: (\S+) -->\s*\Z")
ALIKE = 0.6
SAME_SECTION = 0.1  # counts towards being alike


@dataclass(frozen=True)
class Block:
    section: str
    code: str
    """Without comments, so that it is the same in both languages."""
    claim: str | None


def runnable_blocks(page: Page) -> list[Block]:
    lines = page.text.split("\n")
    blocks = []
    for snippet in page.snippets:
        try:
            code = ast.unparse(ast.parse(snippet.code))
        except SyntaxError as error:
            line = snippet.line + (error.lineno or 0)
            raise PageError(f"{page.label}:{line}: this block is not Python: {error.msg}") from None
        if not needed_packages(snippet.code):
            sections = [heading.id for heading in page.headings if heading.id and heading.line < snippet.line]
            claim = CLAIM.search("\n".join(lines[: snippet.line - 1]))
            blocks.append(Block(["top", *sections][-1], code, claim[1] if claim else None))
    return blocks


def record_path(page: Page) -> Path:
    return page.folder.with_name("blocks") / f"{page.path.stem}.json"


def recorded(page: Page) -> dict[str, str]:
    path = record_path(page)
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def words(code: str) -> list[str]:
    """The names and numbers in the code. Imports are left out, as most blocks have the same."""
    return re.findall(r"\w+", re.sub(r"^(?:import|from) .*\n", "", code, flags=re.M))


def likeness(name: str, code: str, block: Block) -> float:
    shared = SequenceMatcher(None, words(code), words(block.code), autojunk=False).ratio()
    return shared + SAME_SECTION * name.startswith(f"{block.section}:")


def block_names(page: Page) -> list[str]:
    """A name for each block that runs in the page, in order. The likest pairs are settled first."""
    blocks, known = runnable_blocks(page), recorded(page)
    names = {number: block.claim for number, block in enumerate(blocks) if block.claim}
    if len(set(names.values())) < len(names):
        raise ValueError("two blocks claim the same name in their `<!-- block: NAME -->`")
    pairs = [
        (likeness(name, code, block), number, name)
        for name, code in known.items()
        for number, block in enumerate(blocks)
    ]
    for alike, number, name in sorted(pairs, key=lambda pair: -pair[0]):
        if alike >= ALIKE and number not in names and name not in names.values():
            names[number] = name
    for number, block in enumerate(blocks):
        name = f"{block.section}:x{fingerprint(*words(block.code))[:6]}"
        while name in names.values():  # the same code twice in a section
            name += "x"
        names.setdefault(number, name)
    return [names[number] for number in range(len(blocks))]


def first_release(page: Page) -> dict[str, str]:
    """The names that end in a block's position. Their record never changes, and each must find its block."""
    return {name: code for name, code in recorded(page).items() if re.search(r":\d+$", name)}


def lost_names(page: Page) -> list[str]:
    """What to do about each name of the first release that no block has now."""
    names = block_names(page)
    return [
        f"{page.label}: readers' edits of this block would no longer come back on it:\n{code}\n"
        f"Keep it runnable in the page. If it was rewritten, put `<!-- block: {name} -->` above it."
        for name, code in first_release(page).items()
        if name not in names
    ]


def record(page: Page) -> None:
    """Notes the blocks as they stand, so that each keeps its name through its next change."""
    now = {name: block.code for name, block in zip(block_names(page), runnable_blocks(page), strict=True)}
    kept = first_release(page)
    if entries := kept | {name: code for name, code in now.items() if name not in kept}:
        record_path(page).parent.mkdir(exist_ok=True)
        record_path(page).write_text(json.dumps(entries, ensure_ascii=False, indent=1) + "\n", "utf-8")
