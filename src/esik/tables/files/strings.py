"""A column whose cells seldom repeat, such as ids, names or comments. They are kept as they are written."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.tables.files.cells import WIDEST, Cells, parts, words_of
from esik.tables.spellings import GAPS, PLUSES, gaps_among


def read_strings(cells: Cells) -> NDArray[Any]:
    """Short cells at one width, which spares an object for each. With a gap or a long cell, as objects."""
    gaps, longest = _gap_rows(cells), int(cells.sizes.max())
    are_short = 4 * longest <= WIDEST and not len(gaps)
    strings = np.empty(len(cells), f"U{longest}" if are_short else object)
    for part in parts(len(cells), 2):
        strings[part] = _at_one_width(cells[part]) if are_short else cells[part].strings()
    strings[gaps] = None
    return strings


def _gap_rows(cells: Cells) -> NDArray[np.intp]:
    """Only the cells that have the size and the first byte of a gap or a plus need to be read."""
    words = [word.encode(cells.encoding, "replace") for word in GAPS | PLUSES if word]
    is_like = np.zeros((max(map(len, words)) + 1, 256), bool)
    is_like[0] = is_like[list(map(len, words)), [word[0] for word in words]] = True
    pieces = (cells[part] for part in parts(len(cells)))
    keys = (256 * np.minimum(some.sizes, len(is_like)) + some.content.take(some.starts) for some in pieces)
    rows = np.flatnonzero(np.concatenate([is_like.take(key, mode="clip") for key in keys]))
    texts, codes = cells[rows].distinct() if len(rows) else ([], rows)
    return rows[np.isin(texts, list(gaps_among(texts)))[codes]]


def _at_one_width(cells: Cells) -> NDArray[np.str_]:
    """The padded cells are decoded as one text, which NumPy holds at four bytes a letter, and cut again."""
    padded = cells.padded()
    content = padded.view(np.uint8)
    text = str(content.data, cells.encoding)
    letters = np.array([text], f"U{len(text) + WIDEST}").view(np.uint8)
    if len(text) == len(content):
        return letters[: 4 * len(text)].view(f"U{padded.itemsize}")
    is_later = (content.view(np.int8) < -64).view(padded.dtype)  # In UTF-8, a letter's bytes after its first
    n_later = sum(np.bitwise_count(words_of(is_later)).T, np.zeros(len(cells), np.int32))
    widths = padded.itemsize - n_later
    starts = widths.cumsum(dtype=np.int32) - widths
    cut = Cells(letters, "utf_32", 4 * starts, 4 * (cells.sizes - n_later)).padded(WIDEST)
    return cut.view(f"U{cut.itemsize // 4}")
