"""The terms of `docs/glossary.yml`, in one language at a time."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from esik_site.language import Language
from esik_site.paths import DOCS

SOURCE = DOCS / "glossary.yml"
ALPHABET = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    other: str
    """The name in the other language."""
    synonyms: tuple[str, ...]
    definition: str


@lru_cache(maxsize=1)
def _parse(source: str) -> dict[str, Any]:
    try:
        entries = dict(yaml.safe_load(source))
    except yaml.YAMLError as error:
        raise ValueError(f"docs/glossary.yml is not valid YAML: {error}") from None
    for key, entry in entries.items():
        match entry:
            case {"tr": [str(), str()], "en": [str(), str()]}:
                continue
        raise ValueError(
            f"In docs/glossary.yml, {key} needs its names and its definition under `tr` and `en`."
        )
    return entries


def terms(t: Language) -> dict[str, Term]:
    """Every term by its id, in alphabetical order of its name."""
    found = []
    for key, entry in _parse(SOURCE.read_text("utf-8")).items():
        (names, definition), (other_names, _) = entry[t.code], entry[t("en", "tr")]
        name, *synonyms = names.split("; ")
        found.append(Term(key, name, other_names.split("; ")[0], tuple(synonyms), definition))
    found.sort(key=lambda term: [ALPHABET.find(letter) for letter in term.name.lower()])
    return {term.id: term for term in found}
