"""Where new rows are unlike the training rows. A column that could not be scored rightly is refused."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from esik.display import Number, show
from esik.language import DataError, fold_text, pick
from esik.loss import Floats
from esik.tables.columns import UNSEEN, Categories, Column, Numbers
from esik.tables.predicting.encoder import ENOUGH_TO_JUDGE
from esik.tables.predicting.scorecard import Contribution, Scorecard
from esik.tables.screening import NINES, gap_code_error

SHIFTED = 2.5  # Standard deviations. The median of the training rows is always within one.
_ENOUGH_FOR_A_SPREAD = 20
_WORDS = {
    "unseen": ("a new level, scored as the average", "yeni düzey, ortalama sayıldı"),
    "gap": ("a gap, scored as the average", "eksik değer, ortalama sayıldı"),
    "shifted": ("the whole column has moved: another unit?", "sütunun bütünü kaymış; birimi başka mı?"),
    "far": ("far from the training values", "eğitimdeki değerlerden çok uzak"),
}
Doubts = dict[tuple[str, str], NDArray[np.bool_]]
"""The rows in doubt, by a column's name and the kind of doubt."""


def find_doubts(scorecard: Scorecard, columns: Sequence[Column], keep: Collection[str]) -> Doubts:
    """The rows that hold what the training rows did not. A column that is kept is never refused."""
    doubts = {}
    for column, part in zip(columns, scorecard.contributions, strict=True):
        if isinstance(column, Categories):
            kind, rows = "unseen", column.codes == UNSEEN
        else:
            kind, rows = "far", np.abs(part.scores(column.values)) > part.far
            if len(rows) > 2 or np.count_nonzero(rows):  # One usual row needs nothing more.
                sample = column.values[~column.gaps]
                sample = sample[:: len(sample) // 1000 + 1]
                if fold_text(column.name) not in map(fold_text, keep):
                    _refuse_gap_codes(column.take(rows))
                    _refuse_another_unit(column.name, sample, part)
                if _has_shifted(sample, part):
                    kind, rows = "shifted", ~column.gaps
        if np.count_nonzero(rows):
            doubts[column.name, kind] = rows
    return doubts


def in_words(kind: str, lang: str) -> str:
    """A kind of doubt, as a note beside a row."""
    return pick(lang, en=_WORDS[kind][0], tr=_WORDS[kind][1])


def _refuse_gap_codes(far: Numbers) -> None:
    """The likes of 999, far from the training rows. A 9 may be a count."""
    if codes := sorted(map(int, NINES.intersection(far.values.tolist()) - {9})):
        raise gap_code_error(far.name, codes)


def _refuse_another_unit(name: str, values: Floats, part: Contribution) -> None:
    """Most values are of a size that no training row had, as most of a category's levels may be new.

    Three times past that range, no population has moved so far. Nearer, as with inches or pounds, the spread
    must have changed by the same factor as the values. It has not for older people, or for later weeks.
    """
    if len(sizes := np.abs(values[values != 0])) < 3 or not part.sizes:
        return
    (least, usual, most), size = part.sizes, _median(sizes)
    beyond, factor = max(size / most, least / size), size / usual
    has_moved = len(sizes) >= _ENOUGH_FOR_A_SPREAD and beyond > 1 and not 0.5 < factor < 2
    is_rescaled = has_moved and 2 / 3 < part.scores(values).std() / factor < 1.5
    if is_rescaled or (beyond > 3 and np.count_nonzero((sizes > most) | (sizes < least)) >= 3):
        en, tr = (
            [show(Number(float(f"{x:.2g}"), "g"), lang) for x in (size, usual)] for lang in ("en", "tr")
        )
        raise DataError(
            f"Column {name!r} seems to be in another unit: its values are around {en[0]} in the new rows, "
            f"and were around {en[1]} in training. Convert them, or fit the model again. If the unit is the "
            f"same, give the model keep=[{name!r}].",
            f"{name!r} sütunu başka bir birimle yazılmış gibi: değerler yeni satırlarda {tr[0]}, eğitimde "
            f"ise {tr[1]} dolayında. Onları eğitimdeki birime çevir ya da modeli yeniden eğit. Birim aynıysa "
            f"modele keep=[{name!r}] ver.",
            column=name,
            setting="keep",
        )


def _has_shifted(values: Floats, part: Contribution) -> bool:
    """Rows that all have a rare flag set have not."""
    if len(values) < ENOUGH_TO_JUDGE:
        return False
    median = _median(values)
    return abs(median - part.mean) > SHIFTED * part.spread and set(part.sizes) != {median}


def _median(values: Floats) -> float:
    """The upper one, which on a few rows is ten times quicker than `np.median`."""
    return float(np.sort(values)[len(values) // 2])
