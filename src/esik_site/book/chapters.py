"""The pages as one HTML document for paper, where nothing folds and the answers stand at the back."""

import re
from string import ascii_lowercase
from urllib.parse import urldefrag

from bs4 import BeautifulSoup, Tag

from esik_site import glossary
from esik_site.build.markdown import render
from esik_site.content import pictures, pipeline, source
from esik_site.content.course import kind_of
from esik_site.exercises.checks import parse_checks
from esik_site.exercises.reading import Exercise, Question, matching, read_exercises
from esik_site.language import Language
from esik_site.markup import element
from esik_site.pages import Page


def _listing(code: str, language: str) -> Tag:
    return element("pre", language, element("code", "", code))


def _pose(exercise: Exercise, number: str, t: Language) -> list[Tag]:
    """Leaves the task and its hint in the chapter, and gives what goes to the back."""
    answer = [element("h3", "", element("a", "", number, href=f"#{exercise.id}"))]
    exercise.heading.insert(0, f"{number} · ")
    if isinstance(task := exercise.task, Question):
        labels, reasons = element("ol", "", type="a"), element("ol", "", type="a")
        for letter, option in zip(ascii_lowercase, task.options, strict=False):
            verdict = t("Doğru.", "Right.") if option.right else t("Yanlış.", "Wrong.")
            option.explanation[0].insert(0, element("strong", "", verdict), " ")
            labels.append(element("li", "", option.label))
            reasons.append(element("li", "", *option.explanation))
            if option.right:
                answer[0].append(f": ({letter})")
        task.listing.replace_with(labels)
        answer.append(reasons)
    else:
        checks = parse_checks(task.checks.get_text())
        cases = [element("li", "", element("code", "", f"{c.call} → {c.expected}")) for c in checks.shown]
        setup = [_listing("\n".join(checks.setup), "python")] if checks.setup else []
        lead = t("Fonksiyonun şu sonuçları vermeli:", "Your function should give these results:")
        task.checks.replace_with(element("p", "", lead), *setup, element("ul", "", *cases))
    (solution,) = matching(exercise.body, "details.solution")
    return answer + solution.extract().find_all(recursive=False)[1:]


def _flatten(soup: BeautifulSoup, t: Language) -> None:
    """Boxes become quotations, and code and pictures take the plain form that pandoc reads."""
    for plot in soup.select("details.plot"):
        plot.select("summary")[0].decompose()
        plot.unwrap()
    for box in soup.select("details, .admonition"):
        box.name, box.attrs = "blockquote", {}
        for title in box.select(":scope > summary, :scope > .admonition-title"):
            title.name, title.attrs = "strong", {}
            title.wrap(element("p", ""))
    for code in soup.select("pre:not(.python)"):
        kind = code.get_attribute_list("class")[0].removeprefix("language-").replace("starter", "python")
        code.replace_with(_listing(code.get_text().rstrip("\n"), kind))
    for formula in soup.select(".arithmatex"):
        formula.name = "p" if formula.name == "div" else "span"
        formula.string = formula.get_text().replace("{,}", r"\text{,}")  # book.typ sets it with no space
    # At the start of a link, pandoc leaves "3. derste" for Typst to take as an item of a list.
    for text in soup.find_all(string=re.compile(r"^\d+\. ")):
        if not text.find_parent("code"):
            text.replace_with(f"\N{WORD JOINER}{text}")
    for image in soup.select('img[src^="figure:"]'):
        name = str(image["src"]).removeprefix("figure:")
        if image.has_attr("data-widget"):
            words = t("Etkileşimli hâli sitede.", "Try it on the site.")
            caption = image.find_parents("figure")[0].select("figcaption p")[-1]
            caption.extend([" ", element("a", "", words, href=f"#figure-{name}")])
        image.attrs = {"src": f"{name}.svg", "alt": image["alt"]}
        image.find_parents("p")[0].unwrap()


def _chapter(page: Page, site_url: str) -> BeautifulSoup:
    """The page, followed by a `<section>` of its answers. Ids and links are those of the site, in full."""
    t, soup = page.language, render(pipeline.expand(source.for_readers(page, pictures.mark), page, site_url))
    title = f"{kind_of(page)} · {page.title}"
    soup.select("h1")[0].insert(0, f"{kind_of(page)} · ")
    answers = [
        part
        for number, exercise in enumerate(read_exercises(soup), 1)
        for part in _pose(exercise, f"{t('Alıştırma', 'Exercise')} {number}", t)
    ]
    soup.append(element("section", "answers", *([element("h2", "", title), *answers] if answers else [])))
    _flatten(soup, t)
    for link in soup.select("a[href]"):
        link["href"] = source.address(page, str(link["href"]), site_url)
    for tag in soup.select("[id]"):
        tag["id"] = source.address(page, f"#{tag['id']}", site_url)
    return soup


def _glossary(page: Page, site_url: str) -> list[Tag]:
    t = page.language
    address = source.address(page, "../reference/glossary.md", site_url)
    entries = [element("h1", "", t("Sözlük", "Glossary"))]
    for term in glossary.terms(t).values():
        entry = render(f"**{term.name}** (*{term.other}*). {term.definition}")
        entry.select("strong")[0].wrap(element("span", "", id=f"{address}#{term.id}"))
        entries.append(entry)
    return entries


def html(pages: list[Page], site_url: str) -> str:
    t, chapters = pages[0].language, [_chapter(page, site_url) for page in pages]
    answers = [
        part for soup in chapters for part in soup.select(".answers")[0].extract().find_all(recursive=False)
    ]
    back = [element("h1", "", t("Yanıtlar", "Answers")), *answers, *_glossary(pages[0], site_url)]
    book = element("body", "", *chapters, *back)
    # A link to a place in the book stays in the book; any other leads to the site.
    labels = {}
    for number, tag in enumerate(book.select("[id]")):
        address, tag["id"] = str(tag["id"]), f"at{number}"
        labels[address] = labels[urldefrag(address).url if tag.name == "h1" else address] = f"at{number}"
    for link in book.select("a[href]"):
        if link["href"] in labels:
            link["href"] = f"#{labels[str(link['href'])]}"
    return str(book)
