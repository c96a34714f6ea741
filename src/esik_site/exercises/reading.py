"""Finds a page's exercises in its HTML, and refuses a malformed one."""

import ast
import re
from dataclasses import dataclass
from itertools import takewhile

from bs4 import BeautifulSoup, Tag

from esik_site.exercises.checks import parse_checks
from esik_site.exercises.grader import Task
from esik_site.markup import select
from esik_site.run.packages import needed_packages

MARK = re.compile(r"\s*\[([ xX])\]\s*")


class ExerciseError(ValueError):
    """An exercise does not have the form that the page can check."""

    def __init__(self, heading: Tag, fault: Exception) -> None:
        self.id = str(heading.get("id", ""))
        super().__init__(f"Exercise “{heading.get_text().strip('¶# ')}” (#{self.id}): {fault}.")


@dataclass(frozen=True)
class Option:
    label: Tag
    explanation: list[Tag]
    right: bool


@dataclass(frozen=True)
class Question:
    listing: Tag
    options: list[Option]


@dataclass(frozen=True)
class Function:
    starter: Tag
    checks: Tag
    solution: str

    @property
    def task(self) -> Task:
        return Task(starter=self.starter.get_text(), checks=self.checks.get_text(), solution=self.solution)


@dataclass(frozen=True)
class Exercise:
    id: str
    heading: Tag
    body: list[Tag]
    task: Question | Function


def only(tags: list[Tag], what: str) -> Tag:
    if len(tags) != 1:
        raise ValueError(f"it needs exactly one {what}, and has {len(tags)}")
    return tags[0]


def matching(body: list[Tag], selector: str) -> list[Tag]:
    return [tag for tag in body if tag.css.match(selector)]


def read_option(item: Tag) -> Option:
    """Takes the mark, which would give the answer away, off the option's label."""
    first_line = item.get_text().strip().partition("\n")[0]
    mark = MARK.match(first_line)
    if not mark:
        raise ValueError(f"the option “{first_line}” must start with [ ] or [x]")
    blocks = item.find_all(recursive=False)
    if len(blocks) < 2 or blocks[0].name != "p":
        raise ValueError(f"the option “{first_line}” needs an explanation: an indented paragraph under it")
    start = blocks[0].contents[0]
    start.replace_with(MARK.sub("", start.get_text(), count=1))
    return Option(blocks[0], blocks[1:], right=mark[1] != " ")


def read_question(listing: Tag) -> Question:
    options = [read_option(item) for item in listing.find_all("li", recursive=False)]
    only([option.label for option in options if option.right], "option marked [x]")
    if len(options) < 2:
        raise ValueError("it needs a wrong option too")
    return Question(listing, options)


def read_function(body: list[Tag], solution: Tag) -> Function:
    starter = only(matching(body, "pre.starter"), "`starter` fence")
    checks = only(matching(body, "pre.checks"), "`checks` fence")
    code = only(solution.select(".language-python code"), "`python` fence in its solution").get_text()
    try:
        ast.parse(starter.get_text())
    except SyntaxError as error:
        raise ValueError(f"its starter must be Python, with `...` for what is missing: {error.msg}") from None
    parsed = parse_checks(checks.get_text())
    if not parsed.shown:
        raise ValueError("its `checks` fence has no `call == value`")
    for mistake in parsed.mistakes:
        ast.parse(mistake.code(starter.get_text(), code))
    if needed := needed_packages(starter.get_text()) + needed_packages(code):
        raise ValueError(f"it imports {needed[0]}, and the page has only NumPy and esik")
    return Function(starter, checks, code)


def read_task(body: list[Tag]) -> Question | Function:
    hint = only(matching(body, "details.hint"), "`??? hint`")
    solution = only(matching(body, "details.solution"), "`??? solution`")
    if not all(box.select_one("summary + *") for box in (hint, solution)):
        raise ValueError("its hint or its solution is empty: indent the text under it by four spaces")
    listings = [tag for tag in matching(body, "ul") if MARK.match(tag.get_text())]
    only(listings + matching(body, "pre.starter"), "list of options or `starter` fence")
    return read_question(listings[0]) if listings else read_function(body, solution)


def read_exercises(soup: BeautifulSoup) -> list[Exercise]:
    """An exercise runs from its heading to the next one."""
    exercises: list[Exercise] = []
    with_ids = select(soup, "[id]")
    for heading in select(soup, "h3.exercise"):
        identifier = str(heading.get("id", ""))
        body = list(
            takewhile(
                lambda tag: not tag.css.match("h1, h2, h3, [hidden], .run-backup"),
                heading.find_next_siblings(),
            )
        )
        try:
            only([tag for tag in with_ids if tag["id"] == identifier], "heading with its id")
            exercises.append(Exercise(identifier, heading, body, read_task(body)))
        except (ValueError, SyntaxError) as error:
            raise ExerciseError(heading, error) from None
    return exercises
