"""A text file, such as CSV or TSV: its encoding, its separator, and its cells block by block."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from esik.language import DataError
from esik.tables.files.cells import WIDEST, Cells
from esik.tables.files.grid import SAMPLE_ROWS, Grid, check_size, unreadable
from esik.tables.files.numerals import is_number
from esik.tables.files.splitting import split, split_evenly
from esik.tables.spellings import GAPS

_ENCODINGS = ["utf_8", "utf_16", "cp1254"]
_SEPARATORS = "\t;|,"
_NOT_TEXT = re.compile(rb"\s*(%PDF|<[?!]|<html|\$FL)")  # The last begins an SPSS file.
_END_BYTES = 8192
_BLOCK_BYTES = 400_000  # So many fit the processor's cache.
# In UTF-8, Turkish letters, ₺ and quotation marks begin so. In Windows-1254 they would spell no word.
_UTF_8_LEADS = (b"\xc3", b"\xc4", b"\xc5", b"\xe2\x80", b"\xe2\x82")


def read_delimited(data: bytes) -> Grid:
    """Cut a file into cells. They are decoded when they are used, which may raise `UnicodeDecodeError`."""
    encoding = _find_encoding(data)
    if encoding == "utf_16":  # In the others, a separator or a line's end is one byte, as in ASCII.
        data, encoding = data.decode(encoding).encode(), "utf_8"
    if data.startswith(codecs.BOM_UTF8):  # Files that were joined have a mark each.
        data = data.replace(codecs.BOM_UTF8, b"")
    if _NOT_TEXT.match(data) or len(re.findall(rb"[\0-\x08]", data[:2000])) > len(data[:2000]) / 10:
        raise unreadable()
    if encoding == "cp1254":
        refuse_two_encodings(data)
    if (no_break := "\u00a0".encode(encoding))[0] in data:  # As a plain space, it is cut from a cell's edges.
        data = data.replace(no_break, b" ")
    if declared := re.match(rb'"?sep=([\t -~])"?[;,\t]*(?=[\r\n])', data, re.IGNORECASE):
        data = data[declared.end() :]
    separator = (
        declared[1].decode() if declared else _find_separator(data[:100_000].decode(encoding, "ignore"))
    )
    return _read_blocks(data.replace(b"\0", b"") if b"\0" in data else data, encoding, separator)


def refuse_two_encodings(data: bytes) -> None:
    """Rows that were added in another program may be in another encoding, and no one decoding reads all."""
    matches = (re.search(lead + rb"[\x80-\xbf]", data) for lead in _UTF_8_LEADS if lead[0] in data)
    if letter := min(filter(None, matches), key=re.Match.start, default=None):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            utf_8, other = (len(data[: place + 1].splitlines()) for place in (letter.start(), error.start))
            raise DataError(
                f"The file mixes two encodings: row {utf_8} has letters in UTF-8, and row {other} in "
                "another. If it was joined from several files, save each as UTF-8 CSV and join them again. "
                "Otherwise open it, type the garbled letters again and save it.",
                f"Dosyada iki ayrı kodlama var: {utf_8}. satırdaki harfler UTF-8 ile, {other}. satırdakiler "
                "başka bir kodlamayla yazılmış. Birkaç dosyayı birleştirdiysen her birini UTF-8 CSV olarak "
                "kaydedip yeniden birleştir. Birleştirmediysen bozuk harfleri düzeltip dosyayı kaydet.",
            ) from None


def _find_encoding(data: bytes) -> str:
    """Judged on the part where the first byte that is not ASCII comes, up to the end of a whole letter."""
    from charset_normalizer import from_bytes

    starts = range(0, 0 if data.isascii() else len(data), _END_BYTES)
    start = next((start for start in starts if not data[start : start + _END_BYTES].isascii()), 0)
    end = next(end for end in count(start + 2 * _END_BYTES, 2) if data[end - 1 : end].isascii())
    # Its measure of mess takes UTF-8 that is full of ₺ and # for garbled, so our order of preference decides.
    matches = from_bytes(data[start:end], cp_isolation=_ENCODINGS, threshold=np.inf)
    return min((match.encoding for match in matches), key=_ENCODINGS.index, default="utf_8")


def _read_blocks(data: bytes, encoding: str, separator: str) -> Grid:
    """Each block's text and cells go straight into arrays for the whole file, which is counted first."""
    blocks = list(_blocks(data))
    counts = [_count_lines(data[block]) for block in blocks]
    most = sum(counts) + 1
    check_size(len(data), most)
    content = np.zeros(len(data) + 1 + WIDEST, np.uint8)
    spans = np.zeros((2, 1, most), np.int32)
    lines, lengths = np.empty(most, np.intp), np.empty(most, np.int32)
    n_rows, line = 0, 1
    for block, n_lines in zip(blocks, counts, strict=True):
        text = data[block]
        part = split_evenly(text, encoding, separator, line) if len(text) > 2 * _END_BYTES else None
        part, line = part or split(text, encoding, separator, line), line + n_lines
        width, rows = len(part.cells), slice(n_rows, n_rows := n_rows + len(part.lines))
        if width > spans.shape[1]:
            check_size(0, most - 2, width)
            spans, narrower = np.zeros((2, width, most), np.int32), spans[:, :, : rows.start]
            spans[:, : narrower.shape[1], : rows.start] = narrower
        content[block.start :][: len(part.cells.content)] = part.cells.content
        np.add(part.cells.starts, block.start, out=spans[0, :width, rows])
        spans[1, :width, rows], lines[rows], lengths[rows] = part.cells.sizes, part.lines, part.lengths
    cells = Cells(content, encoding, spans[0, :, :n_rows], spans[1, :, :n_rows])
    return Grid(cells, lines[:n_rows], lengths[:n_rows], separator)


