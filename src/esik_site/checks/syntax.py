"""A page keeps to the one syntax for code, links, headings and maths that the other rules can read.

Markdown has other ways to write each. The site would show them, and nothing would have checked them.
"""

import re
from collections.abc import Iterator

from esik_site.checks.problem import Problem
from esik_site.pages import LINK, Page, blank, line_of

UNREAD = {
    r"^[ >]*\[[^\]\n]+\]: |(?<![\w\]])\[[^\]\n]+\]\[[^\]\n]*\]|\]\(|<(?:a|img)\b": (
        "write a link as [text](target) and a figure as ![alt text](target), with no title or spaces"
    ),
    r"^[ >]+#{1,6} |^#{1,6}[^#\s]|(?<=\S\n)(?:=+|-+) *$|<h[1-6]\b": (
        "write a heading as `## Title {#my-id}`, at the start of a line and outside any box"
    ),
    r"(?<!\\)(?:\$|\\[(\[]|\\begin\b)": "write maths between a pair of $ or $$, with no space just inside",
    r"<pre\b|```|~~~": "write code in a fence, which opens on a line of its own",
}
PARAGRAPH = re.compile(r"^( *)(\S.*)\n\s*\n(?=( *)\S)", re.M)
OPENS_A_BOX = re.compile(r"(?:!!!|\?\?\?\+?|===|[-*+]|\d+\.) ")


def check(page: Page) -> Iterator[Problem]:
    rest = LINK.sub(lambda match: f"link{blank(match)}", page.words)
    for pattern, remedy in UNREAD.items():
        for match in re.finditer(pattern, rest, re.M | re.I):
            yield Problem(page, line_of(match), remedy)
    yield from _indented_code(page)
    yield from _open_fences(page)


def _indented_code(page: Page) -> Iterator[Problem]:
    for match in PARAGRAPH.finditer(page.prose):
        margin = len(match[1]) + (4 if OPENS_A_BOX.match(match[2]) else 0)
        if len(match[3]) >= margin + 4:
            line = line_of(match) + match[0].count("\n")
            yield Problem(page, line, "this indent makes a block of code: put code in a fence")


def _open_fences(page: Page) -> Iterator[Problem]:
    """The site ends a fence only at the very marker, and the very indent, that opened it."""
    lines = page.text.split("\n")
    for fence in page.fences:
        opening, *inside = (line.rstrip() for line in lines[fence.line - 1 : fence.last_line])
        closing = opening.removesuffix(fence.kind).rstrip()
        if [line for line in inside if line.startswith(closing)] != [closing] or inside[-1] != closing:
            yield Problem(page, fence.line, "close this fence with the marker and the indent that open it")
