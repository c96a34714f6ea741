"""A column of a file that is neither numbers nor dates: true and false, categories, or ids."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.language import fold_texts
from esik.tables.files.cells import Cells
from esik.tables.files.numerals import stray_cell
from esik.tables.files.strings import read_strings
from esik.tables.spellings import GAPS, Level, gaps_among, garbled_spellings, is_garbled, merge_spellings
from esik.tables.synonyms import find_synonyms, refuse_synonyms
from esik.tables.table import Note

MANY_ROWS = 10_000
_TRUTHS = dict.fromkeys(["TRUE", "True", "true", "DOĞRU"], 1.0) | dict.fromkeys(
    ["FALSE", "False", "false", "YANLIŞ"], 0.0
)


def read_words(
    cells: Cells, name: str, kind: str | None, stray: int | None, lines: NDArray[np.intp], notes: list[Note]
) -> NDArray[Any]:
    """`stray` is the row that kept the column from being numbers, if it looked like them."""
    if kind is None and stray is None and _seldom_repeat(cells):
        en = f"Column {name!r} has very many distinct cells, so their spellings were not merged."
        tr = f"{name!r} sütununda çok sayıda farklı hücre olduğu için yazım farkları birleştirilmedi."
        notes.append(Note(en, tr))
        return read_strings(cells)
    texts, codes = cells.texts()
    if kind is None and all(text in _TRUTHS or text in GAPS for text in texts):
        truths = np.array([_TRUTHS.get(text, np.nan) for text in texts])
        return (truths if np.isnan(truths).any() else truths.astype(bool)).take(codes)

    levels = _levels(texts, sizes := np.bincount(codes), name, kind, notes)
    judged = np.argsort(sizes, kind="stable")[-1000:].tolist() + ([] if stray is None else [codes[stray]])
    commonest: Counter[str] = Counter()
    for code in dict.fromkeys(judged):
        if levels[code] is not None:
            commonest[levels[code]] += int(sizes[code])
    if not kind and (cell := stray_cell(commonest)):
        line = lines[np.argmax(codes == levels.tolist().index(cell))]
        en = f"Column {name!r} looks like numbers, but {cell!r:.60} in row {line} keeps it as text."
        tr = f"{name!r} sütunu sayı gibi görünüyor, ama {line}. satırdaki {cell!r:.60} yüzünden metin kaldı."
        notes.append(Note(en, tr))
    elif kind == "text":  # Nothing will question these levels again.
        refuse_synonyms(commonest, name)
    elif not kind and (pair := find_synonyms(commonest)):
        rare, common = pair
        en = f"Column {name!r} has {rare!r:.60} beside {common!r:.60}. If they are one, write them alike."
        tr = f"{name!r} sütununda hem {rare!r:.60} hem {common!r:.60} var. Aynı şeyse ikisini aynı yaz."
        notes.append(Note(en, tr))
    return levels.take(codes)


def _seldom_repeat(cells: Cells) -> bool:
    """Whether a long column has so many distinct cells that a sample holds 3% of them just once.

    Garbled letters in the sample rule that out, since nothing but the reader would mend them.
    """
    if len(cells) <= MANY_ROWS:
        return False
    texts, codes = cells[:: len(cells) // MANY_ROWS].distinct()
    return bool((np.bincount(codes) == 1).sum() > 0.03 * len(codes)) and not is_garbled(texts)


def _levels(
    texts: list[str], sizes: NDArray[np.intp], name: str, kind: str | None, notes: list[Note]
) -> NDArray[Any]:
    """The level that each text spells, or None for a gap. `sizes` says how many rows hold each."""
    gaps = {""} if kind == "exact" else gaps_among(texts)
    if kind != "exact" and (mended := garbled_spellings(texts)):
        notes += _merging_notes(mended, name)
        texts = [mended.get(text, text) for text in texts]
    if kind != "exact" and len(set(fold_texts(texts))) < len(texts):
        counts: Counter[str] = Counter()
        for text, size in zip(texts, sizes.tolist(), strict=True):
            if text not in gaps:
                counts[text] += size
        merged = merge_spellings(counts, name, ask=not kind)
        notes += _merging_notes(merged, name)
        texts = [merged.get(text, text) for text in texts]
    levels = np.fromiter(map(Level, texts) if kind else texts, object, len(texts))
    if not gaps.isdisjoint(texts):
        levels[np.fromiter(map(gaps.__contains__, texts), bool, len(texts))] = None
    return levels


def _merging_notes(levels: dict[str, str], name: str) -> list[Note]:
    merged = defaultdict(list)
    for text, level in levels.items():
        if text != level:
            merged[level].append(text)
    pairs = [(", ".join(map(repr, sorted(merged[level]))), level) for level in sorted(merged)[:10]]
    more = f" … ({len(merged)})" if len(merged) > 10 else ""
    en = "; ".join(f"{texts} was read as {level!r}" for texts, level in pairs)
    tr = "; ".join(f"{texts} yerine {level!r}" for texts, level in pairs)
    return [Note(f"Column {name!r}: {en}{more}.", f"{name!r} sütununda {tr}{more} okundu.")] * bool(pairs)
