"""For plots of your own: empty axes in the same look as the rest, and a labelled point."""

from numbers import Integral
from typing import Any

from matplotlib.axes import Axes

from esik.plot.style import COLOURS, DASHES, dot, new_axes, paper, style_axes
from esik.plot.words import as_typed, number

_MOST_PANELS = 12
_CORNERS = [
    {"position": (across, up), "ha": ha, "va": va}
    for up, va in [(5, "bottom"), (-5, "top")]
    for across, ha in [(6, "left"), (-6, "right")]
]


def axes(*, lang: str = "en") -> Axes:
    """Make a figure with one empty plot, on which each `ax.plot` takes the next colour and dash pattern.

    Examples:
        >>> ax = axes(lang="tr")
        >>> [ax.plot([0, 1], [0, slope])[0].get_color() for slope in (1, 2)]
        ['#2f81d6', '#e0701a']
    """
    return _ready(new_axes(lang, (6.0, 3.6)), lang)


def panels(count: int, *, sharex: bool = False, sharey: bool = False, lang: str = "en") -> list[Axes]:
    """Make a figure with several empty plots, two to a row. Pass each to a plot as its `ax`.

    Args:
        count: How many, from 1 to 12.
        sharex: Whether they all have the same horizontal scale.
        sharey: Whether they all have the same vertical scale.
        lang: "en" or "tr".

    Examples:
        >>> left, right = panels(2, sharey=True)
        >>> _ = left.set_ylim(0, 5)
        >>> right.get_ylim() == (0, 5)
        True
    """
    if not isinstance(count, Integral) or not 1 <= count <= _MOST_PANELS:
        raise ValueError(f"count must be a whole number from 1 to {_MOST_PANELS}, not {count!r}.")
    rows, columns = (count + 1) // 2, min(count, 2)
    first = new_axes(lang, (6.6, 0.8 + 2.7 * rows))
    grid = first.figure.add_gridspec(rows, columns)
    first.set_subplotspec(grid[0])
    shared = {"sharex": first if sharex else None, "sharey": first if sharey else None}
    others = [first.figure.add_subplot(grid[place], **shared) for place in range(1, count)]
    return [_ready(ax, lang) for ax in [first, *others]]


def mark(ax: Axes, x: float, y: float, text: str | None = None, *, lang: str = "en") -> Axes:
    """Put a dot at a point, and write `text` beside it, clear of the lines. By default it writes y.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> mark(Figure().subplots(), 4, 0.8176, lang="tr").texts[0].get_text()
        '0,82'
    """
    dot(ax, x, y, "")
    ax.autoscale_view()
    words = number(y, lang, ".2f") if text is None else as_typed(text)
    note = ax.annotate(words, (x, y), (0, 0), textcoords="offset points")
    lines = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]

    def faults(corner: dict[str, Any]) -> int:
        """Moves the text there, and counts the lines that cross it and its corners outside the plot."""
        note.set(**corner)
        box = note.get_window_extent()
        outside = 4 - ax.bbox.count_contains(box.corners())
        return int(outside + sum(line.intersects_bbox(box, filled=False) for line in lines))

    note.set(**min(_CORNERS, key=faults))
    note.set_bbox({"facecolor": paper(), "edgecolor": "none", "alpha": 0.8, "pad": 1})
    return ax


def _ready(ax: Axes, lang: str) -> Axes:
    ax.set_prop_cycle(color=COLOURS, linestyle=DASHES[: len(COLOURS)], linewidth=[2.1] * len(COLOURS))
    return style_axes(ax, lang)
