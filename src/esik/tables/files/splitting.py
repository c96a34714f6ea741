"""Cutting a block of lines into cells: by the `csv` module, or by NumPy if all rows have as many cells."""

import csv
import io
import re
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from esik.language import DataError
from esik.tables.files.cells import Cells
from esik.tables.files.grid import MOST_BYTES, Grid

_IS_SPACE = np.isin(np.arange(256), list(b" \t\n\v\f\r"))


def split(block: bytes, encoding: str, separator: str, first_line: int) -> Grid:
    """The cells of any block. A quoted cell may span lines, but not swallow rows."""
    lines = io.StringIO(block.decode(encoding), newline="").readlines()
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, limit = read(lines), csv.field_size_limit(MOST_BYTES)
    rows, starts, width = [], [0], 0
    try:
        for row in reader:
            width = max(width, len(row))
            if reader.line_num > starts[-1] + 1:
                own = [re.sub('" +', '"', line) for line in lines[starts[-1] : reader.line_num]]
                next(read(own, strict=True))  # It raises unless the closing mark ends a cell.
                counts = (line.replace(f"{separator} ", "").count(separator) for line in own)
                if max(map(min, pairwise(counts))) >= _like_a_row(width, separator):
                    raise csv.Error
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        line = first_line + starts[-1]
        raise DataError(
            f'Row {line} opens a quotation mark (") that is not closed. Delete it or close it.',
            f'{line}. satırda açılan tırnak (") kapanmıyor. Tırnağı sil ya da kapat.',
        ) from None
    finally:
        csv.field_size_limit(limit)
    return Grid.of(rows, [first_line + start for start in starts[:-1]], encoding)


def _like_a_row(width: int, separator: str) -> int:
    """Two lines that quotes join are rows if each has so many separators with no space after them.

    Prose may hold a 1,5.
    """
    return max(width - 1, 1 + (separator == ","))


def split_evenly(block: bytes, encoding: str, separator: str, first_line: int) -> Grid | None:
    """The same cells as from `split`, with no Python object for each, or None if anything is irregular."""
    text = np.frombuffer(block, np.uint8)
    is_newline = text == ord("\n")
    is_mark = is_newline | (text == ord(separator))
    cuts = np.flatnonzero(is_mark | (text == ord('"')) if b'"' in block else is_mark)
    quotes = inner = cuts[:0]
    if b'"' in block:
        is_quote = text.take(cuts) == ord('"')
        is_inside = np.logical_xor.accumulate(is_quote)
        quotes, inner, cuts = map(cuts.compress, (is_quote, is_inside & ~is_quote, ~(is_inside | is_quote)))
    is_wrapped = is_newline.take(inner)
    n_rows = int(np.count_nonzero(is_newline) - np.count_nonzero(is_wrapped))
    if not is_newline[-1] or len(quotes) % 2 or len(cuts) % n_rows:
        return None
    ends = cuts.reshape(n_rows, -1).T.astype(np.int32, order="C")
    starts, lines = np.zeros_like(ends), np.arange(n_rows)
    starts[1:], starts[0, 1:] = ends[:-1] + 1, ends[-1, :-1] + 1
    if not is_newline.take(ends[-1]).all():
        return None
    if is_wrapped.any():
        newlines = np.flatnonzero(is_newline)
        lines = newlines.searchsorted(starts[0])
        tight = np.flatnonzero((text[:-1] == ord(separator)) & (text[1:] != ord(" ")))
        counts = np.diff(tight.searchsorted(newlines), prepend=0)
        joints = newlines.searchsorted(inner[is_wrapped])
        if np.minimum(counts[joints], counts[joints + 1]).max() >= _like_a_row(len(ends), separator):
            return None
    if b"\r" in block:
        is_return = text == ord("\r")
        if (is_return[:-1] > is_newline[1:]).any():
            return None
        ends[-1] -= is_return.take(ends[-1] - 1)
    if has_spaces := b" " in block or (separator != "\t" and b"\t" in block):
        _strip(text, starts.ravel(), ends.ravel())
    if len(quotes):
        is_quoted = (text.take(starts) == ord('"')) & (text.take(ends - 1) == ord('"'))
        doubled = quotes[2::2][quotes[2::2] == quotes[1:-1:2] + 1]
        if 2 * (np.count_nonzero(is_quoted) + len(doubled)) != len(quotes):
            return None
        starts, ends = starts + is_quoted, ends - is_quoted
        if has_spaces or len(inner):
            _strip(text, starts.ravel(), ends.ravel())
        if len(doubled):  # Inside quotes, "" stands for one mark.
            n_doubled = np.bincount(cuts.searchsorted(doubled), minlength=len(cuts))
            ends -= (shifts := n_doubled.cumsum()).reshape(n_rows, -1).T
            starts -= (shifts - n_doubled).reshape(n_rows, -1).T
            (text := text.copy())[doubled] = 0  # Several times quicker than np.delete
            text = np.frombuffer(text.tobytes().replace(b"\0", b""), np.uint8)
    cells = Cells(text, encoding, starts, ends - starts)
    return Grid(cells, first_line + lines, np.full(n_rows, len(ends), np.int32))


def _strip(text: NDArray[np.uint8], starts: NDArray[np.int32], ends: NDArray[np.int32]) -> None:
    """Move the starts and the ends inwards, past any spaces."""
    for edges, step in ((starts, 1), (ends, -1)):
        cells = np.flatnonzero(text.take(edges - (step < 0), mode="clip") <= ord(" "))
        while len(cells := cells[(starts[cells] < ends[cells]) & _IS_SPACE[text[edges[cells] - (step < 0)]]]):
            edges[cells] += step
