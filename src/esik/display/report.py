"""A report as text, as HTML and as a file. All text shows as typed, never as markup or maths."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from esik.display.blocks import DASH, Cell, Number, ReportTable, Section, Span, show
from esik.language import speaking

# A journal's table: three rules and no grid, in type small enough for ten columns on a page. Word knows only
# plain selectors. LibreOffice takes a table's padding and `nowrap` from attributes alone.
_STYLE = """
body { font-family: Calibri, Arial, sans-serif; font-size: 11pt; max-width: 60em; margin: 2em }
h3 { font-family: Calibri, Arial, sans-serif }
table { border-collapse: collapse; border-top: 1pt solid; border-bottom: 1pt solid; margin: 1em 0 }
th, td { font-size: 9pt; font-weight: normal }
td p { margin: 0 }
th p { margin: 0 }
.head { border-bottom: 1pt solid; font-weight: bold }
"""


class Report:
    """A result that can be printed, shown in a notebook, saved, or turned into a data frame."""

    lang: str

    def sections(self) -> Sequence[Section]:
        """The parts of the report, in its language."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(_section_text(section, self.lang) for section in self.sections())

    def to_html(self, key: str | None = None) -> str:
        """The report, or its section with this key, as HTML to put inside a page."""
        sections = self.sections() if key is None else [self._section(key)]
        body = "".join(_section_html(section, self.lang) for section in sections)
        return f'<div class="tex2jax_ignore mathjax_ignore" lang="{self.lang}">{body}</div>'

    def _repr_html_(self) -> str:
        return self.to_html()

    def to_dict(self, key: str | None = None) -> dict[str, list[Any]]:
        """The main table, or that of the section with this key, as columns of unrounded values."""
        sections = self.sections() if key is None else [self._section(key)]
        for section in sections:
            for block in section.blocks:
                if isinstance(block, ReportTable):
                    return block.to_dict(self.lang)
        raise ValueError(f"There is no table in {[section.key for section in sections]}.")

    def to_frame(self, key: str | None = None, library: str = "pandas") -> Any:
        """The same table as a data frame of "pandas" or "polars"."""
        if library not in ("pandas", "polars"):
            raise ValueError(f"library must be 'pandas' or 'polars', not {library!r}.")
        return import_module(library).DataFrame(self.to_dict(key))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one `.html` file, which Word opens too, or an `.xlsx` workbook with a sheet for each section.

        A workbook needs the `files` extra. If saving fails, a file that was there stays as it was.
        """
        suffix = Path(path).suffix.lower()
        if suffix == ".xlsx":
            from esik.display.workbook import workbook

            with speaking(self.lang):
                replace_file(path, workbook(self.sections(), self.lang))
        elif suffix in (".html", ".htm"):
            head = f'<meta charset="utf-8"><title>{_escape(Path(path).stem)}</title><style>{_STYLE}</style>'
            body = "".join(_section_html(section, self.lang, on_paper=True) for section in self.sections())
            page = f'<html lang="{self.lang}"><head>{head}</head><body>{body}</body></html>'
            replace_file(path, f"<!DOCTYPE html>\n{page}\n".encode("utf-8-sig"))
        else:
            raise ValueError(f"Cannot save {Path(path).name!r}: end the name with .html (for Word) or .xlsx.")

    def _section(self, key: str) -> Section:
        sections = {section.key: section for section in self.sections()}
        if key not in sections:
            raise ValueError(f"The report has no section {key!r}. It has {list(sections)}.")
        return sections[key]


@dataclass(frozen=True, repr=False)
class Document(Report):
    """A report of ready sections, such as one table of predictions."""

    parts: Sequence[Section]
    lang: str = "en"

    def sections(self) -> Sequence[Section]:
        """The parts, as they were given."""
        return self.parts


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Write beside the file and then swap the two, so that a failure leaves the old file whole."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # Name the user's file.
    finally:
        with suppress(OSError):  # It is gone after the swap, and may never have been made.
            draft.unlink()


def _section_text(section: Section, lang: str) -> str:
    lines = [section.title] if section.title else []
    for block in section.blocks:
        if isinstance(block, str):
            lines.append(block)
            continue
        rows = [block.header, *([_in_text(cell, lang) for cell in row] for row in block.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines += [
            "  ".join([name.ljust(first), *map(str.rjust, row, widths)]).rstrip() for name, *row in rows
        ]
    return "\n".join(lines)


def _in_text(cell: Cell, lang: str) -> str:
    """In a terminal a dash looks like a minus, so English has a word for it, and ∞ may not print at all."""
    text = show(cell, lang)
    if not isinstance(cell, Number | Span):
        return text
    return (text.replace(DASH, " to ") if lang == "en" else text).replace("∞", "inf")


def _section_html(section: Section, lang: str, on_paper: bool = False) -> str:
    parts = [f"<h3>{_escape(section.title)}</h3>"] if section.title else []
    for block in section.blocks:
        parts.append(
            f"<p>{_escape(block)}</p>" if isinstance(block, str) else _table_html(block, lang, on_paper)
        )
    return "".join(parts)


def _table_html(table: ReportTable, lang: str, on_paper: bool) -> str:
    sides = ["left" if is_worded else "right" for is_worded in table.worded()]

    def line(row: Sequence[Cell], is_head: bool = False) -> str:
        cells = []
        for j, cell in enumerate(row):
            text = show(cell, lang)
            tag = "th" if text and (is_head or j == 0) else "td"
            scope = f' scope="{"col" if is_head else "row"}"' if tag == "th" else ""
            indent = len(text) - len(text.lstrip(" "))  # A category's levels stand under its name.
            look = f' style="text-align:{sides[j]}"' + ' class="head"' * is_head
            look += " nowrap" * isinstance(cell, Number | Span)
            cells.append(f"<{tag}{scope}{look}>{'&nbsp;' * indent}{_escape(text[indent:])}</{tag}>")
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(map(line, table.rows))
    padding = ' cellpadding="4" cellspacing="0"' * on_paper
    return f"<table{padding}><thead>{line(table.header, is_head=True)}</thead><tbody>{body}</tbody></table>"


def _escape(text: str) -> str:
    from html import escape  # Imported late, to keep `import esik` quick.

    return escape(text)
