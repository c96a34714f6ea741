"""Levels that may be one level written in two ways, such as `K` and `Kadın`. Only the table's owner knows."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations

from esik.language import DataError, fold_text, is_one_slip, variants, without_accents

MOST_LEVELS = 200
_FEW_LEVELS = 12
_JOINT = re.compile(r"[ _]|(?<=[^\W\d]{2})-(?=\w)")
# Two opposite answers, and the ways to write each.
_ANSWERS = [
    [set(answer.split()) for answer in opposites]
    for opposites in (
        ("e erk erkek bay m male man", "k kadin bayan f fem female woman"),
        ("e evet y yes true dogru 1", "h hayir n no false yanlis 0"),
        ("+ v var 1", "- y yok 0"),
        ("+ p poz pos pozitif positive", "- n neg negatif negative"),
    )
]
_NO_ANSWER = {
    *("bilinmiyor", "belirsiz", "bos", "diger", "eksik", "hic", "hicbiri", "kararsiz", "kayip", "yok"),
    *("missing", "never", "none", "other", "unknown"),
}


def find_synonyms(counts: Mapping[str, int]) -> tuple[str, str] | None:
    """Two levels that may mean the same, the rarer first. `counts` says how many rows hold each level.

    Examples:
        >>> find_synonyms({"E": 40, "K": 35, "Kadın": 3}), find_synonyms({"A": 40, "B": 15, "AB": 3})
        (('Kadın', 'K'), None)
    """
    are_names = sum(counts.values()) >= 10 and 2 * list(counts.values()).count(1) > sum(counts.values())
    if len(counts) > MOST_LEVELS or are_names:
        return None
    keys = {level: without_accents(level) for level in sorted(counts, key=counts.__getitem__)}
    return next(_alike(keys, counts), None)


def refuse_synonyms(counts: Mapping[str, int], name: str) -> None:
    """Each would get a weight of its own."""
    if pair := find_synonyms(counts):
        (rare, common), setting = pair, f"kinds={{{name!r}: 'exact'}}"
        raise DataError(
            f"Column {name!r} has {rare!r:.60} in {counts[rare]} of its rows and {common!r:.60} in "
            f"{counts[common]}, which may be one level written in two ways. If so, write them alike. If they "
            f"differ, rename one or read the file with {setting}.",
            f"{name!r} sütununun {counts[rare]} satırında {rare!r:.60}, {counts[common]} satırında "
            f"{common!r:.60} yazıyor; bunlar aynı düzeyin iki yazımı olabilir. Öyleyse ikisini aynı yaz. "
            f"Farklıysalar birinin adını değiştir ya da dosyayı {setting} ile oku.",
            column=name,
            setting="kinds",
            choices=("exact",),
        )


def _alike(keys: dict[str, str], counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Two words for one answer, two ways to type a level, a word and its initial, or a slip of the hand."""
    found = set(keys.values())
    for yes, no in _ANSWERS:
        for answer in (yes, no) if len(found - yes - no - _NO_ANSWER) < 2 else ():
            same = [level for level, key in keys.items() if key in answer]
            is_clear = len(found) > 2 and found <= yes | no  # Else H and N may be high and normal.
            yield from ((a, b) for a, b in combinations(same, 2) if is_clear or len(keys[a] + keys[b]) > 2)
    yield from variants(list(keys), [_bare(level, key) for level, key in keys.items()])
    has_initials = len(keys) <= _FEW_LEVELS and not {"a", "b"} <= found  # A, B and so on stand for no word.
    for (rare, a), (common, b) in combinations(keys.items(), 2):
        if a[:1] == b[:1] and _is_word(word := max(a, b, key=len)):
            is_initial = has_initials and word[0] in (a, b) and " " not in word and word not in _NO_ANSWER
            is_rare = counts[rare] < 3 and counts[common] >= 5 * counts[rare]
            if is_initial or (is_rare and is_one_slip(a, b)):
                yield rare, common


def _bare(level: str, key: str) -> str:
    """What `Tip 1` and `Tip1` share, or `18 - 25` and `18–25`, `Doğu` and `Dogu`, `0 Rh+` and `O Rh+`."""
    if len(set(key)) < 3:  # Whether the case of such a code matters is settled already.
        return re.sub("^0(?![0-9])", "O", level)
    text = key if key[-2:].isalpha() else fold_text(level)  # Şube C and Şube Ç are two classrooms.
    return re.sub("^0(?=[a-z])", "o", _JOINT.sub("", re.sub("[–—−]", "-", text)))


def _is_word(key: str) -> bool:
    """Not a code such as AAA, XIV, T1a or "şube C"."""
    are_words = all(word.isalpha() and len(word) > 1 for word in key.split())
    return are_words and len(set(key)) > 2 and bool(key.strip("ivx"))