def _count_lines(block: bytes) -> int:
    """How many lines end in the block."""
    text = np.frombuffer(block, np.uint8)
    is_newline = text == ord("\n")
    n_lines = np.count_nonzero(is_newline)
    if b"\r" in block:  # A return ends a line too, unless a newline follows it.
        n_lines += np.count_nonzero((text[:-1] == ord("\r")) > is_newline[1:]) + block.endswith(b"\r")
    return int(n_lines)


def _blocks(data: bytes) -> Iterator[slice]:
    """Runs of whole lines that do not end inside quotes. The two ends, which may be uneven, are short."""
    start, end, n_quotes = 0, 0, 0
    foot = max(len(data) - _END_BYTES, _END_BYTES)
    for place in [*range(_END_BYTES, foot, _BLOCK_BYTES), foot]:
        previous, end = end, data.find(b"\n", place) + 1 or len(data)
        if data.find(b'"', previous, end) >= 0:
            n_quotes += int(np.count_nonzero(np.frombuffer(data, np.uint8)[previous:end] == ord('"')))
        if n_quotes % 2 == 0:
            yield slice(start, end)
            start = end
    yield slice(start, len(data))


def _find_separator(text: str) -> str:
    """The separator that cuts most rows into the same number of cells, give or take a trailing one.

    `csv.Sniffer` gives up on a file with a title or with trailing separators.
    """
    sample = list(islice(filter(str.strip, io.StringIO(text, newline=None)), SAMPLE_ROWS))
    words = [line for line in sample if not is_number(line) and line.strip() not in GAPS]
    if (
        0 < len(words) < len(sample)
        and words == sample[: len(words)]
        and not set(_SEPARATORS) & set(words[-1])
    ):
        return ";"  # It is one column of numbers, whose commas are decimal marks.

    def even_rows(separator: str) -> int:
        try:
            widths = Counter(
                len(row)
                for row in csv.reader(sample, delimiter=separator, skipinitialspace=True)
                if len(row) > 1
            )
        except csv.Error:
            return 0
        return max((widths[width] + widths[width - 1] for width in widths), default=0)

    return max(_SEPARATORS, key=lambda separator: separator in text and even_rows(separator))
