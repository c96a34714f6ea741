"""Sets each block of code with its copy button and its labelled output, and lets wide tables scroll."""

from html import escape

from bs4 import BeautifulSoup, Tag

from esik_site.content.markup import element
from esik_site.language import Language

LABELS = {"python": "Python", "sh": "Terminal", "sql": "SQL", "csv": "CSV", "yaml": "YAML"}


def output_box(html: str, t: Language) -> Tag:
    label = f'<span class="snippet-label">{t("Çıktı", "Output")}</span>'
    return element(f'<div class="snippet-output">{label}{html}</div>')


def _bar(label: str, t: Language) -> Tag:
    copy, done = t("Kopyala", "Copy"), t("Kopyalandı", "Copied")
    return element(
        f'<div class="snippet-bar"><span class="snippet-label">{label}</span>'
        f'<button type="button" class="snippet-copy" data-done="{done}" aria-live="polite">{copy}</button>'
        "</div>"
    )


def decorate(soup: BeautifulSoup, t: Language) -> None:
    for kind, label in LABELS.items():
        for code in soup.select(f"div.language-{kind}.highlight"):
            if code.find_parent(class_="doc"):  # a signature in the API reference
                continue
            following = code.find_next_sibling()
            frame = code.wrap(element(f'<div class="{"snippet" if kind == "python" else "listing"}"></div>'))
            frame.insert(0, _bar(label, t))
            if kind == "python" and following and "language-text" in following.get_attribute_list("class"):
                printed = escape(following.extract().get_text())
                frame.append(output_box(f"<pre><code>{printed}</code></pre>", t))
    for docstring in soup.select(".doc-object"):
        docstring["lang"] = "en"
    for table in soup.select("table:not([class])"):
        table.wrap(element('<div class="table-scroll"></div>'))
