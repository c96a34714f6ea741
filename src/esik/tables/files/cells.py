"""Cells before they have a kind. They stay in the file's own bytes, until they are needed as strings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, reduce
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esik.inputs.labels import factorize
from esik.language import tidy_joined

LONG_CELL = 128  # Bytes. No number or date is so long.
WIDEST = 160  # Bytes. No cell is padded to more.
_PIECE = 32  # Bytes
_AT_ONCE = 24_000  # So many cells fit the processor's cache.
_ODD = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads hashes evenly


@dataclass(slots=True)
class Cells:
    """A column, or an array of columns. Index it as an array."""

    content: NDArray[np.uint8]
    """The text, with `WIDEST` bytes to spare at its end."""
    encoding: str
    starts: NDArray[np.int32]
    sizes: NDArray[np.int32]
    """Where each cell is in the content, without the spaces and the quotation marks around it."""
    stored: NDArray[np.float64] | None = None
    """In a workbook, the value of each cell that it stored as a number, and NaN for the others."""

    @classmethod
    def of(cls, texts: Iterable[str], encoding: str = "utf_8") -> "Cells":
        """From texts that hold no NUL."""
        content = np.frombuffer("\0".join(chain(texts, [""])).encode(encoding) + bytes(WIDEST), np.uint8)
        ends = np.flatnonzero(content[:-WIDEST] == 0).astype(np.int32)
        sizes = np.diff(ends, prepend=np.int32(-1)) - 1
        return cls(content, encoding, ends - sizes, sizes)

    @classmethod
    def side_by_side(cls, columns: Sequence["Cells"]) -> "Cells":
        """An array of columns, from some that share their content."""
        cells = columns[0].at(np.array([c.starts for c in columns]), np.array([c.sizes for c in columns]))
        cells.stored = None if columns[0].stored is None else np.array([c.stored for c in columns])
        return cells

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> "Cells":
        stored = None if self.stored is None else self.stored[index]
        return Cells(self.content, self.encoding, self.starts[index], self.sizes[index], stored)

    def at(self, starts: NDArray[np.int32], sizes: NDArray[np.int32]) -> "Cells":
        """Other cells of the same content."""
        return Cells(self.content, self.encoding, starts, sizes)

    def flat(self) -> "Cells":
        """An array of columns as one, row after row. That is their order in memory, so the quickest."""
        stored = None if self.stored is None else self.stored.ravel("F")
        return Cells(self.content, self.encoding, self.starts.ravel("F"), self.sizes.ravel("F"), stored)

    def text(self, row: int) -> str:
        """What one row holds."""
        start = self.starts.item(row)
        return str(self.content.data[start : start + self.sizes.item(row)], self.encoding)

    def rows(self) -> list[list[str]]:
        """What an array of columns holds, row by row."""
        texts, codes = self.flat().distinct()
        return list(np.array(texts, dtype=object)[codes.reshape(-1, len(self))].tolist())

    def holding(self, text: str) -> NDArray[np.bool_]:
        """Which rows hold this text."""
        wanted = text.encode(self.encoding)
        is_same: NDArray[np.bool_] = self.sizes == len(wanted)
        if wanted and is_same.any():
            is_same &= self.content.take(self.starts) == wanted[0]
            is_same[is_same] = self._windows(len(wanted))[self.starts[is_same]] == wanted
        return is_same

    def emptied(self, are_gaps: NDArray[np.bool_]) -> "Cells":
        """With nothing in these rows."""
        stored = None if self.stored is None else np.where(are_gaps, np.nan, self.stored)
        sizes = self.sizes * ~are_gaps if are_gaps.any() else self.sizes
        return Cells(self.content, self.encoding, self.starts, sizes, stored)

    def padded(self, most: int = LONG_CELL) -> NDArray[np.bytes_]:
        """The cells at one width: 1, 2, 4 or a multiple of 8 bytes. Long ones are cut at the `most`."""
        longest = min(int(self.sizes.max(initial=1)), most)
        step = min(8, 1 << (longest - 1).bit_length())
        width = -(-longest // step) * step
        starts = self.starts.astype(np.intp)
        if width > 2:
            cells = self._windows(width)[starts]
        else:  # Single bytes are fetched several times as fast.
            cells = np.stack([self.content[i:].take(starts) for i in range(width)], 1).view(f"S{width}")[:, 0]
        text = cells.view(np.uint8)
        text &= _masks(width).take(self.sizes, mode="clip").view(np.uint8)
        return cells

    def _windows(self, width: int) -> NDArray[np.bytes_]:
        """Element i is the content from byte i on."""
        return np.ndarray(len(self.content) - width + 1, f"S{width}", self.content, strides=(1,))

    def strings(self) -> list[str]:
        """What each row holds. Cells are fetched in pieces of one size, so a long one widens no other."""
        n_pieces = self.sizes // _PIECE + 1
        before = _PIECE * (np.arange(n_pieces.sum()) - (n_pieces.cumsum() - n_pieces).repeat(n_pieces))
        pieces = self._windows(_PIECE)[self.starts.repeat(n_pieces) + before].view(np.uint8)
        text = pieces[_masks(_PIECE).take(self.sizes.repeat(n_pieces) + 1 - before, mode="clip").view(bool)]
        text[(self.sizes + 1).cumsum() - 1] = 0  # Each cell came with the byte after it.
        return str(text.data[:-1], self.encoding).split("\0")

    def distinct(self) -> tuple[list[str], NDArray[np.intp]]:
        """The distinct cells of a column, and which of them each row holds."""
        if self.sizes.max() >= LONG_CELL:
            return factorize([text for part in parts(len(self), 8) for text in self[part].strings()])
        found, codes = self._factors()
        return b"\0".join(found.tolist()).decode(self.encoding).split("\0"), codes

    def _factors(self) -> tuple[NDArray[np.bytes_], NDArray[np.intp]]:
        """Where cells repeat much, each part leaves only a few to compare with those of the others."""
        if len(self) <= _AT_ONCE or len(set(self[:200].padded().tolist())) > 180:
            return factorize_bytes(self.padded(), len(self))
        factors = [factorize_bytes(self[part].padded()) for part in parts(len(self))]
        distinct, renumbered = factorize_bytes(np.concatenate([found for found, _ in factors]))
        together, first = np.empty(len(self), np.intp), 0
        for part, (found, codes) in zip(parts(len(self)), factors, strict=True):
            together[part], first = renumbered[first:].take(codes), first + len(found)
        return distinct, together

    def texts(self) -> tuple[list[str], NDArray[np.intp]]:
        """The same, made tidy. Two cells may then have the same text."""
        texts, codes = self.distinct()
        joined = "\0".join(texts)
        return texts if (tidied := tidy_joined(joined)) == joined else tidied.split("\0"), codes


@cache
def _masks(width: int) -> NDArray[np.bytes_]:
    """Element i keeps the first i bytes of a cell, and clears the rest."""
    return np.array([b"\xff" * size for size in range(width + 1)])


def as_text(value: object) -> str:
    """A cell as a person would read it: 3, not 3.0."""
    if isinstance(value, str):
        return value.replace("\0", "").strip()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value.isoformat() if isinstance(value, date) else str(value)


def parts(n: int, cells_each: int = 1) -> Iterator[slice]:
    """Slices of n things. NumPy is several times quicker on as many cells as fit the processor's cache."""
    step = max(_AT_ONCE // cells_each, 1)
    return (slice(start, start + step) for start in range(0, n, step))


def words_of(cells: NDArray[np.bytes_]) -> NDArray[np.unsignedinteger[Any]]:
    """Each padded cell as a row of integers, which are quicker to compare than its bytes."""
    return cells.view(f"<u{min(cells.itemsize, 8)}").reshape(len(cells), -1)


def _hashed(cells: NDArray[np.bytes_], seed: int) -> NDArray[np.uint64]:
    """A number for each padded cell. Its high bits are as good as random."""
    last, *others = words_of(cells).T[::-1]
    odd = np.uint64(_ODD * (2 * seed + 1) % 2**64)
    hashes: NDArray[np.uint64] = last * odd
    for word in others:
        hashes ^= hashes >> np.uint64(29)
        hashes ^= word
        hashes *= odd
    return hashes


def factorize_bytes(
    cells: NDArray[np.bytes_], n_tried: int = 500
) -> tuple[NDArray[np.bytes_], NDArray[np.intp]]:
    """The distinct cells and each row's code, as from `np.unique`, but by hashing, which is far quicker.

    Some rows write their number into the slot of their hash, and one wins each slot. The rows that equal
    their slot's winner are settled, and all the others try again with another hash.

    Examples:
        >>> distinct, codes = factorize_bytes(np.array([b"evet", b"yok", b"evet"]))
        >>> len(distinct), distinct[codes].tolist()
        (2, [b'evet', b'yok', b'evet'])
    """
    words, step = words_of(cells), -(-len(cells) // n_tried)
    if (words[1:] == words[:-1]).all():
        return cells[:1], np.zeros(len(cells), np.intp)
    bits = n_tried.bit_length() + 1
    slots = (_hashed(cells, len(cells)) >> np.uint64(64 - bits)).view(np.int64).astype(np.intp, copy=False)
    table, tried = np.zeros(1 << bits, np.intp), np.arange(0, len(cells), step)
    table[slots[::step]] = tried
    winners = tried[table.take(slots[::step]) == tried]
    table[slots[winners]] = np.arange(len(winners))
    distinct, codes = cells[winners], table.take(slots)
    if (differs := words != words_of(distinct).take(codes, axis=0)).any():
        again = np.flatnonzero(reduce(np.logical_or, differs.T))
        others, their_codes = factorize_bytes(cells[again], len(again))
        distinct, codes[again] = np.append(distinct, others), len(distinct) + their_codes
    return distinct, codes
