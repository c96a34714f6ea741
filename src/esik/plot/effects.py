"""What predictors do to the odds: the odds ratios of a model or of `analyse`, and the curve of an effect."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from esik.display import percent
from esik.language import pick
from esik.model import Summary
from esik.plot.style import (
    GREY,
    GUIDE,
    MARKERS,
    NEGATIVE,
    check_result,
    draw,
    entry,
    legend,
    paper,
    prepare,
    style_axes,
)
from esik.plot.words import LogTicks, as_typed, say

_FURTHEST = 200.0  # An interval that reaches further from 1 ends in an arrow, and leaves room for the rest.


def odds_ratios(
    summary: Summary,
    features: Sequence[str] | None = None,
    *,
    label: str | None = None,
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """Draw each feature's odds ratio and its interval, from a model's `summary()`.

    The scale is logarithmic, so that doubling and halving the odds lie equally far from the line at 1,
    which means no association. The intercept is not a ratio, and is left out. A penalised model has no
    intervals, so it gets points alone. A redundant column was not estimated, and gets no point.

    Args:
        summary: The result of `model.summary()`.
        features: The names of the features to draw, in order. By default, all of them.
        label: The model's name, written under each feature's. Models on the same axes get rows of their own.
        ax: The axes to draw on.
        lang: "en" or "tr".

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from esik import LogisticRegression, datasets
        >>> hours, passed = datasets.students()
        >>> summary = LogisticRegression().fit({"hours": hours}, passed).summary()
        >>> odds_ratios(summary, ax=Figure().subplots()).lines[-1].get_xdata().round(2).tolist()
        [2.94]
    """
    check_result(summary, "summary", "odds_ratio", "model.summary()")
    # Several classes each have an intercept, named as in "Gentoo: intercept".
    _, colon, intercept = summary.names[0].rpartition(": ")
    ratios = [
        j for j, name in enumerate(summary.names) if j and not (colon and name.endswith(colon + intercept))
    ]
    known_names = [summary.names[j] for j in ratios]
    names = known_names if features is None else list(features)
    if isinstance(features, str) or not names or not set(names) <= set(known_names):
        raise ValueError(f"features must be a list of names from {known_names}, not {features!r}.")
    chosen = ratios if features is None else [ratios[known_names.index(name)] for name in names]
    off_scale = np.abs(summary.estimate[chosen]) > np.log(1e100)
    if off_scale.any():
        raise ValueError(
            f"The odds ratio of {names[off_scale.argmax()]!r} is too far from 1 to draw, since one unit "
            "of it is a huge step. Standardise that column, or use a smaller unit, and fit again."
        )
    is_redundant = np.isnan(summary.std_error[chosen]) & np.isfinite(summary.std_error[0])
    names = [
        f"{name} ({say('no estimate', lang)})" if is_redundant[j] else name for j, name in enumerate(names)
    ]
    texts = [as_typed(name if label is None else f"{name}\n({label})") for name in names]
    ax = prepare(ax, lang, (6.0, min(1.3 + (0.35 if label is None else 0.8) * len(names), 30)))
    if label is not None and ax.has_data():
        texts = [tick.get_text() for tick in ax.get_yticklabels()] + texts
    rows = np.arange(len(texts))[-len(names) :]
    ax.axvline(1, **GUIDE)
    low, high = np.clip([summary.odds_ratio_low[chosen], summary.odds_ratio_high[chosen]], 1e-100, 1e100)
    known = np.isfinite(low)
    ax.hlines(rows[known], low[known], high[known], color=NEGATIVE, linewidth=2.1, capstyle="round")
    points = np.where(is_redundant, np.nan, summary.odds_ratio[chosen])
    ax.plot(points, rows, "o", color=NEGATIVE, markeredgecolor=paper(), markersize=8)
    ax.update_datalim([(1, 0)])
    ax.set_yticks(range(len(texts)), texts)
    ax.set(xlabel=say("odds ratio (log scale)", lang), ylim=(len(texts) - 0.4, -0.6))
    return _ratio_axis(ax, "x", lang)


def forest(result: Any, *, crude: bool = False, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """Draw each odds ratio and its interval on a log scale, with its label and its numbers beside it.

    A hollow mark on the line at 1 is a reference level.

    Args:
        result: The result of `esik.analyse`.
        crude: Whether to draw the crude odds ratios instead of the adjusted ones.
        ax: The axes to draw on.
        lang: "en" or "tr". By default, the result's.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from esik import analyse, datasets
        >>> result = analyse(datasets.smokers(), "died", ["age", "sex"], units={"age": 10})
        >>> [tick.get_text().strip() for tick in forest(result, ax=Figure().subplots()).get_yticklabels()]
        ['age (per 10 units)', 'sex', 'female', 'male']
    """
    check_result(result, "result", "forest", "analyse(table, outcome, predictors)")
    lang = lang or result.lang
    rows = result.forest(crude, lang)
    labels = ["\u2003" * row["depth"] + as_typed(fill(row["label"], 36)) for row in rows]
    heights = np.array([1 + 0.6 * label.count("\n") for label in labels])
    y = np.cumsum(heights) - heights / 2
    ax = prepare(ax, lang, (7.2, min(0.9 + 0.27 * heights.sum(), 60)))
    value, low, high = (np.array([row[key] for row in rows], float) for key in ("odds_ratio", "low", "high"))
    is_reference = np.array([row["kind"] == "reference" for row in rows])

    inner = np.clip([1.0, *value], 1e-30, 1e30)
    reach = min(1 / _FURTHEST, np.nanmin(inner) / 2), max(_FURTHEST, 2 * np.nanmax(inner))
    ends = np.clip([low, high], *reach)
    ax.axvline(1, **GUIDE)
    ax.hlines(y[ends[0] > 0], *ends[:, ends[0] > 0], color=NEGATIVE, linewidth=1.8)
    for is_cut, end, marker in ((low < reach[0], ends[0], "<"), (high > reach[1], ends[1], ">")):
        ax.plot(end[is_cut], y[is_cut], marker, color=NEGATIVE, markersize=5)
    ax.plot(np.ones(is_reference.sum()), y[is_reference], "s", color=GREY, mfc=paper(), markersize=6)
    ax.plot(inner[1:][~is_reference], y[~is_reference], "s", color=NEGATIVE, markersize=5.5)
    ax.update_datalim([(0.9, 0), (1.1, 0)])
    ax.set(ylim=(heights.sum() + 0.2, -0.2), xlabel=say("odds ratio (log scale)", lang))
    _ratio_axis(ax, "x", lang).grid(False, axis="y")
    _label_rows(ax, y, labels, [row["text"] for row in rows])

    share = percent(result.level, lang)
    kind = pick(lang, en=("adjusted", "crude"), tr=("düzeltilmiş", "ham"))[crude]
    heading = pick(lang, en=f"{kind} OR ({share} CI)", tr=f"{kind} OR ({share} GA)")
    size = ax.get_yticklabels()[0].get_fontsize()
    ax.annotate(heading, (1, 1), (4, 2), xycoords="axes fraction", textcoords="offset points", fontsize=size)
    return ax


def effect_curve(
    result: Any,
    predictor: str,
    *,
    by: str | None = None,
    scale: str = "probability",
    ax: Axes | None = None,
    lang: str | None = None,
) -> Axes:
    """Draw how the outcome changes with one predictor, with intervals. It shows a spline or an interaction.

    The other predictors are held at their reference levels and medians, which are written above the plot.
    Ticks along the foot show where the data lies.

    Args:
        result: The result of `esik.analyse`.
        predictor: The name of the predictor on the horizontal axis.
        by: A predictor that gets a curve for each of its levels or quartiles. By default, one that
            interacts with `predictor`.
        scale: "probability", or "odds_ratio" against the median or the reference level. In a case-control
            study only the odds ratios mean anything.
        ax: The axes to draw on.
        lang: "en" or "tr". By default, the result's.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from esik import analyse, datasets
        >>> result = analyse(datasets.smokers(), "died", ["age", "sex"], interactions=[("age", "sex")])
        >>> effect_curve(result, "age", ax=Figure().subplots()).get_legend_handles_labels()[1]
        ['sex = female', 'sex = male']
    """
    check_result(result, "result", "forest", "analyse(table, outcome, predictors)")
    lang = lang or result.lang
    data = result.curve(predictor, by, scale, lang)
    ax, lines, has_levels = prepare(ax, lang), data["lines"], isinstance(data["x"][0], str)
    for k, line in enumerate(lines):
        y, low, high = (np.array(line[key], float) for key in ("y", "low", "high"))
        if has_levels:
            x = np.arange(len(y)) + (k - (len(lines) - 1) / 2) * min(0.15, 0.7 / len(lines))
            drawn = draw(ax, x, y, entry(line["label"]), marker=MARKERS[k % len(MARKERS)], linewidth=0)
            ax.vlines(x[low > 0], low[low > 0], high[low > 0], color=drawn.get_color(), linewidth=1.8)
        else:
            drawn = draw(ax, data["x"], y, entry(line["label"]))
            ax.fill_between(data["x"], low, high, color=drawn.get_color(), alpha=0.15, linewidth=0)
    if has_levels:
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if len("  ".join(data["x"])) > 50 else {}
        ax.set_xticks(range(len(data["x"])), [as_typed(level) for level in data["x"]], **slant)
        ax.set_xlim(-0.5, len(data["x"]) - 0.5)
    else:
        foot = np.full(len(data["rug"]), 0.015)
        ax.plot(data["rug"], foot, "|", color=GREY, alpha=0.6, transform=ax.get_xaxis_transform())
    if scale == "probability":
        ax.set_ylim(0, min(ax.get_ylim()[1], 1))
    else:
        ax.axhline(1, **GUIDE)
        _ratio_axis(ax, "y", lang)
    ax.set(xlabel=as_typed(data["predictor"]), ylabel=as_typed(data["y_label"]))
    held = data["held"] and pick(lang, en="held at: ", tr="sabit tutulanlar: ") + data["held"]
    ax.set_title(as_typed(fill(held, 70)), loc="left", fontsize="small")
    return legend(ax)


def _label_rows(ax: Axes, y: Any, left: list[str], right: list[str]) -> None:
    """Two columns of text, each flush left, as in a table."""
    ax.set_yticks(y, left, ha="left")
    widest = max(label.get_window_extent().width for label in ax.get_yticklabels())
    ax.tick_params(axis="y", length=0, pad=widest * 72 / ax.figure.dpi + 6)
    numbers = ax.secondary_yaxis("right")
    numbers.set_ticks(y, right)
    numbers.tick_params(length=0, pad=4)
    for spines in (ax.spines["left"], numbers.spines["right"]):
        spines.set_visible(False)


def _ratio_axis(ax: Axes, along: str, lang: str) -> Axes:
    """A log scale for odds ratios. Over a decade or two, powers of ten alone would label too little."""
    ax.set(**{f"{along}scale": "log"})
    axis, (low, high) = (ax.xaxis, ax.get_xlim()) if along == "x" else (ax.yaxis, ax.get_ylim())
    if (decades := np.log10(high / low)) < 2.4:
        steps = LogLocator(subs=(1, 2, 5) if decades < 1.7 else (1, 3))
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]) if decades < 0.7 else steps)
        axis.set_major_formatter(LogTicks(minor_thresholds=(np.inf, np.inf)))
    axis.set_minor_locator(NullLocator())
    return style_axes(ax, lang)
