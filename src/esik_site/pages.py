"""A page's source, taken apart into fences, snippets, headings, formulas and links, each with its line."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from markdown_it import MarkdownIt

from esik_site.language import LANGUAGES, Language
from esik_site.paths import DOCS

# Without these two rules, a fence inside an admonition, a tab or an HTML block is still a fence.
PARSER = MarkdownIt("commonmark").disable(["code", "html_block"])

FRONT_MATTER = re.compile(r"\A---\n(.*?\n)---\n", re.S)
HEADING = re.compile(r"^(#{1,6}) +(.*?)(?: *\{#([\w.-]+)[^}]*\})? *$", re.M)
INLINE_CODE = re.compile(r"(?<!`)(`+)(?!`)(?:(?!\n\n).)+?(?<!`)\1(?!`)", re.S)
COMMENT = re.compile(rf"{INLINE_CODE.pattern}|<!--.*?-->", re.S)
"""Also matches code, in which `<!--` opens no comment."""
FORMULA = re.compile(r"(?<![\\$])(\$\$|\$(?![\s$]))((?:\\.|(?!\n\n)[^$\\])+?)(?:(?<!\s)|(?=\$\$))\1", re.S)
LINK = re.compile(r"(!?)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:[^()\s]|\([^()\s]*\))+)\)(\{[^}\n]*\})?")


class PageError(ValueError):
    """A page cannot be read. The message names it."""


class Fence(NamedTuple):
    kind: str
    code: str
    line: int
    """The opening line, counted from 1."""
    last_line: int


class Snippet(NamedTuple):
    """A `python` fence, with the `text` fence that follows it if there is one."""

    source: Fence
    shown: Fence | None

    @property
    def code(self) -> str:
        return self.source.code

    @property
    def line(self) -> int:
        return self.source.line

    @property
    def output(self) -> str:
        return self.shown.code if self.shown else ""


class Heading(NamedTuple):
    level: int
    text: str
    id: str | None
    line: int


class Formula(NamedTuple):
    tex: str
    display: bool
    line: int


class Link(NamedTuple):
    is_figure: bool
    text: str
    target: str
    attributes: str
    line: int


def blank(match: re.Match[str]) -> str:
    """Replaces a match by its line breaks alone, so that later lines keep their numbers."""
    return "\n" * match[0].count("\n")


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def notebook_as_markdown(source: str) -> str:
    """A jupytext percent script as Markdown with the same line numbers. Code goes in `cell` fences."""
    chunks = []
    for chunk in re.split(r"^(?=# %%)", source, flags=re.M):
        marker, _, body = chunk.partition("\n")
        if marker.startswith("# %%") and "[markdown]" not in marker:
            gap = "\n" * (len(body) - len(body.rstrip("\n")) - 2)
            chunks.append(f"```cell\n{body.rstrip()}\n```\n{gap}")
        else:
            chunks.append(re.sub(r"^#(?: %%.*| |$)", "", chunk, flags=re.M))
    return "".join(chunks)


@dataclass(frozen=True)
class Page:
    """One Markdown page or notebook under `docs/tr` or `docs/en`."""

    path: Path

    @cached_property
    def folder(self) -> Path:
        """The folder of the page's language."""
        return next(parent for parent in self.path.parents if parent.name in LANGUAGES)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.folder.name]

    @property
    def name(self) -> str:
        """The path that both languages share, such as `lessons/03-which-loss.md`."""
        return self.path.relative_to(self.folder).as_posix()

    @property
    def url(self) -> str:
        """The page's address from the top of the site."""
        return self.language("", "en/") + re.sub(r"(?:index)?\.\w+$", "/", self.name).lstrip("/")

    @property
    def root(self) -> str:
        """The way from the page's address to the top of the site."""
        return "../" * self.url.count("/")

    @property
    def label(self) -> str:
        return self.path.relative_to(self.folder.parents[1]).as_posix()

    @cached_property
    def twin(self) -> "Page":
        """The same page in the other language."""
        return Page(self.folder.with_name(self.language("en", "tr")) / self.name)

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".py"

    @property
    def lesson_number(self) -> str | None:
        return self.path.name[:2] if self.path.parent.name == "lessons" else None

    @cached_property
    def text(self) -> str:
        source = self.path.read_text("utf-8")
        return notebook_as_markdown(source) if self.is_notebook else source

    @cached_property
    def meta(self) -> dict[str, Any]:
        match = FRONT_MATTER.match(self.text)
        remedy = 'the front matter must be lines of `key: "value"`'
        try:
            meta = yaml.safe_load(match[1]) if match else {}
        except yaml.YAMLError as error:
            raise PageError(f"{self.label}:1: {remedy}\n{error}") from None
        if not isinstance(meta, dict) or not isinstance(meta.get("given") or {}, dict):
            raise PageError(f'{self.label}:1: {remedy}, and `given:` indented lines of `"number": reason`')
        return meta

    @cached_property
    def fences(self) -> list[Fence]:
        return [
            Fence(token.info.strip(), token.content, token.map[0] + 1, token.map[1])
            for token in PARSER.parse(self.text)
            if token.type == "fence" and token.map
        ]

    @cached_property
    def snippets(self) -> list[Snippet]:
        lines = self.text.split("\n")

        def output_of(fence: Fence, following: Fence | None) -> Fence | None:
            if following is None or following.kind != "text":
                return None
            prose_between = "".join(lines[fence.last_line : following.line - 1]).strip("> ")
            return None if prose_between else following

        return [
            Snippet(fence, output_of(fence, following))
            for fence, following in zip(self.fences, [*self.fences[1:], None], strict=False)
            if fence.kind == "python"
        ]

    @cached_property
    def prose(self) -> str:
        """The text with front matter, fences and comments blanked out."""
        lines = FRONT_MATTER.sub(blank, self.text).split("\n")
        for fence in self.fences:
            lines[fence.line - 1 : fence.last_line] = [""] * (fence.last_line - fence.line + 1)
        return COMMENT.sub(lambda match: match[0] if match[1] else blank(match), "\n".join(lines))

    @cached_property
    def _without_code(self) -> str:
        return INLINE_CODE.sub(lambda match: f"code{blank(match)}", self.prose)

    @cached_property
    def words(self) -> str:
        """The prose with a plain word in place of each piece of inline code and each formula."""
        return FORMULA.sub(lambda match: f"maths{blank(match)}", self._without_code)

    @cached_property
    def headings(self) -> list[Heading]:
        return [Heading(len(m[1]), m[2], m[3], line_of(m)) for m in HEADING.finditer(self.prose)]

    @property
    def title(self) -> str:
        if not self.headings or self.headings[0].level != 1:
            raise PageError(f"{self.label}:1: the first heading must be the title, as in `# Title {{#top}}`")
        return self.headings[0].text

    @cached_property
    def formulas(self) -> list[Formula]:
        matches = FORMULA.finditer(self._without_code)
        return [Formula(m[2].strip(), m[1] == "$$", line_of(m)) for m in matches]

    @cached_property
    def links(self) -> list[Link]:
        matches = LINK.finditer(self.words)
        return [Link(m[1] == "!", m[2], m[3], m[4] or "", line_of(m)) for m in matches]


def is_page(path: Path) -> bool:
    return path.suffix in (".md", ".py") and any(
        parent.name in LANGUAGES and parent.parent.name == "docs" for parent in path.parents
    )


def all_pages(docs: Path = DOCS) -> list[Page]:
    return [Page(path) for path in sorted(docs.rglob("*")) if is_page(path)]


def lessons(t: Language) -> list[Page]:
    return [Page(path) for path in sorted((DOCS / t.code / "lessons").glob("*.md"))]
