"""Turns exercises into forms. docs/assets/exercises/ checks the answers."""

import json

from bs4 import BeautifulSoup, Tag

from esik_site.exercises.checks import parse_checks
from esik_site.exercises.reading import Function, Question, read_exercises
from esik_site.language import Language
from esik_site.markup import element
from esik_site.run.controls import add_controls, add_saving, add_words
from esik_site.search import readable_maths


def words(t: Language) -> dict[str, str]:
    """What the scripts may have to say."""
    return {
        "choose": t("Önce bir seçenek işaretle.", "Choose an option first."),
        "right": t("Doğru.", "Right."),
        "wrong": t("Bu değil. Açıklamayı oku ve yeniden dene.", "Not this one. Read why, and try again."),
        "passed": t("Bütün kontroller geçti.", "Every check passed."),
        "partly": t("Geçen kontrol: {count}", "Checks passed: {count}"),
        "pass": t("Geçti:", "Passed:"),
        "fail": t("Geçmedi:", "Failed:"),
        "got": t("Dönen", "Returned"),
        "raised": t("Hata", "Raised"),
        "expected": t("Beklenen", "Expected"),
        "banned": t(
            "Sonuçlar doğru, ama çözüm görevin koşuluna uymuyor.",
            "The results are right, but the task asks for another way.",
        ),
    }


def build_question(question: Question, identifier: str, t: Language) -> None:
    group = element("div", "exercise-options", role="radiogroup", aria_labelledby=identifier)
    for number, option in enumerate(question.options):
        option.label.name = "span"
        radio = element("input", "", type="radio", name=identifier, value=str(number), autocomplete="off")
        if option.label.select(".arithmatex"):  # typeset maths gives a control no name
            radio["aria-label"] = readable_maths(option.label.get_text())
        verdict = t("Doğru:", "Right:") if option.right else t("Yanlış:", "Wrong:")
        why = element("div", "exercise-why", *option.explanation)
        first = option.explanation[0] if option.explanation[0].name == "p" else why
        first.insert(0, element("strong", "", verdict), " ")
        kind = "exercise-option right" if option.right else "exercise-option"
        group.append(element("div", kind, element("label", "", radio, option.label), why))
    check = element("button", "esik-button primary", t("Kontrol et", "Check"), type="button")
    actions = element("div", "exercise-actions", check, element("span", "exercise-verdict", role="status"))
    question.listing.replace_with(group, actions)


def build_function(function: Function, identifier: str, t: Language) -> None:
    snippet = element("div", "snippet exercise-code", element("div", "snippet-bar"), data_name=identifier)
    snippet.append(
        element("div", "highlight", element("pre", "", element("code", "", function.starter.get_text())))
    )
    snippet["data-task"] = json.dumps(function.task, ensure_ascii=False)
    add_controls(snippet, t("Kontrol et", "Check"), t)
    function.starter.replace_with(snippet)
    # Paper, and a browser without JavaScript, list the cases for the reader to try.
    checks = parse_checks(function.checks.get_text())
    if checks.setup:  # the checks speak of these names, so they stand beside the results
        said = element("p", "", t("Kontroller şunları kullanır:", "The checks use these:"))
        setup = element("pre", "", element("code", "", "\n".join(checks.setup)))
        snippet.insert_after(element("div", "exercise-setup", said, setup))
    cases = [
        element("li", "", element("code", "", check.call), " → ", element("code", "", check.expected or ""))
        for check in checks.shown
    ]
    lead = element(
        "p", "", t("Fonksiyonun şu sonuçları vermeli:", "Your function should give these results:")
    )
    function.checks.replace_with(element("div", "exercise-cases", lead, element("ul", "", *cases)))


def progress_line(total: int, t: Language) -> Tag:
    count = element("span", "", f"0/{total}", data_module="exercises/progress", data_total=str(total))
    bar = element("progress", "", max=str(total), value="0", aria_hidden="true")
    return element("p", "exercise-progress", t("Çözdüğün alıştırmalar: ", "Exercises solved: "), count, bar)


def decorate(soup: BeautifulSoup, t: Language) -> None:
    """Makes a card of each exercise, under a line that counts the solved ones."""
    exercises = read_exercises(soup)
    if not exercises:
        return
    exercises[0].heading.insert_before(progress_line(len(exercises), t), add_saving(soup, t))
    for exercise in exercises:
        card = exercise.heading.wrap(element("section", "exercise-card", data_name=exercise.id))
        card.extend([element("span", "exercise-solved", t("Çözüldü", "Solved")), *exercise.body])
        if isinstance(exercise.task, Question):
            card["data-module"] = "exercises/question"
            build_question(exercise.task, exercise.id, t)
        else:
            card["data-module"] = "exercises/function"
            build_function(exercise.task, exercise.id, t)
    add_words(soup, "exercise-words", "exercises", words(t))
