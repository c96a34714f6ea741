"""The exercises of the real lessons. Reading one already refuses a missing hint, solution or explanation."""

from functools import cache

import pytest

from esik_site.exercises.grader import grade, parse_checks
from esik_site.exercises.reading import Function, Question, read_exercises
from esik_site.pages import all_pages

LESSONS = [page for page in all_pages() if page.lesson_number]
each_lesson = pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.label)


@pytest.fixture(scope="module")
def tasks(render):
    return cache(lambda page: {exercise.id: exercise.task for exercise in read_exercises(render(page.text))})


@each_lesson
def test_a_lesson_has_three_exercises_of_both_kinds(page, tasks):
    kinds = [type(task) for task in tasks(page).values()]
    assert page.lesson_number == "00" or (len(kinds) >= 3 and set(kinds) == {Question, Function})


@each_lesson
def test_every_solution_passes_and_every_starter_fails(page, tasks):
    def no_errors(stream, text):
        assert stream == "out", text

    for name, task in tasks(page).items():
        if isinstance(task, Function):
            checks = task.checks.get_text()
            solved = grade(task.solution, checks, no_errors)
            assert solved["passed"], (name, [result for result in solved["results"] if not result["passed"]])
            started = grade(task.starter.get_text(), checks, no_errors)
            assert (started["status"], started["passed"]) == ("done", False), name


@each_lesson
def test_saved_answers_mean_the_same_in_the_other_language(page, tasks):
    def answer(task):
        if isinstance(task, Question):
            return [option.right for option in task.options]
        return [(check.call, check.expected) for check in parse_checks(task.checks.get_text())]

    ours, theirs = ({name: answer(task) for name, task in tasks(one).items()} for one in (page, page.twin))
    assert ours == theirs
