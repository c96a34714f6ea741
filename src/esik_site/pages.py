"""A page of the site: its place, its address and its parts, which are read once."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml
from markdown_it.token import Token

from esik_site.language import LANGUAGES, Language
from esik_site.parsing import (
    FRONT_MATTER,
    TIE,
    Fence,
    Formula,
    Heading,
    Link,
    Passage,
    Snippet,
    first_line,
    notebook_as_markdown,
    read_links,
    read_passages,
    read_tokens,
)
from esik_site.paths import DOCS


class PageError(ValueError):
    """A page cannot be read. The message names it."""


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
        return self.language("", "en/") + re.sub(r"(?:(?:^|/)index)?\.\w+$", "/", self.name).lstrip("/")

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

    @property
    def lab_number(self) -> str | None:
        return self.path.name.partition("-")[0] if self.path.parent.name == "labs" else None

    @property
    def is_in_course(self) -> bool:
        """Whether it is a lesson or a lab."""
        return self.path.parent.name in ("lessons", "labs") and self.path.stem != "index"

    @cached_property
    def text(self) -> str:
        source = self.path.read_text("utf-8-sig")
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
    def tokens(self) -> list[Token]:
        return read_tokens(self.text)

    @cached_property
    def fences(self) -> list[Fence]:
        return [
            Fence(token.info.strip(), token.content, token.map[0] + 1, token.map[1])
            for token in self.tokens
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
        """The source without its front matter, its fences and its ties."""
        lines = self.text.split("\n")
        for token in self.tokens:
            if token.type in ("front_matter", "fence") and token.map:
                lines[token.map[0] : token.map[1]] = [""] * (token.map[1] - token.map[0])
        return TIE.sub("", "\n".join(lines))

    @cached_property
    def passages(self) -> list[Passage]:
        return read_passages(self.text)

    @cached_property
    def headings(self) -> list[Heading]:
        headings = []
        for opening, inline in pairwise(self.tokens):
            if opening.type == "heading_open":
                text, _, rest = TIE.sub("", inline.content).partition("{#")
                name, *classes = rest.rstrip("}").split(" ")
                level = int(opening.tag[1])
                headings.append(
                    Heading(level, text.strip(), name or None, first_line(opening), ".exercise" in classes)
                )
        return headings

    def section(self, line: int) -> range:
        """The lines from the heading above this line to the next heading."""
        starts = [0, *(heading.line for heading in self.headings), self.text.count("\n") + 2]
        return next(range(start, end) for start, end in pairwise(starts) if line < end)

    @property
    def title(self) -> str:
        if not self.headings or self.headings[0].level != 1:
            raise PageError(f"{self.label}:1: the first heading must be the title, as in `# Title {{#top}}`")
        return self.headings[0].text

    @cached_property
    def formulas(self) -> list[Formula]:
        return [formula for passage in self.passages for formula in passage.formulas]

    @cached_property
    def links(self) -> list[Link]:
        return [link for passage in self.passages for link in read_links(passage.spans)]


def is_page(path: Path) -> bool:
    return path.suffix in (".md", ".py") and any(
        parent.name in LANGUAGES and parent.parent.name == "docs" for parent in path.parents
    )


def all_pages(docs: Path = DOCS) -> list[Page]:
    return [Page(path) for path in sorted(docs.rglob("*")) if is_page(path)]


def lessons(t: Language) -> list[Page]:
    return [Page(path) for path in sorted((DOCS / t.code / "lessons").glob("*.md"))]


def labs(t: Language) -> list[Page]:
    return [Page(path) for path in sorted((DOCS / t.code / "labs").glob("*.md"))]
