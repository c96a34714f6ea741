"""The tables of the page on coverage, from the simulations that `make bench` stored."""

import json
import re

from esik_site.content.measurements import RESULTS, Row, marked
from esik_site.language import Language


def _cell(row: Row | None, t: Language) -> str:
    if row is None:
        return ""
    digits = 1 if row["unit"] == "%" else 2
    return marked("–".join(dict.fromkeys(t.number(row[end], digits) for end in ("ours", "peer"))), row)


def markdown(table: str, t: Language) -> str:
    """A stored row is named "table: line", and its size is its column."""
    lines: dict[str, dict[str, Row]] = {}
    for suite in json.loads(RESULTS.read_text("utf-8")).values():
        for row in suite["rows"]:
            if row["name"].startswith(f"{table}: "):
                lines.setdefault(row["name"].partition(": ")[2], {})[row["size"]] = row
    if not lines:
        raise ValueError(f"No results are stored for the table {table!r}. Run: make bench SUITES=coverage")
    columns = list(dict.fromkeys(column for line in lines.values() for column in line))
    head = [t("Ölçüt", "Metric"), *(column.replace(" ", "&nbsp;") for column in columns)]
    body = [[f"`{name}`", *(_cell(line.get(c), t) for c in columns)] for name, line in lines.items()]
    text = "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---", *["--:"] * len(columns)], *body])
    notes = " ".join(row["peer_name"] for line in lines.values() for row in line.values())
    if counts := re.findall(r"(\d+) samples", notes):
        n = min(map(int, counts))
        text += "\n\n" + t(f"Her sayı {n} örnekleme dayanır.", f"Each figure rests on {n} samples.")
    return text
